"""Text -> counts -> vectors -> candidate edges -> a fitted, pruned graph."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

import wordpath
from wordpath import Progress
from wordpath.internal.arrays import ABBREVIATIONS_INFO, Array, Evidence
from wordpath.internal.support import require_training_extra
from wordpath_trainer import ranks
from wordpath_trainer._counts import evidence
from wordpath_trainer._dictionary.entries import Dictionary
from wordpath_trainer._dictionary.lesson import Vocabulary, dictionary_of, taught
from wordpath_trainer._embed.encoder import Encoders
from wordpath_trainer._embed.inflections import Inflections
from wordpath_trainer._embed.linalg import row_products
from wordpath_trainer._embed.teacher import Teacher, blended_teacher, by_word_order, text_teacher
from wordpath_trainer._fit.assembly import fit_graph
from wordpath_trainer._fit.initial import guided, make_start, paper_start
from wordpath_trainer._fit.run import Run
from wordpath_trainer._fit.tuning import WITH_DICTIONARY, Tuning
from wordpath_trainer._plan import make_plan
from wordpath_trainer._quotes.sentences import SentenceReading
from wordpath_trainer._reasons.associations import associations
from wordpath_trainer._reasons.peers import peers
from wordpath_trainer._reasons.reasoning import Reasoning, Text
from wordpath_trainer._reasons.ties import Ties
from wordpath_trainer._stages import OnRead, Stages, open_stages
from wordpath_trainer.settings import Settings

# The cosine that backs an edge. A rare word's is noisy, and must be higher by this over √count.
_LEAST_BACKING, _NOISE = 0.1, 0.7
# A graph lists no more of the words that its encoders cannot spell.
_MOST_UNSPELT = 1000
_SET_BY_THE_LEADER = Settings.model_fields.keys() - {"threads", "memory", "device", "cache"}


def train(
    source: Any,
    settings: Settings,
    progress: Progress,
    on_read: OnRead | None,
    prepare: Callable[[tuple[str, ...]], object] = lambda words: None,
) -> wordpath.Graph:
    """If the leader has time to spare, it lets the caller `prepare` for a graph of these words."""
    shared = {name: getattr(settings, name) for name in _SET_BY_THE_LEADER}
    settings = settings.model_copy(update=ranks.from_leader(lambda: shared))
    if settings.base is not None:
        require_training_extra("Going on from a base", "sklearn")
        from wordpath_trainer._base.growing import grow  # scikit-learn is slow to import.

        base = settings.base
        if not isinstance(base, wordpath.Graph):
            base = ranks.from_leader(partial(wordpath.load, base))
        return grow(base, source, settings, progress, on_read)
    encoders = Encoders(settings.encoder, settings.device, progress) if settings.encoder else None
    dictionary = dictionary_of(settings, progress)
    if dictionary and dictionary.joins_whole:
        settings = _with_headwords(settings, dictionary)
    with open_stages(source, settings, progress, on_read, settings.words, twice=True) as stages:
        chore = partial(prepare, tuple(stages.corpus.words))
        return _learn_graph(stages, settings, encoders, dictionary, chore)


def _with_headwords(settings: Settings, dictionary: Dictionary) -> Settings:
    headwords, given = dictionary.headwords(), settings.words
    words = dict.fromkeys([*headwords, *given], 0) | (given if isinstance(given, dict) else {})
    return settings.model_copy(update={"words": words, "terms": (*settings.terms, *headwords)})


def _learn_graph(
    stages: Stages,
    settings: Settings,
    encoders: Encoders | None,
    dictionary: Dictionary | None,
    chore: Callable[[], object],
) -> wordpath.Graph:
    corpus, plan, progress = stages.corpus, make_plan(settings, stages.corpus), stages.progress
    info, digest = {**asdict(plan), "tokens": corpus.tokens_read}, stages.digest
    if encoders:
        can_spell = encoders.can_spell(corpus.words)
        spelt = np.asarray(can_spell.any(axis=0))
        digest += encoders.fingerprint + "".join(map(str, np.flatnonzero(~can_spell)))
        info |= encoders.info
        if unspelt := [*compress(corpus.words, ~spelt)]:
            info |= {"unspelt_words": unspelt[:_MOST_UNSPELT], "unspelt_count": len(unspelt)}
    if dictionary:
        digest += dictionary.digest()
        info |= dictionary.info()
    run, lesson = Run(settings, plan, digest, progress), None
    reading = SentenceReading(stages, settings.quotes)
    if ranks.count() == 1:
        reading.own  # noqa: B018 - Before the teacher takes its memory.

    if plan.preset:
        start = paper_start(stages, plan)
        text = start.teacher
    else:
        text = text_teacher(stages, plan.teacher_window, plan.seed)
        teacher = blended_teacher(stages, text, encoders) if encoders else text
        if dictionary:
            known = Vocabulary(corpus.words, stages.rule, corpus.counts, stages.frequencies)
            teacher, lesson = taught(teacher, dictionary, known, encoders, stages.cache, progress)
        chores = [lambda: reading.own, *([chore] if ranks.is_leader() else [])]
        start = make_start(stages, plan, teacher, settings.exact, chores)
    sentences = reading.whole()
    if sentences.abbreviations:
        info[ABBREVIATIONS_INFO] = sentences.abbreviations
    read = Text(text.vectors, corpus.counts, sentences)
    reasoning = Reasoning(start, read, lesson, bool(encoders), progress)
    del lesson
    more = _crowded_out(stages, text, start.teacher, reasoning.inflections) if dictionary else []
    guide = reasoning.guide(more)
    if plan.pruning == "coverage":
        start = guided(start, guide)
    vectors, components = start.teacher
    info["dimensions"] = vectors.shape[1]
    info["words_outside_main_component"] = len(vectors) - int(np.bincount(components).max())
    tuning = WITH_DICTIONARY if dictionary else Tuning(pinned=int(plan.pruning == "coverage"))
    graph = fit_graph(
        corpus.words, start, tuning, run, info, counts=stages.frequencies, rule=stages.rule
    )

    contents, counts = graph.contents, stages.counts(evidence.WINDOW)
    progress.start("Finding the edges' shared contexts", None)
    table = evidence.context_table(counts, contents.tails, contents.heads)
    if encoders:
        table[~_is_backed(graph, text, corpus.counts, spelt)] = 0
    return reasoning.with_reasons(graph, guide, Evidence.of(contents, table))


def _crowded_out(stages: Stages, text: Teacher, teacher: Teacher, forms: Inflections) -> list[Ties]:
    """What the text knows, and a dictionary's synonyms would leave no room for."""
    found = [
        associations(stages, forms.bases, teacher.vectors),
        peers(forms.kinds, stages.corpus.counts, by_word_order(text), teacher.vectors),
    ]
    return ranks.from_leader(lambda: found)


def _is_backed(graph: wordpath.Graph, text: Teacher, counts: Array, spelt: Array) -> Array:
    """Any two words share some contexts. So those are an edge's reason only if the text finds its
    words alike, or if no encoder can spell one of them."""
    tails, heads = graph.contents.tails, graph.contents.heads
    rarer = np.minimum(counts[tails], counts[heads]).clip(min=1)
    is_alike = row_products(text.vectors, tails, heads) >= _LEAST_BACKING + _NOISE / np.sqrt(rarer)
    backed: Array = is_alike | ~spelt[tails] | ~spelt[heads]
    return backed
