"""Whether two words are forms of one word, or one is the other's negation.

These look at spelling alone, so ask them only about words that are near each other in a graph.
"""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial
from typing import Any

import numpy as np

from wordpath._contents import Contents
from wordpath._lookup import english
from wordpath._lookup.affixes import MIN_STEM, Endings
from wordpath._vocabulary import Vocabulary
from wordpath.tokens import TokenRule

_REMEMBERED = 100_000
_LEARNT_ENDINGS = 8
# Snowball calls a language by its name. Which of these it has depends on its version.
_NAMES = dict(
    pair.split(":")
    for pair in """ar:arabic ca:catalan cs:czech da:danish de:german el:greek en:english
    eo:esperanto es:spanish et:estonian eu:basque fa:persian fi:finnish fr:french ga:irish hi:hindi
    hu:hungarian hy:armenian id:indonesian it:italian lt:lithuanian nb:norwegian ne:nepali nl:dutch
    nn:norwegian no:norwegian pl:polish pt:portuguese ro:romanian ru:russian sr:serbian st:sesotho
    sv:swedish ta:tamil tr:turkish uk:ukrainian yi:yiddish""".split()
)


class Language:
    """What the language of a graph's words says of their endings."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._language = contents.rule.language or "en"
        self._fold = TokenRule(language=contents.rule.language).normalize
        self._stem = lru_cache(_REMEMBERED)(self._snowball_stem)
        self.lemmas = lru_cache(_REMEMBERED)(self._lemmas)

    def start(self, word: str) -> str:
        """Letters that all the forms of a word start with, if the language has such."""
        return english.BASE_FORMS.get(word, word)[:2] if self.is_english else ""

    def lemma(self, plain: str) -> str:
        """What `lemmas` has for every inflection of a plain word."""
        return plain if self.is_english else self.lemmas(plain)[0]

    def share_lemma(self, a: str, b: str) -> bool:
        """In English, that is stricter than sharing a stem, as "iron" and "ironic" do."""
        return self.start(a) == self.start(b) and not {*self.lemmas(a)}.isdisjoint(self.lemmas(b))

    def _lemmas(self, word: str) -> list[str]:
        if self.is_english:
            return english.lemmas(word)
        endings = [end for end in self._learnt_endings if len(word) >= len(end) + MIN_STEM]
        return [self._stem(word), *(word.removesuffix(e) for e in endings if word.endswith(e))]

    @cached_property
    def is_english(self) -> bool:
        contents = self._contents
        order = np.argsort(-contents.counts.astype(float), kind="stable")[: english.COMMONEST]
        return english.is_english(contents.rule.language, [contents.words[at] for at in order])

    def _snowball_stem(self, word: str) -> str:
        if (stemmer := _stemmers().get(self._language)) is None:
            return word
        # A stemmer holds the word that it works on, so threads cannot share one.
        return str(stemmer().stemWord(word))

    @cached_property
    def _learnt_endings(self) -> list[str]:
        """Where no stemmer is known to fit, the endings that most often join a word's neighbours
        to it. A graph that names no language is English if "the" is among its first words."""
        contents = self._contents
        is_english = self._language == "en" and "the" in contents.words[:10]
        if is_english or contents.rule.language in _stemmers():
            return []
        added = Endings(contents, [*map(self._fold, contents.words)]).changes.get("", {})
        return sorted(added, key=lambda ending: -added[ending].edges)[:_LEARNT_ENDINGS]


class Forms(Language):
    """A graph has one, as `graph._forms`."""

    def __init__(self, contents: Contents, vocabulary: Vocabulary) -> None:
        super().__init__(contents)
        self._vocabulary = vocabulary
        self.stems = lru_cache(_REMEMBERED)(self._stems)

    def are_forms(self, a: str, b: str) -> bool:
        """True for "delete" and "deleting", "mouse" and "mice", or "e-mail" and "emails"."""
        return not self.stems(a).isdisjoint(self.stems(b))

    def negates(self, a: str, b: str) -> bool:
        """True for "happy" and "unhappiness", or "careful" and "careless", in either order."""
        return any(self.are_forms(a, plain) for plain in self._affirmed(b)) or any(
            self.are_forms(b, plain) for plain in self._affirmed(a)
        )

    def _affirmed(self, word: str) -> list[str]:
        """What the word may be the negation of."""
        word = self._fold(word)
        found = [word.removeprefix(prefix) for prefix in english.NEGATING_PREFIXES]
        found += [word.removesuffix(ending) for ending in english.NEGATING_ENDINGS]
        return [plain for plain in found if MIN_STEM <= len(plain) < len(word)]

    def _stems(self, word: str) -> frozenset[str]:
        """Two forms of a word have one of these in common."""
        pieces = self._fold(word).replace("-", " ").replace("_", " ").split() or [word]
        whole = "".join(pieces)
        bases = {whole}
        if self._language == "en":
            # A phrase is inflected at either end: "ice creams", "ran away".
            bases.add("".join(english.BASE_FORMS.get(piece, piece) for piece in pieces))
            bases.add("".join(map(self._stem, pieces)))
            bases.add(whole[:-3] + "y" if whole.endswith("ily") else whole)
            bases.update(self._positive_degrees(whole), english.american_spellings(whole))
        for ending in self._learnt_endings:
            if whole.endswith(ending) and len(whole) >= len(ending) + MIN_STEM:
                bases.add(whole.removesuffix(ending))
        return frozenset(map(self._stem, bases))

    def _positive_degrees(self, word: str) -> list[str]:
        """From "bigger" comes "big", since "biggest" is a word too. From "teacher", nothing."""
        start = word.removesuffix("est") if word.endswith("est") else word.removesuffix("er")
        degrees = (self._vocabulary.find(start + ending) for ending in ("er", "est"))
        if start == word or len(start) < MIN_STEM or None in degrees:
            return []
        return [start, start + "e", start[:-1] if start[-1] == start[-2] else start]


@cache
def _stemmers() -> dict[str, Callable[[], Any]]:
    import snowballstemmer  # Few queries need it.

    offered = {code: name for code, name in _NAMES.items() if name in snowballstemmer.algorithms()}
    return {code: partial(snowballstemmer.stemmer, name) for code, name in offered.items()}
