"""The rows of an edge list: a table's columns, or networkx's own form."""

import re
from collections.abc import Iterable, Iterator

from wordpath._formats.csv_table import (
    INDEX_NAMES,
    Layout,
    Line,
    Row,
    Source,
    column_name,
    find_columns,
    peek,
)
from wordpath._formats.table_files import Table, is_comment, is_markup, numbers_its_columns
from wordpath._formats.word_pairs import PAIR_NAMES, open_pair_table
from wordpath_analysis.exchange._importing import LENGTH_NAMES, NO_LENGTHS

# What a Cypher query calls its columns: "a.name", "b.name", "r.weight".
_PROPERTY = re.compile(r"\w+\.(name|word|id|label|title|text|term|lemma|key|value)")
_END_NAMES: list[Layout] = [
    *PAIR_NAMES,
    (
        [re.compile(r"(source|src|from|start)(node|word)?\.?(id|name|label|word)?|.*:startid.*")],
        [re.compile(r"(target|dst|to|end)(node|word)?\.?(id|name|label|word)?|.*:endid.*")],
    ),
    (["tail"], ["head"]),
    ([_PROPERTY], [_PROPERTY]),
]
_NAME_THEM = "Name the columns source, target and weight"
# Neo4j's own files give a column's type: "weight:float".
_LENGTH_NAMES = [re.compile(rf"(\w+\.)?{name}(:\w+)?") for name in LENGTH_NAMES]
# networkx ends each line with the edge's attributes, as Python prints a dict.
_WITH_ATTRIBUTES = re.compile(r"(?P<words>.+?)(?P<separator>[\t;|, ])(?P<data>\{('.*)?\})\s*")
# Two words and a number, or any two cells.
_is_edge = re.compile(r'\s*\S+ +\S+ +\d*\.?\d+\s*|[^"]*[\t;|,][^"]*').fullmatch


def edge_rows(lines: Iterable[Line], source: Source) -> Iterator[Row]:
    """Each row as one word, two words, or two words and a length, which may be empty."""
    head, lines = peek(line for line in lines if line[1].strip() and not is_markup(line))
    texts = [text for _, text in head if not is_comment(text)]
    if 2 * sum(bool(_WITH_ATTRIBUTES.fullmatch(text)) for text in texts) > len(texts):
        return _networkx_rows(lines, source)
    return _table_rows(lines, source)


def _table_rows(lines: Iterable[Line], source: Source) -> Iterator[Row]:
    quoted = set[int]()

    def without_comments() -> Iterator[Line]:
        for line, text in lines:
            if not is_comment(text):
                quoted.update([line] * (text[0] == text[-1] == '"'))
                yield line, text
            elif re.fullmatch(r"#+ \S+ \d*\.\d+", text):
                source.note(f"line {line} is a comment. If it is an edge, put quotes around its #")

    table = open_pair_table(without_comments(), source, _END_NAMES, 2)
    columns, names = _columns(table), table.header.cells if table.header else []
    width, is_cypher = max(len(names), len(columns)), find_columns(names, [[_PROPERTY]])
    for row in table.rows:
        cells = [row.cell(at) for at in columns]
        if is_cypher:  # Neo4j Browser puts quotes of its own around a string, inside those of CSV.
            cells = [re.sub('^"(.+)"$', r"\1", cell) for cell in cells]
            cells[2:] = [cell.replace("null", "") for cell in cells[2:]]
        # A lone word must not be an edge whose cells are parted otherwise.
        is_in_doubt = len(row.cells) == 1 and row.line not in quoted and _is_edge(cells[0][:1000])
        if cells[0] and not any(cells[1:]) and not is_in_doubt:
            yield Row(row.line, cells[:1])
        elif all(cells[:2]) and row.width <= width and (names or len(row.cells) >= width):
            yield Row(row.line, cells)
        else:
            wanted = "two words and a length" if len(columns) == 3 else "two words"
            raise source.error(row.line, f"expected {wanted}, parted by {table.separator!r}")


def _columns(table: Table) -> list[int]:
    """Those of the two words, and of the length if there is one."""
    header, source = table.header, table.source
    if not header:
        if any(row.width > 2 for row in table.sample) and (
            table.width > 2 or table.holds_numbers(2)
        ):
            return [0, 1, 2]
        if (
            table.holds_numbers(1)
            and not table.holds_numbers(0)
            and "." in "".join(table.column(1))
        ):
            raise source.error(table.sample[-1].line, "expected two words, not a word and a number")
        return [0, 1]
    length = find_columns(header.cells, [_LENGTH_NAMES])
    others = [
        at
        for at in range(header.width)
        if at not in length and column_name(header.cell(at)) not in INDEX_NAMES
    ]
    if numbers_its_columns(header) and len(others) in (2, 3):
        return others
    ends = table.columns or find_columns(header.cells, (["u", "a"], ["v", "b"]))
    if not ends and len(others) > 2 and all(map(table.holds_numbers, others[2:])):
        ends = others[:2]
    if len(ends := ends or others) != 2:
        raise source.error(
            header.line, f"it is not clear which columns hold the words. {_NAME_THEM}"
        )
    if not length and any(table.holds_numbers(at) for at in others if at not in ends):
        source.note(NO_LENGTHS)
    return [*ends, *length]


def _networkx_rows(lines: Iterable[Line], source: Source) -> Iterator[Row]:
    has_attributes = has_lengths = False
    for line, text in lines:
        parts = _WITH_ATTRIBUTES.fullmatch(text)
        words = parts["words"].split(parts["separator"]) if parts else []
        if len(words) != 2 and is_comment(text):
            continue
        if not parts or len(words) != 2 or not all(words):
            raise source.error(
                line,
                "expected two words and networkx's {attributes}. For phrases, give networkx "
                "delimiter='\\t'",
            )
        length = _length_among(parts["data"])
        has_attributes, has_lengths = (
            has_attributes or parts["data"] != "{}",
            has_lengths or bool(length),
        )
        yield Row(line, [*words, length])
    if has_attributes and not has_lengths:
        source.note(NO_LENGTHS)


def _length_among(attributes: str) -> str:
    for name in LENGTH_NAMES:
        if value := re.search(rf"(?i)[{{ ]'{name}': (?:np\.\w+\()?('[^']*'|[^,)}}]*)", attributes):
            return value[1].strip("'")
    return ""
