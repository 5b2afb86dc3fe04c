"""Where a graph starts: the vectors that it looks to, and its first edges."""

import hashlib
import math
from typing import NamedTuple

import numpy as np

from wordpath._numeric.compiled import Array
from wordpath._progress import Progress
from wordpath_trainer._baselines.make import vectors_for
from wordpath_trainer._counts.cooccurrence import components_of
from wordpath_trainer._embed import ivf
from wordpath_trainer._embed.knn import NeighborTable, find_neighbors
from wordpath_trainer._embed.linalg import unit_rows
from wordpath_trainer._embed.teacher import Teacher, text_teacher
from wordpath_trainer._fit.candidates import choose_edges, random_edges
from wordpath_trainer._plan import FitPlan, Plan
from wordpath_trainer._stages import Stages
from wordpath_trainer.settings import VectorSettings

# Words that each make up more of the text than this are all equally important.
_FREQUENCY_CAP = 3e-4
_IMPORTANCE_POWER = 0.35
_MIN_NEIGHBORS = 128
_SURPLUS = 2
_RANDOM_EDGES = 3
# The paper's K nearest and M random edges at 20 and 100 parameters a word.
_PAPER_PARAMS, _PAPER_K, _PAPER_M = (0, 20, 100), (0, 64, 480), (0, 10, 32)


class Start(NamedTuple):
    """Edges join words, and a zero node is left for later."""

    teacher: Teacher
    neighbors: NeighborTable
    importance: Array
    tails: Array
    heads: Array


def importance_of(counts: Array) -> Array:
    importance: Array = np.minimum(counts / counts.sum(), _FREQUENCY_CAP) ** _IMPORTANCE_POWER
    return importance


def neighbors_needed(plan: FitPlan) -> int:
    return max(_MIN_NEIGHBORS, math.ceil(plan.params))


def nearest_words(
    teacher: Teacher, count: int, progress: Progress, device: str, exact: bool
) -> NeighborTable:
    if _is_exact(teacher, exact):
        return find_neighbors(*teacher, count, progress, device)
    return ivf.approximate_neighbors(*teacher, count, progress)


def _is_exact(teacher: Teacher, asked: bool) -> bool:
    return asked or len(teacher.vectors) <= ivf.MOST_FOR_EXACT


def make_start(
    stages: Stages, plan: Plan, budget: int, teacher: Teacher | None, exact: bool
) -> Start:
    """The teacher is the text's, unless another is given."""
    counts = stages.frequencies
    importance = importance_of(counts)
    if plan.recipe.first_edges == "glove":
        return _glove_start(stages, plan, importance)
    teacher = teacher or text_teacher(stages, plan.teacher_window, plan.seed)
    digest = hashlib.sha256(np.ascontiguousarray(teacher.vectors).data).hexdigest()
    neighbors = _neighbors(stages, teacher, [digest, stages.device], neighbors_needed(plan), exact)
    if plan.objective == "distil":
        # Gates only ever remove edges, so they start from a surplus.
        count = _SURPLUS * budget if plan.pruning == "gates" else budget
        tails, heads = choose_edges(neighbors, np.sqrt(importance), count)
    else:
        near = choose_edges(neighbors, np.ones(len(counts)), _SURPLUS * budget)
        far = random_edges(importance, teacher.components, _RANDOM_EDGES, plan.seed)
        tails, heads = np.hstack([near, far])
    return Start(teacher, neighbors, importance, tails, heads)


def _glove_start(stages: Stages, plan: Plan, importance: Array) -> Start:
    """Each word's K nearest in Euclidean GloVe, and M words drawn uniformly."""
    beyond = max(1, plan.params / _PAPER_PARAMS[-1])
    k, m = (round(beyond * np.interp(plan.params, _PAPER_PARAMS, n)) for n in (_PAPER_K, _PAPER_M))
    settings = VectorSettings(method="glove", window=plan.teacher_window, seed=plan.seed)
    components = components_of(stages.counts(plan.teacher_window))
    teacher = Teacher(unit_rows(vectors_for(stages, settings)), components)
    neighbors = _neighbors(stages, teacher, ["glove", settings.window, plan.seed], k, exact=True)
    # Each word's nearest commoner word is added, because those edges connect the words.
    heads = np.hstack([neighbors.nearest, neighbors.commoner[:, :1]])
    near = (heads >= 0).nonzero()[0], heads[heads >= 0]
    far = random_edges(np.ones(len(heads)), components, m, plan.seed)
    return Start(teacher, neighbors, importance, *np.hstack([near, far]))


def _neighbors(
    stages: Stages, teacher: Teacher, inputs: list[object], count: int, exact: bool
) -> NeighborTable:
    def find() -> dict[str, Array]:
        return nearest_words(teacher, count, stages.progress, stages.device, exact)._asdict()

    key = [*inputs, count, _is_exact(teacher, exact)]
    return NeighborTable(**stages.reused("neighbours", key, find))
