"""The queries, and what declares one as a method, a route or a command."""

from wordpath._lookup.forms import Language
from wordpath._lookup.lists import listed_words
from wordpath._lookup.resolving import Lookup, Place, Unknown, warn_of_changes
from wordpath._query.analogy import AnalogyMethod, cos_add
from wordpath._query.arguments import Count, Text, Threshold, check_count
from wordpath._query.batches import distance_table, many_neighbors, similarities
from wordpath._query.declaring import Parameter, Query, method, parameters, query_of, summary
from wordpath._query.links import Link, definition, links_with_forms, share
from wordpath._query.neighbors import neighbors
from wordpath._query.paths import path_between
from wordpath._query.ranking import ScoredWord
from wordpath._query.result import Report, as_json
from wordpath._query.sentences import cited, one_line
from wordpath._query.similarity import paths, similarity
from wordpath._query.synonyms import synonyms
from wordpath._query.text_similarity import rank_texts, text_similarities
from wordpath._texts.terms import MAX_TEXT_LENGTH, Reader, UnknownInText
from wordpath._thesaurus.terms import can_be_term
