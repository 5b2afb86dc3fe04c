"""What each edge is worth to the words at its ends.

A path's similarity is the product of its edges'. A target pair falls short by how far its best
path is below the teacher's similarity, and the loss is the square of that, weighted by both words'
importance. Only paths of up to three edges are looked at, so a word's cost does not grow with the
vocabulary.
"""

from typing import NamedTuple

import numpy as np

from wordpath.internal.arrays import Array, cut_at, kernel
from wordpath_trainer._fit.targets import Rows

_ZERO = np.float32(0)
# No path is so similar.
_NO_PATH = np.float32(2)
# An edge is counted from both its ends, and the pair that it joins is the same from either.
_OWN_PAIR = np.float32(0.5)


class Reach(NamedTuple):
    """For each word, the words that it is most similar to within two edges: three (words, width)
    arrays. `firsts` holds the first step of each path. Unused places have similarity 0."""

    others: Array
    similarities: Array
    firsts: Array


def new_reach(words: int, width: int) -> Reach:
    return Reach(*(np.zeros((words, width), dtype) for dtype in ("u4", "f4", "u4")))


@kernel
def fill_reach(graph: Rows, words: Array, reach: Reach) -> None:
    """words: (any number,), whose rows of `reach` are filled in."""
    starts, heads, similarities = graph
    size, width = reach.others.shape
    best, firsts = np.zeros(size, np.float32), np.empty(size, np.uint32)
    seen, gaps = np.empty(size + 1, np.uint32), np.empty(size, np.float32)
    for word in words:
        count, best[word] = 0, 2
        for arc in range(starts[word], starts[word + 1]):
            best[heads[arc]] = similarities[arc]
            firsts[heads[arc]] = seen[count] = heads[arc]
            count += 1
        for arc in range(starts[word], starts[word + 1]):
            middle = heads[arc]
            for onward in range(starts[middle], starts[middle + 1]):
                other, product = heads[onward], similarities[arc] * similarities[onward]
                if product > best[other]:
                    seen[count] = other
                    count += best[other] == 0
                    best[other], firsts[other] = product, middle
        limit = _ZERO
        if count > width:
            for at in range(count):
                gaps[at] = -best[seen[at]]
            cut, kept = cut_at(gaps[:count], width, width)
            # Words that tie for the last place are all left out.
            limit = np.nextafter(np.float32(-cut), _ZERO) if kept == width else np.float32(-cut)
        filled = 0
        for other in seen[:count]:
            if best[other] > limit:
                reach.others[word, filled], reach.firsts[word, filled] = other, firsts[other]
                reach.similarities[word, filled] = best[other]
                filled += 1
            best[other] = 0
        reach.similarities[word, filled:] = best[word] = 0


@kernel
def weigh_edges(
    graph: Rows,
    reach: Reach,
    targets: Rows,
    candidates: Rows,
    importance: Array,
    words: Array,
    merits: Array,
    losses: Array,
) -> None:
    """For each of `words`, fill in the merit of each candidate edge that starts there: the rise in
    the word's loss if an edge of the graph were dropped, or its fall if another were added.

    importance: (words,). merits: (2 × candidates,), in the order of their rows. losses:
    (words, 2), for each word's loss and the loss that it would have with no edge.
    """
    size, width = reach.others.shape
    wanted, costs = np.zeros(size, np.float32), np.full(size, -1, np.float32)
    # For each target: its best path, that path's first step, and the best by another first step.
    best, second = np.zeros(size, np.float32), np.zeros(size, np.float32)
    firsts = np.zeros(size, np.uint32)
    # For each word, the similarity above which a path to it matters. Few paths do, so a loop
    # without a branch lists their `places` in a reach first.
    bars, places = np.full(size, _NO_PATH), np.empty(width + 1, np.uint32)
    others, onwards, by_way_of = reach
    for word in words:
        own = slice(targets.starts[word], targets.starts[word + 1])
        for other, similarity in zip(targets.others[own], targets.similarities[own]):  # noqa: B905
            wanted[other], firsts[other] = similarity, word
            best[other] = second[other] = bars[other] = 0
        for arc in range(graph.starts[word], graph.starts[word + 1]):
            first, similarity = graph.others[arc], graph.similarities[arc]
            costs[first] = 0
            best[first], second[first], firsts[first] = _with_path(
                best[first], second[first], firsts[first], similarity, first
            )
            for at in range(_list_paths(others, onwards, first, similarity, bars, places)):
                other, place = others[first, places[at]], places[at]
                product = similarity * onwards[first, place]
                product *= np.float32(by_way_of[first, place] != word)
                best[other], second[other], firsts[other] = _with_path(
                    best[other], second[other], firsts[other], product, first
                )
                bars[other] = second[other]

        loss = whole = _ZERO
        for other in targets.others[own]:
            now = _squared_shortfall(wanted[other], best[other])
            rise = importance[other] * (_squared_shortfall(wanted[other], second[other]) - now)
            costs[firsts[other]] += _OWN_PAIR * rise if firsts[other] == other else rise
            loss += importance[other] * now
            whole += importance[other] * wanted[other] * wanted[other]
            bars[other] = best[other] if now > 0 else _NO_PATH
        losses[word, 0], losses[word, 1] = importance[word] * loss, importance[word] * whole

        for arc in range(candidates.starts[word], candidates.starts[word + 1]):
            first, similarity = candidates.others[arc], candidates.similarities[arc]
            merit, costs[first] = costs[first], -1
            if merit < 0:  # It is no edge yet.
                now = _squared_shortfall(wanted[first], best[first])
                then = _squared_shortfall(wanted[first], max(best[first], similarity))
                merit = _OWN_PAIR * importance[first] * (now - then)
                for at in range(_list_paths(others, onwards, first, similarity, bars, places)):
                    other, onward = others[first, places[at]], onwards[first, places[at]]
                    now = _squared_shortfall(wanted[other], best[other])
                    then = _squared_shortfall(wanted[other], similarity * onward)
                    merit += importance[other] * (now - then)
            merits[arc] = importance[word] * merit
        for other in targets.others[own]:
            wanted[other], bars[other] = 0, _NO_PATH


@kernel
def _list_paths(
    others: Array, onwards: Array, first: int, similarity: float, bars: Array, places: Array
) -> np.uint64:
    """Fill `places` with those in the reach of `first` whose paths would pass their word's bar,
    after a first step of `similarity`. Return how many there are.

    others, onwards: (words, width). bars: (words,). places: (width + 1,).
    """
    count = np.uint64(0)
    for place in range(np.uint64(others.shape[1])):
        places[count] = place
        count += np.uint64(similarity * onwards[first, place] > bars[others[first, place]])
    return count


@kernel
def _with_path(
    best: float, second: float, first: int, similarity: float, new_first: int
) -> tuple[float, float, int]:
    """A target's best path, its second best and the best's first step, given one more path."""
    chosen = new_first if similarity > best else first
    return max(best, similarity), max(second, min(best, similarity)), chosen


@kernel
def _squared_shortfall(wanted: float, reached: float) -> float:
    shortfall: float = max(wanted - reached, _ZERO)  # type: ignore[assignment]
    return shortfall * shortfall
