"""A dictionary's links between synsets, as relations between words in their senses."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array

from wordpath.internal.arrays import Array
from wordpath.internal.reasons import Relation
from wordpath_trainer._dictionary.entries import LinkKind
from wordpath_trainer._dictionary.senses import Senses
from wordpath_trainer._dictionary.teaching import Taught
from wordpath_trainer._dictionary.uses import Lexicon
from wordpath_trainer._embed.linalg import row_products
from wordpath_trainer._reasons.ties import Ties

# A link's strength is the product of its two uses' shares. From these on it names an edge, and
# asks for one.
_NAMES, _ASKS = 0.004, 0.03
# So many steps up still make a kind, each with this share of the strength.
_HIGHEST, _STEP_UP = 7, 0.8
# A noun is a kind, part or sibling only in synsets that have this share of its leading one's use.
_CENTRAL = 0.6
# Among more, being siblings says little.
_MOST_SIBLINGS = 40
# A word also asks for an edge to the nearest of so many common words that it is a kind of, if it
# has at least this cosine with it.
_FAMILIAR_WORDS, _NEAR_KIND = 8000, 0.2
# From this cosine on, adjectives that the dictionary calls similar are synonyms.
_NEAR_SYNONYM = 0.55
_SHARED_LETTERS = 3
# The least similarity of an edge that is asked for, at strength 1, and the power of the strength.
_SIMILARITIES: dict[Relation, float] = {
    "synonym": 0.55,
    "form": 0.45,
    "opposite": 0.3,
    "kind_of": 0.3,
    "part_of": 0.25,
}
_POWER = 0.25


class _Pairs(NamedTuple):
    """Of rows of the lexicon's uses."""

    first: Array
    second: Array
    strengths: Array

    def subset(self, chosen: Array) -> "_Pairs":
        return _Pairs(*(array[chosen] for array in self))


class Relations:
    def __init__(self, lexicon: Lexicon, taught: Taught, senses: Senses) -> None:
        self._lexicon, self._vectors, self._senses = lexicon, taught.words, senses.of_uses
        self._words, owners, self._synsets, _ = lexicon.uses
        self._shares = senses.shares * (self._words == owners)
        rows, size = np.flatnonzero(self._shares), len(lexicon.dictionary.synsets)
        shape = len(self._words), size
        self._has = csr_array((self._shares[rows], (rows, self._synsets[rows])), shape=shape)
        self._parts = np.array([synset.part for synset in lexicon.dictionary.synsets])
        # A sense merges a thing with what is done with it, but a pencil is no kind of drawing.
        parts, leaders = self._parts[self._synsets], senses.leaders
        self._is_central = (parts == parts[leaders]) & (
            (self._shares >= _CENTRAL * self._shares[leaders]) | (parts != "n")
        )
        self._is_plural = (lexicon.inflections.singulars != np.arange(len(self._vectors)))[
            self._words
        ]
        self._same = eye_array(size, dtype=np.float32, format="csr")

        is_adjective = diags_array((self._parts == "a").astype(np.float32))
        similar = is_adjective @ lexicon.links("similar") @ is_adjective
        self._similar, opposite = similar.maximum(similar.T), lexicon.links("opposite")
        # "tiny" is similar to "small", and so opposite to "large".
        beyond = self._similar @ opposite
        self._opposite = opposite.maximum(0.5 * beyond.maximum(beyond.T))

    def ties(self) -> Ties:
        """The likeliest name of each pair comes first."""
        up = self._lexicon.links("kind_of")
        is_small = diags_array((up.sum(axis=0) <= _MOST_SIBLINGS).astype(np.float32))
        siblings = (up @ is_small @ up.T).minimum(1)
        kinds = above = up
        for _ in range(_HIGHEST - 1):
            above = _STEP_UP * (above @ up)
            kinds = kinds.maximum(above)
        all_kinds, similar = self._central(kinds), self._pairs(self._similar)
        # Each name, its pairs, how far it outranks others for the same words, and if it may ask.
        found: list[tuple[Relation, _Pairs, float, bool]] = [
            ("opposite", self._of_words("opposite"), 8, True),
            ("opposite", self._pairs(self._opposite), 2, False),
            ("form", self._spelt_alike(self._of_words("derived")), 4, True),
            ("synonym", self._pairs(self._same), 2, True),
            ("synonym", similar.subset(self._cosines(similar) >= _NEAR_SYNONYM), 0.5, False),
            ("kind_of", self._best_of_each(self._central(up)), 1, True),
            ("kind_of", self._best_of_each(self._familiar(all_kinds)), 1, True),
            ("kind_of", all_kinds, 1, False),
            ("part_of", self._central(self._lexicon.links("part_of")), 1, True),
            # A bicycle has wheels, since a wheeled vehicle has.
            (
                "part_of",
                self._central(self._lexicon.links("part_of") @ (up + up @ up).T),
                0.5,
                False,
            ),
            ("sibling", self._central(siblings, both=True), 0.3, False),
        ]
        parts = []
        for relation, (first, second, strengths), _, asks in found:
            least = _SIMILARITIES.get(relation, 0) * strengths**_POWER
            least *= asks & (strengths >= _ASKS)
            ends = self._words[first], self._words[second]
            senses = self._senses[first], self._senses[second]
            parts.append(Ties.of(*ends, relation, "dictionary", least, senses))
        ranks = np.concatenate([pairs.strengths * rank for _, pairs, rank, _ in found])
        return Ties.joined(parts).subset(np.argsort(-ranks, kind="stable"))

    def opposition(self) -> csr_array:
        """Words x words, from 0 to 1: how much of their use is as opposites. Nouns such as "king"
        and "queen" are counterparts more than they are opposed."""
        derived = self._lexicon.links("derived")
        is_noun = self._parts == "n"
        opposed = diags_array((~is_noun).astype(np.float32)) @ self._opposite
        opposed = opposed.maximum(0.5 * (derived @ opposed @ derived.T).minimum(1))
        opposed = opposed.maximum(0.25 * (self._similar @ opposed).minimum(1))
        first, second, strengths = self._pairs(opposed.maximum(opposed.T))
        shape = (len(self._vectors),) * 2
        found = csr_array((strengths, (self._words[first], self._words[second])), shape=shape)
        return found.minimum(1)

    def _pairs(self, links: csr_array) -> _Pairs:
        found = (self._has @ links @ self._has.T).tocoo()
        is_kept = (found.data >= _NAMES) & (self._words[found.row] != self._words[found.col])
        return _Pairs(found.row, found.col, found.data).subset(is_kept)

    def _central(self, links: csr_array, both: bool = False) -> _Pairs:
        pairs = self._pairs(links)
        fits = self._is_central[pairs.second] if both else ~self._is_plural[pairs.second]
        return pairs.subset(self._is_central[pairs.first] & fits)

    def _of_words(self, kind: LinkKind) -> _Pairs:
        """Those that the dictionary lists for the very words."""
        position = self._lexicon.position
        listed = {
            (source, target, *map(position, words))
            for each, source, target, words in self._lexicon.dictionary.links
            if each == kind and words
        }
        pairs = self._pairs(self._lexicon.links(kind))
        columns = *self._synsets[[*pairs[:2]]].tolist(), *self._words[[*pairs[:2]]].tolist()
        return pairs.subset(np.array([row in listed for row in zip(*columns, strict=True)], bool))

    def _spelt_alike(self, pairs: _Pairs) -> _Pairs:
        """As "teach" and "teacher" are, and "tooth" and "dental" are not."""
        starts = np.array([word[:_SHARED_LETTERS] for word in self._lexicon.words])[self._words]
        return pairs.subset(starts[pairs.first] == starts[pairs.second])

    def _familiar(self, pairs: _Pairs) -> _Pairs:
        pairs = pairs.subset(self._words[pairs.second] < _FAMILIAR_WORDS)
        return pairs.subset(self._cosines(pairs) >= _NEAR_KIND)

    def _best_of_each(self, pairs: _Pairs) -> _Pairs:
        """For each first use, the second that is strong, near and common."""
        merits = pairs.strengths * self._cosines(pairs).clip(0.05)
        order = np.argsort(-merits / np.sqrt(self._words[pairs.second] + 3000), kind="stable")
        return pairs.subset(order[np.unique(pairs.first[order], return_index=True)[1]])

    def _cosines(self, pairs: _Pairs) -> Array:
        return row_products(self._vectors, self._words[pairs.first], self._words[pairs.second])
