"""A corpus and a method give vectors."""

from typing import Any

from wordpath._numeric.compiled import Array
from wordpath._progress import Progress
from wordpath.errors import ArgumentError
from wordpath.vector_file import Vectors
from wordpath_trainer._baselines.glove import glove
from wordpath_trainer._embed.svd import ppmi_vectors
from wordpath_trainer._stages import OnRead, Stages, open_stages
from wordpath_trainer.settings import NARROW_WINDOW, WIDE_WINDOW, VectorSettings

_GLOVE_EPOCHS, _SKIPGRAM_EPOCHS = 15, 5


def make_vectors(
    source: Any, settings: VectorSettings, progress: Progress, on_read: OnRead | None = None
) -> Vectors:
    """`source` is whatever `wordpath.train` takes."""
    with open_stages(source, settings, progress, on_read) as stages:
        return Vectors(stages.corpus.words, vectors_for(stages, settings))


def vectors_for(stages: Stages, settings: VectorSettings) -> Array:
    method, dim, seed, progress = settings.method, settings.dim, settings.seed, stages.progress
    is_skipgram, size = method == "skipgram", len(stages.corpus.words)
    if method == "svd" and dim > size:
        raise ArgumentError(f"An SVD of {size:,} words has no more dimensions. Lower --dim.")
    window = settings.window or (NARROW_WINDOW if is_skipgram else WIDE_WINDOW)
    epochs = settings.epochs or (_SKIPGRAM_EPOCHS if is_skipgram else _GLOVE_EPOCHS)
    link = settings.link or ("cosh2" if method == "poincare" else None)

    def make() -> Array:
        if is_skipgram:
            from wordpath_trainer._baselines.skipgram import skipgram  # gensim is slow to import.

            return skipgram(
                stages.corpus, dim, window, epochs, settings.lr, seed, stages.threads, progress
            )
        counts = stages.counts(window)
        if method == "svd":
            return ppmi_vectors(counts, dim, seed, progress, stages.device)
        return glove(counts, dim, link, epochs, settings.lr, seed, stages.pool, progress)

    inputs = [method, dim, window, epochs, link, settings.lr, seed, stages.threads, stages.device]
    return stages.reused("vectors", inputs, lambda: {"vectors": make()})["vectors"]
