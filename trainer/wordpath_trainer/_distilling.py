"""A user's own vectors -> candidate edges -> a fitted, pruned graph.

Unlike the teacher that `train` makes, these vectors are what the user wants back. So the graph
keeps closer to them: its edges join nearer words, its tolls are low, and the nearest few stay.
"""

import hashlib
import warnings
from collections import Counter
from concurrent.futures import Executor
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np

import wordpath
from wordpath._contents import ORDERED_INFO
from wordpath._formats.evidence import Evidence
from wordpath._limits import MAX_WORD_LENGTH
from wordpath._numeric.compiled import Array
from wordpath._progress import Progress
from wordpath._wording import some_of
from wordpath.errors import ArgumentError
from wordpath.tokens import TokenRule
from wordpath.vector_file import Vectors
from wordpath_trainer import ranks
from wordpath_trainer._embed.blend import joined
from wordpath_trainer._embed.encoder import Encoders
from wordpath_trainer._embed.lookalikes import Lookalikes
from wordpath_trainer._embed.teacher import Teacher
from wordpath_trainer._fit.assembly import fit_graph
from wordpath_trainer._fit.candidates import choose_edges
from wordpath_trainer._fit.checkpoint import Checkpoint
from wordpath_trainer._fit.initial import Start, importance_of, nearest_words, neighbors_needed
from wordpath_trainer._fit.tuning import Tuning
from wordpath_trainer._objectives.distil import DistilObjective
from wordpath_trainer._plan import make_distil_plan
from wordpath_trainer._runtime.cache import Cache
from wordpath_trainer._runtime.devices import check_device
from wordpath_trainer._stages import open_pool
from wordpath_trainer.settings import DistilSettings

_REGULARISATION, _CROWDING_PENALTY = 20.0, 0.6
_TUNING = Tuning(candidates=16, favours_common_words=False, stretch=0.7, toll_share=0.2)
# Of a word's edges: 9 at 20 parameters.
_PINNED_SHARE = 0.48
# Vectors that all point one way would otherwise have their rounding errors blown up.
_HIGHEST_FLOOR = 0.99


def distil(vectors: Vectors, settings: DistilSettings, progress: Progress) -> wordpath.Graph:
    """The order of the words stands for their frequency. A vector of zeros gets no edge."""
    check_device(settings.device)
    with open_pool(settings.threads or ranks.default_threads()) as pool:
        return _graph_of(vectors, settings, pool, progress)


def distil_encoders(settings: DistilSettings, progress: Progress) -> wordpath.Graph:
    """From the settings' `encoder` and `words` alone."""
    check_device(settings.device)
    words = list(dict.fromkeys(settings.words))
    if repeated := [word for word, times in Counter(list(settings.words)).items() if times > 1]:
        warnings.warn(f"Words that are given more than once: {some_of(repeated)}.", stacklevel=1)
    if len(words) < 2 or not all(0 < len(word) <= MAX_WORD_LENGTH for word in words):
        raise ArgumentError(
            f"Give the encoder two or more words, each of 1 to {MAX_WORD_LENGTH:,} characters."
        )
    cache = Cache(None if settings.cache is None else Path(settings.cache), progress)
    with open_pool(settings.threads or ranks.default_threads()) as pool:
        encoders = Encoders(settings.encoder or (), settings.device, progress)
        values = ranks.from_leader(lambda: joined(encoders.encode(words, cache, progress)))
        contents = _graph_of(Vectors(words, values), settings, pool, progress, encoders).contents
    # With no contexts for any edge, each says that it came from the encoder.
    return wordpath.Graph(contents, Evidence.of(contents, np.zeros((len(contents.tails), 1), int)))


def _graph_of(
    vectors: Vectors,
    settings: DistilSettings,
    pool: Executor,
    progress: Progress,
    encoders: Encoders | None = None,
) -> wordpath.Graph:
    words, size = vectors.words, len(vectors.words)
    norms = np.sqrt(np.einsum("ij,ij->i", vectors.values, vectors.values, dtype=float))
    placed, units = norms > 0, np.zeros(vectors.values.shape, np.float32)
    if placed.sum() < 2:
        raise ArgumentError("A graph needs two words whose vectors are not zero.")
    np.divide(vectors.values, norms[:, None], out=units, where=placed[:, None])
    plan, digest = make_distil_plan(settings, size), hashlib.sha256(units.data)
    digest.update(ascii(list(words)).encode())
    checkpoint = Checkpoint.of(settings, plan, digest.hexdigest())
    teacher = Teacher(units, np.where(placed, 0, np.arange(1, size + 1)))
    count, exact = neighbors_needed(plan), settings.exact
    neighbors = nearest_words(teacher, count, progress, settings.device, exact)
    edges = choose_edges(neighbors, np.ones(size), plan.budget(size), _TUNING.candidates)
    start = Start(teacher, neighbors, importance_of(1 / np.arange(1, size + 1)), *edges)
    info = {name: value for name, value in asdict(plan).items() if name != "preset"}
    if encoders:
        info |= encoders.info
    return fit_graph(
        words,
        start,
        partial(_objective, start, _mean_cosine(units, int(placed.sum()))),
        plan,
        checkpoint,
        pool,
        progress,
        pinned=int(_PINNED_SHARE * (plan.params - 1)),
        tuning=_TUNING,
        lookalikes=Lookalikes(words, np.zeros((size, 1), np.float32), np.zeros(size))
        if encoders
        else None,
        rule=TokenRule.of_words(words),
        info={
            **info,
            "dimensions": vectors.values.shape[1],
            "zero_vectors": [words[word] for word in np.flatnonzero(~placed).tolist()],
            ORDERED_INFO: True,
        },
    )


def _mean_cosine(units: Array, count: int) -> float:
    total = units.sum(axis=0, dtype=float)
    return float(total @ total - count) / (count * (count - 1))


def _objective(start: Start, mean_cosine: float, order: Array) -> DistilObjective:
    return DistilObjective(
        start.teacher.vectors[order],
        start.importance[order],
        start.neighbors.renumbered(order),
        floor=min(max(mean_cosine, 0), _HIGHEST_FLOOR),
        crowding_penalty=_CROWDING_PENALTY,
        regularisation=_REGULARISATION,
    )
