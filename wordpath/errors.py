"""Every failure that a user can mend is a `WordpathError` with a one-line message."""

from collections.abc import Mapping, Sequence
from typing import Any


class WordpathError(Exception):
    """The base of all of wordpath's own errors."""


class ArgumentError(WordpathError, ValueError):
    """An argument or setting is outside what is allowed."""


class UnknownWordError(WordpathError, KeyError):
    """A word is not in the graph. `suggestions` holds known words that are spelt like it."""

    def __init__(self, word: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(word, suggestions)
        self.word = word
        self.suggestions = list(suggestions)

    def __str__(self) -> str:
        hint = f" Did you mean {', '.join(self.suggestions)}?" if self.suggestions else ""
        return f"{self.word[:100]!r} is not in the graph.{hint}"


class LookupWarning(UserWarning):
    """A query did not use a word as it was typed. `resolved`, `guessed` and `skipped` hold what an
    HTTP reply would."""

    def __init__(
        self,
        message: str,
        resolved: Mapping[str, str] | None = None,
        guessed: Mapping[str, Any] | None = None,
        skipped: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.resolved = dict(resolved or {})
        self.guessed = dict(guessed or {})
        self.skipped = list(skipped)


class InvalidGraphError(WordpathError, ValueError):
    """Words, edges or arrays do not make a graph."""


class NotKnnGraphError(WordpathError):
    """A question about directions or samples was put to a graph that has none."""


class NotAnnotatedError(WordpathError):
    """The graph carries no WordNet annotations, or is not English."""


class NoEvidenceError(WordpathError):
    """A graph has no evidence or no relations, or evidence that is damaged or another graph's."""


class GraphFileError(WordpathError):
    """A graph file is missing, damaged, too new, or cannot be written."""


class IndexFileError(WordpathError):
    """An index of texts is missing, damaged, too new, of another graph, or cannot be written."""


class VectorFileError(WordpathError):
    """A file of vectors is missing, damaged, or cannot be written."""


class BenchmarkError(WordpathError, ValueError):
    """A file of rated pairs or of analogies cannot be read."""


class CheckpointError(WordpathError):
    """A checkpoint is damaged, is from another run, or cannot be written."""


class CorpusError(WordpathError, ValueError):
    """A corpus cannot be read, or holds too little to train on."""


class TrainingError(WordpathError):
    """Training diverged, ran out of disk, or lost one of its ranks."""


class MissingDependencyError(WordpathError):
    """An optional package or data set is needed. The message says how to get it."""


class StoreError(WordpathError):
    """Neo4j could not store or return a graph."""


class StoreUnavailableError(StoreError):
    """Neo4j cannot be reached."""


class StoreLoginError(StoreError):
    """Neo4j refused the user name or password."""


class UnreadableGraphError(StoreError):
    """A graph in Neo4j was edited after it was published, or has a newer layout."""
