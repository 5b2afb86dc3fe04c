"""A base graph and a text -> the base with the text's new words.

Every edge of the base stays. Each new word is joined to the words that it seems nearest to, and a
known word that the text uses in its own way gets that sense first.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from wordpath import Graph, Progress
from wordpath.errors import CorpusError
from wordpath.internal.arrays import TEXT_COUNTS_ARRAY, Array, with_more
from wordpath.internal.reasons import Quote, english, labels_part, quotes_part
from wordpath_trainer._base.clues import Clues, best_entries
from wordpath_trainer._base.placing import Guesses, Placer
from wordpath_trainer._base.reasons import reasons_of
from wordpath_trainer._base.senses import company_edges, with_uses_first
from wordpath_trainer._base.uses import UseFinder
from wordpath_trainer._counts import evidence
from wordpath_trainer._counts.repeats import without_repeats
from wordpath_trainer._embed.inflections import find_inflections
from wordpath_trainer._fit.edges import pair_keys
from wordpath_trainer._stages import OnRead, Stages, open_stages
from wordpath_trainer._text.terms import spelt
from wordpath_trainer.settings import NARROW_WINDOW, Settings

_LEAST_SHARED_WORDS, _EXAMPLES, _STALE = 20, 2000, 10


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

    window, thinned = settings.window or NARROW_WINDOW, without_repeats(stages)
    clues = Clues(base, [*base, *new], thinned, numbers, examples[::2], window, settings.seed)
    stages.progress.start("Finding the text's own senses", None)
    uses = [*UseFinder(base, [*base, *new], clues).uses()]
    changed, lacking = with_uses_first(base, uses, company_edges(uses))
    vectors = clues.text[numbers]
    is_english = english.is_english(stages.rule.language, corpus.words)
    forms = find_inflections(corpus.words, vectors, is_english, {}, [])
    in_corpus, edges = np.zeros(size, int), [lacking]
    in_corpus[numbers] = np.arange(len(numbers))
    if new:
        stages.progress.start("Placing the new words", None)
        # On a busy machine, scikit-learn's threads spend far longer waiting than working.
        with threadpool_limits(1, "openmp"):
            placer = Placer(changed, clues, examples, settings.seed)
            guesses = placer.guess(np.arange(len(base), size))
        # By its spelling, "stream's" would join the old sense of "stream".
        is_changed = np.isin(numbers[forms.bases[in_corpus]], [e.word for e in uses if e.sense])
        is_stale = is_changed[guesses.words] & (clues.counts[guesses.others] == 0)
        guesses.similarities[is_stale] /= _STALE
        edges.append(_best_edges(guesses, len(base), size, round((settings.params - 1) / 2)))
    ours, theirs, similarities = map(np.concatenate, zip(*edges, strict=True))
    _, firsts = np.unique(pair_keys(size, ours, theirs), return_index=True)
    ours, theirs, lengths = ours[firsts], theirs[firsts], -np.log(similarities[firsts])

    found = evidence.context_table(
        thinned.counts(evidence.WINDOW), in_corpus[ours], in_corpus[theirs]
    )
    counts = np.bincount(numbers, corpus.counts, size).astype(np.int64)
    texts = [*base.info.get("grown_from", ()), {"tokens": corpus.tokens_read, "words": len(new)}]
    labels, quotes = None, list[Quote]()
    if base.reasons or settings.quotes:  # A few names would pass for a graph that has relations.
        added = in_corpus[ours], in_corpus[theirs], lengths
        labels, quotes = reasons_of(base, stages, added, vectors, forms, settings.quotes)
    grown = with_more(
        changed,
        new,
        counts[len(base) :] * base.contents.counts.any(),
        (ours, theirs, lengths),
        contexts=np.append(0, numbers + 1)[found],
        labels=labels,
        info={"grown_from": texts},
        rule=replace(stages.rule, terms=(*stages.rule.terms, *base.contents.rule.terms)),
    )
    singulars = np.append(base.reasons.singulars, numbers[forms.singulars[in_corpus[len(base) :]]])
    return _completed(grown, counts, singulars, [*base.reasons.quotes(), *quotes] if quotes else [])


def _completed(grown: Graph, counts: Array, singulars: Array, quotes: list[Quote]) -> Graph:
    arrays = dict(grown.contents.word_arrays)
    arrays[TEXT_COUNTS_ARRAY] = arrays.get(TEXT_COUNTS_ARRAY, 0) + counts
    parts = {**grown.more_parts, **quotes_part(quotes)}
    if grown.reasons:
        parts |= labels_part(grown.reasons.labels, singulars[singulars])
    contents = replace(grown.contents, word_arrays=arrays)
    return Graph(contents, grown.contexts, grown.glosses, more_parts=parts)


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
