"""gensim's skip-gram with negative sampling, at its own defaults."""

from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from wordpath import Progress
from wordpath.errors import TrainingError
from wordpath.internal.arrays import Array
from wordpath.internal.formats import scratch_path
from wordpath_trainer._runtime.parallel import threads
from wordpath_trainer._runtime.spool import pieces
from wordpath_trainer._text.corpus import Corpus
from wordpath_trainer._text.token_ids import LINE_END
from wordpath_trainer.settings import NARROW_WINDOW, VectorSettings

_EPOCHS, _RATE = 5, 0.025
# gensim drops what is past 10,000 words in a batch of lines, and copies a long line for each batch.
_LONGEST_LINE = 1000
# At such a rate gensim's numbers can overflow, and it then crashes the whole process.
_HIGHEST_RATE = 10
# gensim learns nothing from a pair whose score is beyond 6, so sound scores stay near that.
_HIGHEST_MEAN_SCORE = 50
_WORDS_SCORED = 500


class Passes(CallbackAny2Vec):  # type: ignore[misc]
    """Reports each pass, and stops a run that has diverged."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def on_train_begin(self, model: Word2Vec) -> None:
        if model.alpha > _HIGHEST_RATE:
            raise TrainingError(f"Training would have diverged. Lower --lr from {model.alpha:g}.")

    def on_epoch_end(self, model: Word2Vec) -> None:
        words, contexts = model.wv.vectors, model.syn1neg
        scores = words[:_WORDS_SCORED].astype(float) @ contexts[:_WORDS_SCORED].T
        if not (np.isfinite(words).all() and np.abs(scores).mean() < _HIGHEST_MEAN_SCORE):
            raise TrainingError(f"Training diverged. Lower --lr from {model.alpha:g}.")
        self._progress.advance()


def skipgram(corpus: Corpus, settings: VectorSettings, progress: Progress) -> Array:
    """Its threads race, so only one thread gives the same vectors twice."""
    epochs = settings.epochs or _EPOCHS
    with scratch_path() as tokens:
        names = write_tokens(corpus, tokens)
        progress.start("Training skip-gram", epochs)
        model = Word2Vec(
            corpus_file=str(tokens),
            sg=1,
            vector_size=settings.dim,
            window=settings.window or NARROW_WINDOW,
            epochs=epochs,
            alpha=settings.lr or _RATE,
            min_count=1,
            seed=settings.seed % 2**32,
            workers=threads(),
            callbacks=[Passes(progress)],
        )
    vectors: Array = model.wv[names]
    return vectors


def write_tokens(corpus: Corpus, path: Path) -> list[str]:
    """Write the corpus as gensim reads it fastest, and return each word's name there.

    The name is the word's number, because a word may hold a space and that format may not.
    """
    names = [str(number) for number in range(len(corpus.words))]
    spellings = np.array([f"{name} " for name in names] + [""], object)
    spellings[LINE_END] = "\n"
    with path.open("w", encoding="ascii") as file:
        for part in pieces(corpus.ids):
            places = np.arange(len(part))
            in_line = places - np.maximum.accumulate(np.where(part == LINE_END, places, 0))
            breaks = np.flatnonzero((in_line % _LONGEST_LINE == 0) & (in_line > 0))
            file.write("".join(spellings[np.insert(part, breaks, LINE_END)]))
    return names
