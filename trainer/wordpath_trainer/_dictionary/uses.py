"""A dictionary as it bears on one vocabulary: the synsets that each word may stand for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordpath.internal.arrays import Array
from wordpath.tokens import TokenRule
from wordpath_trainer._dictionary.entries import Dictionary, Entry, LinkKind
from wordpath_trainer._embed.inflections import PARTS, Inflection, Inflections, find_inflections
from wordpath_trainer._text.terms import spelt

# In a graph without capitals, "turkey" is the bird before it is the country, other things equal.
_CAPITALISED = 0.4
_EXAMPLE_WEIGHT = 0.5
_STEM = 4


class Uses(NamedTuple):
    """A row for each word and synset, sorted by word. `owners` has the word whose entry lists the
    synset: the word itself, or its base form. `priors` fall with the place in that entry."""

    words: Array
    owners: Array
    synsets: Array
    priors: Array


def spellings(headword: str) -> list[str]:
    """How a vocabulary may have it, the likeliest first."""
    changes = ("-", " "), (" ", "-"), (" ", "_")
    return [headword, *(headword.replace(*change) for change in changes)]


def _without_numbers(dictionary: Dictionary) -> Iterator[Entry]:
    """People say "COVID" for "COVID-19". But "carbon" has an entry of its own."""
    known = {entry.headword.lower() for entry in dictionary.entries}
    for entry in dictionary.entries:
        name, _, number = entry.headword.rpartition("-")
        if number.isdigit() and len(name) > _STEM and name.lower() not in known:
            yield entry._replace(headword=name)


class Lexicon:
    def __init__(
        self,
        dictionary: Dictionary,
        words: Sequence[str],
        rule: TokenRule,
        vectors: Array,
        is_english: bool,
    ) -> None:
        self.dictionary, self.words, self._rule = dictionary, words, rule
        self._positions = {word: at for at, word in enumerate(words)}
        self._entries = defaultdict[int, list[Entry]](list)
        parts, listed = defaultdict[str, set[str]](set), []
        for entry in [*dictionary.entries, *_without_numbers(dictionary)]:
            if (at := self.position(entry.headword)) is not None:
                part = dictionary.synsets[entry.synsets[0]].part
                self._entries[at].append(entry)
                parts[words[at]].add(part)
                listed += [(spelt(form, rule), words[at], part) for form in entry.forms]
        self.inflections: Inflections = find_inflections(words, vectors, is_english, parts, listed)
        self.is_headword = np.isin(np.arange(len(words)), list(self._entries))
        self.uses, self.links = self._uses(), cache(self._links)

    def position(self, headword: str) -> int | None:
        found = map(self._positions.get, spellings(spelt(headword, self._rule)))
        return next((at for at in found if at is not None), None)

    def _links(self, kind: LinkKind) -> csr_array:
        """Synsets x synsets."""
        size = len(self.dictionary.synsets)
        pairs = {(link.source, link.target) for link in self.dictionary.links if link.kind == kind}
        ends = np.array(sorted(pairs), int).reshape(-1, 2).T
        return csr_array((np.ones(len(pairs), np.float32), tuple(ends)), shape=(size, size))

    def mentions(self) -> csr_array:
        """Synsets x words: the base forms in each definition and its examples, but for the
        synset's own headwords."""
        bases, synsets = self.inflections.bases.tolist(), self.dictionary.synsets
        starts, columns, weights = [0], list[int](), list[float]()
        for headwords, _, definition, examples in synsets:
            found: dict[int, float] = {}
            for text, weight in ((" . ".join(examples), _EXAMPLE_WEIGHT), (definition, 1)):
                known = map(self._positions.get, self._rule.split(text))
                found |= {bases[at]: weight for at in known if at is not None}
            for at in map(self.position, headwords):
                found.pop(-1 if at is None else bases[at], None)
            columns += found
            weights += found.values()
            starts.append(len(columns))
        values = np.array(weights, np.float32)
        return csr_array((values, columns, starts), shape=(len(synsets), len(self.words)))

    def qualifiers(self) -> csr_array:
        """Synsets x words: those that name each one's kinds, as "coil" does in "coil spring"."""
        synsets = self.dictionary.synsets
        pairs = {
            (target, self._positions[word])
            for kind, source, target, _ in self.dictionary.links
            if kind == "kind_of"
            for *before, last in filter(None, map(self._rule.split, synsets[source].headwords))
            if len(before) == 1 and last in synsets[target].headwords
            if (word := before[0]) in self._positions
        }
        ends, shape = np.array(sorted(pairs), int).reshape(-1, 2).T, (len(synsets), len(self.words))
        return csr_array((np.ones(len(pairs), np.float32), tuple(ends)), shape=shape)

    def is_derived(self, mentions: csr_array) -> Array:
        """For each word, whether the dictionary ties it to another that it is spelt from, as it
        does "unkindness" to "kind"."""
        found, words = np.zeros(len(self.words), bool), self.words
        for _, _, _, ends in self.dictionary.links:
            if ends and (at := self.position(ends[0])) is not None:
                found[at] |= ends[1][:_STEM].lower() in ends[0].lower()
        mentioned = mentions[self.uses.synsets].tocoo()
        for at, other in zip(
            self.uses.owners[mentioned.row].tolist(), mentioned.col.tolist(), strict=True
        ):
            if len(words[other]) >= _STEM and words[other][:_STEM] in words[at]:
                found[at] = True
        either: Array = found | found[self.inflections.bases]
        return either

    def _uses(self) -> Uses:
        rows: list[tuple[int, int, int, float]] = []
        synsets, bases, kinds = self.dictionary.synsets, *self.inflections[:2]
        for word, (base, kind) in enumerate(zip(bases.tolist(), kinds.tolist(), strict=True)):
            found: dict[int, tuple[int, float]] = {}
            for owner in dict.fromkeys((word, base)):
                parts = PARTS[Inflection(kind)]
                for entry in self._entries.get(owner, ()):
                    if owner == word or synsets[entry.synsets[0]].part in parts:
                        is_other_case = entry.headword[0] != self.words[owner][0]
                        for place, synset in enumerate(entry.synsets, 1):
                            prior = (_CAPITALISED if is_other_case else 1) / place
                            found.setdefault(synset, (owner, prior))
            rows += [(word, owner, synset, prior) for synset, (owner, prior) in found.items()]
        table = np.array(rows, float).reshape(-1, 4)
        words, owners, own = table[:, :3].T.astype(np.int64)
        return Uses(words, owners, own, table[:, 3].astype(np.float32))
