"""Word embeddings that are weighted graphs."""

from importlib.metadata import version

from wordpath._loading import load
from wordpath._progress import Progress
from wordpath._query.add_word import add_word
from wordpath._summary import TextSummary
from wordpath._training import distil, node2vec, train
from wordpath.errors import (
    ArgumentError,
    BenchmarkError,
    CheckpointError,
    CorpusError,
    GraphFileError,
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
from wordpath.results import (
    Alignment,
    Edge,
    Explanation,
    Match,
    Neighbor,
    RankedText,
    Route,
    Sense,
    Step,
    Subgraph,
    WordPath,
)
from wordpath.vector_file import Vectors

__version__ = version("wordpath")
__all__ = [
    "Alignment",
    "ArgumentError",
    "BenchmarkError",
    "CheckpointError",
    "CorpusError",
    "Edge",
    "Explanation",
    "Graph",
    "GraphFileError",
    "InvalidGraphError",
    "LookupWarning",
    "Match",
    "MissingDependencyError",
    "Neighbor",
    "NoEvidenceError",
    "NotAnnotatedError",
    "NotKnnGraphError",
    "Progress",
    "RankedText",
    "Route",
    "Sense",
    "Step",
    "StoreError",
    "Subgraph",
    "TextSummary",
    "TrainingError",
    "UnknownWordError",
    "VectorFileError",
    "Vectors",
    "WordPath",
    "WordpathError",
    "add_word",
    "distil",
    "load",
    "node2vec",
    "train",
]
