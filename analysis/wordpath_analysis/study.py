"""The analyses of one graph, as methods. Each is a function of a study, beside its result, and
keeps what it computes on that study through `memoize`."""

from wordpath import ArgumentError, Graph
from wordpath.internal.queries import method
from wordpath_analysis._knn.stability import stability
from wordpath_analysis._lexical.broader import broader
from wordpath_analysis._lexical.hierarchy import hierarchy, level_words, levels
from wordpath_analysis._lexical.hypernymy import hypernymy
from wordpath_analysis._lexical.weat import weat
from wordpath_analysis._structure.centrality import centrality, scores
from wordpath_analysis._structure.clusters import cluster_numbers, cluster_of, clusters
from wordpath_analysis._structure.comparison import compare
from wordpath_analysis._structure.cores import core, core_number, core_numbers
from wordpath_analysis._structure.hyperbolicity import delta, delta_of_clusters, delta_of_graph
from wordpath_analysis._structure.topology import topology


class Study:
    """Questions about the structure of one graph. Each answer is computed once, and kept.

    The zero node, if the graph has one, is left out of all but `delta`, `hypernymy`, `weat`
    and `compare`, which go by the graph's own distances.

    Args:
        graph: The graph to study.
        seed: Seeds the clusters and every sample.

    Examples:
        >>> study = wordpath_analysis.Study(g)
        >>> study.graph is g
        True
    """

    def __init__(self, graph: Graph, seed: int = 0) -> None:
        if not 0 <= seed < 2**32:
            raise ArgumentError(f"seed must be from 0 to {2**32 - 1}, not {seed}.")
        self.graph, self.seed = graph, seed

    def __reduce__(self) -> tuple[type, tuple[Graph, int]]:
        """Memoised results hold locks, and can be computed again."""
        return type(self), (self.graph, self.seed)

    core = method(core)
    core_number = method(core_number)
    core_numbers = method(core_numbers)
    centrality = method(centrality)
    scores = method(scores)
    hierarchy = method(hierarchy)
    levels = method(levels)
    level_words = method(level_words)
    delta = method(delta)
    cluster_of = method(cluster_of)
    cluster_numbers = method(cluster_numbers)
    clusters = method(clusters)
    delta_of_clusters = method(delta_of_clusters)
    delta_of_graph = method(delta_of_graph)
    hypernymy = method(hypernymy)
    broader = method(broader)
    weat = method(weat)
    stability = method(stability)
    topology = method(topology)
    compare = method(compare)
