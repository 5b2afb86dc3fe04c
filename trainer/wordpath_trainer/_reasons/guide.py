"""What a graph should know beyond its teacher's cosines."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.sparse import csr_array

from wordpath.internal.arrays import Array
from wordpath.internal.reasons import RELATIONS
from wordpath_trainer._embed.inflections import Inflection, Inflections
from wordpath_trainer._embed.lookalikes import Lookalikes
from wordpath_trainer._reasons.ties import PairIndex, Ties
from wordpath_trainer._runtime.parallel import in_parts

# Each is a factor of similarity. "sofa" is nearer to "couch" than to "couches".
_OTHER_INFLECTION = 0.9
# For an edge such as "walked" to "stroll". The way through "walk" does its work, and leaves the
# tenses apart for analogies.
_OTHER_TENSE = 0.6
# For words that are only ever opposites, and the share of their use from which it holds in full.
_OPPOSITE, _FULLY_OPPOSED = 0.27, 0.3
# For an edge with neither a name nor a quote, so that paths prefer edges that have a reason.
# It is lower for words that the text has so often that they would have met.
_UNSUPPORTED, _COUNTS = (0.89, 0.78), (50, 400)
# What such an edge is lengthened by at the end, when it is certain that it has no quote.
_BARE_TOLLS = (0.03, 0.35)
# For an edge that says that its words are alike, and not only that they go together.
_ALIKE = {"synonym": 1.1, "kind_of": 1.02, "has_kind": 1.02}
# A form is at least so similar to its base.
_FORM = 0.55
_NAMED_FORM = RELATIONS.index("form")


class Guide:
    """Of two ties for a pair, the first names it. `is_quoted` says which pairs have a quote, and
    `opposition` is a words x words matrix of shares."""

    def __init__(
        self,
        inflections: Inflections,
        ties: Sequence[Ties],
        counts: Array,
        is_quoted: Callable[[Array, Array], Array] | None = None,
        lookalikes: Lookalikes | None = None,
        opposition: csr_array | None = None,
    ) -> None:
        self.inflections, self.lookalikes, self._is_quoted = inflections, lookalikes, is_quoted
        self._counts = np.where(inflections.kinds, 0, counts)  # Forms need their peers.
        forms = np.flatnonzero(inflections.kinds)
        by_spelling = Ties.of(forms, inflections.bases[forms], "form", "spelling", _FORM)
        self._ties = Ties.joined([by_spelling, *ties])
        self._index = PairIndex(self._ties.tails, self._ties.heads)
        asking = np.flatnonzero(self._ties.least)
        self.asked = self._ties.subset(asking[np.argsort(-self._ties.least[asking], kind="stable")])
        self._asked_index = PairIndex(self.asked.tails, self.asked.heads)
        opposed = (csr_array((1, 1)) if opposition is None else opposition).tocoo()
        self._opposed_index = PairIndex(opposed.row, opposed.col)
        self._opposed = np.append(np.interp(opposed.data, (0, _FULLY_OPPOSED), (1, _OPPOSITE)), 1)

    def ties_of(self, tails: Array, heads: Array) -> Ties:
        """One for each pair, read from its tail. Two forms of the same kind are related as their
        bases are, and so are plurals. Any other pair gets a tie that says nothing."""
        bases, kinds, singulars = self.inflections
        found = Ties.of(tails, heads, "related", None)
        is_alike = kinds[tails] == kinds[heads]
        plain = [np.where(is_alike, bases[end], singulars[end]) for end in (tails, heads)]
        for a, b in (plain, (tails, heads)):
            places = self._index.find(a, b)
            known = np.flatnonzero(places >= 0)
            ties = self._ties.subset(places[known])
            for ours, theirs in zip(
                found[2:], ties.turned(ties.tails != a[known])[2:], strict=True
            ):
                ours[known] = theirs
        kin = (bases[tails] == bases[heads]) & (found.relations != _NAMED_FORM)
        for ours, theirs in zip(found[2:], Ties.of(0, 0, "form", "spelling")[2:], strict=True):
            ours[kin] = theirs
        return found

    def similarities(self, tails: Array, heads: Array, cosines: Array) -> Array:
        """How near each pair should be."""
        bases, kinds, _ = self.inflections
        is_kin = bases[tails] == bases[heads]
        found = cosines * np.where(is_kin | (kinds[tails] == kinds[heads]), 1, _OTHER_INFLECTION)
        if self.lookalikes:
            untied = np.flatnonzero(~is_kin & (self._index.find(bases[tails], bases[heads]) < 0))
            found[untied] *= self.lookalikes.factors(tails[untied], heads[untied])
        found = np.maximum(
            found, np.append(self.asked.least, 0)[self._asked_index.find(tails, heads)]
        )
        ends = (tails, heads), (bases[tails], bases[heads])
        found *= np.minimum(*(self._opposed[self._opposed_index.find(*each)] for each in ends))
        return np.asarray(found, np.float32)

    def edge_factors(self, tails: Array, heads: Array) -> Array:
        """What to multiply each pair's similarity by, to get its edge's."""
        bases, kinds, _ = self.inflections
        relations = in_parts(lambda *ends: self.ties_of(*ends).relations, tails, heads)
        is_named = relations > 0
        crosses = (kinds[tails] != kinds[heads]) & (bases[tails] != bases[heads]) & ~is_named
        crosses &= np.maximum(kinds[tails], kinds[heads]) >= Inflection.PAST
        factors = np.array([_ALIKE.get(name, 1.0) for name in RELATIONS])[relations]
        factors[crosses] *= _OTHER_TENSE
        if self._is_quoted:
            is_bare = ~(is_named | self._is_quoted(tails, heads))
            factors[is_bare] *= self._by_count(tails[is_bare], heads[is_bare], _UNSUPPORTED)
        return factors.astype(np.float32)

    def bare_tolls(self, tails: Array, heads: Array) -> Array:
        return self._by_count(tails, heads, _BARE_TOLLS)

    def go_together(self, tails: Array, heads: Array) -> Array:
        """Whether two base forms ask for their edge."""
        are_bases = np.maximum(self.inflections.kinds[tails], self.inflections.kinds[heads]) == 0
        found: Array = are_bases & (self._asked_index.find(tails, heads) >= 0)
        return found

    def _by_count(self, tails: Array, heads: Array, values: tuple[float, float]) -> Array:
        return np.interp(np.minimum(self._counts[tails], self._counts[heads]), _COUNTS, values)
