"""Reading tagged sentences and labelled pairs of sentences."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from wordpath.errors import BenchmarkError
from wordpath.internal.formats import Columns, Source, find_columns, numbered_lines
from wordpath.tokens import TokenRule

ENTAILMENT_LABELS = {"entailment": 0, "neutral": 1, "contradiction": 2}
PARAPHRASE_LABELS = {"0": 0, "1": 1}
# The entailment reader's memory grows with the square of this.
MAX_SENTENCE_WORDS = 500

_TAG = re.compile(r"O|[BIES]-.+")
_NO_AGREED_LABEL = "-"
_COLUMN_NAMES = (
    ("gold_label", "label", "quality"),
    ("sentence1", "premise", "#1 string"),
    ("sentence2", "hypothesis", "#2 string"),
)
_COLUMNS = Columns(("label", "premise", "hypothesis"), [_COLUMN_NAMES], prose=True)

# A kind, its first word, and the place after its last.
Entity = tuple[str, int, int]


class Tagged(NamedTuple):
    words: list[str]
    entities: set[Entity]


class Pair(NamedTuple):
    label: int
    first: list[str]
    second: list[str]


def read_tagged(path: Path) -> list[Tagged]:
    """A word and its tag are a line's first and last fields. An empty line ends a sentence."""
    sentences: list[Tagged] = []
    words: list[str] = []
    tags: list[str] = []
    for number, line in chain(numbered_lines(path, BenchmarkError), [(0, "")]):
        fields = line.split()
        if len(fields) > 1 and _TAG.fullmatch(fields[-1].upper()):
            if fields[0].upper() != "-DOCSTART-":
                words.append(fields[0])
                tags.append(fields[-1].upper())
                _check_length(path, number, words)
        elif fields and fields[0] != "#":
            raise BenchmarkError(
                f"{path}, line {number}: expected a word, a space, and last a tag such as O or "
                f"B-PER, not {line.strip()[:60]!r}."
            )
        elif not fields and words:
            sentences.append(Tagged(words, entities_of(tags)))
            words, tags = [], []
    if not sentences:
        raise BenchmarkError(f"{path} holds no tagged sentences.")
    return sentences


def entities_of(tags: Sequence[str]) -> set[Entity]:
    """As conlleval reads IOB1, IOB2 and IOBES: I-PER I-PER B-PER -> (PER, 0, 2), (PER, 2, 3)."""
    entities, start = set(), 0
    for at, (tag, following) in enumerate(zip(tags, [*tags[1:], "O"], strict=True), 1):
        if tag[0] in "OES" or following[0] in "OBS" or following[2:] != tag[2:]:
            if tag != "O":
                entities.add((tag[2:], start, at))
            start = at
    return entities


def read_pairs(path: Path, labels: Mapping[str, int]) -> list[Pair]:
    """JSON Lines or a table. A pair labelled "-", as SNLI's without agreement are, is left out."""
    filled = (line for line in numbered_lines(path, BenchmarkError) if line[1].strip())
    lines, source = chain(head := [*islice(filled, 1)], filled), Source(path, BenchmarkError)
    is_json = head and head[0][1].lstrip().startswith("{")
    rows = _json_rows(path, lines) if is_json else _COLUMNS.read(source, lines)
    pairs, rule = [], TokenRule(cased=True)
    for number, cells in rows:
        label = cells[0].strip().lower() if len(cells) == 3 and all(cells) else ""
        if label in labels:
            pairs.append(Pair(labels[label], rule.split(cells[1]), rule.split(cells[2])))
            _check_length(path, number, max(pairs[-1][1:], key=len))
        elif label != _NO_AGREED_LABEL:
            raise BenchmarkError(
                f"{path}, line {number}: expected a label ({', '.join(labels)}) and two sentences."
            )
    if not pairs:
        raise BenchmarkError(f"{path} holds no labelled pairs of sentences.")
    return pairs


def _json_rows(path: Path, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    for number, line in lines:
        try:
            fields = {
                key: "" if value is None else str(value) for key, value in json.loads(line).items()
            }
        except (ValueError, AttributeError, RecursionError) as error:
            raise BenchmarkError(f"{path}, line {number}: it is not a JSON object.") from error
        yield number, [[*fields.values()][at] for at in find_columns([*fields], _COLUMN_NAMES)]


def _check_length(path: Path, number: int, words: list[str]) -> None:
    if len(words) > MAX_SENTENCE_WORDS:
        raise BenchmarkError(
            f"{path}, line {number}: a sentence is over the limit of {MAX_SENTENCE_WORDS} words."
        )
