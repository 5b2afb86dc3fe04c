"""Word embeddings that are weighted graphs."""

from importlib.metadata import version

from wordpath.errors import (
    ArgumentError,
    BenchmarkError,
    CheckpointError,
    CorpusError,
    GraphFileError,
    InvalidGraphError,
    MissingDependencyError,
    NotKnnGraphError,
    StoreError,
    TrainingError,
    UnknownWordError,
    VectorFileError,
    WordpathError,
)
from wordpath.extras import distil, node2vec, train
from wordpath.graph import Graph, Neighbor, Route
from wordpath.loading import load

__version__ = version("wordpath")
__all__ = [
    "ArgumentError",
    "BenchmarkError",
    "CheckpointError",
    "CorpusError",
    "Graph",
    "GraphFileError",
    "InvalidGraphError",
    "MissingDependencyError",
    "Neighbor",
    "NotKnnGraphError",
    "Route",
    "StoreError",
    "TrainingError",
    "UnknownWordError",
    "VectorFileError",
    "WordpathError",
    "distil",
    "load",
    "node2vec",
    "train",
]
