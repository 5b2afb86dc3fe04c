"""Reading and writing files."""

from wordpath._formats import graph_file
from wordpath._formats.columns import Columns
from wordpath._formats.csv_rows import Row, Source, is_comment, read_rows
from wordpath._formats.files import (
    READ_ERRORS,
    UNPACKERS,
    inner_suffix,
    numbered_lines,
    packing,
    reason,
    replacing,
    scratch_path,
    unpacked,
)
from wordpath._formats.graph_file import check_writable, is_graph_file, size_of_distances
from wordpath._formats.spreadsheets import as_given, csv_text
from wordpath._formats.table import Table, find_columns
from wordpath._formats.text_lists import read_texts
from wordpath._formats.word_lists import read_terms, read_words, words_in
from wordpath._formats.word_pairs import read_lines, read_word_pairs
from wordpath._loading import DEFAULT_GRAPH, SHIPPED_GRAPHS, graph_name, locate
