"""Making a text's own use of a known word its first sense, with the nearest words."""

from dataclasses import replace

import numpy as np

from wordpath import Graph
from wordpath.internal.arrays import MAX_WEIGHT
from wordpath.internal.reasons import RELATIONS, Meaning, labels_part, senses_part
from wordpath_trainer._base.placing import Guesses
from wordpath_trainer._base.uses import Use
from wordpath_trainer._fit.edges import pair_keys

# A word that keeps its sense is joined to another if each is among the other's first so many.
_MUTUAL = 3
_POWER = 2
# An old sense's edge is at least as long as that to this place in the company. So much of its own
# length is added, which keeps those edges in their order.
_PLACE, _KEPT = 8, 0.15
_SHARES = (0.6, 0.9)


def company_edges(uses: list[Use]) -> Guesses:
    nearest = {(use.word, other) for use in uses for other in use.company[:_MUTUAL]}
    found = [
        (use.word, other, cosine)
        for use in uses
        for other, cosine in zip(use.company, use.cosines, strict=True)
        if use.sense or {(use.word, other), (other, use.word)} <= nearest
    ]
    words, others, cosines = np.array(found).reshape(-1, 3).T
    return Guesses(words.astype(int), others.astype(int), (cosines**_POWER).clip(max=0.9))


def with_uses_first(base: Graph, uses: list[Use], edges: Guesses) -> tuple[Graph, Guesses]:
    """The base, and those of the `company_edges` that it lacks. A base without relations stores no
    senses, so only the lengths show them there."""
    contents, reasons, uses = base.contents, base.reasons, [use for use in uses if use.sense]
    size, ends = len(base) + 1, (contents.tails, contents.heads)
    keys, wanted = pair_keys(size, *ends), pair_keys(size, edges.words, edges.others)
    is_old = (edges.others < len(base)) & np.isin(wanted, keys)
    lacking = Guesses(*(array[~is_old] for array in edges))
    if not uses:
        return base, lacking

    owners = np.array([*map(reasons.sense_owner, range(len(base))), len(base)])  # And a zero node.
    firsts, floors = np.zeros(size, int), np.zeros(size)
    for use in uses:
        firsts[use.word] = use.sense
        floors[use.word] = -_POWER * np.log(use.cosines[:_PLACE][-1])
    firsts, floors = firsts[owners], floors[owners]
    labels, lengths = reasons.labels, base.edges()[2]
    is_form = owners[contents.tails] == owners[contents.heads]
    # An edge that the base has passes to the text's sense, but opposites stay apart.
    moved = is_old & (firsts[edges.words] > 0)
    moved[moved] = labels.relations[keys.searchsorted(wanted[moved])] != RELATIONS.index("opposite")
    shown = keys.searchsorted(wanted[moved])
    senses, least = [], np.zeros(len(keys))
    for words, old in zip(ends, (labels.tail_senses, labels.head_senses), strict=True):
        first = firsts[words]
        is_first = old == first
        is_first[shown] |= first[shown] > 0
        senses.append(np.where(is_first, 0, old + (old < first)))
        least = np.maximum(least, floors[words] * ~(is_first | is_form))
    lengths = np.where(least > 0, np.maximum(lengths, least + _KEPT * lengths), lengths)
    np.minimum.at(lengths, shown, -np.log(edges.similarities[moved]))
    weights = np.clip(np.ceil(lengths / contents.step), 1, MAX_WEIGHT).astype(int)

    parts = dict(base.more_parts)
    if reasons:
        listed: list[list[Meaning] | int] = [
            reasons.senses(word) if owner == word else owner
            for word, owner in enumerate(owners[:-1].tolist())
        ]
        for use in uses:
            listed[use.word] = _reordered(reasons.senses(use.word) or [Meaning(None, 1)], use)
        labels = labels._replace(tail_senses=senses[0], head_senses=senses[1])
        parts |= labels_part(labels, reasons.singulars) | senses_part(listed)
    changed = replace(contents, weights=weights)
    return Graph(changed, base.contexts, base.glosses, more_parts=parts), lacking


def _reordered(old: list[Meaning], use: Use) -> list[Meaning]:
    """The text's sense gets the uses that exceed what the base would expect."""
    share = float(np.clip(1 - 1 / use.excess, *_SHARES))
    first, rest = [*old, Meaning(None, 0)][use.sense], old[: use.sense] + old[use.sense + 1 :]
    scale = (1 - share) / (sum(each.share for each in rest) or 1)
    return [first._replace(share=share), *(e._replace(share=e.share * scale) for e in rest)]
