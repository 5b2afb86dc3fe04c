"""Text -> counts -> vectors -> candidate edges -> a fitted, pruned graph."""

from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

import wordpath
from wordpath._dependencies import require_training_extra
from wordpath._numeric.compiled import Array
from wordpath._progress import Progress
from wordpath_trainer import ranks
from wordpath_trainer._counts import evidence
from wordpath_trainer._embed.encoder import Encoders
from wordpath_trainer._embed.linalg import row_products
from wordpath_trainer._embed.lookalikes import Lookalikes
from wordpath_trainer._embed.teacher import Teacher, blended_teacher, text_teacher
from wordpath_trainer._fit.assembly import fit_graph
from wordpath_trainer._fit.checkpoint import Checkpoint
from wordpath_trainer._fit.initial import Start, make_start
from wordpath_trainer._objectives.base import Objective
from wordpath_trainer._objectives.distil import DistilObjective
from wordpath_trainer._objectives.glove import DistanceObjective, DotObjective
from wordpath_trainer._plan import Plan, make_plan
from wordpath_trainer._stages import OnRead, Stages, open_stages
from wordpath_trainer.settings import FilePath, Settings

# The cosine that backs an edge. A rare word's is noisy, and must be higher by this over √count.
_LEAST_BACKING, _NOISE = 0.1, 0.7
_SET_BY_THE_LEADER = Settings.model_fields.keys() - {"threads", "memory", "device", "cache"}


def train(
    source: Any, settings: Settings, progress: Progress, on_read: OnRead | None
) -> wordpath.Graph:
    shared = {name: getattr(settings, name) for name in _SET_BY_THE_LEADER}
    settings = settings.model_copy(update=ranks.from_leader(lambda: shared))
    if settings.base is not None:
        require_training_extra("Going on from a base", "sklearn")
        from wordpath_trainer._base.growing import grow  # scikit-learn is slow to import.

        return grow(
            ranks.from_leader(partial(_opened, settings.base)), source, settings, progress, on_read
        )
    encoders = Encoders(settings.encoder, settings.device, progress) if settings.encoder else None
    with open_stages(source, settings, progress, on_read, settings.words) as stages:
        return _learn_graph(stages, settings, encoders)


def _learn_graph(stages: Stages, settings: Settings, encoders: Encoders | None) -> wordpath.Graph:
    corpus, plan = stages.corpus, make_plan(settings, stages.corpus)
    size, info = len(corpus.words), {**asdict(plan), "tokens": corpus.tokens_read}
    digest, text, teacher, lookalikes = stages.digest, None, None, None
    if encoders:
        spelt = encoders.can_spell(corpus.words)
        digest += encoders.fingerprint + "".join(map(str, np.flatnonzero(~spelt)))
    checkpoint = Checkpoint.of(settings, plan, digest)
    if encoders:
        text = text_teacher(stages, plan.teacher_window, plan.seed)
        teacher = blended_teacher(stages, text, encoders)
        lookalikes = Lookalikes(corpus.words, text.vectors, corpus.counts)
        info |= encoders.info
    start = make_start(stages, plan, plan.budget(size), teacher, settings.exact)
    graph = fit_graph(
        corpus.words,
        start,
        partial(_make_objective, stages, plan, start),
        plan,
        checkpoint,
        stages.pool,
        stages.progress,
        pinned=1 if plan.pruning == "coverage" else 0,
        lookalikes=lookalikes,
        counts=stages.frequencies,
        rule=stages.rule,
        info={
            **info,
            "dimensions": start.teacher.vectors.shape[1],
            "words_outside_main_component": size - int(np.bincount(start.teacher.components).max()),
        },
    )
    contents, counts = graph.contents, stages.counts(evidence.WINDOW)
    stages.progress.start("Finding the edges' shared contexts", None)
    backed = None if text is None else _is_backed(graph, text, corpus.counts, spelt.any(axis=0))
    return wordpath.Graph(contents, evidence.shared_contexts(counts, contents, backed))


def _is_backed(graph: wordpath.Graph, text: Teacher, counts: Array, spelt: Array) -> Array:
    """Any two words share some contexts. So those are an edge's reason only if the text finds its
    words alike, or if no encoder can spell one of them."""
    tails, heads = graph.contents.tails, graph.contents.heads
    rarer = np.minimum(counts[tails], counts[heads]).clip(min=1)
    is_alike = row_products(text.vectors, tails, heads) >= _LEAST_BACKING + _NOISE / np.sqrt(rarer)
    backed: Array = is_alike | ~spelt[tails] | ~spelt[heads]
    return backed


def _opened(base: wordpath.Graph | FilePath) -> wordpath.Graph:
    return base if isinstance(base, wordpath.Graph) else wordpath.load(base)


def _make_objective(stages: Stages, plan: Plan, start: Start, order: Array) -> Objective:
    vectors = start.teacher.vectors[order]
    if plan.objective == "distil":
        return DistilObjective(vectors, start.importance[order], start.neighbors.renumbered(order))
    kind = DotObjective if plan.objective == "dot" else DistanceObjective
    return kind(stages.counts(plan.window), order, vectors, plan.recipe.uniform_batches)
