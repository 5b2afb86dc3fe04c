"""Two words and a length a row. A word alone on its row has no edge."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, tee
from pathlib import Path

import numpy as np

from wordpath import Graph, GraphFileError
from wordpath.internal.formats import (
    Columns,
    Source,
    Table,
    as_given,
    csv_text,
    inner_suffix,
    is_comment,
    numbered_lines,
)
from wordpath.internal.reasons import RELATIONS
from wordpath_analysis.exchange._importing import (
    LENGTH_NAMES,
    NO_LENGTHS,
    ZERO_VERTEX,
    EdgeCollector,
)
from wordpath_analysis.exchange._names import ZERO_NODE, vertex_names, write_text

# Each with its line's number.
_Line = tuple[int, str]
_Row = tuple[int, list[str]]
_Written = tuple[str, str, float, str] | tuple[str]

# What a Cypher query calls its columns: "a.name", "b.name", "r.weight".
_CYPHER = [[re.compile(r"\w+\.(name|word|id|label|title|text|term|lemma|key|value)")]] * 2
_END = r"(node|word)?\.?(id|name|label|word)?"
_COLUMNS = Columns(
    ("source", "target", "weight"),
    [
        (
            [re.compile(rf"(source|src|from|start){_END}|.*:startid.*")],
            [re.compile(rf"(target|dst|to|end){_END}|.*:endid.*")],
        ),
        (["tail"], ["head"]),
        _CYPHER,
    ],
    # Neo4j's own files give a column's type: "weight:float".
    numbers=[re.compile(rf"(\w+\.)?{name}(:\w+)?") for name in LENGTH_NAMES],
    optional=True,
)
_WITH_RELATIONS = [(*layout, ["relation"]) for layout in _COLUMNS.layouts]
# networkx ends each line with the edge's attributes, as Python prints a dict.
_WITH_ATTRIBUTES = re.compile(r"(?P<words>.+?)(?P<separator>[\t;|, ])(?P<data>\{('.*)?\})\s*")
# Two words and a number, or any two cells.
_is_edge = re.compile(r'\s*\S+ +\S+ +\d*\.?\d+\s*|[^"]*[\t;|,][^"]*').fullmatch


def write_edge_list(graph: Graph, path: str | os.PathLike[str]) -> None:
    """Write a graph's edges, each as two words and a length.

    Args:
        graph: Any graph. Its counts and arrays are not written.
        path: A name that ends in `.csv` gets CSV with a header, and with each edge's `relation`
            if the graph has any. Any other gets bare lines with tabs. It may add `.gz`,
            `.bz2` or `.xz`.

    Examples:
        >>> exchange.write_edge_list(wordpath_analysis.induce(vectors), "pets.tsv")
    """
    path = Path(path)
    for word in graph.words:
        if word != word.strip() or re.search(r"[\0\r\n\ufeff]", word) or word == ZERO_NODE:
            raise GraphFileError(f"An edge list cannot hold the word {word!r}. Export GraphML.")
    if inner_suffix(path) == ".csv":
        header = ("source", "target", "weight", "relation")[: 4 if graph.reasons else 3]
        write_text(path, [csv_text(row[: len(header)] for row in chain([header], _rows(graph)))])
    else:
        write_text(path, map(_with_tabs, _rows(graph)))


def _rows(graph: Graph) -> Iterator[_Written]:
    relations = graph.reasons.labels.relations
    names, (tails, heads, lengths) = vertex_names(graph), graph.edges()
    # In this order the words first appear as the graph has them, which a reader then keeps.
    for at in np.lexsort((tails, heads)):
        yield names[tails[at]], names[heads[at]], lengths[at].item(), RELATIONS[relations[at]]
    for word in np.setdiff1d(range(len(graph)), [tails, heads]):
        yield (names[word],)


def _with_tabs(row: _Written) -> str:
    """networkx and igraph know no quotes, so only a row that would be misread gets them."""
    words, needs_quotes = [*row[:2]], '["\t]' if len(row) > 1 else r'["\s;|,`=#]'
    if is_comment(row[0]) or re.search(needs_quotes, "".join(words)):
        words = ['"{}"'.format(word.replace('"', '""')) for word in words]
    return "\t".join([*words, *map(str, row[2:3])]) + "\n"


def read_edge_list(path: str | os.PathLike[str], *, allow_rounding: bool = False) -> Graph:
    """Make a graph from a table of edges, or from what networkx's `write_edgelist` wrote.

    An edge without a length has length 1. An edge may be repeated with the same length. A column
    named `relation` is read too.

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

    filled = (line for line in numbered_lines(path, GraphFileError) if line[1].strip())
    lines: Iterator[_Line] = chain(head := [*islice(filled, 20)], filled)
    texts = [text for _, text in head if not is_comment(text)]
    relations: dict[int, str] = {}
    if (table := Table(source, head, _WITH_RELATIONS)).columns:
        lines, again = tee(lines)
        listed = Table(source, again, _WITH_RELATIONS).rows()
        relations = {row.line: row.cell(table.columns[2]) for row in listed}
    if 2 * sum(bool(_WITH_ATTRIBUTES.fullmatch(text)) for text in texts) > len(texts):
        rows = _networkx_rows(lines, source)
    elif Table(source, head, [_CYPHER]).columns:
        rows = _table_rows(map(_without_cypher, lines), source)
    else:
        rows = _table_rows(lines, source)
    named = []
    for line, cells in rows:
        ends = [vertex(cell) for cell in cells[:2] if cell]
        if len(ends) == 2:
            edges.add(line, ends[0], ends[1], "".join(cells[2:]))
            named.append(relations.get(line, ""))
    return edges.graph(
        list(numbers), allow_rounding, reasons={"relation": named} if relations else {}
    )


def _without_cypher(line: _Line) -> _Line:
    """Neo4j Browser puts quotes of its own inside those of CSV, and writes null for no length."""
    return line[0], re.sub(r'"""(.+?)"""', r'"\1"', line[1]).removesuffix(",null")


def _table_rows(lines: Iterable[_Line], source: Source) -> Iterator[_Row]:
    quoted = set[int]()

    def without_comments() -> Iterator[_Line]:
        for line, text in lines:
            if not is_comment(text):
                if text[0] == '"' and text.rstrip("\t;|, ").endswith('"'):
                    quoted.add(line)
                yield line, text
            elif re.fullmatch(r"#+ \S+ \d*\.\d+", text):
                source.note(f"line {line} is a comment. If it is an edge, put quotes around its #")

    for line, cells in _COLUMNS.read(source, without_comments()):
        # A lone word must not be an edge whose cells are parted otherwise.
        if not cells[1] and line not in quoted and _is_edge(cells[0][:1000]):
            raise source.error(line, "it does not have the separator of the other lines")
        yield line, cells


def _networkx_rows(lines: Iterable[_Line], source: Source) -> Iterator[_Row]:
    has_attributes = has_lengths = False
    for line, text in lines:
        parts = _WITH_ATTRIBUTES.fullmatch(text)
        words = parts["words"].split(parts["separator"]) if parts else []
        if parts and len(words) == 2 and all(words):
            length = _length_among(parts["data"])
            has_attributes |= parts["data"] != "{}"
            has_lengths |= bool(length)
            yield line, [*words, length]
        elif not is_comment(text):
            advice = "For phrases, give networkx delimiter='\\t'"
            raise source.error(line, f"expected two words and networkx's {{attributes}}. {advice}")
    if has_attributes and not has_lengths:
        source.note(NO_LENGTHS)


def _length_among(attributes: str) -> str:
    for name in LENGTH_NAMES:
        if value := re.search(rf"(?i)[{{ ]'{name}': (?:np\.\w+\()?('[^']*'|[^,)}}]*)", attributes):
            return value[1].strip("'")
    return ""
