"""The training loop of GraphGlove: fit the edges' lengths while they are pruned to the budget.

`batches` finds a step's gradients, and `run` keeps the books of ranks, checkpoints and progress.
"""

from concurrent.futures import Executor

from wordpath._numeric.compiled import Array
from wordpath._progress import Progress
from wordpath_trainer._fit.batches import Batches
from wordpath_trainer._fit.checkpoint import Checkpoint
from wordpath_trainer._fit.edges import Edges, NewEdges
from wordpath_trainer._fit.gates import Gates
from wordpath_trainer._fit.optimisers import OPTIMISERS
from wordpath_trainer._fit.pruning import Pruning, UsagePruning
from wordpath_trainer._fit.run import Run
from wordpath_trainer._objectives.base import Objective
from wordpath_trainer._plan import FitPlan


def fit(
    edges: Edges,
    objective: Objective,
    budget: int,
    plan: FitPlan,
    checkpoint: Checkpoint,
    pool: Executor,
    progress: Progress,
    pinned: Array | None,
) -> list[float]:
    """Train `edges` in place, and leave at most `budget` of them. Return each step's loss."""
    pruning = _pruning_rule(edges, budget, plan, pinned)
    optimiser = OPTIMISERS[plan.recipe.optimiser]
    run = Run(edges, objective, plan, checkpoint, progress)
    batches = Batches(edges, objective, plan, pool, steps_done=len(run.losses))
    proposals: list[NewEdges] = []

    for step in run.steps():
        # 1. Draw this step's graph. Under gates, each edge is in it by chance.
        arcs = pruning.draw(edges.arcs(), step.random)
        # 2. Find the shortest paths from some anchor words, and the loss's gradient along them.
        found = batches.gradients(arcs, step.random)
        # 3. Update the objective's own parameters, and the lengths.
        objective.update(found.samples, optimiser, step.rate)
        is_finite = edges.update(found.by_length, optimiser, step.rate, objective.regularisation)
        run.record(found.loss, is_finite)
        # 4. Learn which edges matter. Now and then, drop the others and try new ones.
        pruning.observe(found.removal_costs, step.done)
        proposals += found.proposals
        if step.rewires:
            pruning.rewire(proposals, step.done)
            proposals = []

    pruning.finish()
    return run.finish()


def _pruning_rule(edges: Edges, budget: int, plan: FitPlan, pinned: Array | None) -> Pruning:
    if plan.pruning == "gates":
        return Gates(edges, budget, plan.steps)
    return UsagePruning(edges, budget, pinned)
