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
    StoreError,
    TrainingError,
    UnknownWordError,
    VectorFileError,
    WordpathError,
)
from wordpath.extras import train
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
    "Route",
    "StoreError",
    "TrainingError",
    "UnknownWordError",
    "VectorFileError",
    "WordpathError",
    "load",
    "train",
]
