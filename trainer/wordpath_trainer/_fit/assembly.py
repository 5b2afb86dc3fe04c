"""From a start to a graph: number the words for speed, fit, and number them back."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np

import wordpath
from wordpath._contents import DEFAULT_STEP
from wordpath._numeric.compiled import Array
from wordpath._paths.forest import locality_order
from wordpath._progress import Progress
from wordpath_trainer._embed.linalg import row_products
from wordpath_trainer._embed.lookalikes import Lookalikes
from wordpath_trainer._fit.checkpoint import Checkpoint
from wordpath_trainer._fit.coverage import Coverage
from wordpath_trainer._fit.edges import Edges
from wordpath_trainer._fit.initial import Start
from wordpath_trainer._fit.lengths import edge_lengths, rarity_tolls
from wordpath_trainer._fit.loop import fit
from wordpath_trainer._fit.run import Run
from wordpath_trainer._fit.targets import Similarity, listed_keys
from wordpath_trainer._fit.tuning import Tuning
from wordpath_trainer._objectives.base import Objective
from wordpath_trainer._objectives.distil import DistilObjective
from wordpath_trainer._plan import FitPlan

_CURVE_POINTS = 100
_OWN_TEACHER = Tuning()


def fit_graph(
    words: Sequence[str],
    start: Start,
    make_objective: Callable[[Array], Objective],
    plan: FitPlan,
    checkpoint: Checkpoint,
    pool: Executor,
    progress: Progress,
    *,
    info: Mapping[str, Any],
    pinned: int,
    tuning: Tuning = _OWN_TEACHER,
    lookalikes: Lookalikes | None,
    **details: Any,
) -> wordpath.Graph:
    """`make_objective` is given the word at each vertex. Pruning spares the edges to each word's
    `pinned` nearest. `tuning` and an encoder's `lookalikes` are for pruning by coverage.
    `details` go to the graph as they are."""
    size = len(words)
    # From here on, vertex v is the word order[v].
    cosines = row_products(start.teacher.vectors, start.tails, start.heads)
    order = checkpoint.vertex_order(locality_order(size, start.tails, start.heads, -cosines))
    vertex_of = np.argsort(order)
    tails, heads = vertex_of[start.tails], vertex_of[start.heads]
    if plan.has_zero_node:
        tails, heads = np.append(tails, np.arange(size)), np.append(heads, np.full(size, size))
    objective, neighbors = make_objective(order), start.neighbors.renumbered(order)
    edges = Edges(size + plan.has_zero_node, objective.new_edges(tails, heads))

    if plan.pruning == "coverage":
        assert isinstance(objective, DistilObjective)
        similarity, importance = _similarity(objective, lookalikes, order), start.importance[order]
        weights = importance if tuning.favours_common_words else np.ones(size)
        run = Run(edges, objective, plan, checkpoint, progress)
        progress.start("Measuring pairs of near words", None)
        coverage = Coverage(neighbors, similarity, weights, plan.params, pinned, tuning, pool)
        if not coverage.allows(edges):
            raise checkpoint.damaged()
        losses = coverage.improve(edges, run)
        chosen = coverage.pairs_of(edges)
        lengths = edge_lengths(chosen, weights, tuning)
        if lookalikes is not None:
            is_phrase = np.array([" " in word for word in words])
            lengths += rarity_tolls(chosen, importance, is_phrase[order])
    else:
        pins = listed_keys(neighbors.nearest[:, :pinned]) if pinned else None
        losses = fit(edges, objective, plan.budget(size), plan, checkpoint, pool, progress, pins)
        lengths = edges.weights() * DEFAULT_STEP

    tails, heads = (np.append(order, size)[end] for end in edges.ends())
    return wordpath.Graph.from_edges(
        words,
        tails,
        heads,
        lengths,
        word_arrays={name: array[vertex_of] for name, array in objective.word_arrays().items()},
        info={"wordpath": wordpath.__version__, **info, "loss_curve": _loss_curve(losses)},
        **details,
    )


def _similarity(
    objective: DistilObjective, lookalikes: Lookalikes | None, order: Array
) -> Similarity:
    if lookalikes is None:
        return objective.similarity
    return lambda a, b: objective.similarity(a, b) * lookalikes.factors(order[a], order[b])


def _loss_curve(losses: list[float]) -> list[tuple[int, float]]:
    """(step, mean loss since the point before), at most _CURVE_POINTS of them."""
    spans = np.array_split(np.arange(len(losses)), _CURVE_POINTS)
    return [
        (int(span[-1]) + 1, float(f"{np.take(losses, span).mean():.5g}"))
        for span in spans
        if len(span)
    ]
