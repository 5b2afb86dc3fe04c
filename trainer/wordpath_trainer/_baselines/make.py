"""A corpus and a method give vectors."""

from typing import Any

from wordpath import Progress
from wordpath.errors import ArgumentError
from wordpath.internal.arrays import Array
from wordpath.vector_file import Vectors
from wordpath_trainer._baselines.glove import glove
from wordpath_trainer._embed.svd import ppmi_vectors
from wordpath_trainer._stages import OnRead, Stages, open_stages
from wordpath_trainer.settings import WIDE_WINDOW, VectorSettings

_DECISIVE = {"method", "dim", "window", "epochs", "link", "lr", "seed", "device"}


def make_vectors(
    source: Any, settings: VectorSettings, progress: Progress, on_read: OnRead | None = None
) -> Vectors:
    """`source` is whatever `wordpath.train` takes."""
    with open_stages(source, settings, progress, on_read) as stages:
        return Vectors(stages.corpus.words, vectors_for(stages, settings))


def vectors_for(stages: Stages, settings: VectorSettings) -> Array:
    method, size, progress = settings.method, len(stages.corpus.words), stages.progress
    if method == "svd" and settings.dim > size:
        raise ArgumentError(f"An SVD of {size:,} words has no more dimensions. Lower --dim.")

    def make() -> Array:
        if method == "skipgram":
            from wordpath_trainer._baselines.skipgram import skipgram  # gensim is slow to import.

            return skipgram(stages.corpus, settings, progress)
        counts = stages.counts(settings.window or WIDE_WINDOW)
        if method == "svd":
            return ppmi_vectors(counts, settings.dim, settings.seed, progress, stages.device)
        return glove(counts, settings, progress)

    inputs = [settings.model_dump(include=_DECISIVE), stages.threads]
    return stages.reused("vectors", inputs, lambda: {"vectors": make()})["vectors"]
