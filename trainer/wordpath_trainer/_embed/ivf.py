"""Approximate nearest neighbours for a large vocabulary, by an inverted file.

k-means groups the words into cells, and a word is compared only with the cells whose centres are
nearest to it. All the words that probe a cell meet it in one matrix product. That is several times
quicker than an index that answers one word at a time, and no number of threads changes the result.
"""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from wordpath import Progress
from wordpath.internal.arrays import NOBODY, Array, Nearest, kernel, offer_to_row
from wordpath.internal.support import NullProgress
from wordpath_trainer import ranks
from wordpath_trainer._embed.knn import NeighborTable, find_neighbors
from wordpath_trainer._embed.linalg import unit_rows
from wordpath_trainer._runtime.parallel import block_map, shared_map

# Up to so many words, the exact search is hardly slower.
MOST_FOR_EXACT = 150_000

_CELL_SIZE, _PROBES = 256, 80
_SAMPLES_A_CELL, _ITERATIONS = 40, 6
# These words have so few commoner words that the probed cells would hold too few of them.
_COMMONEST = 40_000
_BLOCK = 4096


def approximate_neighbors(
    vectors: Array, components: Array, count: int, progress: Progress
) -> NeighborTable:
    """Like `find_neighbors`. Words outside the largest component are searched exactly."""
    found = NeighborTable.empty(len(vectors), min(count, len(vectors) - 1))
    is_main = components == np.bincount(components).argmax()
    main, others = np.flatnonzero(is_main), np.flatnonzero(~is_main)
    if len(main) > 1:
        _probe_cells(vectors, main, found, progress)
        commonest = main[:_COMMONEST]
        found.commoner[commonest] = _exact(vectors, components, commonest, found).commoner
        # Each word's nearest commoner word is what keeps the graph connected.
        found.commoner[main[1:][found.commoner[main[1:], 0] == NOBODY], 0] = main[0]
    if len(others) > 1:
        for whole, part in zip(found, _exact(vectors, components, others, found), strict=True):
            whole[others] = part
    return found


def _exact(vectors: Array, components: Array, words: Array, like: NeighborTable) -> NeighborTable:
    """Among these words only, with a row for each that is as wide as those of `like`."""
    count, named = like.nearest.shape[1], np.append(words, NOBODY)
    near = find_neighbors(vectors[words], components[words], count, NullProgress())
    table, used = NeighborTable.empty(len(words), count), slice(near.nearest.shape[1])
    table.nearest[:, used], table.commoner[:, used] = named[near.nearest], named[near.commoner]
    table.cosines[:, used] = near.cosines
    return table


def _probe_cells(vectors: Array, words: Array, found: NeighborTable, progress: Progress) -> None:
    progress.start("Grouping the words into cells", None)
    centres, cells = ranks.from_leader(partial(_k_means, vectors, words))
    # The words of a block are then alike, and probe much the same cells.
    by_cell = words[np.argsort(cells, kind="stable")].astype(np.int32)
    members = np.split(by_cell, np.cumsum(np.bincount(cells))[:-1])
    members_vectors = [vectors[each] for each in members]

    def search(block: Array) -> NeighborTable:
        queries = -vectors[block]
        both = [Nearest.empty(len(block), found.nearest.shape[1], np.float32) for _ in range(2)]
        for cell, rows in _probers(queries @ centres.T):
            asking = queries[rows]
            for first in range(0, len(members[cell]), _BLOCK):
                part = slice(first, first + _BLOCK)
                gaps = asking @ members_vectors[cell][part].T
                _offer_cell(gaps, rows, block, members[cell][part], *both)
        return NeighborTable.of(both[:1], both[1:])

    blocks = _in_blocks(by_cell)
    progress.start("Finding neighbours", len(blocks))
    for block, part in zip(blocks, shared_map(search, blocks), strict=True):
        found.fill(block, part)
        progress.advance()


def _probers(gaps: Array) -> list[tuple[int, Array]]:
    """Each cell with the rows that probe it, from a (rows, cells) table. The cells that are nearest
    on the whole come first, so that little of what follows has to be sorted in."""
    probes = min(_PROBES, gaps.shape[1])
    is_probed = gaps <= np.partition(gaps, probes - 1)[:, probes - 1 : probes]
    by_cell = np.ascontiguousarray(is_probed.T)
    order = np.argsort(gaps.mean(axis=0), kind="stable").tolist()
    return [(cell, rows) for cell in order if len(rows := np.flatnonzero(by_cell[cell]))]


def _k_means(vectors: Array, words: Array) -> tuple[Array, Array]:
    """Unit centres, none of them of an empty cell, and each word's cell."""
    count = len(words) // _CELL_SIZE + 1
    sample = np.random.default_rng(0).permutation(words)[: count * _SAMPLES_A_CELL]
    centres = vectors[sample[:count]]
    for _ in range(_ITERATIONS):
        cells = _nearest_centres(vectors, sample, centres)
        belongs = csr_array(
            (np.ones(len(sample), np.float32), (cells, sample)), (count, len(vectors))
        )
        centres = unit_rows(belongs @ vectors)
    used, cells = np.unique(_nearest_centres(vectors, words, centres), return_inverse=True)
    return centres[used], cells


def _nearest_centres(vectors: Array, words: Array, centres: Array) -> Array:
    def nearest(block: Array) -> Array:
        return np.asarray((vectors[block] @ centres.T).argmax(axis=1))

    return np.concatenate([*block_map(nearest, _in_blocks(words))])


def _in_blocks(words: Array) -> list[Array]:
    return np.split(words, range(_BLOCK, len(words), _BLOCK))


@kernel
def _offer_cell(
    gaps: Array, rows: Array, words: Array, members: Array, commoner: Nearest, rarer: Nearest
) -> None:
    """gaps: (rows, members). rows: positions in `words` and in both tables. members: in order."""
    for at, row in enumerate(rows):
        cut = np.searchsorted(members, words[row])
        offer_to_row(gaps[at, :cut], members[:cut], commoner, row)
        cut += cut < len(members) and members[cut] == words[row]
        offer_to_row(gaps[at, cut:], members[cut:], rarer, row)
