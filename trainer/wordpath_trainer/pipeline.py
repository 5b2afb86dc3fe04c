"""Text -> counts -> vectors -> candidate edges -> a fitted, pruned graph."""

import math
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import numpy as np
import torch

import wordpath
from wordpath.compiled import Array
from wordpath.contents import DEFAULT_STEP
from wordpath.paths.forest import locality_order
from wordpath.tokens import TokenRule
from wordpath_trainer.candidates import choose_edges, find_neighbours, random_edges
from wordpath_trainer.corpus import Corpus, read_corpus
from wordpath_trainer.counting import count_cooccurrences
from wordpath_trainer.distance_objective import DistanceObjective
from wordpath_trainer.distil_objective import DistilObjective
from wordpath_trainer.edges import Edges, Proposals
from wordpath_trainer.fitting import fit
from wordpath_trainer.objective import Objective
from wordpath_trainer.plan import Plan, make_plan
from wordpath_trainer.progress import Progress
from wordpath_trainer.settings import Settings
from wordpath_trainer.sources import passages
from wordpath_trainer.teacher import Teacher, make_teacher
from wordpath_trainer.vectors import row_products

# Words that each make up more of the text than this are all equally important.
_FREQUENCY_CAP = 3e-4
_MIN_NEIGHBOURS = 32
_SURPLUS = 2
_RANDOM_EDGES = 3


def train(source: Any, settings: Settings, progress: Progress) -> wordpath.Graph:
    rule = TokenRule(bool(settings.cased), bool(settings.pretokenized))
    corpus = read_corpus(
        passages(source, progress), rule, settings.vocab, settings.min_count, settings.exclude
    )
    plan = make_plan(settings, corpus)
    with ThreadPoolExecutor(plan.threads) as pool, _torch_threads(plan.threads):
        teacher = make_teacher(corpus, plan.window, plan.seed, pool, progress)
        tails, heads, weights, word_arrays = _learn_edges(corpus, teacher, plan, pool, progress)
    outside = len(corpus.words) - int(np.bincount(teacher.components).max())
    return wordpath.Graph.from_edges(
        corpus.words,
        tails,
        heads,
        weights * DEFAULT_STEP,
        counts=corpus.counts,
        rule=rule,
        word_arrays=word_arrays,
        info={
            "wordpath": wordpath.__version__,
            **asdict(plan),
            "tokens": corpus.tokens_read,
            "dimensions": teacher.vectors.shape[1],
            "words_outside_main_component": outside,
        },
    )


def _learn_edges(
    corpus: Corpus, teacher: Teacher, plan: Plan, pool: Executor, progress: Progress
) -> tuple[Array, Array, Array, dict[str, Array]]:
    """Tails, heads, fixed-point weights, and the objective's word arrays."""
    size = len(corpus.words)
    budget = math.floor((min(plan.params, size) - 1) * size / 2 + 1e-6)
    importance = np.sqrt(np.minimum(corpus.counts / corpus.counts.sum(), _FREQUENCY_CAP))
    count = max(_MIN_NEIGHBOURS, math.ceil(plan.params))
    neighbours = find_neighbours(teacher.vectors, teacher.components, count, progress)
    if plan.objective == "distil":
        tails, heads = choose_edges(neighbours, np.sqrt(importance), budget)
    else:
        # As in the paper, no edge is added later: it starts from a surplus, some of it random.
        near = choose_edges(neighbours, np.ones(size), _SURPLUS * budget)
        far = random_edges(importance, teacher.components, _RANDOM_EDGES, plan.seed)
        tails, heads = np.hstack([near, far])

    # From here on, vertex v is the word order[v].
    order = locality_order(size, tails, heads, -row_products(teacher.vectors, tails, heads))
    vertex_of = np.argsort(order)
    tails, heads, vectors = vertex_of[tails], vertex_of[heads], teacher.vectors[order]
    objective: Objective
    if plan.objective == "distil":
        objective = DistilObjective(vectors, importance[order], neighbours.cosines[order])
    else:
        counts = count_cooccurrences(corpus, plan.window, pool, progress)
        objective = DistanceObjective(counts, order, vectors)
    edges = Edges(size)
    edges.add(Proposals(tails, heads, objective.lengths(tails, heads), np.zeros(len(tails))))
    # Each batch has a thread of its own, so torch must not start more inside them.
    with ThreadPoolExecutor(plan.threads, initializer=torch.set_num_threads, initargs=(1,)) as lone:
        fit(edges, objective, budget, plan, lone, progress)
    tails, heads = edges.ends()
    arrays = {name: array[vertex_of] for name, array in objective.word_arrays().items()}
    return order[tails], order[heads], edges.weights(), arrays


@contextmanager
def _torch_threads(count: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)
