"""Thin names for work that the packages above do. Nothing else in the core imports them.

The arguments of `train`, `distil` and `node2vec` are the fields of a model, which inherits their
options from `wordpath_trainer/settings.py`. `wordpath` imports this module on first use.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from operator import attrgetter
from typing import Any

from pydantic import Field, SkipValidation

from wordpath._changes import CorpusChanges
from wordpath._dependencies import require_trainer, require_training_extra
from wordpath._progress import NullProgress, Progress
from wordpath._settings import Model, option, takes
from wordpath._summary import TextSummary
from wordpath._thesaurus.applying import reviewed
from wordpath._thesaurus.review import read_review
from wordpath.errors import ArgumentError
from wordpath.graph import Graph
from wordpath.vector_file import Vectors, as_vectors
from wordpath_trainer.settings import (
    CorpusSettings,
    DistilSettings,
    FilePath,
    Settings,
    WalkSettings,
)


class _Watched(Model):
    progress: SkipValidation[Progress | None] = option(None, "Is told of each stage.")

    def watcher(self) -> Progress:
        return NullProgress() if self.progress is None else self.progress


class _Reading(_Watched):
    on_read: Callable[[TextSummary], object] | None = option(
        None, "Is called with a `TextSummary` once the text is read. `print` shows it."
    )


_Source = SkipValidation[FilePath | Iterable[FilePath] | Iterable[Iterable[str]]]


class _Text(Model):
    """A base of its own, so that `sentences` comes before `vocab`."""

    sentences: _Source = Field(
        description="A file or folder, a list of them, or any iterable of texts or token lists.",
        kw_only=False,
    )


class _TrainArguments(_Reading, Settings, _Text):
    pass


@takes(_TrainArguments)
def train(given: _TrainArguments) -> Graph:
    """Learn a graph from text. This needs the `train` extra.

    An option that is None is chosen to suit the text. Nothing is written to disk for good unless
    `cache` or `checkpoint` is given. Where nltk's data is installed, the graph is annotated from
    WordNet.

    Examples:
        >>> texts = ["the cat sat on the mat", "the dog sat on the rug"]
        >>> wordpath.train(texts, params=4, steps=20)
        <wordpath.Graph: 7 words, 10 edges>
    """
    require_trainer()
    from wordpath_trainer import _pipeline, ranks

    review = ranks.from_leader(lambda: [] if given.review is None else read_review(given.review))
    annotator = cache(partial(_annotator, given.watcher()))
    graph = _pipeline.train(given.sentences, given, given.watcher(), given.on_read, annotator)
    graph = reviewed(graph, review)
    # A base brings its annotations, and making them again would take longer than all the rest.
    if given.base is not None:
        return graph
    parts = attrgetter("contents", "glosses")  # A whole graph is slow to pickle.
    contents, glosses = ranks.from_leader(lambda: parts(annotator(graph.contents.words)(graph)))
    return Graph(contents, graph.contexts, glosses, more_parts=graph.more_parts)


class _TwoTexts(Model):
    before: _Source = Field(description="A text, as `train` takes it.", kw_only=False)
    after: _Source = Field(description="The text to set beside it.", kw_only=False)


class _ChangesArguments(_Reading, CorpusSettings, _TwoTexts):
    pass


@takes(_ChangesArguments)
def changes(given: _ChangesArguments) -> CorpusChanges:
    """The words that two texts use differently, beyond chance. This needs the `train` extra.

    Examples:
        >>> texts = [f"the cat sat on mat {number}" for number in range(100)]
        >>> wordpath.changes(texts, texts).changed
        []
    """
    require_trainer()
    if given.phrases:
        raise ArgumentError("Each text would get its own phrases. List them in terms instead.")
    from wordpath_trainer._changes.comparing import compare_corpora

    return compare_corpora((given.before, given.after), given, given.watcher(), given.on_read)


class _DistilArguments(_Watched, DistilSettings):
    vectors: Any = Field(
        default=None,
        description="A vector file, `Vectors`, `(words, array)`, a dict from each word to its "
        "vector, a data frame indexed by word, or gensim's `KeyedVectors`. Put the commonest words "
        "first. In their place, give `encoder` and `words`.",
        kw_only=False,
    )


@takes(_DistilArguments)
def distil(given: _DistilArguments) -> Graph:
    """Learn a graph from vectors that you have, or from an encoder. This needs the `train` extra.

    Examples:
        >>> wordpath.distil(vectors, params=3).most_similar("cat")[0][0]
        'dog'
    """
    require_trainer()
    from wordpath_trainer import _distilling

    if (given.vectors is None) == (not given.encoder):
        raise ArgumentError("Give either vectors, or an encoder and its words.")
    vectors = None if given.encoder else as_vectors(given.vectors)
    graph = _distilling.distil(vectors, given, given.watcher())
    return _annotator(given.watcher(), graph.contents.words)(graph)


class _WalkArguments(_Watched, WalkSettings):
    graph: Graph = Field(
        description="Any graph. On a kNN graph, the vectors are second-order embeddings.",
        kw_only=False,
    )


@takes(_WalkArguments)
def node2vec(given: _WalkArguments) -> Vectors:
    """Learn vectors from random walks on a graph. This needs the `train` extra.

    Only one thread gives the same vectors twice.

    Examples:
        >>> wordpath.node2vec(wordpath_analysis.induce(vectors, k=2), dim=8).values.shape
        (4, 8)
    """
    require_training_extra("node2vec", "gensim")
    from wordpath_trainer._second_order import node2vec as walking

    return walking.node2vec(given.graph, given, given.watcher())


def word_properties(graph: Graph) -> Iterator[tuple[str, list[Any]]]:
    """What publishing gives each word: its core, cluster, level and so on."""
    from wordpath_analysis._structure.word_properties import each_word_property

    return each_word_property(graph)


def _annotator(progress: Progress, words: tuple[str, ...]) -> Callable[[Graph], Graph]:
    """Where nltk's data is not installed, a graph stays as it is."""
    from wordpath_analysis._lexical.annotation import Annotator, data_is_installed

    if not data_is_installed():
        return lambda graph: graph
    progress.start("Annotating from WordNet", None)
    return Annotator(words).annotate
