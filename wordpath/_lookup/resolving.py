"""The one way in which a query finds its words, and says which ones it really used."""

import sys
import unicodedata
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple, Self, get_args

from wordpath import _languages
from wordpath._numeric.stopping import check_stop
from wordpath._query.arguments import listed
from wordpath._query.result import Guess, Report, Result
from wordpath.errors import ArgumentError, LookupWarning

if TYPE_CHECKING:
    from wordpath.graph import Graph

Unknown = Literal["error", "skip", "guess"]
_POLICIES = get_args(Unknown)
_NOTES_SHOWN = 10
# A mark before or after a word, or between two digits, is part of what the word says.
_SEPARATORS = r"(?<=\w)[\s_-]+(?=\w)|(?<=\p{L}\p{M}*)[\s\p{P}]+(?=\w)|(?<=\w)[\s\p{P}]+(?=\p{L})"


class Place(NamedTuple):
    """Where a typed word stands: at a word of the graph, or joined to a few by guessed edges.

    `positions` are those words, the most telling first, and `lengths` how far it is from each.
    """

    typed: str
    how: str  # "exact", "normalised", or the reason for a guess
    positions: tuple[int, ...]
    lengths: tuple[float, ...] = (0.0,)

    @property
    def is_guess(self) -> bool:
        return self.how not in ("exact", "normalised")

    @property
    def is_node(self) -> bool:
        """It is taken to be one of the graph's words, as a typing error is."""
        return self.lengths == (0.0,)


class Lookup:
    """Finds one query's words, and remembers each that it did not use as typed.

    A query gives `report()` to its result. Other code works inside `with`, which warns on leaving.
    """

    def __init__(self, graph: "Graph", unknown: Unknown = "error") -> None:
        if unknown not in _POLICIES:
            raise ArgumentError(f"unknown must be error, skip or guess, not {unknown!r:.60}.")
        self.graph, self._unknown = graph, unknown
        self._changed: dict[str, Place] = {}
        self._skipped: dict[str, None] = {}

    def find(self, word: str) -> Place | None:
        """Never raises: a word that has no place is noted as skipped."""
        place = self._search(word)
        if place is None:
            self._skipped[str(word)] = None
        return place

    def place(self, word: str) -> Place | None:
        """None only with "skip". Otherwise a word that has no place raises `UnknownWordError`."""
        return self.find(word) if self._unknown == "skip" else self.require(word)

    def require(self, word: str) -> Place:
        """For a word without which there is no answer. It raises with "skip" too."""
        place = self._search(word)
        if place is None:
            raise self.graph._vocabulary.refusal(word)
        return place

    def places(self, words: Iterable[str], least: int = 1) -> list[Place]:
        """The places of the words that are not skipped."""
        return [place for word in listed(words, least) if (place := self.place(word))]

    def in_batch(self, words: Iterable[str]) -> list[Place | None]:
        """A place or None for each. Only "error" lets one word spoil a batch."""
        return [*map(self.require if self._unknown == "error" else self.find, words)]

    def positions(self, words: Iterable[str], least: int = 1) -> list[int]:
        """Every word of the graph that the words stand on, each once."""
        return list(dict.fromkeys(at for p in self.places(words, least) for at in p.positions))

    def stand_in(self, place: Place) -> str:
        """For a query that needs a word of the graph: the most telling one, and no others."""
        if not place.is_node:
            self._changed[place.typed] = Place(place.typed, place.how, place.positions[:1])
        return self.graph.contents.words[place.positions[0]]

    def word(self, word: str) -> str:
        """The one word of the graph that stands for a word without which there is no answer."""
        return self.stand_in(self.require(word))

    def words(self, words: Iterable[str]) -> list[str]:
        """One word of the graph for each word that is not skipped."""
        return [*map(self.stand_in, self.places(words, least=0))]

    def if_placed(self, word: str) -> str:
        """For a query that deals with an unknown word itself, which gets it as it was typed."""
        place = self._search(word)
        return self.stand_in(place) if place else word

    def respelled(self, words: Iterable[str]) -> list[str]:
        """For a query that lists unknown words itself, unless "error" is to refuse them."""
        return [*map(self.word if self._unknown == "error" else self.if_placed, listed(words, 0))]

    def name(self, place: Place) -> str:
        """What an answer calls it."""
        return self.graph.contents.words[place.positions[0]] if place.is_node else place.typed

    @property
    def skipped(self) -> list[str]:
        return list(self._skipped)

    def report(self) -> Report:
        """The fields of a `Result`. It is empty if every word was used as typed."""
        if not (self._changed or self._skipped):
            return {}
        return {
            "resolved": {typed: self._words(place)[0] for typed, place in self._changed.items()},
            "guessed": {
                typed: {"reason": place.how, "words": self._words(place)}
                for typed, place in self._changed.items()
                if place.is_guess
            },
            "skipped": self.skipped,
        }

    def note(self, place: Place) -> str:
        """What was done with a word, or nothing if it was used as typed."""
        if place.is_guess:
            return _guessed_from({"reason": place.how, "words": self._words(place)})
        return "" if place.how == "exact" else f"read as {self._words(place)[0]!r}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type is None and (self._changed or self._skipped):
            warn_of_changes(self.graph, Result(**self.report()))

    def _search(self, word: str) -> Place | None:
        graph = self.graph
        position = graph._vocabulary.find(word)
        if position is not None:
            if graph.contents.words[position] == word:
                return Place(word, "exact", (position,))
            self._changed[word] = Place(word, "normalised", (position,))
            return self._changed[word]
        if self._unknown != "guess" or not isinstance(word, str):
            return None
        check_stop()
        guess = graph._guesser.guess(word)
        if guess is None:
            return None
        self._changed[word] = Place(word, *guess)
        return self._changed[word]

    def _words(self, place: Place) -> list[str]:
        return [self.graph.contents.words[at] for at in place.positions]


def warn_of_changes(graph: "Graph", result: Result) -> None:
    """Of all but changes of letter case, separators and normalisation."""
    notes = [f"{word[:100]!r} is not in the graph and was skipped" for word in result.skipped]
    for typed, used in result.resolved.items():
        if typed in result.guessed:
            notes.append(f"{typed[:100]!r} was {_guessed_from(result.guessed[typed])}")
        elif _bare(graph, typed) != _bare(graph, used):
            notes.append(f"{typed[:100]!r} was read as {used!r}")
    if len(notes) > _NOTES_SHOWN:
        notes[_NOTES_SHOWN:] = [f"and so on for {len(notes) - _NOTES_SHOWN:,} more"]
    if notes:
        warning = LookupWarning("; ".join(notes) + ".", **result.report())
        warnings.warn(warning, stacklevel=_callers_level())


def _guessed_from(guess: Guess) -> str:
    return f"guessed from {' and '.join(map(repr, guess['words']))} ({guess['reason']})"


def _bare(graph: "Graph", word: str) -> str:
    """Without all that may differ between two spellings of the same word."""
    word = graph.contents.rule.normalize(_languages.plain_typography(word)).strip()
    if word.isascii() and word.isalnum():
        return word.lower()
    word = unicodedata.normalize("NFC", _languages.lower(word, None))
    return str(_languages.compiled(_SEPARATORS).sub("", word))


def _callers_level() -> int:
    """The `stacklevel` of the first frame outside wordpath, however deep the query went."""
    level, frame = 1, sys._getframe(1)
    while frame.f_back and _is_ours(frame.f_globals.get("__name__", "")):
        level, frame = level + 1, frame.f_back
    return level


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] in ("wordpath", "wordpath_analysis")
