"""Where a graph starts: the vectors that it looks to, and its first edges."""

import hashlib
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordpath import Progress
from wordpath.internal.arrays import Array
from wordpath_trainer import ranks
from wordpath_trainer._baselines.make import vectors_for
from wordpath_trainer._counts.cooccurrence import components_of
from wordpath_trainer._embed import ivf
from wordpath_trainer._embed.knn import NeighborTable, find_neighbors
from wordpath_trainer._embed.linalg import unit_rows
from wordpath_trainer._embed.teacher import Teacher
from wordpath_trainer._fit.edges import first_uses, pair_keys
from wordpath_trainer._plan import FitPlan, Plan
from wordpath_trainer._reasons.guide import Guide
from wordpath_trainer._stages import Stages
from wordpath_trainer.settings import VectorSettings

# Words that each make up more of the text than this are all equally important.
_FREQUENCY_CAP = 3e-4
_IMPORTANCE_POWER = 0.35
_MIN_NEIGHBORS = 128
# How much later a word's n-th commoner neighbour is taken than its n-th nearest.
_COMMONER_DELAY = 1.6
_LEAST_CHOICE = 32
_SURPLUS = 2
_MOST_ASKED = 0.5
_RANDOM_EDGES = 3
# The paper's K nearest and M random edges at 20 and 100 parameters a word.
_PAPER_PARAMS, _PAPER_K, _PAPER_M = (0, 20, 100), (0, 64, 480), (0, 10, 32)

# Work of this rank's own. The less it has, the more of the search for neighbours it takes on.
Chores = Sequence[Callable[[], object]]


class Start(NamedTuple):
    """Edges join words, and a zero node is left for later. GraphGlove's objectives need the
    `counts`. Only pruning by coverage follows the `guide`."""

    teacher: Teacher
    neighbors: NeighborTable
    importance: Array
    tails: Array
    heads: Array
    counts: csr_array | None = None
    guide: Guide | None = None


def guided(start: Start, guide: Guide) -> Start:
    """The edges that the guide asks for take the place of the last, within a share of all."""
    size, budget, asked = len(start.importance), len(start.tails), guide.asked
    firsts = first_uses(pair_keys(size, asked.tails, asked.heads))
    asked = asked.subset(np.sort(firsts)[: int(_MOST_ASKED * budget)])
    # The first edges keep the words connected.
    tails = np.concatenate([start.tails[:size], asked.tails, start.tails[size:]])
    heads = np.concatenate([start.heads[:size], asked.heads, start.heads[size:]])
    chosen = np.sort(first_uses(pair_keys(size, tails, heads)))[:budget]
    return start._replace(tails=tails[chosen], heads=heads[chosen], guide=guide)


def importance_of(counts: Array) -> Array:
    importance: Array = np.minimum(counts / counts.sum(), _FREQUENCY_CAP) ** _IMPORTANCE_POWER
    return importance


def neighbors_needed(plan: FitPlan) -> int:
    return max(_MIN_NEIGHBORS, math.ceil(plan.params))


def nearest_words(
    teacher: Teacher, count: int, progress: Progress, device: str, exact: bool
) -> NeighborTable:
    if exact or len(teacher.vectors) <= ivf.MOST_FOR_EXACT:
        return find_neighbors(*teacher, count, progress, device)
    return ivf.approximate_neighbors(*teacher, count, progress)


def make_start(stages: Stages, plan: Plan, teacher: Teacher, exact: bool, chores: Chores) -> Start:
    importance, budget = importance_of(stages.frequencies), plan.budget(len(teacher.vectors))
    neighbors = _neighbors(stages, teacher, neighbors_needed(plan), exact, chores)
    if plan.objective == "distil":
        # Gates only ever remove edges, so they start from a surplus.
        count = _SURPLUS * budget if plan.pruning == "gates" else budget
        tails, heads = choose_edges(neighbors, np.sqrt(importance), count)
        return Start(teacher, neighbors, importance, tails, heads)
    near = choose_edges(neighbors, np.ones(len(importance)), _SURPLUS * budget)
    far = _random_edges(importance, teacher.components, _RANDOM_EDGES, plan.seed)
    tails, heads = np.hstack([near, far])
    return Start(teacher, neighbors, importance, tails, heads, stages.counts(plan.window))


def paper_start(stages: Stages, plan: Plan) -> Start:
    """Each word's K nearest in Euclidean GloVe, and M words drawn uniformly."""
    beyond = max(1, plan.params / _PAPER_PARAMS[-1])
    k, m = (round(beyond * np.interp(plan.params, _PAPER_PARAMS, n)) for n in (_PAPER_K, _PAPER_M))
    counts = stages.counts(plan.window)
    vectors = vectors_for(
        stages, VectorSettings(method="glove", window=plan.window, seed=plan.seed)
    )
    teacher = Teacher(unit_rows(vectors), components_of(counts))
    neighbors = _neighbors(stages, teacher, k, exact=True)
    # Each word's nearest commoner word is added, because those edges connect the words.
    listed = np.hstack([neighbors.nearest, neighbors.commoner[:, :1]])
    near = (listed >= 0).nonzero()[0], listed[listed >= 0]
    far = _random_edges(np.ones(len(listed)), teacher.components, m, plan.seed)
    tails, heads = np.hstack([near, far])
    return Start(teacher, neighbors, importance_of(stages.frequencies), tails, heads, counts)


def _neighbors(
    stages: Stages, teacher: Teacher, count: int, exact: bool, chores: Chores = ()
) -> NeighborTable:
    def find() -> dict[str, Array]:
        for chore in chores if ranks.count() > 1 else ():
            chore()
        return nearest_words(teacher, count, stages.progress, stages.device, exact)._asdict()

    digest = hashlib.sha256(np.ascontiguousarray(teacher.vectors).data).hexdigest()
    return NeighborTable(**stages.reused("neighbours", [digest, stages.device, count, exact], find))


def choose_edges(
    neighbors: NeighborTable, shares: Array, budget: int, least_choice: int = _LEAST_CHOICE
) -> tuple[Array, Array]:
    """The first `budget` edges, with words taking neighbours in proportion to their shares.

    Each word's nearest commoner word comes first. Those edges are a tree over each component.
    """
    size, count = neighbors.nearest.shape
    count = min(count, max(least_choice, 2 * budget // size + 1))
    turns = np.arange(1, count + 1) / shares[:, None]
    commoner_turns = _COMMONER_DELAY * turns
    commoner_turns[:, :2] = (-2, -1)[:count]
    heads = np.hstack([neighbors.nearest[:, :count], neighbors.commoner[:, :count]]).ravel()
    order = np.argsort(np.hstack([turns, commoner_turns]).ravel(), kind="stable")
    order = order[heads[order] >= 0]
    tails, heads = order // (2 * count), heads[order]
    chosen = np.sort(first_uses(pair_keys(size, tails, heads)))[:budget]
    return tails[chosen], heads[chosen]


def _random_edges(shares: Array, components: Array, count: int, seed: int) -> tuple[Array, Array]:
    """Up to `count` edges from each word, to words of its component drawn by their shares."""
    tails = np.repeat(np.arange(len(shares)), count)
    heads = np.random.default_rng(seed).choice(len(shares), len(tails), p=shares / shares.sum())
    allowed = (tails != heads) & (components[tails] == components[heads])
    return tails[allowed], heads[allowed]
