"""From a start to a graph: number the words for speed, fit, and number them back."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

import wordpath
from wordpath.internal.arrays import Array
from wordpath.internal.paths import locality_order
from wordpath_trainer._embed.knn import NeighborTable
from wordpath_trainer._embed.linalg import row_products
from wordpath_trainer._fit.coverage import Coverage
from wordpath_trainer._fit.edges import Edges, pair_keys
from wordpath_trainer._fit.initial import Start
from wordpath_trainer._fit.lengths import edge_lengths, rarity_tolls
from wordpath_trainer._fit.loop import learn_lengths
from wordpath_trainer._fit.run import Run
from wordpath_trainer._fit.targets import Wanted, listed_keys, united
from wordpath_trainer._fit.tuning import Tuning
from wordpath_trainer._objectives.base import Objective
from wordpath_trainer._objectives.distil import DistilObjective
from wordpath_trainer._objectives.glove import DistanceObjective, DotObjective
from wordpath_trainer._runtime.parallel import in_parts

_CURVE_POINTS = 100
# With room to spare, so that the finest step holds every length.
_LONGEST = 12


def fit_graph(
    words: Sequence[str],
    start: Start,
    tuning: Tuning,
    run: Run,
    info: Mapping[str, Any],
    **details: Any,
) -> wordpath.Graph:
    """`details` go to the graph as they are."""
    size, plan = len(words), run.plan
    # From here on, vertex v is the word order[v].
    cosines = in_parts(partial(row_products, start.teacher.vectors), start.tails, start.heads)
    order = run.checkpoint.vertex_order(locality_order(size, start.tails, start.heads, -cosines))
    vertex_of = np.argsort(order)
    tails, heads = vertex_of[start.tails], vertex_of[start.heads]
    if plan.has_zero_node:
        tails, heads = np.append(tails, np.arange(size)), np.append(heads, np.full(size, size))
    vectors, importance = start.teacher.vectors[order], start.importance[order]
    neighbors = start.neighbors.renumbered(order)
    if plan.pruning == "coverage":
        neighbors = NeighborTable(*(table[:, : tuning.targets] for table in neighbors))
    objective: Objective
    if start.counts is None:
        objective = DistilObjective(vectors, importance, neighbors, tuning)
    else:
        kind = DotObjective if plan.objective == "dot" else DistanceObjective
        objective = kind(start.counts, order, vectors, plan.preset == "paper")
    edges = Edges(size + plan.has_zero_node, objective.new_edges(tails, heads))

    if isinstance(objective, DistilObjective) and plan.pruning == "coverage":
        wanted = _wanted(objective, start, order, edges.columns["keys"])
        weights = importance**tuning.importance_power
        run.begin(edges, objective)
        run.progress.start("Measuring pairs of near words", None)
        coverage = Coverage(neighbors, wanted, edges.columns["keys"], weights, plan.params, tuning)
        chosen = coverage.improve(edges, run)
        lengths = edge_lengths(chosen, weights, tuning)
        if start.guide and start.guide.lookalikes:
            is_phrase = np.array([" " in word for word in words])
            lengths += rarity_tolls(chosen, importance, is_phrase[order])
        lengths = np.minimum(tuning.scale * lengths, _LONGEST)
    else:
        pins = listed_keys(neighbors.nearest[:, : tuning.pinned])
        lengths = learn_lengths(edges, objective, run, plan.budget(size), pins)

    tails, heads = (np.append(order, size)[end] for end in edges.ends())
    return wordpath.Graph.from_edges(
        words,
        tails,
        heads,
        lengths,
        word_arrays={name: array[vertex_of] for name, array in objective.word_arrays().items()},
        info={"wordpath": wordpath.__version__, **info, "loss_curve": _loss_curve(run.losses)},
        **details,
    )


def _wanted(objective: DistilObjective, start: Start, order: Array, first: Array) -> Wanted:
    """An edge that the guide asks for stays, if there was room for it among the `first` edges."""
    if (guide := start.guide) is None:
        return Wanted(objective.similarity, None, first[:0])
    vertex_of = np.argsort(order)
    asked = pair_keys(len(order), vertex_of[guide.asked.tails], vertex_of[guide.asked.heads])
    return Wanted(
        lambda a, b: guide.similarities(order[a], order[b], objective.similarity(a, b)),
        lambda a, b: guide.edge_factors(order[a], order[b]),
        np.intersect1d(united(asked), first, assume_unique=True),
    )


def _loss_curve(losses: list[float]) -> list[tuple[int, float]]:
    """(step, mean loss since the point before), at most _CURVE_POINTS of them."""
    spans = np.array_split(np.arange(len(losses)), _CURVE_POINTS)
    return [
        (int(span[-1]) + 1, float(f"{np.take(losses, span).mean():.5g}"))
        for span in spans
        if len(span)
    ]
