"""A graph -> walks -> gensim's skip-gram -> a vector for each word."""

import warnings
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from scipy.sparse import csr_array

from wordpath import ArgumentError, Graph, Progress
from wordpath.internal.arrays import Array, has_knn_arcs, knn_arcs
from wordpath.internal.formats import scratch_path
from wordpath.internal.support import some_of
from wordpath.vector_file import Vectors
from wordpath_trainer._baselines.skipgram import Passes
from wordpath_trainer._runtime.parallel import threads, using_threads
from wordpath_trainer._second_order.walks import ENDED, Walker
from wordpath_trainer.settings import WalkSettings

_STEPS_AT_ONCE = 2**23
_ORDER_STREAM, _WALK_STREAM = 1, 2
# exp(-700) is still a number.
_LONGEST = 700


def node2vec(graph: Graph, settings: WalkSettings, progress: Progress) -> Vectors:
    """A word with no edge gets a vector of zeros."""
    strengths = arc_strengths(graph, settings.weighted)
    if not strengths.nnz:
        raise ArgumentError("The graph has no edge between words, so there is nothing to walk.")
    leaving, arriving = np.diff(strengths.indptr), np.bincount(strengths.indices, None, len(graph))
    lone = leaving + arriving == 0
    for which, what in (
        (lone, "with no edge, which get a vector of zeros"),
        ((leaving == 0) & ~lone, "at which walks end"),
    ):
        if words := [graph.words[word] for word in np.flatnonzero(which)]:
            warnings.warn(f"Words {what}: {some_of(words)}.", stacklevel=1)
    values = np.zeros((len(graph), settings.dim), np.float32)
    with using_threads(settings.threads):
        values[~lone] = _embed(strengths[~lone][:, ~lone], settings, progress)
    return Vectors(list(graph), values)


def arc_strengths(graph: Graph, weighted: bool) -> csr_array:
    """A kNN graph is walked in the direction of its choices, by their shares. Any other is walked
    both ways, by each edge's similarity, and without its zero node."""
    if has_knn_arcs(graph):
        tails, heads, strengths, _ = knn_arcs(graph)
    else:
        low, high, lengths = (array[graph.contents.heads < len(graph)] for array in graph.edges())
        tails, heads, lengths = np.append(low, high), np.append(high, low), np.tile(lengths, 2)
        shortest = np.full(len(graph), np.inf)
        np.minimum.at(shortest, tails, lengths)
        strengths = np.exp(-np.minimum(lengths - shortest[tails], _LONGEST))
    weights = strengths if weighted else np.ones(len(tails))
    return csr_array((weights, (tails, heads)), shape=(len(graph), len(graph)))


def _embed(strengths: csr_array, settings: WalkSettings, progress: Progress) -> Array:
    """The walks repeat exactly. gensim's threads race, so the vectors repeat only on one."""
    size = strengths.shape[0]
    names = [f"{number:0{len(str(size))}}" for number in range(size)]
    with scratch_path() as path:
        visits = _write_walks(strengths, names, path, settings, progress)
        progress.start("Training skip-gram", settings.epochs)
        model = Word2Vec(
            sg=1,
            vector_size=settings.dim,
            window=settings.window,
            alpha=settings.lr,
            # gensim's threshold would thin out every word of a small graph, not only its hubs.
            sample=min(max(1e-3, 4 / size), 0.99),
            min_count=1,
            seed=settings.seed % 2**32,
            workers=threads(),
        )
        model.build_vocab_from_freq(dict(zip(names, visits.tolist(), strict=True)))
        model.train(
            corpus_file=str(path),
            total_words=int(visits.sum()),
            # gensim lowers each thread's rate by the lines that this one thread has read.
            total_examples=max(size * settings.walks // threads(), 1),
            epochs=settings.epochs,
            callbacks=[Passes(progress)],
        )
    vectors: Array = model.wv[names]
    return vectors


def _write_walks(
    strengths: csr_array, names: list[str], path: Path, settings: WalkSettings, progress: Progress
) -> Array:
    """A line for each walk. Return how often each vertex was visited."""
    size, seed = len(names), settings.seed
    walker, visits = Walker(strengths, settings.p, settings.q), np.zeros(size, np.int64)
    spellings = np.array([f"{name} " for name in names] + [" " * (len(names[0]) + 1)], "S")
    progress.start("Walking", settings.walks * size)
    with path.open("wb") as file:
        for turn in range(settings.walks):
            order = np.random.default_rng([_ORDER_STREAM, turn, seed]).permutation(size)
            parts = np.array_split(order, size * settings.length // _STEPS_AT_ONCE + 1)
            for part, sources in enumerate(parts):
                walks = walker.walks(sources, settings.length, [_WALK_STREAM, turn, part, seed])
                visits += np.bincount(walks[walks != ENDED], minlength=size)
                lines = spellings[walks].view(np.uint8)
                lines[:, -1] = ord("\n")
                file.write(lines.data)
                progress.advance(len(sources))
    return visits
