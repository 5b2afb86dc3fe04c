"""Word embeddings that are weighted graphs."""

from importlib.metadata import version

from wordpath.adding import add_word
from wordpath.errors import (
    ArgumentError,
    BenchmarkError,
    CheckpointError,
    CorpusError,
    GraphFileError,
    InvalidGraphError,
    MissingDependencyError,
    NoEvidenceError,
    NotKnnGraphError,
    StoreError,
    TrainingError,
    UnknownWordError,
    VectorFileError,
    WordpathError,
)
from wordpath.extras import distil, node2vec, train
from wordpath.graph import Graph
from wordpath.loading import load
from wordpath.results import Edge, Neighbor, Route, Subgraph

__version__ = version("wordpath")
__all__ = [
    "ArgumentError",
    "BenchmarkError",
    "CheckpointError",
    "CorpusError",
    "Edge",
    "Graph",
    "GraphFileError",
    "InvalidGraphError",
    "MissingDependencyError",
    "Neighbor",
    "NoEvidenceError",
    "NotKnnGraphError",
    "Route",
    "StoreError",
    "Subgraph",
    "TrainingError",
    "UnknownWordError",
    "VectorFileError",
    "WordpathError",
    "add_word",
    "distil",
    "load",
    "node2vec",
    "train",
]
