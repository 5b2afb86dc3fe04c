"""Word embeddings that are weighted graphs."""

from importlib.metadata import version
from typing import TYPE_CHECKING

from wordpath._changes import ChangedUse, CorpusChanges, Usage
from wordpath._formats.reasons import Quote
from wordpath._loading import load
from wordpath._progress import Progress
from wordpath._query.add_word import add_word
from wordpath._query.alignment import Alignment, Match
from wordpath._query.axis import Leaning
from wordpath._query.explanation import Explanation, Step
from wordpath._query.neighbors import Neighbor
from wordpath._query.paths import WordPath
from wordpath._query.result import Result
from wordpath._query.senses import Sense
from wordpath._query.subgraph import Edge, Subgraph
from wordpath._query.text_index import Hit, TextIndex
from wordpath._query.text_similarity import RankedText
from wordpath._summary import TextSummary
from wordpath._thesaurus.proposals import Proposal
from wordpath._thesaurus.thesaurus import Thesaurus
from wordpath.errors import (
    ArgumentError,
    BenchmarkError,
    CheckpointError,
    CorpusError,
    GraphFileError,
    IndexFileError,
    InvalidGraphError,
    LookupWarning,
    MissingDependencyError,
    NoEvidenceError,
    NotAnnotatedError,
    NotKnnGraphError,
    StoreError,
    TrainingError,
    UnknownWordError,
    VectorFileError,
    WordpathError,
)
from wordpath.graph import Graph
from wordpath.vector_file import Vectors

__version__ = version("wordpath")
__all__ = [
    "Alignment",
    "ArgumentError",
    "BenchmarkError",
    "ChangedUse",
    "CheckpointError",
    "CorpusChanges",
    "CorpusError",
    "Edge",
    "Explanation",
    "Graph",
    "GraphFileError",
    "Hit",
    "IndexFileError",
    "InvalidGraphError",
    "Leaning",
    "LookupWarning",
    "Match",
    "MissingDependencyError",
    "Neighbor",
    "NoEvidenceError",
    "NotAnnotatedError",
    "NotKnnGraphError",
    "Progress",
    "Proposal",
    "Quote",
    "RankedText",
    "Result",
    "Sense",
    "Step",
    "StoreError",
    "Subgraph",
    "TextIndex",
    "TextSummary",
    "Thesaurus",
    "TrainingError",
    "UnknownWordError",
    "Usage",
    "VectorFileError",
    "Vectors",
    "WordPath",
    "WordpathError",
    "add_word",
    "changes",
    "distil",
    "load",
    "node2vec",
    "train",
]

if TYPE_CHECKING:
    from wordpath._upward import changes, distil, node2vec, train
else:

    def __getattr__(name):
        """Training loads pydantic, for which a query should not wait."""
        if name not in ("changes", "distil", "node2vec", "train"):
            raise AttributeError(f"module 'wordpath' has no attribute {name!r}")
        from wordpath import _upward

        return getattr(_upward, name)

    def __dir__():
        return sorted({*globals(), *__all__})
