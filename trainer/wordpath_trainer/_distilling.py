"""A user's own vectors -> candidate edges -> a fitted, pruned graph.

Unlike the teacher that `train` makes, these vectors are what the user wants back. So the graph
keeps closer to them: its edges join nearer words, its tolls are low, and the nearest few stay.
"""

import hashlib
import warnings
from collections import Counter
from collections.abc import Collection
from dataclasses import asdict
from functools import partial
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
from wordpath_trainer._dictionary.entries import Dictionary
from wordpath_trainer._dictionary.lesson import Vocabulary, dictionary_of, taught
from wordpath_trainer._dictionary.uses import spellings
from wordpath_trainer._embed.blend import joined
from wordpath_trainer._embed.encoder import Encoders
from wordpath_trainer._embed.linalg import centred
from wordpath_trainer._embed.teacher import Teacher
from wordpath_trainer._fit import initial
from wordpath_trainer._fit.assembly import fit_graph
from wordpath_trainer._fit.run import Run
from wordpath_trainer._fit.tuning import Tuning
from wordpath_trainer._plan import ANCHORS_PER_WORD, make_fit_plan
from wordpath_trainer._quotes.sentences import Sentences
from wordpath_trainer._reasons.reasoning import Reasoning, Text
from wordpath_trainer._runtime.cache import Cache
from wordpath_trainer._runtime.parallel import using_threads
from wordpath_trainer._text.terms import spelt
from wordpath_trainer.settings import DistilSettings

# Of a word's edges: 9 at 20 parameters.
_PINNED_SHARE = 0.48
# Vectors that all point one way would otherwise have their rounding errors blown up.
_HIGHEST_FLOOR = 0.99
# Vectors are believed as if they came from a text whose commonest word had so many tokens.
_ASSUMED_COUNT = 5e6


def distil(vectors: Vectors | None, settings: DistilSettings, progress: Progress) -> wordpath.Graph:
    """Without vectors, from the settings' `encoder`. The order of the words stands for their
    frequency. A vector of zeros gets no edge, unless a dictionary places its word."""
    with using_threads(settings.threads):
        dictionary, encoders = dictionary_of(settings, progress), None
        if vectors is None:
            words = _words(settings.words, dictionary)
            encoders = Encoders(settings.encoder or (), settings.device, progress)
            encode = partial(encoders.encode, words, Cache(settings.cache))
            vectors = Vectors(words, ranks.from_leader(lambda: joined(encode())))
        elif dictionary:
            words = _with_headwords([*vectors.words], settings.words, dictionary)
            more_rows = (0, len(words) - len(vectors.words))
            vectors = Vectors(words, np.pad(vectors.values, [more_rows, (0, 0)]))
        return _graph_of(vectors, settings, progress, encoders, dictionary)


def _words(given: Collection[str], dictionary: Dictionary | None) -> list[str]:
    words = list(dict.fromkeys(given))
    if repeated := [word for word, times in Counter(list(given)).items() if times > 1]:
        warnings.warn(f"Words that are given more than once: {some_of(repeated)}.", stacklevel=1)
    if dictionary:
        words = _with_headwords(words, (), dictionary)
    if len(words) < 2 or not all(0 < len(word) <= MAX_WORD_LENGTH for word in words):
        raise ArgumentError(
            f"Give the encoder two or more words, each of 1 to {MAX_WORD_LENGTH:,} characters."
        )
    return words


def _with_headwords(words: list[str], more: Collection[str], dictionary: Dictionary) -> list[str]:
    """Even a large wordnet's headwords join, if there are no other words."""
    joining = dictionary.headwords() if dictionary.joins_whole or not words else []
    rule, known = TokenRule.of_words(words), {*words}
    added = (spelt(word, rule) for word in (*more, *joining))
    return [*words, *dict.fromkeys(word for word in added if known.isdisjoint(spellings(word)))]


def _graph_of(
    vectors: Vectors,
    settings: DistilSettings,
    progress: Progress,
    encoders: Encoders | None,
    dictionary: Dictionary | None,
) -> wordpath.Graph:
    words, size, rule = [*vectors.words], len(vectors.words), TokenRule.of_words(vectors.words)
    norms = np.sqrt(np.einsum("ij,ij->i", vectors.values, vectors.values, dtype=float))
    placed, units = norms > 0, np.zeros(vectors.values.shape, np.float32)
    if placed.sum() < 2:
        raise ArgumentError("A graph needs two words whose vectors are not zero.")
    np.divide(vectors.values, norms[:, None], out=units, where=placed[:, None])
    plan, digest = make_fit_plan(settings, ANCHORS_PER_WORD * size), hashlib.sha256(units.data)
    digest.update((ascii(words) + (dictionary.digest() if dictionary else "")).encode())
    run = Run(settings, plan, digest.hexdigest(), progress)
    info = {name: value for name, value in asdict(plan).items() if name != "preset"}
    info |= encoders.info if encoders else {}

    teacher, lesson = Teacher(units, np.where(placed, 0, np.arange(1, size + 1))), None
    frequencies = 1 / np.arange(1, size + 1)
    if dictionary:
        known = Vocabulary(words, rule, _ASSUMED_COUNT * frequencies, frequencies)
        teacher, cache = teacher._replace(vectors=centred(units)), Cache(settings.cache)
        teacher, lesson = taught(teacher, dictionary, known, encoders, cache, progress)
        info |= dictionary.info()
    tuning, count = _tuning(teacher.vectors, plan.params), initial.neighbors_needed(plan)
    neighbors = initial.nearest_words(teacher, count, progress, settings.device, settings.exact)
    edges = initial.choose_edges(neighbors, np.ones(size), plan.budget(size), tuning.candidates)
    start = initial.Start(teacher, neighbors, initial.importance_of(frequencies), *edges)
    zeros = [*compress(words, np.count_nonzero(teacher.vectors, axis=1) == 0)]
    info |= {"dimensions": vectors.values.shape[1], "zero_vectors": zeros, ORDERED_INFO: True}
    if not (encoders or dictionary):
        return fit_graph(words, start, tuning, run, info, rule=rule)

    no_text = Text(np.zeros((size, 1), np.float32), np.zeros(size), Sentences.of([], words, rule))
    reasoning = Reasoning(start, no_text, lesson, bool(encoders), progress)
    guide = reasoning.guide()
    graph = fit_graph(words, initial.guided(start, guide), tuning, run, info, rule=rule)
    # `evidence` answers for every graph that an encoder taught, here with no contexts.
    empty = Evidence.of(graph.contents, np.zeros((len(graph.contents.tails), 1), int))
    return reasoning.with_reasons(graph, guide, empty if encoders else None)


def _tuning(units: Array, params: float) -> Tuning:
    total, count = units.sum(axis=0, dtype=float), int(units.any(axis=1).sum())
    mean_cosine = float(total @ total - count) / (count * (count - 1))
    return Tuning(
        pinned=int(_PINNED_SHARE * (params - 1)),
        floor=min(max(mean_cosine, 0), _HIGHEST_FLOOR),
        # With more, edges go to hubs that bring many far words a little nearer, and near ones lose.
        targets=max(20, int(params) + 10),
        crowding_penalty=0.6,
        regularisation=20,
        candidates=16,
        importance_power=0,
        stretch=0.7,
        toll_share=0.2,
    )
