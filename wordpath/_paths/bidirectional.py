"""Bidirectional search: the shortest path between two vertices, found from both ends.

A side follows an arc only once its radius has passed the arc's midpoint (Wilson and Zwick's
"pertinent" arcs). When the two radii span a path, one side or the other has followed each of its
arcs. Most vertices are near the rim, and so give up only their shortest few.

A radius grows in waves, and nothing is sorted: a heap would sort thousands of vertices that the
search never comes to. The loops count instead of branching where outcomes cannot be predicted.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from wordpath._numeric.compiled import Array, hint, light_kernel
from wordpath._paths.adjacency import FAR, SortedAdjacency
from wordpath._paths.dijkstra import NONE

# Kernels index faster by unsigned numbers, which cannot count from the end.
Unsigned = np.uint64
_FAR, _ZERO, _ONE, _TOO_HEAVY = map(Unsigned, (FAR, 0, 1, 2**16))
_FITTED, _TOO_CROWDED, _TOO_LONG = range(3)
# Asking the system for room for every arc can cost more than the search.
_USUAL_ROOM = 2**16
# So many vertices ahead, a wave asks for the arcs that it will need.
_AHEAD = Unsigned(16)
# A wave is twice as wide while a side has so few entries.
_FEW = 64
# A wave adds at least an eighth to a radius, so that a long search has few.
_LEAST_GROWTH = Unsigned(8)
# A rim has a row for each vertex within the radius. `_DUE` is the radius at which it gives up its
# next `_ARC`. Radii are doubled, so that midpoints are whole numbers.
_DUE, _DISTANCE, _ARC, _STOP = range(4)


def bidirectional_search(
    graph: SortedAdjacency, source: int, target: int, avoid: Array = NONE, skip: Array = NONE
) -> tuple[Array, Array]:
    """A shortest path's vertices and their distances from the source, both empty if there is none.
    It passes none of the vertices `avoid`, and its first step is to none of `skip`."""
    packed, room = graph.narrow, _USUAL_ROOM
    while True:
        best = packed.take_table()
        arcs = graph.starts, packed.arcs, packed.least_weights, packed.bits, packed.unit
        outcome, vertices, along = _search(
            *arcs, best, source, target, avoid, skip, packed.width, room
        )
        if outcome == _FITTED:
            packed.spare_tables.append(best)
            return vertices, along
        if outcome == _TOO_LONG:
            packed = graph.wide
        else:
            room *= 8


@hint
def _fetch() -> Callable[[Array, Any], None]:
    from wordpath._paths.simd import fetch

    return fetch


@light_kernel
def _search(
    starts: Array,
    arcs: Array,
    least_weights: Array,
    bits: int,
    unit: int,
    best: Array,
    source: int,
    target: int,
    avoid: Array,
    skip: Array,
    width: int,
    room: int,
) -> tuple[int, Array, Array]:
    """Return the outcome and the path. If all fitted, `best` is left as it was found.

    starts: (vertices + 1,). arcs, least_weights, best: of `PackedArcs`.
    avoid, skip: (any vertices,).
    """
    shift, farthest = Unsigned(bits), Unsigned(best[0, source])
    mask, never = (_ONE << shift) - _ONE, Unsigned(np.iinfo(arcs.dtype).max)
    for vertex in avoid:
        best[0, vertex] = best[1, vertex] = 0  # Nothing improves on that.
    # An entry is like an arc, with a distance for its weight. Those within the radius come first.
    entries, rims = np.empty((2, room), arcs.dtype), np.empty((2, room, 4), arcs.dtype)
    wave, sides = np.empty(room, np.uint32), np.empty((2, 4), Unsigned)
    sizes, insides, rim_sizes, radii = sides[:, 0], sides[:, 1], sides[:, 2], sides[:, 3]
    for side, end in enumerate((source, target)):
        best[side, end], entries[side, 0], sizes[side] = 0, end, 1
        insides[side] = rim_sizes[side] = radii[side] = 0
    length, middle = _FAR * Unsigned(source != target), Unsigned(source)
    if len(skip):
        # The first steps are all taken here, so that no other step has to be checked.
        best[1, source], insides[0] = 0, 1
        for entry in arcs[starts[source] : starts[source + 1]]:
            head, via = entry & mask, entry >> shift
            if via >= farthest or sizes[0] == room:
                return _TOO_LONG if via >= farthest else _TOO_CROWDED, avoid[:0], avoid[:0]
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
            return _TOO_LONG, avoid[:0], avoid[:0]
        # The first round looks at all that wait, and each later one at what the last has added.
        first, first_row = inside, _ZERO
        while True:
            was_inside, count = inside, _ZERO
            for at in range(first, size):
                entry = reached[at]
                reached[at], reached[inside] = reached[inside], entry
                inside += Unsigned((entry >> shift) << _ONE < radius)
            for at in range(was_inside, inside):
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
            size = _follow(arcs, shift, rim, wave[:count], radius, ours, reached, size)
            if not size:
                return _TOO_CROWDED, avoid[:0], avoid[:0]
            for at in range(first, size):
                head, via = reached[at] & mask, reached[at] >> shift
                if (theirs[head] != farthest) & (via + theirs[head] < length):
                    length, middle = via + theirs[head], head
        sizes[here], insides[here], rim_sizes[here], radii[here] = size, inside, rows, radius
        if inside == size and (rim[:rows, _DUE] == never).all():
            break
    path = np.empty((2, 0), np.int64)
    if length < _FAR:
        path = _trace(starts, arcs, shift, unit, best, source, target, int(np.int64(middle)), skip)
    for side in range(2):
        for at in range(sizes[side]):
            best[side, entries[side, at] & mask] = farthest
    for vertex in avoid:
        best[0, vertex] = best[1, vertex] = farthest
    best[1, source] = farthest
    return _FITTED, path[0], path[1]


@light_kernel
def _follow(
    arcs: Array,
    shift: Unsigned,
    rim: Array,
    wave: Array,
    radius: Unsigned,
    best: Array,
    reached: Array,
    size: Unsigned,
) -> Unsigned:
    """Follow the arcs that are due, and add an entry to `reached` for each that shortens a way.
    Return how many entries there are then, or 0 if they might not fit.

    rim: (room, 4). wave: (some of its rows,). best: (vertices,). reached: (room,).
    """
    mask, count = (_ONE << shift) - _ONE, Unsigned(len(wave))
    for at in range(min(count, _AHEAD)):
        _fetch(arcs, rim[wave[at], _ARC])
    for at in range(count):
        _fetch(arcs, rim[wave[min(at + _AHEAD, count - _ONE)], _ARC])
        row = wave[at]
        arc, stop = Unsigned(rim[row, _ARC]), Unsigned(rim[row, _STOP])
        if size + stop - arc >= Unsigned(len(reached)):
            return _ZERO
        distance = Unsigned(rim[row, _DISTANCE])
        too_heavy = min(radius - distance - distance, _TOO_HEAVY) << shift
        while (arc < stop) & (arcs[arc] < too_heavy):
            entry, arc = arcs[arc] + (distance << shift), arc + _ONE
            head, via = entry & mask, entry >> shift
            known = best[head]
            best[head], reached[size] = min(known, via), entry
            size += Unsigned(via < known)
        due, never = distance + distance + (arcs[arc] >> shift), np.iinfo(arcs.dtype).max
        rim[row, _ARC], rim[row, _DUE] = arc, due if arc < stop else Unsigned(never)
    return size


@light_kernel
def _trace(
    starts: Array,
    arcs: Array,
    shift: Unsigned,
    unit: int,
    best: Array,
    source: int,
    target: int,
    middle: int,
    skip: Array,
) -> Array:
    """From `middle` down each side's distances to its end. Any other vertex at 0 is avoided.

    best: (2, vertices). Return (2, the path's vertices): they, and how far along it each is.
    """
    mask, steps = (_ONE << shift) - _ONE, [(middle, np.int64(best[0, middle]))]
    for side, end in enumerate((source, target)):
        steps.reverse()
        vertex, along = steps[-1]
        while vertex != end:
            for arc in range(starts[vertex], starts[vertex + 1]):
                head, weight = int(np.int64(arcs[arc] & mask)), np.int64(arcs[arc] >> shift)
                rest = np.int64(best[side, head])
                fits = rest + weight == np.int64(best[side, vertex]) and (rest > 0 or head == end)
                if fits and not (head == source and vertex in skip):
                    vertex, along = head, along + (weight if side else -weight)
                    break
            steps.append((vertex, along))
    path = np.empty((2, len(steps)), np.int64)
    for at, (vertex, along) in enumerate(steps):
        path[0, at], path[1, at] = vertex, along * unit
    return path
