"""The replies. Their examples show the shape of a reply, and are not measurements."""

from wordpath_service.schemas.relations import (
    Association,
    Carrier,
    ChangedWord,
    Comparison,
    Hypernymy,
    Shape,
)
from wordpath_service.schemas.shared import NotFound, Problem, ScoredWord
from wordpath_service.schemas.status import Graphs, GraphSummary, Health
from wordpath_service.schemas.structure import (
    Centrality,
    Cluster,
    Core,
    Delta,
    Hierarchy,
    Hyperbolicity,
    Level,
    Placement,
    Shuffled,
)
from wordpath_service.schemas.words import (
    Analogy,
    Choice,
    Neighbor,
    Neighbors,
    Similarity,
    Stability,
)

__all__ = [
    "Analogy",
    "Association",
    "Carrier",
    "Centrality",
    "ChangedWord",
    "Choice",
    "Cluster",
    "Comparison",
    "Core",
    "Delta",
    "GraphSummary",
    "Graphs",
    "Health",
    "Hierarchy",
    "Hyperbolicity",
    "Hypernymy",
    "Level",
    "Neighbor",
    "Neighbors",
    "NotFound",
    "Placement",
    "Problem",
    "ScoredWord",
    "Shape",
    "Shuffled",
    "Similarity",
    "Stability",
]
