"""The training loop of GraphGlove: fit the edges' lengths while they are pruned to the budget.

A step has several batches of 64 anchors. Threads and ranks divide them, and all get the sums.
"""

import math
from collections.abc import Iterator
from functools import reduce
from itertools import chain, count, islice
from operator import iadd

import numpy as np

from wordpath.internal.arrays import DEFAULT_STEP, Array
from wordpath.internal.simd import LANES, plan_visits, sweep
from wordpath_trainer import ranks
from wordpath_trainer._fit.edges import Arcs, Edges, NewEdges
from wordpath_trainer._fit.gates import Gates
from wordpath_trainer._fit.gradients import Trees, backpropagate, find_parents, new_trees
from wordpath_trainer._fit.optimisers import adam_step, rms_step
from wordpath_trainer._fit.pruning import UsagePruning
from wordpath_trainer._fit.run import Run
from wordpath_trainer._objectives.base import Objective, Sample
from wordpath_trainer._runtime.parallel import block_map

_ANCHOR_STREAM = 1

# Room for its paths, its anchors, and its chance.
_Batch = tuple[Trees, Array, np.random.Generator]


def learn_lengths(edges: Edges, objective: Objective, run: Run, budget: int, pins: Array) -> Array:
    """Train `edges` in place, leave at most `budget` of them, and return their lengths."""
    plan, optimiser = run.plan, adam_step if run.plan.preset else rms_step
    pruning = (
        Gates(edges, budget, plan.steps)
        if plan.pruning == "gates"
        else UsagePruning(edges, budget, pins)
    )
    run.begin(edges, objective)
    upcoming = islice(_anchor_batches(objective, plan.seed), len(run.losses) * plan.batches, None)
    trees = [new_trees(edges.vertices) for _ in ranks.my_share(range(plan.batches))]
    proposals: list[NewEdges] = []

    for step in run.steps():
        # 1. Draw this step's graph. Under gates, each edge is in it by chance.
        arcs = pruning.draw(edges.arcs(), step.random)
        # 2. Find the shortest paths from some anchor words, and the loss's gradient along them.
        anchors = ranks.my_share([*islice(upcoming, plan.batches)])
        generators = ranks.my_share(step.random.spawn(plan.batches))
        batches = [*zip(trees, anchors, generators, strict=True)]
        samples, totals = _gradients(edges, arcs, objective, batches)
        gradients, removal_costs = ranks.add_up(totals).T
        reports = [*chain(*ranks.gathered([(each.loss, each.proposals) for each in samples]))]
        # 3. Update the objective's own parameters, and the lengths.
        objective.update(samples, optimiser, step.rate)
        is_finite = edges.update(gradients, optimiser, step.rate, objective.regularisation)
        run.record(sum(loss for loss, _ in reports) / plan.batches if is_finite else math.nan)
        # 4. Learn which edges matter. Now and then, drop the others and try new ones.
        pruning.observe(removal_costs, step.done)
        proposals += [proposed for _, proposed in reports if proposed]
        if step.rewires:
            pruning.rewire(proposals, step.done)
            proposals = []

    pruning.finish()
    run.follow_leader()
    return edges.weights() * DEFAULT_STEP


def _gradients(
    edges: Edges, arcs: Arcs, objective: Objective, batches: list[_Batch]
) -> tuple[list[Sample], Array]:
    """Each batch's sample of pairs, and the sum of their totals from `backpropagate`."""
    graph = arcs.weighted(edges.weights())
    visits = plan_visits(graph)

    def search(batch: _Batch) -> tuple[Sample, Array]:
        trees, anchors, random = batch
        # Distances past the 16-bit cap, 16 in length, take no part in any loss.
        sweep(visits, anchors, trees.distances, graph.vertices + 1)
        find_parents(graph, trees)
        sample = objective.sample(anchors, trees.distances, random)
        totals = np.zeros((len(edges), 2), np.float32)
        backpropagate(arcs.links, trees, anchors, sample.pairs, totals)
        return sample, totals

    samples, totals = zip(*block_map(search, batches), strict=True)
    return list(samples), reduce(iadd, totals)


def _anchor_batches(objective: Objective, seed: int) -> Iterator[Array]:
    """Systematic sampling, so that each word comes up close to its fair number of times."""
    cumulative, fixed = np.cumsum(objective.anchor_weights), np.array(objective.fixed_anchors, int)
    width = LANES - len(fixed)
    size = width * math.ceil(len(cumulative) / width)
    for turn in count():
        random = np.random.default_rng([_ANCHOR_STREAM, turn, seed])
        points = (np.arange(size) + random.random()) * cumulative[-1] / size
        drawn = np.searchsorted(cumulative, points).clip(max=len(cumulative) - 1)
        for batch in random.permutation(drawn).reshape(-1, width):
            yield np.concatenate([batch, fixed])
