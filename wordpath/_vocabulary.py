"""Finding a typed word among a graph's words."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from heapq import nsmallest
from itertools import chain

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from wordpath._languages import plain_typography
from wordpath._limits import MAX_WORD_LENGTH
from wordpath.errors import ArgumentError, MissingDependencyError, UnknownWordError
from wordpath.tokens import TokenRule

_SUGGESTIONS = 5


class NotAStringError(UnknownWordError, TypeError):
    """An unknown word too, so that a caller who skips those also skips a table's empty cell."""

    def __init__(self, word: object, suggestions: Sequence[str] = ()) -> None:
        super().__init__(str(word), suggestions)
        self.args, self._kind = (word,), type(word).__name__

    def __str__(self) -> str:
        hint = " An empty cell of a data frame gives this." if self.word in ("nan", "<NA>") else ""
        return f"A word must be a string, and {self.word[:100]} ({self._kind}) is not one.{hint}"


class Vocabulary:
    def __init__(self, words: Sequence[str], rule: TokenRule, misspellings: object = None) -> None:
        self._words = words
        self._rule = rule
        self._misspellings = misspellings if isinstance(misspellings, dict) else {}
        self._positions = {word: position for position, word in enumerate(words)}

    def find(self, word: object) -> int | None:
        """Look a word up as typed, then as the graph's rule spells it, then as a misspelling."""
        if not isinstance(word, str):
            return None
        position = self._positions.get(word)
        if position is not None:
            return position
        spellings = []
        for spelling in self._spellings(word):
            if spelling in self._positions:
                return self._positions[spelling]
            spellings.append(spelling)
        found = chain(map(self.corrected, spellings), map(self._aliases.get, spellings))
        return next((at for at in found if at is not None), None)

    def corrected(self, word: object) -> int | None:
        """The position of the right word, if this is a common misspelling of it."""
        right = self._misspellings.get(word)
        return self._positions.get(right) if isinstance(right, str) else None

    def index(self, word: str) -> int:
        position = self.find(word)
        if position is None:
            raise self.refusal(word)
        return position

    def exact_positions(self, words: Sequence[str]) -> list[int] | None:
        """None unless every word is in the graph just as it is typed."""
        try:
            return [self._positions[word] for word in words]
        except (KeyError, TypeError):
            return None

    def refusal(self, word: object) -> UnknownWordError:
        if not isinstance(word, str):
            return NotAStringError(word)
        return UnknownWordError(str(word), self._suggest(str(word)))

    def completions(self, prefix: str, count: int) -> list[str]:
        """The first words that start so in any letter case, after the word itself if it is one."""
        start, whole = TokenRule().normalize(prefix).strip(), self.find(prefix)
        first = bisect_left(self._folded, (start,))
        last = bisect_left(self._folded, (start + "\U0010ffff",))
        found = nsmallest(count, (position for _, position in self._folded[first:last]))
        return [self._words[at] for at in dict.fromkeys([whole, *found]) if at is not None][:count]

    def _spellings(self, word: str) -> Iterator[str]:
        """What the graph may call a word, the likeliest first."""
        rule = self._rule
        if "\u0130" in word and not rule.cased:
            # Older graphs have this capital as an i with a second dot.
            yield unicodedata.normalize("NFC", word.lower().replace("’", "'")).strip()
        yield " ".join(rule.normalize(word).split())
        # Training joins a phrase's tokens with spaces.
        with suppress(MissingDependencyError, ArgumentError):
            yield " ".join(rule.split(word))
        if self._plain_rule != rule:
            yield " ".join(self._plain_rule.split(word))
        # Ligatures and wide letters, as text from a PDF has them.
        if not word.isascii() and (plain := plain_typography(word)) != word:
            yield " ".join(rule.normalize(plain).split())

    @cached_property
    def _plain_rule(self) -> TokenRule:
        return TokenRule(self._rule.cased, self._rule.pretokenized)

    @cached_property
    def _aliases(self) -> dict[str, int]:
        """Other spellings of words that were kept as they came: the composed form of a word from
        a vector file, and the pieces of a term, such as "node js" for "node.js"."""
        aliases: dict[str, int] = {}
        terms = set(self._rule.terms)
        for word, position in self._positions.items():
            if not word.isascii():
                aliases.setdefault(self._rule.normalize(word), position)
            if word in terms or (" " in word and not word.replace(" ", "").isalnum()):
                pieces = self._plain_rule.split(word)
                # One piece is another word: "net" is not ".net".
                if len(pieces) > 1:
                    aliases.setdefault(" ".join(pieces), position)
        return aliases

    @cached_property
    def _folded(self) -> list[tuple[str, int]]:
        return sorted(
            zip(map(TokenRule().normalize, self._words), range(len(self._words)), strict=True)
        )

    def _suggest(self, word: str) -> list[str]:
        """A phrase's known words, and then words within a few typing errors, the closest and
        then the commonest first."""
        if not 0 < len(word) <= MAX_WORD_LENGTH:
            return []
        spelling = self._rule.normalize(word)
        matches = extract(
            spelling,
            self._words,
            scorer=OSA.distance,
            processor=str.lower if self._rule.cased else None,
            # With as many errors as letters, nothing that was typed would be left.
            score_cutoff=min(1 + len(word) // 4, 3, max(len(spelling) - 1, 0)),
            limit=_SUGGESTIONS,
        )
        parts = map(self.find, self._plain_rule.split(word.replace("-", " ")))
        known = [self._words[at] for at in parts if at is not None]
        return list(dict.fromkeys([*known, *(match for match, _, _ in matches)]))[:_SUGGESTIONS]
