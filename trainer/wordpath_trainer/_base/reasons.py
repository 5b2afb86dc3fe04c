"""The relations and quotes of the edges that a text adds to a base."""

from wordpath import Graph
from wordpath.internal.arrays import Array
from wordpath.internal.reasons import Labels, Quote
from wordpath_trainer._embed.inflections import Inflections
from wordpath_trainer._quotes.choosing import choose_quotes
from wordpath_trainer._quotes.relations import stated_relations
from wordpath_trainer._quotes.sentences import read_sentences
from wordpath_trainer._reasons.guide import Guide
from wordpath_trainer._reasons.labelling import label_edges
from wordpath_trainer._reasons.reasoning import MOST_QUOTE_BYTES
from wordpath_trainer._reasons.ties import Ties
from wordpath_trainer._stages import Stages


def reasons_of(
    base: Graph,
    stages: Stages,
    edges: tuple[Array, Array, Array],
    vectors: Array,
    forms: Inflections,
    quoted: bool,
) -> tuple[Labels, list[Quote]]:
    """The edges' ends, `vectors` and `forms` are numbered as the corpus is. The quotes are numbered
    after the base's."""
    (tails, heads, lengths), sentences = edges, read_sentences(stages, quoted)
    stated = Ties.of(*stated_relations(sentences, forms.bases, vectors), "text")
    ties = Guide(forms, [stated], stages.corpus.counts).ties_of(tails, heads)
    labels = label_edges(ties, vectors, None)
    numbers, quotes = choose_quotes(
        sentences, forms.bases, tails, heads, labels, vectors, None, -lengths, MOST_QUOTE_BYTES
    )
    numbers[numbers > 0] += base.reasons.labels.quotes.max(initial=0)
    return labels._replace(quotes=numbers), quotes
