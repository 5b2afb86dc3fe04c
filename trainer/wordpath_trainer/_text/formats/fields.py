"""The texts in one field of nested records, as JSON and Parquet hold them."""

import math
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import regex

from wordpath.errors import CorpusError
from wordpath.internal.support import UNSPACED
from wordpath_trainer._text.document import Document, Passage

DEFAULT_FIELD = "text"
_NAMES_LISTED = 20
_WORDS_OF_A_SENTENCE = 4
_UNSPACED_STOPS = ("\u3002", "\uff01", "\uff1f")
_STOPS = (".", "!", "?", *_UNSPACED_STOPS)
# Two words, which ids, numbers, labels and addresses do not have.
_PROSE = regex.compile(rf"\p{{L}}[^\p{{L}}\s]*+\s\P{{L}}*+\p{{L}}|[{UNSPACED}]{{4}}")


class NoSuchFieldError(CorpusError):
    """Raised before any text is given."""


class NotTextError(Exception):
    """The reader says where the record is."""


class Field:
    """`a.b` is the field `b` of the object `a`, or of each member of the list `a`.

    Each method takes the part of the name that is still to be followed. That is "" once the field
    is reached, and None if all prose is wanted.
    """

    def __init__(self, document: Document) -> None:
        self._document, self._name = document, document.field or ""
        self._missing, self._others, self._is_named = 0, dict[str, None](), False

    def texts(self, value: Any, rest: str | None) -> Iterator[Passage]:
        if rest is None:
            yield from prose_in(value, self._document)
        elif not rest and (isinstance(value, str) or _are_tokens(value)):
            yield value
        elif isinstance(value, list):
            for member in value:
                yield from self.texts(member, rest)
        elif rest and isinstance(value, dict) and (step := _step(value, rest)):
            yield from self.texts(*step)
        elif rest or value is None or (isinstance(value, float) and math.isnan(value)):
            self.miss(value, rest)
        else:
            inner = f" It holds {listed(_names(value, self._name + '.'))}."
            raise NotTextError(
                f"{self._name!r} is neither a text nor a list of tokens."
                + inner * isinstance(value, dict)
            )

    def miss(self, record: Any, rest: str) -> None:
        self._missing += 1
        self._is_named = self._is_named or not rest
        if self._missing <= _NAMES_LISTED:
            self._others |= dict.fromkeys(_names(record, self._name[: -len(rest)]))

    def checked(self, texts: Iterable[Passage]) -> Iterator[Passage]:
        """Pass the texts on, and then account for the records that had none."""
        text = None
        for text in texts:
            yield text
        if self._missing and text is None and not self._is_named:
            raise no_such_field(self._document, self._others)
        note_missing(self._document, self._missing)


def prose_in(value: Any, document: Document) -> Iterator[Passage]:
    """What is read where no field is named: each text of several words, and each list of words."""
    are_words = _are_tokens(value) and len(value) > 1 and not all(map(_has_words, value))
    if are_words or (isinstance(value, str) and _PROSE.search(value)):
        yield value
    elif isinstance(value, list | dict):
        for member in value.values() if isinstance(value, dict) else value:
            yield from prose_in(member, document)
    elif isinstance(value, str) and document.field is None and any(map(str.isalpha, value)):
        document.skipped["values of one word, such as ids and labels (--field)"] += 1


def is_sentence(text: str) -> bool:
    return _has_words(text) and (len(text.split()) >= _WORDS_OF_A_SENTENCE or text[-1] in _STOPS)


def below(key: str, rest: str) -> str | None:
    """What is left of a field's name inside this key. None if the name does not lead there."""
    parts, depth = rest.split("."), key.count(".") + 1
    return ".".join(parts[depth:]) if _plain(key) == _plain(".".join(parts[:depth])) else None


def no_such_field(document: Document, others: Iterable[str]) -> NoSuchFieldError:
    return NoSuchFieldError(
        f"{document.name} has no field {document.field!r}. It has {listed(others)}."
    )


def note_missing(document: Document, count: int) -> None:
    if count:
        without = f"without {document.field!r}"
        document.skipped[f"records {without}"] += count
        warnings.warn(f"Records of {document.name} {without}: {count:,}.", stacklevel=1)


def listed(names: Iterable[str]) -> str:
    return ", ".join(repr(name[:60]) for name in islice(names, _NAMES_LISTED)) or "no named field"


def _step(record: dict[Any, Any], rest: str) -> tuple[Any, str] | None:
    """A key that is spelt just so is preferred, and then the one that uses up most of the name."""
    if rest in record:
        return record[rest], ""
    steps = [(key, left) for key in record if (left := below(str(key), rest)) is not None]
    if not steps:
        return None
    key, left = min(steps, key=lambda step: (len(step[1]), not rest.startswith(str(step[0]))))
    return record[key], left


def _are_tokens(values: Any) -> bool:
    """Tokens may hold a space, as "new york" does. Most of a list of sentences do."""
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        return False
    spaced = [*filter(_has_words, values)]
    return 2 * len(spaced) < len(values) or not any(map(is_sentence, spaced))


def _has_words(text: str) -> bool:
    return " " in text.strip() or (text.endswith(_UNSPACED_STOPS) and len(text) > 1)


def _names(value: Any, prefix: str) -> Iterator[str]:
    if isinstance(value, list) and value:
        yield from _names(value[0], prefix)
    elif isinstance(value, dict):
        for key, inner in islice(value.items(), _NAMES_LISTED):
            yield from [*_names(inner, f"{prefix}{key}.")] or [f"{prefix}{key}"]


def _plain(name: str) -> str:
    return name.strip().casefold()
