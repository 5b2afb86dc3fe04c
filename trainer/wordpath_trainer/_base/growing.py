"""A base graph and a text -> the base with the text's new words.

Every edge of the base stays. Each new word is joined to the words that it seems nearest to, and two
known words are joined where the text makes them much nearer than the base does.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from wordpath import Graph, Progress
from wordpath.errors import CorpusError
from wordpath.internal.arrays import Array, with_more
from wordpath.internal.reasons import Quote
from wordpath.internal.support import NullProgress
from wordpath_trainer._base.clues import Clues, best_entries
from wordpath_trainer._base.placing import Guesses, Placer, pair_distances
from wordpath_trainer._base.reasons import reasons_of, with_quotes
from wordpath_trainer._counts import evidence
from wordpath_trainer._embed.knn import find_neighbors
from wordpath_trainer._fit.edges import pair_keys
from wordpath_trainer._stages import OnRead, Stages, open_stages
from wordpath_trainer._text.terms import spelt
from wordpath_trainer.settings import NARROW_WINDOW, Settings

_LEAST_SHARED_WORDS, _EXAMPLES = 20, 2000
# A known word may gain so many edges, if the text has both words this often and the edge is so
# much shorter than their path in the base.
_NEW_SENSE_EDGES, _NEW_SENSE_COUNT, _NEW_SENSE_GAIN = 3, 30, 1.0
_NEW_SENSE_COSINE = 0.5


def grow(
    base: Graph, source: Any, settings: Settings, progress: Progress, on_read: OnRead | None = None
) -> Graph:
    rule = base.contents.rule
    with open_stages(source, settings, progress, None, base.words, rule, twice=True) as stages:
        return _grown(base, stages, settings, on_read)


def _grown(base: Graph, stages: Stages, settings: Settings, on_read: OnRead | None) -> Graph:
    corpus = stages.corpus
    positions = {spelt(word, stages.rule): at for at, word in reversed([*enumerate(base)])}
    positions |= {word: at for at, word in enumerate(base)}
    new = [word for word in corpus.words if word not in positions]
    positions |= {word: at for at, word in enumerate(new, len(base))}
    numbers, size = np.array([positions[word] for word in corpus.words]), len(base) + len(new)
    if on_read is not None:
        # The text's vocabulary has one word for those of the base that the token rule spells alike.
        on_read(replace(corpus.summary, words=size))
    examples = _examples(numbers, corpus.counts, len(base), settings.seed)

    window = settings.window or NARROW_WINDOW
    clues = Clues(base, [*base, *new], stages, numbers, examples[::2], window, settings.seed)
    stages.progress.start("Placing the new words", None)
    edges = [_new_senses(base, clues)]
    if new:
        # On a busy machine, scikit-learn's threads spend far longer waiting than working.
        with threadpool_limits(1, "openmp"):
            guesses = Placer(base, clues, examples, settings.seed).guess(np.arange(len(base), size))
        edges.append(_best_edges(guesses, len(base), size, round((settings.params - 1) / 2)))
    ours, theirs, similarities = map(np.concatenate, zip(*edges, strict=True))
    _, firsts = np.unique(pair_keys(size, ours, theirs), return_index=True)
    ours, theirs, lengths = ours[firsts], theirs[firsts], -np.log(similarities[firsts])

    in_corpus = np.zeros(size, int)
    in_corpus[numbers] = np.arange(len(numbers))
    found = evidence.context_table(
        stages.counts(evidence.WINDOW), in_corpus[ours], in_corpus[theirs]
    )
    counts = clues.counts[len(base) :].astype(np.int64) * base.contents.counts.any()
    texts = [*base.info.get("grown_from", ()), {"tokens": corpus.tokens_read, "words": len(new)}]
    labels, quotes = None, list[Quote]()
    if base.reasons or settings.quotes:  # A few names would pass for a graph that has relations.
        added = in_corpus[ours], in_corpus[theirs], lengths
        labels, quotes = reasons_of(base, stages, added, clues.text[numbers], settings.quotes)
    grown = with_more(
        base,
        new,
        counts,
        (ours, theirs, lengths),
        contexts=np.append(0, numbers + 1)[found],
        labels=labels,
        info={"grown_from": texts},
        rule=replace(stages.rule, terms=(*stages.rule.terms, *base.contents.rule.terms)),
    )
    return with_quotes(grown, base, quotes)


def _examples(numbers: Array, counts: Array, known: int, seed: int) -> Array:
    """Known words that the text has about as often as its new ones."""
    shared = np.flatnonzero((numbers < known) & (counts > 0))
    if len(shared) < _LEAST_SHARED_WORDS:
        raise CorpusError(
            f"The text has only {len(shared)} of the base's words, and {_LEAST_SHARED_WORDS} are "
            "needed. Give more text, or place a single word with `wordpath add`."
        )
    bands = np.log2(np.maximum(counts, 1)).astype(int)
    wanted = np.bincount(bands[numbers >= known], minlength=bands.max() + 1) + 0.1
    chances = (wanted / np.bincount(bands[shared], minlength=len(wanted)).clip(1))[bands[shared]]
    count = min(_EXAMPLES, len(shared))
    chosen = np.random.default_rng(seed).choice(shared, count, False, chances / chances.sum())
    return np.sort(numbers[chosen])


def _best_edges(guesses: Guesses, known: int, size: int, count: int) -> Guesses:
    """Each word's best `count`, and its best among the known words, so that none is cut off."""
    to_known = Guesses(*(array[guesses.others < known] for array in guesses))
    best = best_entries(guesses.matrix(size), count), best_entries(to_known.matrix(size), 1)
    return Guesses(*map(np.concatenate, zip(*best, strict=True)))


def _new_senses(base: Graph, clues: Clues) -> Guesses:
    """Known words that are among each other's nearest in the text, and far apart in the base."""
    common = np.flatnonzero(clues.counts[: len(base)] >= _NEW_SENSE_COUNT)
    if len(common) <= _NEW_SENSE_EDGES:
        return Guesses(common[:0], common[:0], np.empty(0))
    vectors = clues.text[common]
    found = find_neighbors(vectors, np.zeros(len(common)), _NEW_SENSE_EDGES, NullProgress())
    ours = np.repeat(np.arange(len(common)), _NEW_SENSE_EDGES)
    theirs, cosines = found.nearest.ravel(), found.cosines.ravel()
    is_mutual = (found.nearest[theirs] == ours[:, None]).any(axis=1)
    kept = is_mutual & (ours < theirs) & (cosines >= _NEW_SENSE_COSINE)
    ours, theirs, similarities = common[ours[kept]], common[theirs[kept]], cosines[kept] ** 2
    is_new = -np.log(similarities) + _NEW_SENSE_GAIN < pair_distances(base, ours, theirs)
    base_keys = pair_keys(len(base) + 1, base.contents.tails, base.contents.heads)
    is_new &= ~np.isin(pair_keys(len(base) + 1, ours, theirs), base_keys)
    return Guesses(ours[is_new], theirs[is_new], similarities[is_new].clip(max=0.9))
