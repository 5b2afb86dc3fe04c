"""The figures by which graphs are set side by side."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordpath_analysis._structure.clusters import clusters
from wordpath_analysis._structure.cores import core
from wordpath_analysis._structure.four_point import Delta
from wordpath_analysis._structure.hyperbolicity import delta_of_clusters, delta_of_graph
from wordpath_analysis._structure.topology import Topology, topology

if TYPE_CHECKING:
    from wordpath_analysis.study import Study


@dataclass(frozen=True)
class Shape(Topology):
    """A graph's topology, main core and δ. `clusters` counts those of 10 words or more."""

    name: str
    main_core_k: int
    main_core_size: int
    clusters: int
    delta_of_clusters: Delta
    delta_of_graph: Delta


def shape(study: "Study", name: str) -> Shape:
    main_core = core(study)
    return Shape(
        **vars(topology(study)),
        name=name,
        main_core_k=main_core.k,
        main_core_size=main_core.size,
        clusters=len(clusters(study)),
        delta_of_clusters=delta_of_clusters(study),
        delta_of_graph=delta_of_graph(study),
    )
