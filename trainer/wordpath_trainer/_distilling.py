"""A user's own vectors -> candidate edges -> a fitted, pruned graph.

Unlike the teacher that `train` makes, these vectors are what the user wants back. So the graph
keeps closer to them: its edges join nearer words, its tolls are low, and the nearest few stay.
"""

import hashlib
import warnings
from collections import Counter
from dataclasses import asdict
from itertools import compress

import numpy as np

import wordpath
from wordpath import Progress
from wordpath.errors import ArgumentError
from wordpath.internal.arrays import MAX_WORD_LENGTH, ORDERED_INFO, Array, Evidence
from wordpath.internal.support import some_of
from wordpath.tokens import TokenRule
from wordpath.vector_file import Vectors
from wordpath_trainer import ranks
from wordpath_trainer._embed.blend import joined
from wordpath_trainer._embed.encoder import Encoders
from wordpath_trainer._embed.lookalikes import Lookalikes
from wordpath_trainer._embed.teacher import Teacher
from wordpath_trainer._fit import initial
from wordpath_trainer._fit.assembly import fit_graph
from wordpath_trainer._fit.run import Run
from wordpath_trainer._fit.tuning import Tuning
from wordpath_trainer._plan import ANCHORS_PER_WORD, make_fit_plan
from wordpath_trainer._runtime.cache import Cache
from wordpath_trainer._runtime.parallel import using_threads
from wordpath_trainer.settings import DistilSettings

# Of a word's edges: 9 at 20 parameters.
_PINNED_SHARE = 0.48
# Vectors that all point one way would otherwise have their rounding errors blown up.
_HIGHEST_FLOOR = 0.99


def distil(vectors: Vectors, settings: DistilSettings, progress: Progress) -> wordpath.Graph:
    """The order of the words stands for their frequency. A vector of zeros gets no edge."""
    with using_threads(settings.threads):
        return _graph_of(vectors, settings, progress)


def distil_encoders(settings: DistilSettings, progress: Progress) -> wordpath.Graph:
    """From the settings' `encoder` and `words` alone."""
    words = list(dict.fromkeys(settings.words))
    if repeated := [word for word, times in Counter(list(settings.words)).items() if times > 1]:
        warnings.warn(f"Words that are given more than once: {some_of(repeated)}.", stacklevel=1)
    if len(words) < 2 or not all(0 < len(word) <= MAX_WORD_LENGTH for word in words):
        raise ArgumentError(
            f"Give the encoder two or more words, each of 1 to {MAX_WORD_LENGTH:,} characters."
        )
    with using_threads(settings.threads):
        encoders = Encoders(settings.encoder or (), settings.device, progress)
        values = ranks.from_leader(lambda: joined(encoders.encode(words, Cache(settings.cache))))
        contents = _graph_of(Vectors(words, values), settings, progress, encoders).contents
    # With no contexts for any edge, each says that it came from the encoder.
    return wordpath.Graph(contents, Evidence.of(contents, np.zeros((len(contents.tails), 1), int)))


def _graph_of(
    vectors: Vectors, settings: DistilSettings, progress: Progress, encoders: Encoders | None = None
) -> wordpath.Graph:
    words, size = vectors.words, len(vectors.words)
    norms = np.sqrt(np.einsum("ij,ij->i", vectors.values, vectors.values, dtype=float))
    placed, units = norms > 0, np.zeros(vectors.values.shape, np.float32)
    if placed.sum() < 2:
        raise ArgumentError("A graph needs two words whose vectors are not zero.")
    np.divide(vectors.values, norms[:, None], out=units, where=placed[:, None])
    plan, digest = make_fit_plan(settings, ANCHORS_PER_WORD * size), hashlib.sha256(units.data)
    digest.update(ascii(list(words)).encode())
    run, tuning = Run(settings, plan, digest.hexdigest(), progress), _tuning(units, plan.params)

    teacher = Teacher(units, np.where(placed, 0, np.arange(1, size + 1)))
    count = initial.neighbors_needed(plan)
    neighbors = initial.nearest_words(teacher, count, progress, settings.device, settings.exact)
    edges = initial.choose_edges(neighbors, np.ones(size), plan.budget(size), tuning.candidates)
    importance = initial.importance_of(1 / np.arange(1, size + 1))
    start = initial.Start(teacher, neighbors, importance, *edges)
    info = {name: value for name, value in asdict(plan).items() if name != "preset"}
    if encoders:
        no_text = np.zeros((size, 1), np.float32)
        start = start._replace(lookalikes=Lookalikes(words, no_text, np.zeros(size)))
        info |= encoders.info
    zeros = [*compress(words, ~placed)]
    info |= {"dimensions": vectors.values.shape[1], "zero_vectors": zeros, ORDERED_INFO: True}
    return fit_graph(words, start, tuning, run, info, rule=TokenRule.of_words(words))


def _tuning(units: Array, params: float) -> Tuning:
    total, count = units.sum(axis=0, dtype=float), int(units.any(axis=1).sum())
    mean_cosine = float(total @ total - count) / (count * (count - 1))
    return Tuning(
        pinned=int(_PINNED_SHARE * (params - 1)),
        floor=min(max(mean_cosine, 0), _HIGHEST_FLOOR),
        crowding_penalty=0.6,
        regularisation=20,
        candidates=16,
        favours_common_words=False,
        stretch=0.7,
        toll_share=0.2,
    )
