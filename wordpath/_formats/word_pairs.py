"""Tables with two words in each row: which columns hold the words."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from wordpath._formats.csv_table import Layout, Line, Source, find_columns, peek
from wordpath._formats.decimals import number
from wordpath._formats.table_files import SAMPLE_LINES, Table, is_comment, open_table, read_lines
from wordpath.errors import BenchmarkError

PAIR_NAMES: list[Layout] = [
    (["word1", "worda", "firstword"], ["word2", "wordb", "secondword"]),
    *(([f"{stem}a"], [f"{stem}b"]) for stem in ("term", "node", "vertex", "entity", "item")),
    (["source", "src"], ["target", "dst", "dest", "destination"]),
]
NAME_THEM = "Name the columns of words word1 and word2, and put quotes around a phrase"

_NUMBERED_NAME = re.compile(r"\b([^\W\d_]+)[ _-]?\d+\b")
_LABELS = [
    re.compile(r"[nvajrs]|nouns?|verbs?|adj(ectives?)?|adv(erbs?)?", re.IGNORECASE),
    re.compile(r"\D*\d+"),
]


def read_word_pairs(path: Path) -> list[tuple[str, str]]:
    """Each row's two words, whatever other columns there are."""
    table = read_pair_table(path, 2, "holds no pairs")
    pairs, (left, right), width = [], table.columns, table.width
    for row in table.rows:
        pairs.append((row.cell(left), row.cell(right)))
        is_rated = row.width == 3 and number(row.cell(2)) is not None
        may_be_cut = row.width > width and (width == 2 or table.separator == " ") and not is_rated
        if may_be_cut or not all(pairs[-1]):
            raise table.source.error(row.line, "expected two words. Put quotes around a phrase")
    return pairs


def read_pair_table(path: Path, least: int, if_empty: str) -> Table:
    """A table of at `least` so many columns. Its `columns` are the two of the words."""
    lines = (line for line in read_lines(path) if not is_comment(line[1]))
    table = open_pair_table(lines, Source(path, BenchmarkError), PAIR_NAMES, least)
    if not table.sample:
        raise BenchmarkError(f"{path} {if_empty}.")
    return table._replace(columns=table.columns or _word_columns(table))


def open_pair_table(
    lines: Iterable[Line], source: Source, layouts: Sequence[Layout], least: int
) -> Table:
    """Names such as "gene1,gene2" make a header too, unless other rows have words like them."""
    head, lines = peek(lines, SAMPLE_LINES)
    texts = dict.fromkeys(text[:1000].casefold() for _, text in head)
    stems = [stem for text in texts for stem in dict.fromkeys(_NUMBERED_NAME.findall(text))]
    numbered = [([f"{stem}1"], [f"{stem}2"]) for stem in stems[:20] if stems.count(stem) == 1]
    return open_table(lines, source, [*layouts, *numbered], least)


def _word_columns(table: Table) -> list[int]:
    """The first two columns of text, leaving aside ids and parts of speech."""
    if table.header and (
        named := find_columns(table.header.cells, (["a", "first"], ["b", "second"]))
    ):
        return named
    text = [
        at for at in range(table.width) if any(table.column(at)) and not table.holds_numbers(at)
    ]
    if table.width == 2 and (len(text) != 1 or len(table.sample) == 1):
        return [0, 1]
    plain = [at for at in text if not any(all(map(k.fullmatch, table.column(at))) for k in _LABELS)]
    words = plain if len(plain) >= 2 else text
    if len(words) < 2:
        raise BenchmarkError(f"{table.source.name} needs two columns of words. {NAME_THEM}.")
    if len(words) > 2 and words[2] == words[1] + 1:
        if table.header or table.separator == " ":
            line = table.sample[0].line
            raise table.source.error(line, f"there are more than two columns of words. {NAME_THEM}")
        table.source.note(f"the words are taken from columns {words[0] + 1} and {words[1] + 1}")
    return words[:2]
