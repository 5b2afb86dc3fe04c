"""What reading needs to know of a graph's words: their weights and their phrases."""

from collections.abc import Iterator
from itertools import accumulate, filterfalse
from typing import NamedTuple

import numpy as np

from wordpath._annotations import PARTS_OF_SPEECH, POS_ARRAY
from wordpath._contents import ORDERED_INFO, Contents
from wordpath._lookup.forms import Language
from wordpath._numeric.compiled import Array
from wordpath._texts.negation import with_negations
from wordpath._texts.scanning import Scanner, Token, spelling

# A word that makes up this share of all text has half the weight of a rare one.
_HALF_WEIGHT_FREQUENCY = 1e-4
# Where a graph knows parts of speech, any word but a noun counts so much.
_OTHER_WEIGHT = 0.65


class Unit(NamedTuple):
    """A word or phrase as the graph spells it, and the tokens of the text that make it."""

    whole: Token
    parts: list[Token]


class Lexicon:
    """A graph has one, as `graph._lexicon`."""

    def __init__(self, contents: Contents) -> None:
        self._rule, self.language = contents.rule, Language(contents)
        # Only as they are spelt, since looking up "-100" would find "100".
        self.positions = {word: position for position, word in enumerate(contents.words)}
        self.weights = _weights(contents)
        if self.language.is_english and POS_ARRAY in contents.word_arrays:
            nouns = [PARTS_OF_SPEECH.index(name) for name in ("noun", "proper noun", "other")]
            self.weights[~np.isin(contents.word_arrays[POS_ARRAY], nouns)] *= _OTHER_WEIGHT
        self._scanner = Scanner(contents.rule, self.positions, self.language.is_english)
        self._phrases: dict[tuple[str, ...], str] = {}
        for word in filterfalse(str.isalpha, contents.words):
            for keys in self._spellings(word):
                if len(keys) > 1:
                    self._phrases.setdefault(tuple(map(self.language.lemma, keys)), word)
        self._starts = {
            start for phrase in self._phrases for start in accumulate((t,) for t in phrase)
        }

    def units(self, text: str) -> Iterator[Unit]:
        """As in training, the phrase that starts first is taken, and then the longest."""
        tokens, at = self._scanner.scan(text), 0
        marked = with_negations(tokens) if self.language.is_english else tokens
        while at < len(tokens):
            phrase, stop = self._phrase_at(tokens, at)
            whole, parts = marked[at], marked[at:stop]
            if phrase:
                typed = spelling(tokens[at:stop])
                whole = Token(typed if typed in self.positions else phrase, _closed(phrase))
            yield Unit(whole, parts)
            at = stop

    def _spellings(self, word: str) -> list[list[str]]:
        """A phrase with marks, such as "washington, dc", is found with them or without."""
        if word.strip("-_") != word or not any(map(str.isalpha, word)):
            return []
        spaced = word.replace("-", " ").replace("_", " ")
        if spaced.replace(" ", "").isalpha():  # Most are, and scanning them all takes a second.
            return [self._rule.split(spaced)]
        tokens = self._scanner.scan(word)
        return [[each.word for each in tokens if each.kind != left] for left in (None, "mark")]

    def _phrase_at(self, tokens: list[Token], start: int) -> tuple[str | None, int]:
        phrase, stop, runs = None, start + 1, [tuple[str, ...]()]
        for at in range(start, len(tokens)):
            lemmas = self.language.lemmas(tokens[at].word)
            runs = [new for run in runs for each in lemmas if (new := (*run, each)) in self._starts]
            if not runs:
                break
            if found := [self._phrases[run] for run in runs if run in self._phrases]:
                phrase, stop = found[0], at + 1
        if not phrase and stop < len(tokens) and tokens[stop].gap == "-":
            closed = tokens[start].word + tokens[stop].word  # "bail-out" is "bailout".
            if closed.isalpha() and closed in self.positions:
                return closed, stop + 1
        return phrase, stop


def _closed(phrase: str) -> str:
    """The key that "e-mail" shares with "email"."""
    return "".join(phrase.lower().replace("-", " ").replace("_", " ").split())


def _weights(contents: Contents) -> Array:
    """Smooth inverse frequency (Arora, Liang and Ma, 2017), from 0 to 1."""
    counts = contents.counts.astype(float)
    if not counts.any():
        if not contents.info.get(ORDERED_INFO):
            return np.ones(len(counts))
        counts = 1 / np.arange(1, len(counts) + 1)  # Zipf's law.
    # In a small vocabulary, every word is frequent.
    half = max(_HALF_WEIGHT_FREQUENCY, 1 / len(counts))
    weights: Array = half / (half + counts / counts.sum())
    return weights
