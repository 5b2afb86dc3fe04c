"""Two texts -> the words that they use differently, each with its counts, contexts and quotes."""

from collections import Counter
from typing import Any

import numpy as np

from wordpath import ChangedUse, CorpusChanges, Progress, Usage
from wordpath.errors import CorpusError
from wordpath.internal.arrays import Array
from wordpath_trainer._changes.resampling import beyond_chance
from wordpath_trainer._changes.side import PARTS, Side
from wordpath_trainer._embed.linalg import centred, unit_rows
from wordpath_trainer._embed.svd import ppmi_vectors
from wordpath_trainer._stages import OnRead, open_stages
from wordpath_trainer.settings import NARROW_WINDOW, CorpusSettings

_DIMENSIONS, _MOST_COMPARED, _CONTEXTS = 100, 10_000, 5
# A context must occur so often in all, and a compared word in so many parts of each text.
_LEAST_COUNT, _LEAST_PARTS = 5, 5
# A word that makes up more of the text than this says little about the words around it.
_COMMON = 1e-3


def compare_corpora(
    sources: tuple[Any, Any], settings: CorpusSettings, progress: Progress, on_read: OnRead | None
) -> CorpusChanges:
    # A word that is dropped from one text only would look like a change in its neighbours.
    settings = settings.model_copy(update={"min_count": settings.min_count or 1})
    with (
        open_stages(sources[0], settings, progress, on_read, twice=True) as first,
        open_stages(sources[1], settings, progress, on_read, twice=True) as second,
    ):
        counts = Counter[str]()
        for corpus in (first.corpus, second.corpus):
            counts.update(dict(zip(corpus.words, corpus.counts.tolist(), strict=True)))
        words = [word for word, count in counts.most_common() if count >= _LEAST_COUNT]
        positions, window = {word: at for at, word in enumerate(words)}, settings.window
        progress.start("Counting both texts' contexts", None)
        sides = [Side(each, positions, window or NARROW_WINDOW) for each in (first, second)]
        return _changes(words, sides, settings, progress)


def _changes(
    words: list[str], sides: list[Side], settings: CorpusSettings, progress: Progress
) -> CorpusChanges:
    first, second = sides
    counts, rarer = first.counts + second.counts, np.minimum(first.counts, second.counts)
    rarer *= [any(map(str.isalpha, word)) for word in words]  # A number has no meaning to change.
    compared = np.argsort(-rarer, kind="stable")[:_MOST_COMPARED]
    _require_words(compared := compared[rarer[compared] >= _LEAST_PARTS])
    meetings = first.meetings + second.meetings
    vectors = centred(ppmi_vectors(meetings, _DIMENSIONS, settings.seed, progress, settings.device))
    telling = _COMMON / (_COMMON + counts / counts.sum())
    vectors *= (telling / telling.max())[:, None]

    progress.start("Resampling the texts", None)
    uses = np.stack([_uses(side, compared, vectors) for side in sides], axis=1)
    parts = uses.any(axis=3).sum(axis=2)
    is_spread = parts.min(axis=1) >= _LEAST_PARTS
    compared, uses, parts = compared[is_spread], uses[is_spread], parts[is_spread]
    _require_words(compared)
    is_first = np.arange(2 * PARTS) < PARTS
    changes = beyond_chance(uses.reshape(len(uses), 2 * PARTS, -1), is_first, settings.seed)
    order = np.argsort(-changes, kind="stable")[: np.count_nonzero(changes)]

    means = uses[order].sum(axis=2, dtype=np.float32) / parts[order, :, None]
    changed, directions = compared[order], means[:, 0] - means[:, 1]

    def usages(side: Side, other: Side, towards: Array) -> list[Usage]:
        quotes = side.quotes(changed, towards, vectors) if len(changed) else []
        contexts = ([words[c] for c in _contexts(side, other, at, telling)] for at in changed)
        return [*map(Usage, side.all_counts[changed].astype(int).tolist(), contexts, quotes)]

    both = usages(first, second, directions), usages(second, first, -directions)
    rows = zip([words[at] for at in changed], changes[order].tolist(), *both, strict=True)
    return CorpusChanges([ChangedUse(*row) for row in rows], len(compared))


def _require_words(compared: Array) -> None:
    if not len(compared):
        raise CorpusError(
            f"No word occurs among others in {_LEAST_PARTS} places of each text, so there is "
            "nothing to compare. Give more text."
        )


def _uses(side: Side, words: Array, vectors: Array) -> Array:
    """(words, parts, dimensions): the direction of each word's contexts in each part.

    The text's own mean is taken off, or another subject or style would change every word.
    """
    vectors = vectors - np.outer(
        weights := np.linalg.norm(vectors, axis=1), side.counts @ vectors / (side.counts @ weights)
    ).astype(np.float32)
    found = [unit_rows(part[words].sqrt() @ vectors).astype(np.float16) for part in side.parts()]
    return np.stack(found, axis=1)


def _contexts(side: Side, other: Side, word: int, telling: Array) -> Array:
    """The words that it meets often in this text, and more often than in the other."""
    row = side.meetings[[word]]
    theirs = other.meetings[[word]].toarray()[0]
    ratios = row.data / row.data.sum() / ((theirs[row.indices] + 1) / theirs.sum())
    scores = row.data * np.log(ratios) * telling[row.indices]
    best: Array = row.indices[np.argsort(-scores, kind="stable")[:_CONTEXTS]]
    return best[: np.count_nonzero(scores > 0)]
