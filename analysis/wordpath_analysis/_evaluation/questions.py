"""Files of analogy questions: Google's, MSR's, BATS, and any table of four words a row."""

import re
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from wordpath._formats.csv_table import Layout, Line, Row, Source, find_header, separator_of, split
from wordpath._formats.decimals import counts_up
from wordpath._formats.table_files import (
    SAMPLE_LINES,
    Table,
    is_comment,
    numbers_its_columns,
    open_table,
    read_lines,
    usual,
)
from wordpath._formats.word_pairs import PAIR_NAMES
from wordpath.errors import BenchmarkError

MAX_PAIRS_IN_A_RELATION = 1000

_ANSWER_NAMES = ["target", "answer", "answers", "expected"]
_QUESTION_NAMES: list[Layout] = [
    *(
        ([stem + a], [stem + b], [stem + c], [stem + d, *_ANSWER_NAMES])
        for stem in ("word", "term", "w")
        for a, b, c, d in ("1234", "abcd")
    ),
    (["a"], ["b"], ["c"], ["d", "x", *_ANSWER_NAMES]),
    (["a"], ["a*"], ["b"], ["b*"]),
]
_RELATION_NAMES = [*PAIR_NAMES, (["word"], _ANSWER_NAMES)]
_FOUR_WORDS = (
    "a question is four words. Put quotes around a phrase, and # before a title. Among other "
    "columns, name four word1, word2, word3 and target"
)


class Question(NamedTuple):
    """a is to b as c is to any of the answers."""

    given: tuple[str, str, str]
    answers: tuple[str, ...]


class QuestionSet(NamedTuple):
    name: str
    questions: list[Question]


def read_questions(path: Path) -> list[QuestionSet]:
    """The whole of a file and any parts that it is usually reported in, or a folder's groups."""
    if not path.is_dir():
        return _read_file(path)
    files = sorted(file for file in path.rglob("[!.]*") if _is_table(file))
    if not files:
        raise BenchmarkError(f"{path} holds no .txt, .csv or .tsv file of analogies.")
    groups: dict[str, list[Question]] = {}
    for file in files:
        groups.setdefault(file.resolve().parent.name, []).extend(_read_file(file)[0].questions)
    return [QuestionSet(*group) for group in groups.items()]


def _is_table(file: Path) -> bool:
    is_note = file.stem.lower() in ("readme", "license", "licence")
    return file.suffix.lower() in (".txt", ".csv", ".tsv") and not is_note


def _read_file(path: Path) -> list[QuestionSet]:
    lines: list[Line] = []
    syntactic_lines, section = set(), ""
    for number, text in read_lines(path):
        if _names_a_section(text):
            section = text.strip('": ').lower()
        elif not is_comment(text):
            lines.append((number, text))
            if section.startswith("gram"):
                syntactic_lines.add(number)
    source = Source(path, BenchmarkError)
    if _width(lines, 4) < 4 and _width(lines, 2) == 2 and not find_header(lines, _QUESTION_NAMES):
        return [QuestionSet(path.stem, _from_relation(lines, source))]
    by_line = _from_table(open_table(lines, source, _QUESTION_NAMES, 4))
    sets = [QuestionSet(path.stem, list(by_line.values()))]
    if syntactic_lines and by_line.keys() - syntactic_lines:
        for part, wanted in (("semantic", False), ("syntactic", True)):
            chosen = [q for line, q in by_line.items() if (line in syntactic_lines) == wanted]
            sets.append(QuestionSet(f"{path.stem} {part}", chosen))
    return sets


def _width(lines: list[Line], least: int) -> int:
    separator = separator_of(head := lines[:SAMPLE_LINES], least)
    return usual(Row(line, split(text, separator)).width for line, text in head)


def _names_a_section(text: str) -> bool:
    """ ": family" does, but ":) happy :( sad" is a question."""
    name = text.lstrip('" ')
    return name.startswith(": ") or (name[:1] == ":" and len(re.findall(r"[^\s,;|]+", name)) < 4)


def _from_table(table: Table) -> dict[int, Question]:
    columns, width, found = table.columns or [0, 1, 2, 3], table.width if table.columns else 4, {}
    if table.header and numbers_its_columns(table.header) and not table.header.cell(0):
        columns, width = [1, 2, 3, 4], 5
    elif not table.columns and counts_up(table.column(0)):
        raise table.source.error(table.sample[0].line, _FOUR_WORDS)
    for row in table.rows:
        a, b, c, answers = map(row.cell, columns)
        if not all((a, b, c, answers)) or row.width > width:
            raise table.source.error(row.line, _FOUR_WORDS)
        found[row.line] = Question((a, b, c), tuple(answers.split("/")))
    if not found:
        raise BenchmarkError(f"{table.source.name} has no questions: four words a row.")
    return found


def _from_relation(lines: list[Line], source: Source) -> list[Question]:
    """As in BATS: each row is a word and its answers, and each is asked with every other."""
    table, pairs = open_table(lines, source, _RELATION_NAMES, 2), []
    for row in table.rows:
        word, answers = map(row.cell, table.columns or [0, 1])
        if row.width != 2 or not word:
            raise source.error(row.line, "a word and its answers are needed")
        pairs.append((word, tuple(answers.split("/"))))
    if not 2 <= len(pairs) <= MAX_PAIRS_IN_A_RELATION:
        raise BenchmarkError(
            f"{source.name} needs four words a row, or from 2 to {MAX_PAIRS_IN_A_RELATION:,} pairs."
        )
    return [Question((a, b[0], c), answers) for (a, b), (c, answers) in permutations(pairs, 2)]
