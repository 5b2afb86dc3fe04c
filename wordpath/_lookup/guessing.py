"""Placing a word that the graph lacks, by its spelling.

Each way to explain the spelling has a cost, which is minus the logarithm of its chance. The
cheapest wins, if it is cheaper than taking the letters for random ones.
"""

import math
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Prefix

from wordpath._contents import Contents
from wordpath._lookup import english
from wordpath._lookup.affixes import Change, Endings
from wordpath._lookup.lists import runs
from wordpath._lookup.typos import Typos
from wordpath.tokens import TokenRule

MAX_GUESSED_LENGTH = 100
_REMEMBERED = 10_000
_MOST_WORDS = 4
_CHANGES, _SECOND_CHANGES = 200, 20
_MIN_PART = 3
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_LINKS = ("", "s", "es", "n", "en", "e")

_WORD_COST, _LETTER_COST = 5.0, 2.6
_TYPO_COST = 2.0
_LINK_COST = 1.5
_RELATIVE_COST, _LOST_LETTER_COST = 4.0, 0.7
_MIN_SHARED, _RELATIVES = 5, 8
# A form is also joined to the words whose explanations cost at most this much more.
_SLACK = 5.0
# Lengths of guessed edges: a share of the change's median edge, or of the graph's.
_FORM_SHARE, _PART_SHARE = 0.1, 0.25


class Guess(NamedTuple):
    """The new word is `lengths` away from the words at `positions`, the most telling first."""

    reason: str
    positions: tuple[int, ...]
    lengths: tuple[float, ...]


class _Form(NamedTuple):
    cost: float
    position: int
    length: float


class Guesser:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._fold = TokenRule(language=contents.rule.language).normalize
        self._words = [*map(self._fold, contents.words)]
        order = np.argsort(-contents.counts, kind="stable")
        self._ranks = np.argsort(order) + 1
        self._positions: dict[str, int] = {}
        for position in order.tolist():
            self._positions.setdefault(self._words[position], position)
        weights = contents.weights
        self._usual = float(np.median(weights)) * contents.step if len(weights) else 1.0
        self._remembered = lru_cache(_REMEMBERED)(self._guess)

    def guess(self, typed: str) -> Guess | None:
        return self._remembered(typed) if len(typed) <= MAX_GUESSED_LENGTH else None

    def _guess(self, typed: str) -> Guess | None:
        word = self._fold(typed).strip()
        position = self._positions.get(word, self._unmarked.get(_unmarked(word)))
        if position is not None:
            return Guess("spelling", (position,), (0.0,))
        parts = TokenRule().split(word.replace("-", " "))
        if len(parts) > 1:
            return self._phrase(parts)
        if parts and parts[0] != word:
            return self._guess(parts[0])
        if not any(map(str.isalpha, word)) or not parts:
            return None
        found = [*self._as_form(word), *self._as_compound(word), *self._as_typo(word)]
        cost, guess = min(found, default=(math.inf, None))
        return guess if cost < self._random_cost(word) else None

    def _phrase(self, parts: list[str]) -> Guess | None:
        """By the longest known runs of its words. Every word must be known, or be guessed."""
        positions = []
        for run in runs(parts, self._positions.__contains__):
            if run in self._positions:
                positions.append(self._positions[run])
            elif guess := self.guess(run):
                positions.append(guess.positions[0])
            else:
                return None
        # Words such as "of" and "the" would put every phrase beside every other.
        commonest = min(len(self._words) // 200, 100)
        telling = [at for at in positions if self._ranks[at] > commonest]
        return self._between("phrase", telling or positions)

    def _as_typo(self, word: str) -> Iterator[tuple[float, Guess]]:
        if len(word) >= _MIN_PART and word.isalpha():
            for intended, cost in self._typos.intended(word):
                position = self._positions[intended]
                cost += _TYPO_COST + self._use_cost(position)
                yield cost, Guess("typo", (position,), (0.0,))

    def _as_form(self, word: str) -> Iterator[tuple[float, Guess]]:
        forms = sorted([*self._forms(word), *self._relatives(word)])
        if forms:
            lengths: dict[int, float] = {}
            for form in forms:
                if form.cost <= forms[0].cost + _SLACK and len(lengths) < _MOST_WORDS:
                    lengths.setdefault(form.position, _FORM_SHARE * form.length)
            yield forms[0].cost, Guess("form", tuple(lengths), tuple(lengths.values()))

    def _forms(self, word: str) -> Iterator[_Form]:
        """The known words that one change makes of the word, or two that begin by shortening it."""
        for first, change in self._changed(word, _CHANGES):
            if first in self._positions:
                yield self._form(first, self._change_cost(change), change.length)
            elif len(first) < len(word) and word.startswith(first[:-1]):
                for second, further in self._changed(first, _SECOND_CHANGES):
                    if second in self._positions:
                        cost = self._change_cost(change) + self._change_cost(further)
                        yield self._form(second, cost, max(change.length, further.length))

    def _relatives(self, word: str) -> Iterator[_Form]:
        """For a change that the graph has not seen: known words that start with the same letters.
        Each letter that differs is paid for."""
        at = bisect_left(self._sorted, word)
        for other in self._sorted[max(at - _RELATIVES, 0) : at + _RELATIVES]:
            stem = Prefix.similarity(word, other)
            if stem >= max(_MIN_SHARED, len(word) / 2):
                cost = _LETTER_COST * (len(word) - stem) + _LOST_LETTER_COST * (len(other) - stem)
                yield self._form(other, cost + _RELATIVE_COST, self._usual)

    def _form(self, base: str, cost: float, length: float) -> _Form:
        position = self._positions[base]
        return _Form(cost + self._part_cost(position), position, length)

    def _changed(self, word: str, most: int) -> Iterator[tuple[str, Change]]:
        """Spellings with another ending or another prefix."""
        yield from self._endings.respellings(word, most)
        for other, change in self._prefixes.respellings(word[::-1], most):
            yield other[::-1], change

    def _as_compound(self, word: str) -> Iterator[tuple[float, Guess]]:
        for cost, positions in self._splits(word, most=3):
            if len(positions) > 1:
                yield cost, self._between("compound", positions)

    def _splits(self, word: str, most: int) -> Iterator[tuple[float, list[int]]]:
        """Into known words, with letters such as the German s between them. The last may have
        another ending."""
        if word in self._positions:
            yield self._part_cost(self._positions[word]), [self._positions[word]]
        elif len(word) > _MIN_PART:
            for other, change in self._endings.respellings(word, _SECOND_CHANGES):
                if other in self._positions and len(other) < len(word):
                    cost = self._change_cost(change)
                    yield cost + self._part_cost(self._positions[other]), [self._positions[other]]
        for cut in range(_MIN_PART, len(word) - _MIN_PART + 1 if most > 1 else 0):
            first = self._positions.get(word[:cut])
            if first is None:
                continue
            for link in _LINKS:
                rest = word[cut + len(link) :]
                if word.startswith(link, cut) and len(rest) >= _MIN_PART:
                    own = self._part_cost(first) + (_LINK_COST if link else 0)
                    for cost, positions in self._splits(rest, most - 1):
                        yield own + cost, [first, *positions]

    def _between(self, reason: str, positions: list[int]) -> Guess:
        """A rarer word says more about the whole."""
        rarest = sorted(set(positions), key=lambda at: -self._ranks[at])[:_MOST_WORDS]
        return Guess(reason, tuple(rarest), (_PART_SHARE * self._usual,) * len(rarest))

    def _change_cost(self, change: Change) -> float:
        return math.log(1 + len(self._words) / change.edges)

    def _use_cost(self, position: int) -> float:
        """Of meeting the word in text, by Zipf's law."""
        return math.log(self._ranks[position] * math.log(2 + len(self._words)))

    def _part_cost(self, position: int) -> float:
        """Of building on the word, which depends less on how common it is."""
        return math.log(2 * math.sqrt(self._ranks[position] * len(self._words)))

    def _random_cost(self, word: str) -> float:
        return _WORD_COST + _LETTER_COST * len(word)

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._positions)

    @cached_property
    def _typos(self) -> Typos:
        return Typos(list(self._positions))

    @cached_property
    def _endings(self) -> Endings:
        endings = Endings(self._contents, self._words)
        if self._contents.rule.language in (None, "en"):
            unseen = Change(1 + len(self._words) // 1000, self._usual)
            for one, other in english.INFLECTIONS:
                endings.add(one, other, unseen)
        return endings

    @cached_property
    def _prefixes(self) -> Endings:
        prefixes = Endings(self._contents, [word[::-1] for word in self._words])
        if self._contents.rule.language in (None, "en"):
            for prefix in english.PREFIXES:
                prefixes.add("", prefix[::-1], Change(1, self._usual))
        return prefixes

    @cached_property
    def _unmarked(self) -> dict[str, int]:
        found: dict[str, int] = {}
        for word, position in self._positions.items():
            found.setdefault(_unmarked(word), position)
            if not word.isascii():
                found.setdefault(_unmarked(word.translate(_UMLAUTS)), position)
        return found


def _unmarked(word: str) -> str:
    """Without accents, hyphens and spaces. In a number they all count."""
    if (word.isascii() and word.isalnum()) or not any(map(str.isalpha, word)):
        return word
    letters = unicodedata.normalize("NFD", word.casefold())
    return "".join(c for c in letters if c not in " -_'" and not "\u0300" <= c <= "\u036f")
