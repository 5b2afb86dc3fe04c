"""Bidirectional search: the shortest path between two vertices, found from both ends.

A side follows an arc only once its radius has passed the arc's midpoint (Wilson and Zwick's
"pertinent" arcs). When the two radii span a path, one side or the other has followed each of its
arcs. Most vertices are near the rim, and so give up only their shortest few.

A radius grows in waves, and nothing is sorted: a heap would sort thousands of vertices that the
search never comes to. The loops count instead of branching where outcomes cannot be predicted.
"""

import math
from typing import Any

import numpy as np

from wordpath._numeric.compiled import Array, compiled_as, is_numba_loaded, light_kernel
from wordpath._paths.adjacency import ARCS_AT_ONCE, FAR, PackedArcs, SortedAdjacency
from wordpath._paths.dijkstra import NONE as NONE

# Kernels index faster by unsigned numbers, which cannot count from the end.
Unsigned = np.uint64
_FAR, _ZERO, _ONE, _TOO_HEAVY = map(Unsigned, (FAR, 0, 1, 2**16))
_TOO_CROWDED, _TOO_LONG = -1, -2
# Asking the system for room for every arc can cost more than the search.
_USUAL_ROOM = 2**16
# While a wave follows the arcs of so many vertices, it fetches those of the next.
_BLOCK = Unsigned(16)
# A wave is twice as wide while a side has so few entries.
_FEW = 64
# A wave adds at least an eighth to a radius, so that a long search has few.
_LEAST_GROWTH = Unsigned(8)
# A rim has a row for each vertex within the radius. `_DUE` is the radius at which it gives up its
# next `_ARC`. Radii are doubled, so that midpoints are whole numbers.
_DUE, _DISTANCE, _ARC, _STOP = range(4)


def pair_distance(graph: SortedAdjacency, source: int, target: int) -> float:
    """In steps, or inf."""
    if is_numba_loaded():
        graph, numbers = graph.local
        source, target = numbers.item(source), numbers.item(target)
    packed, best, length, middle = _meet(graph, source, target, NONE, NONE, tidies=True)
    packed.spare_tables.append(best)
    return length * packed.unit if middle >= 0 else math.inf


def bidirectional_search(
    graph: SortedAdjacency, source: int, target: int, avoid: Array = NONE, skip: Array = NONE
) -> tuple[Array, Array]:
    """A shortest path's vertices and their distances from the source, both empty if there is none.
    It passes none of the vertices `avoid`, and its first step is to none of `skip`."""
    packed, best, length, middle = _meet(graph, source, target, avoid, skip, tidies=False)
    if middle < 0:
        return NONE, NONE
    before = _way_back(*graph, packed.unit, best[0], middle, source, skip)[::-1]
    after = _way_back(*graph, packed.unit, best[1], middle, target, NONE)[1:]
    along = [best.item(0, at) for at in before] + [length - best.item(1, at) for at in after]
    return np.array(before + after), np.array(along) * packed.unit


def _meet(
    graph: SortedAdjacency, source: int, target: int, avoid: Array, skip: Array, tidies: bool
) -> tuple[PackedArcs, Array, int, int]:
    """`_search` in the least memory that will do. Return what it used, and what it found."""
    packed, room = graph.narrow, _USUAL_ROOM
    while True:
        best = packed.take_table()
        length, middle = _search(*packed.searched, best, source, target, avoid, skip, room, tidies)
        if length >= 0:
            return packed, best, length, middle
        if length == _TOO_LONG:
            packed = graph.wide
        else:
            room *= 8


@compiled_as("wordpath._paths.simd:fetch")
def _fetch(arcs: Array, first: Any) -> None:
    """It only helps the CPU."""


@compiled_as("wordpath._paths.simd:copy_below")
def _copy_below(arcs: Array, first: Any, bound: Any, added: Any, out: Array, at: Any) -> Any:
    copied = arcs[first : first + ARCS_AT_ONCE]
    out[at : at + ARCS_AT_ONCE] = copied + added
    return Unsigned(np.logical_and.accumulate(copied < bound).sum())


@light_kernel
def _search(
    starts: Array,
    arcs: Array,
    least_weights: Array,
    bits: int,
    width: int,
    best: Array,
    source: int,
    target: int,
    avoid: Array,
    skip: Array,
    room: int,
    tidies: bool,
) -> tuple[int, int]:
    """Return the path's length or why it did not fit, and the vertex where the sides met or -1.
    `best` gets each side's distances, unless the search `tidies` them away again.

    starts: (vertices + 1,). arcs, least_weights, best: of `PackedArcs`.
    avoid, skip: (any vertices,).
    """
    shift, farthest = Unsigned(bits), Unsigned(best[0, source])
    mask, never = (_ONE << shift) - _ONE, Unsigned(np.iinfo(arcs.dtype).max)
    for vertex in avoid:
        best[0, vertex] = best[1, vertex] = 0  # Nothing improves on that.
    # An entry is like an arc, with a distance for its weight. `inside` counts those in a radius.
    entries, rims = np.empty((2, room), arcs.dtype), np.empty((2, room, 4), arcs.dtype)
    wave, sides = np.empty(room, np.uint32), np.empty((2, 4), Unsigned)
    sizes, insides, rim_sizes, radii = sides[:, 0], sides[:, 1], sides[:, 2], sides[:, 3]
    for side, end in enumerate((source, target)):
        best[side, end], entries[side, 0], sizes[side] = 0, end, 1
        insides[side] = rim_sizes[side] = radii[side] = 0
    length, middle = _FAR * Unsigned(source != target), Unsigned(source)
    if len(skip):
        # The first steps are all taken here, so that no other step has to be checked.
        best[1, source], sizes[0] = 0, 0
        for entry in arcs[starts[source] : starts[source + 1]]:
            head, via = entry & mask, entry >> shift
            if via >= farthest or sizes[0] == room:
                return _TOO_LONG if via >= farthest else _TOO_CROWDED, -1
            if best[0, head] and head not in skip:
                best[0, head], entries[0, sizes[0]], sizes[0] = via, entry, sizes[0] + _ONE
                if head == target:
                    length, middle = via, head
    while radii[0] + radii[1] < length + length:
        here = Unsigned(sizes[1] < sizes[0])
        ours, theirs, reached, rim = best[here], best[_ONE - here], entries[here], rims[here]
        size, inside, rows, radius = sizes[here], insides[here], rim_sizes[here], radii[here]
        radius += max(Unsigned(width * (1 + int(size < _FEW))), radius // _LEAST_GROWTH)
        radius = min(radius, length + length - radii[_ONE - here])
        if radius >= farthest:
            return _TOO_LONG, -1
        # The first round looks at all that wait, and each later one at what the last has added.
        first, first_row, passed = _ZERO, _ZERO, radii[here]
        while True:
            entering = count = _ZERO
            for at in range(first, size):
                wave[entering], twice = at, (reached[at] >> shift) << _ONE
                entering += Unsigned((passed <= twice) & (twice < radius))
            inside, passed = inside + entering, _ZERO
            for at in wave[:entering]:
                tail, distance = reached[at] & mask, reached[at] >> shift
                rim[rows, _DUE] = distance + distance + least_weights[tail]
                rim[rows, _DISTANCE] = distance
                rim[rows, _ARC], rim[rows, _STOP] = starts[tail], starts[tail + _ONE]
                rows += Unsigned(distance == ours[tail])
            for at in range(first_row, rows):
                wave[count] = at
                count += Unsigned(rim[at, _DUE] < radius)
            if not count:
                break
            first, first_row = size, rows
            size = _follow(arcs, shift, rim, wave, count, radius, ours, reached, size)
            if not size:
                return _TOO_CROWDED, -1
            for at in range(first, size):
                head, via = reached[at] & mask, reached[at] >> shift
                if (theirs[head] != farthest) & (via + theirs[head] < length):
                    length, middle = via + theirs[head], head
        sizes[here], insides[here], rim_sizes[here], radii[here] = size, inside, rows, radius
        if inside == size and (rim[:rows, _DUE] == never).all():
            break
    for side in range(2 if tidies else 0):
        for at in range(sizes[side]):
            best[side, entries[side, at] & mask] = farthest
    return int(np.int64(length)), int(np.int64(middle)) if length < _FAR else -1


@light_kernel
def _follow(
    arcs: Array,
    shift: Unsigned,
    rim: Array,
    wave: Array,
    count: Unsigned,
    radius: Unsigned,
    best: Array,
    reached: Array,
    size: Unsigned,
) -> Unsigned:
    """Follow the arcs that are due, and add an entry to `reached` for each that shortens a way.
    Return how many entries there are then, or 0 if they might not fit.

    rim: (room, 4). wave: (room,), with `count` of its rows. best: (vertices,). reached: (room,).
    """
    mask, never, done = (_ONE << shift) - _ONE, Unsigned(np.iinfo(arcs.dtype).max), _ZERO
    for at in range(min(count, _BLOCK)):
        _fetch(arcs, rim[wave[at], _ARC])
    while done < count:
        first, done, end = done, min(done + _BLOCK, count), size
        if max(size, count) + (done - first) * Unsigned(ARCS_AT_ONCE) >= Unsigned(len(reached)):
            return _ZERO
        for at in range(first, done):
            _fetch(arcs, rim[wave[min(at + _BLOCK, count - _ONE)], _ARC])
            row = wave[at]
            arc, stop = Unsigned(rim[row, _ARC]), Unsigned(rim[row, _STOP])
            distance = Unsigned(rim[row, _DISTANCE])
            too_heavy = min(radius - distance - distance, _TOO_HEAVY) << shift
            taken = min(
                _copy_below(arcs, arc, too_heavy, distance << shift, reached, end), stop - arc
            )
            arc, end = arc + taken, end + taken
            due = distance + distance + (arcs[arc] >> shift)
            rim[row, _ARC], rim[row, _DUE] = arc, max(due, never * Unsigned(arc == stop))
            # A vertex that may have more to give joins the wave again.
            wave[count], count = row, count + Unsigned(taken == Unsigned(ARCS_AT_ONCE))
        for at in range(size, end):
            entry = reached[at]
            head, via = entry & mask, entry >> shift
            known = best[head]
            best[head], reached[size] = min(known, via), entry
            size += Unsigned(via < known)
    return size


@light_kernel
def _way_back(
    starts: Array,
    heads: Array,
    weights: Array,
    unit: int,
    best: Array,
    vertex: int,
    end: int,
    skip: Array,
) -> list[int]:
    """From `vertex` down one side's distances to their `end`, which is not reached from `skip`.
    Any other vertex at 0 is avoided.

    starts, heads, weights: of the graph. best: (vertices,). skip: (any vertices,).
    """
    path = [vertex]
    while vertex != end:
        for arc in range(starts[vertex], starts[vertex + 1]):
            head = int(np.int64(heads[arc]))
            is_open = vertex not in skip if head == end else best[head] > 0
            if is_open and np.int64(best[head]) + weights[arc] // unit == np.int64(best[vertex]):
                vertex = head
                break
        path.append(vertex)
    return path
