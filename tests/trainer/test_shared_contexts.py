"""The evidence that training finds for each edge."""

import numpy as np
from scipy.sparse import csr_array

from helpers import random_graph
from wordpath import Graph
from wordpath_trainer._counts.evidence import shared_contexts


def test_evidence_follows_its_definition():
    graph, random = random_graph(0, 40, 200, zero_node=True), np.random.default_rng(0)
    counts = np.triu(random.exponential(9, (40, 40)) * (random.random((40, 40)) < 0.4), 1)
    counts = (counts + counts.T).astype(np.float32)
    totals = counts.sum(1)
    chances = np.maximum(totals / totals.sum(), totals**0.75 / np.sum(totals**0.75))
    strengths = np.log(np.maximum(counts / np.outer(totals, chances), 1)) ** 2 * np.log1p(counts)
    graph = Graph(graph.contents, shared_contexts(csr_array(counts), graph.contents, None))
    for edge in graph.subgraph(graph.words).edges:
        shared = np.minimum(strengths[graph.index(edge.a)], strengths[graph.index(edge.b)])
        wanted = [graph.words[at] for at in np.argsort(-shared)[:3] if shared[at]]
        assert graph.evidence(edge.b, edge.a) == wanted
