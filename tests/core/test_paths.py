"""Every search against SciPy's Dijkstra."""

import math
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

from helpers import random_graph, scipy_distances
from wordpath import Graph
from wordpath._paths import bidirectional, dijkstra
from wordpath._paths.adjacency import sorted_adjacency


@pytest.mark.parametrize("seed", range(24))
def test_all_searches_equal_scipy_on_random_graphs(seed):
    random = np.random.default_rng(seed)
    size = int(random.integers(4, 150))
    edges = int(size * random.choice([0.7, 1.5, 6]))
    longest = random.choice([0.01, 2, 15, 1e6])
    graph = random_graph(seed, size, edges, zero_node=seed % 2, longest=longest)
    expected = scipy_distances(graph)
    np.testing.assert_array_equal(graph.distances(graph.words), expected)
    np.testing.assert_array_equal(graph.distances(["w0"]), expected[:1])

    names = [*graph.words, None]
    lengths = {frozenset((names[t], names[h])): w for t, h, w in zip(*graph.edges(), strict=True)}
    for a, b in random.integers(size, size=(150, 2)):
        route = graph.shortest_path(names[a], names[b])
        assert route.distance == graph.distance(names[a], names[b]) == expected[a, b]
        assert route.similarity == math.exp(-expected[a, b])
        if math.isinf(route.distance):
            assert route.path is None
            continue
        assert (route.path[0], route.path[-1]) == (names[a], names[b])
        assert route.steps == [lengths[frozenset(edge)] for edge in pairwise(route.path)]
        assert sum(route.steps) == route.distance
        assert graph.path(names[b], names[a]) == route.path[::-1]

    for source, row in enumerate(expected):
        order = [w for w in np.argsort(row, kind="stable") if w != source and row[w] < np.inf][:7]
        assert graph.most_similar(names[source], 7) == [
            (names[w], math.exp(-row[w])) for w in order
        ]
        for neighbor in graph.neighbors(names[source], 7):
            assert sum(lengths[frozenset(e)] for e in pairwise(neighbor.path)) == neighbor.distance


@pytest.mark.parametrize("seed", range(12))
def test_a_search_with_closed_words_and_first_steps_equals_networkx(seed, monkeypatch):
    """Lengths of many scales, and little room, make searches start again in a wider form."""
    monkeypatch.setattr(bidirectional, "_USUAL_ROOM", 4)
    random, network = np.random.default_rng(seed), nx.gnm_random_graph(60, 50 + 30 * seed, seed)
    weights = (2 ** random.uniform(seed % 3 * 7, 16, len(network.edges))).astype(int)
    nx.set_edge_attributes(network, dict(zip(network.edges, weights, strict=True)), "weight")
    graph = sorted_adjacency(60, *np.transpose(network.edges), weights)
    for _ in range(60):
        a, b, *avoid = random.permutation(60)[: random.integers(2, 6)].tolist()
        skip = [other for other in network[a] if random.random() < 0.3]
        left = nx.restricted_view(network, avoid, [(a, other) for other in skip])
        path, along = bidirectional.bidirectional_search(
            graph, a, b, np.array(avoid, np.int64), np.array(skip, np.int64)
        )
        if not nx.has_path(left, a, b):
            assert len(path) == len(along) == 0
            continue
        assert (path[0], path[-1]) == (a, b)
        assert along[-1] == nx.dijkstra_path_length(left, a, b)
        assert np.diff(along).tolist() == [left.edges[edge]["weight"] for edge in pairwise(path)]


@pytest.mark.parametrize("heaviest", [3, 700, 20_000, 2**16])
def test_the_nearest_are_those_of_networkx_with_ties_to_lower_numbers(heaviest):
    """The search leaves out the arcs that lead past its last vertex, at any scale of lengths."""
    network = nx.gnm_random_graph(300, 400 if heaviest == 2**16 else 2000, heaviest)
    weights = np.random.default_rng(heaviest).integers(1, heaviest, len(network.edges))
    nx.set_edge_attributes(network, dict(zip(network.edges, weights, strict=True)), "weight")
    graph = sorted_adjacency(300, *np.transpose(network.edges), weights)
    for source in range(20):
        distances = nx.single_source_dijkstra_path_length(network, source)
        expected = sorted((distance, vertex) for vertex, distance in distances.items())
        for count in (1, 2, 15, 120, 400):
            vertices, steps, _ = dijkstra.nearest(graph, source, count)
            assert [*zip(steps, vertices, strict=True)] == expected[:count]


def test_threads_that_share_a_graph_get_exact_distances():
    graph = random_graph(0, words=3000, edges=9000)
    expected = scipy_distances(graph, range(4))[:, :500]

    def row(source):
        return [graph.distance(graph.words[source], other) for other in graph.words[:500]]

    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_array_equal([*pool.map(row, range(4))], expected)


@pytest.mark.parametrize("size", [3, 100, 1000, 70_000])
@pytest.mark.parametrize("shuffled", [False, True])
def test_a_chain_of_the_heaviest_edges_stays_exact(size, shuffled):
    chain = np.random.default_rng(0).permutation(size) if shuffled else np.arange(size)
    words = [str(number) for number in range(size)]
    graph = Graph.from_edges(words, chain[:-1], chain[1:], np.full(size - 1, 65535 / 4096))
    sources = [chain[0], chain[1], chain[-1]]
    rows = graph.distances([words[source] for source in sources])
    np.testing.assert_array_equal(rows, scipy_distances(graph, sources))
    assert graph.path(words[chain[0]], words[chain[-1]]) == [words[link] for link in chain]


def test_a_distance_of_exactly_the_largest_16_bit_value_is_not_taken_for_no_path():
    graph = Graph.from_edges(["a", "b", "c"], [0], [1], [65535 / 4096])
    assert graph.distances(["a", "b"])[0].tolist() == [0, 65535 / 4096, math.inf]


def test_a_hub_with_70000_neighbours():
    size = 70_001
    lengths = np.random.default_rng(0).uniform(0.1, 3, size - 1)
    words = [str(number) for number in range(size)]
    graph = Graph.from_edges(words, np.zeros(size - 1, int), np.arange(1, size), lengths)
    sources = [0, 1, 65_536, 70_000]
    rows = graph.distances([words[source] for source in sources])
    np.testing.assert_array_equal(rows, scipy_distances(graph, sources))
    assert graph.path("70000", "69999") == ["70000", "0", "69999"]


def test_the_shipped_graph_equals_scipy(english):
    sources = np.random.default_rng(0).integers(len(english), size=70)
    expected = scipy_distances(english, sources)
    words = [english.words[source] for source in sources]
    np.testing.assert_array_equal(english.distances(words), expected)
    targets = np.random.default_rng(1).integers(len(english), size=30)
    found = [[english.distance(word, english.words[at]) for at in targets] for word in words]
    np.testing.assert_array_equal(found, expected[:, targets])
