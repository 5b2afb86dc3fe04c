"""Two words and a length a row. A word alone on its row has no edge."""

import os
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from wordpath import Graph, GraphFileError
from wordpath._formats.csv_table import Source
from wordpath._formats.files import inner_suffix, numbered_lines
from wordpath._formats.spreadsheets import as_given, csv_text
from wordpath._formats.table_files import is_comment
from wordpath_analysis.exchange._edge_rows import edge_rows
from wordpath_analysis.exchange._importing import ZERO_VERTEX, EdgeCollector
from wordpath_analysis.exchange._names import ZERO_NODE, vertex_names, write_text


def write_edge_list(graph: Graph, path: str | os.PathLike[str]) -> None:
    """Write a graph's edges, each as two words and a length.

    Args:
        graph: Any graph. Its counts and arrays are not written.
        path: A name that ends in `.csv` gets CSV with a header, and any other bare lines with
            tabs. It may add `.gz`, `.bz2` or `.xz`.

    Examples:
        >>> exchange.write_edge_list(wordpath_analysis.induce(vectors), "pets.tsv")
    """
    path = Path(path)
    for word in graph.words:
        if word != word.strip() or re.search(r"[\0\r\n\ufeff]", word) or word == ZERO_NODE:
            raise GraphFileError(f"An edge list cannot hold the word {word!r}. Export GraphML.")
    if inner_suffix(path) == ".csv":
        write_text(path, [csv_text(chain([("source", "target", "weight")], _rows(graph)))])
    else:
        write_text(path, map(_with_tabs, _rows(graph)))


def _rows(graph: Graph) -> Iterator[tuple[str, str, float] | tuple[str]]:
    names, (tails, heads, lengths) = vertex_names(graph), graph.edges()
    # In this order the words first appear as the graph has them, which a reader then keeps.
    for at in np.lexsort((tails, heads)):
        yield names[tails[at]], names[heads[at]], lengths[at].item()
    for word in np.setdiff1d(range(len(graph)), [tails, heads]):
        yield (names[word],)


def _with_tabs(row: tuple[str, str, float] | tuple[str]) -> str:
    """networkx and igraph know no quotes, so only a row that would be misread gets them."""
    words, needs_quotes = [*row[:2]], '["\t]' if len(row) > 1 else r'["\s;|,`=#]'
    if is_comment(row[0]) or re.search(needs_quotes, "".join(words)):
        words = ['"{}"'.format(word.replace('"', '""')) for word in words]
    return "\t".join([*words, *map(str, row[2:])]) + "\n"


def read_edge_list(path: str | os.PathLike[str], *, allow_rounding: bool = False) -> Graph:
    """Make a graph from a table of edges, or from what networkx's `write_edgelist` wrote.

    An edge without a length has length 1. An edge may be repeated with the same length.

    Args:
        path: The file, which may be compressed.
        allow_rounding: Accept lengths so far apart that a graph must round the short ones badly.

    Examples:
        >>> exchange.write_edge_list(wordpath_analysis.induce(vectors, k=1), "pets.tsv")
        >>> exchange.read_edge_list("pets.tsv")
        <wordpath.Graph: 4 words, 2 edges>
    """
    path = Path(path)
    source, is_csv = Source(path, GraphFileError), inner_suffix(path) == ".csv"
    edges, numbers = EdgeCollector(source), dict[str, int]()

    def vertex(cell: str) -> int:
        word = as_given(cell) if is_csv else cell
        return ZERO_VERTEX if word == ZERO_NODE else numbers.setdefault(word, len(numbers))

    for row in edge_rows(numbered_lines(path, GraphFileError), source):
        ends = [vertex(cell) for cell in row.cells[:2]]
        if len(ends) == 2:
            edges.add(row.line, ends[0], ends[1], row.cell(2))
    return edges.graph(list(numbers), allow_rounding)
