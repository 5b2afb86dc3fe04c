"""Where this package hands over to those above it: to train, and to describe words in Neo4j.

They are imported by name and on demand, so that querying never loads torch.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from wordpath.errors import MissingDependencyError
from wordpath.graph import Graph


def require_trainer() -> None:
    if find_spec("torch") is None:
        raise MissingDependencyError(
            "Training needs torch. Install wordpath with its `train` extra: run "
            "`pip install '.[train]'` in the checkout, or `pip install torch`."
        )


def train(sentences: Any, vocab: int = 50_000, *, progress: Any = None, **settings: Any) -> Graph:
    """Learn a graph from a path, a list of paths, or any iterable of texts or token lists.

    `settings` are the options of `wordpath train`: params, objective, pruning, preset, min_count,
    window, lr, steps, cased, pretokenized, exclude (a collection of words), seed, threads and
    resume. Nothing is written unless `checkpoint` names a file or `cache` a folder. `progress` is
    a `wordpath_trainer.Progress`. Where nltk's data is installed, the graph is annotated from it.
    """
    require_trainer()
    trainer = import_module("wordpath_trainer")
    annotation = import_module("wordpath_analysis.annotation")
    progress = trainer.Silence() if progress is None else progress
    checked = trainer.Settings(vocab=vocab, **settings)
    graph: Graph = import_module("wordpath_trainer.pipeline").train(sentences, checked, progress)
    if annotation.data_is_installed():
        progress.start("Annotating from WordNet", None)
        graph = annotation.annotate(graph)
    return graph


def word_properties(graph: Graph) -> dict[str, list[Any]]:
    """Each word's place in the graph's structure, by the name of its Neo4j property."""
    return dict(import_module("wordpath_analysis.word_properties").word_properties(graph))
