"""Files of analogy questions: Google's, MSR's, BATS, and any table of four words a row."""

import re
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from wordpath.errors import BenchmarkError
from wordpath.internal.formats import Columns, Source, Table, read_lines

MAX_PAIRS_IN_A_RELATION = 1000

_ANSWER_NAMES = ["target", "answer", "answers", "expected"]
_QUESTIONS = Columns(
    ("word1", "word2", "word3", "target"),
    [
        *(
            ([stem + a], [stem + b], [stem + c], [stem + d, *_ANSWER_NAMES])
            for stem in ("word", "term", "w")
            for a, b, c, d in ("1234", "abcd")
        ),
        (["a"], ["b"], ["c"], ["d", "x", *_ANSWER_NAMES]),
        (["a"], ["a*"], ["b"], ["b*"]),
    ],
)
_RELATION = Columns(("word", "answer"), [(["word"], _ANSWER_NAMES)])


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
    lines: list[tuple[int, str]] = []
    syntactic_lines, section = set(), ""
    for number, text in read_lines(path):
        if _names_a_section(text):
            section = text.strip('": ').lower()
        else:
            lines.append((number, text))
            if section.startswith("gram"):
                syntactic_lines.add(number)
    source = Source(path, BenchmarkError)
    as_questions = Table(source, lines, _QUESTIONS.layouts, least=4)
    if as_questions.width < 4 and Table(source, lines, _RELATION.layouts).width == 2:
        return [QuestionSet(path.stem, _from_relation(lines, source))]
    by_line = {
        line: Question((a, b, c), tuple(answers.split("/")))
        for line, (a, b, c, answers) in _QUESTIONS.read(source, lines)
    }
    if not by_line:
        raise BenchmarkError(f"{path} has no questions: four words a row.")
    sets = [QuestionSet(path.stem, list(by_line.values()))]
    if syntactic_lines and by_line.keys() - syntactic_lines:
        for part, wanted in (("semantic", False), ("syntactic", True)):
            chosen = [q for line, q in by_line.items() if (line in syntactic_lines) == wanted]
            sets.append(QuestionSet(f"{path.stem} {part}", chosen))
    return sets


def _names_a_section(text: str) -> bool:
    """ ": family" does, but ":) happy :( sad" is a question."""
    name = text.lstrip('" ')
    return name.startswith(": ") or (name[:1] == ":" and len(re.findall(r"[^\s,;|]+", name)) < 4)


def _from_relation(lines: list[tuple[int, str]], source: Source) -> list[Question]:
    """As in BATS: each row is a word and its answers, and each is asked with every other."""
    rows = _RELATION.read(source, lines)
    pairs = [(word, tuple(answers.split("/"))) for _, (word, answers) in rows]
    if not 2 <= len(pairs) <= MAX_PAIRS_IN_A_RELATION:
        raise BenchmarkError(
            f"{source.name} needs four words a row, or from 2 to {MAX_PAIRS_IN_A_RELATION:,} pairs."
        )
    return [Question((a, b[0], c), answers) for (a, b), (c, answers) in permutations(pairs, 2)]
