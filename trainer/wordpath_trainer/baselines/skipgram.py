"""gensim's skip-gram with negative sampling, at its own defaults."""

import tempfile
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from wordpath.compiled import Array
from wordpath.errors import TrainingError
from wordpath_trainer.corpus import LINE_END, Corpus
from wordpath_trainer.progress import Progress

_RATE = 0.025


class Passes(CallbackAny2Vec):  # type: ignore[misc]
    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def on_epoch_end(self, model: Word2Vec) -> None:
        self._progress.advance()


def skipgram(
    corpus: Corpus,
    dim: int,
    window: int,
    epochs: int,
    rate: float | None,
    seed: int,
    threads: int,
    progress: Progress,
) -> Array:
    """Its threads race, so only one thread gives the same vectors twice."""
    with tempfile.TemporaryDirectory() as folder:
        tokens = Path(folder, "tokens.txt")
        names = write_tokens(corpus, tokens)
        progress.start("Training skip-gram", epochs)
        model = Word2Vec(
            corpus_file=str(tokens),
            sg=1,
            vector_size=dim,
            window=window,
            epochs=epochs,
            alpha=rate or _RATE,
            min_count=1,
            seed=seed % 2**32,
            workers=threads,
            callbacks=[Passes(progress)],
        )
    vectors: Array = model.wv[names]
    if not np.isfinite(vectors).all():
        raise TrainingError(f"Training diverged. Lower --lr from {rate or _RATE:g}.")
    return vectors


def write_tokens(corpus: Corpus, path: Path) -> list[str]:
    """Write the corpus as gensim reads it fastest, and return each word's name there.

    The name is the word's number, because a word may hold a space and that format may not.
    """
    names = [str(number) for number in range(len(corpus.words))]
    spellings = np.array([f"{name} " for name in names] + [""], object)
    spellings[LINE_END] = "\n"
    with path.open("w", encoding="ascii") as file:
        for part in np.array_split(corpus.ids, 100):
            file.write("".join(spellings[part]))
    return names
