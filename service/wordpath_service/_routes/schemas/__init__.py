"""The replies. Their examples show the shape of a reply, and are not measurements."""

from wordpath_service._routes.schemas.relations import (
    Association,
    BroaderStep,
    BroaderWords,
    Carrier,
    ChangedWord,
    Comparison,
    Hypernymy,
    Shape,
)
from wordpath_service._routes.schemas.shared import NotFound, Problem, ScoredWord
from wordpath_service._routes.schemas.status import Graphs, GraphSummary, Health, Probe
from wordpath_service._routes.schemas.structure import (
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
from wordpath_service._routes.schemas.words import Choice, Completions, Cypher, Stability

__all__ = [
    "Association",
    "BroaderStep",
    "BroaderWords",
    "Carrier",
    "Centrality",
    "ChangedWord",
    "Choice",
    "Cluster",
    "Comparison",
    "Completions",
    "Core",
    "Cypher",
    "Delta",
    "GraphSummary",
    "Graphs",
    "Health",
    "Hierarchy",
    "Hyperbolicity",
    "Hypernymy",
    "Level",
    "NotFound",
    "Placement",
    "Probe",
    "Problem",
    "ScoredWord",
    "Shape",
    "Shuffled",
    "Stability",
]
