"""The training loop: fit the lengths, try new edges, and prune to the budget.

Each step sweeps batches of 64 anchors side by side, samples pairs, and walks their shortest paths
back to gather each edge's gradient and the cost of removing it.
"""

import math
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

import numpy as np

from wordpath.compiled import Array
from wordpath.errors import TrainingError
from wordpath.paths.adjacency import Adjacency
from wordpath.paths.lanes import sweep
from wordpath.paths.simd import LANES
from wordpath_trainer.edges import Edges, Proposals
from wordpath_trainer.gradients import Trees, backpropagate, find_parents, new_trees
from wordpath_trainer.objective import Objective, Sample
from wordpath_trainer.plan import Plan
from wordpath_trainer.progress import Progress

_REWIRE_EVERY = 15
_GROW_UNTIL = 0.7
# Shares of the run at which pruning starts, only the spare edges are left, and the budget is met.
_PRUNING_MARKS = (0.1, 0.55, 0.85)
# As shares of the budget. Edges on trial cannot be pruned, so they must fit among the spare ones.
_SPARE_EDGES, _NEW_EDGES = 0.3, 0.025


def fit(
    edges: Edges, objective: Objective, budget: int, plan: Plan, pool: Executor, progress: Progress
) -> None:
    """Train `edges` in place, and leave at most `budget` of them."""
    steps, batches, random = plan.steps, plan.batches, np.random.default_rng(plan.seed)
    progress.start("Fitting the graph", steps)
    anchors = _anchor_batches(objective.anchor_weights, random)
    trees = [new_trees(edges.vertices) for _ in range(batches)]
    with_spares = budget * (1 + _SPARE_EDGES)
    allowances = max(len(edges), with_spares), with_spares, budget
    arcs = edges.arcs()
    proposals: list[Proposals] = []
    for step in range(1, steps + 1):
        done = step / steps
        run = partial(_run_batch, objective, arcs.weighted(edges.weights()), arcs.links)
        results = list(pool.map(run, trees, [next(anchors) for _ in trees], random.spawn(batches)))
        samples = [sample for sample, _ in results]
        loss = sum(sample.loss for sample in samples) / batches
        rate = plan.lr * min(1, 2.5 * (1 - done) + 0.02)
        objective.update(samples, rate)
        is_finite = edges.update(np.add.reduce([totals for _, totals in results]), rate)
        if not (is_finite and math.isfinite(loss)):
            raise TrainingError(f"Training diverged at step {step}. Lower --lr from {plan.lr:g}.")
        if done < _GROW_UNTIL:
            proposals += [sample.proposals for sample in samples if sample.proposals]
        if step % _REWIRE_EVERY == 0 and (proposals or len(edges) > budget):
            edges.prune(int(np.interp(done, _PRUNING_MARKS, allowances)))
            if proposals:
                joined = Proposals(*map(np.concatenate, zip(*proposals, strict=True)))
                edges.add(joined, limit=math.ceil(_NEW_EDGES * budget))
            arcs, proposals = edges.arcs(), []
        progress.advance(loss=loss)
    edges.prune(budget)


def _run_batch(
    objective: Objective,
    graph: Adjacency,
    links: Array,
    trees: Trees,
    anchors: Array,
    random: np.random.Generator,
) -> tuple[Sample, Array]:
    # Distances past the 16-bit cap, 16 in length, take no part in either loss.
    sweep(graph, anchors, trees.distances, graph.vertices + 1)
    find_parents(graph, trees)
    sample = objective.sample(anchors, trees.distances, random)
    totals = np.zeros((len(links) // 2, 2), np.float32)
    backpropagate(links, trees, anchors, sample.pairs, totals)
    return sample, totals


def _anchor_batches(weights: Array, random: np.random.Generator) -> Iterator[Array]:
    """Systematic sampling, so that each word comes up close to its fair number of times."""
    cumulative = np.cumsum(weights)
    count = LANES * math.ceil(len(weights) / LANES)
    while True:
        points = (np.arange(count) + random.random()) * cumulative[-1] / count
        drawn = np.searchsorted(cumulative, points).clip(max=len(weights) - 1)
        yield from random.permutation(drawn).reshape(-1, LANES)
