"""Cores, centrality and topology against networkx and cases worked by hand."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import networkx as nx
import numpy as np
import pytest
from scipy.stats import spearmanr

from helpers import graph_of, random_graph, to_networkx
from wordpath import ArgumentError, Graph, LookupWarning
from wordpath._annotations import PARTS_OF_SPEECH
from wordpath_analysis import Study
from wordpath_analysis._structure import centrality, path_centrality


@pytest.mark.parametrize("seed", range(6))
def test_cores_and_centrality_equal_networkx(seed):
    graph = random_graph(seed, 50, 60 + 40 * seed, zero_node=seed % 2)
    study, network = Study(graph), to_networkx(graph)
    assert {word: study.core_number(word) for word in graph} == nx.core_number(network)
    assert set(study.core().words) == set(nx.k_core(network))
    assert set(study.core(2).words) == set(nx.k_core(network, 2))
    assert study.core(99).words == []
    assert dict(study.centrality("degree", 99).words) == dict(network.degree)
    leading = np.abs(np.linalg.eigh(nx.to_numpy_array(network, weight="strength"))[1][:, -1])
    expected = dict(zip(graph, leading / leading.max(), strict=True))
    assert dict(study.centrality("eigenvector", 99).words) == pytest.approx(expected, abs=1e-8)


def test_what_kind_of_words_are_central():
    edges = [("the", word, 1) for word in ("cat", "dog", "ran")] + [("cat", "dog", 1)]
    codes = [PARTS_OF_SPEECH.index(name) for name in ("function word", "noun", "noun", "verb")]
    graph = graph_of(edges, counts=[90, 5, 7, 1], word_arrays={"pos": np.uint8(codes)})
    central = Study(graph).centrality("degree", 2)
    assert central.words == [("the", 3), ("cat", 2)]
    assert central.pos_share == {"noun": 0.5, "function word": 0.5}
    assert central.mean_frequency_percentile == (100 + 50) / 2


@pytest.mark.parametrize("edges", [[], [("a", "b", 1)]])
def test_the_smallest_graphs_answer(edges):
    study = Study(graph_of(edges, lone=["a", "b"]))
    assert study.core().k == len(edges)
    assert study.centrality("eigenvector").words == [("a", len(edges)), ("b", len(edges))]
    assert study.delta_of_clusters().mean_delta is None
    assert study.cluster_of("a").delta.mean_delta is None


@pytest.mark.parametrize("seed", range(6))
def test_path_and_walk_centralities_equal_networkx_on_graphs_in_pieces(seed):
    graph = random_graph(seed, 50, 40 + 30 * seed, zero_node=seed % 2)
    study, network = Study(graph), to_networkx(graph)
    assert not nx.is_connected(network)
    expected = {
        "pagerank": nx.pagerank(network, weight="strength", tol=1e-14, max_iter=999),
        "closeness": nx.closeness_centrality(network, distance="length"),
        "betweenness": nx.betweenness_centrality(network, weight="length"),
    }
    for measure, scores in expected.items():
        found = study.centrality(measure, 99)
        assert found.exact
        assert dict(found.words) == pytest.approx(scores, abs=1e-10), measure


@pytest.mark.parametrize("size", [99, 400])
def test_a_chain_is_exact_past_the_kernels_16_bits_and_past_its_sweeps(size):
    chain = np.random.default_rng(0).permutation(size)
    graph = Graph.from_edges([*map(str, range(size))], chain[:-1], chain[1:], [9] * (size - 1))
    study, places = Study(graph), np.arange(size)
    totals = 9 * np.abs(places[:, None] - places).sum(axis=1)
    assert study.scores("closeness")[chain] == pytest.approx((size - 1) / totals)
    between = places * places[::-1] / ((size - 1) * (size - 2) / 2)
    assert study.scores("betweenness")[chain] == pytest.approx(between)


@pytest.mark.parametrize("measure", ["closeness", "betweenness"])
def test_an_estimate_says_so_and_is_near_the_whole(measure, monkeypatch):
    tails, heads, lengths = random_graph(3, 400, 1200).edges()
    # With two words apart, which a sample may miss.
    edges = [*tails, 400], [*heads, 401], [*lengths, 0.5]
    graph = Graph.from_edges([*map(str, range(402))], *edges)
    whole = Study(graph).scores(measure)
    monkeypatch.setattr(path_centrality, "FEW_WORDS", 300)
    monkeypatch.setattr(path_centrality, f"{measure.upper()}_SOURCES", 100)
    sampled, again, other = (Study(graph, seed).scores(measure) for seed in (0, 0, 1))
    assert not Study(graph).centrality(measure).exact
    assert sampled.tolist() == again.tolist() != other.tolist()
    assert sampled.sum() == pytest.approx(whole.sum(), rel=0.05)
    assert spearmanr(sampled, whole).statistic > 0.95
    assert sampled[-3:] == pytest.approx(whole[-3:])


def test_an_edge_between_two_rare_words_counts_double(monkeypatch):
    graph = random_graph(1, 60, 200, longest=15)
    network, counts = to_networkx(graph), dict(zip(graph, graph.contents.counts, strict=True))
    rare = set(sorted(graph, key=counts.get)[:35])
    for a, b, edge in network.edges(data=True):
        edge["length"] *= 2 if {a, b} <= rare else 1
    for name, value in (("FEW_WORDS", 25), ("CLOSENESS_SOURCES", 60), ("BETWEENNESS_SOURCES", 60)):
        monkeypatch.setattr(path_centrality, name, value)
    for measure, scores in (
        ("closeness", nx.closeness_centrality(network, distance="length")),
        ("betweenness", nx.betweenness_centrality(network, weight="length")),
    ):
        assert dict(Study(graph).centrality(measure, 99).words) == pytest.approx(scores, rel=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("measure", ["closeness", "betweenness"])
def test_the_leaders_of_english_are_familiar_words(english, measure):
    leaders = [word for word, _ in Study(english).centrality(measure, 20).words]
    assert min(map(len, leaders)) > 2 and max(map(english.index, leaders)) < 15_000


@pytest.mark.parametrize("seed", range(3))
def test_topology_equals_networkx(seed):
    graph = random_graph(seed, 60, 70 + 90 * seed, zero_node=seed % 2)
    found, network = Study(graph).topology(), to_networkx(graph)
    largest = network.subgraph(max(nx.connected_components(network), key=len))
    degrees = [degree for _, degree in network.degree]
    assert vars(found) == pytest.approx(
        {
            "words": 60,
            "edges": network.number_of_edges(),
            "mean_degree": np.mean(degrees),
            "median_degree": np.median(degrees),
            "max_degree": max(degrees),
            "components": nx.number_connected_components(network),
            "largest_component": len(largest),
            "transitivity": nx.transitivity(network),
            "assortativity": nx.degree_assortativity_coefficient(network),
            "mean_distance": nx.average_shortest_path_length(largest, "length"),
            "mean_hops": nx.average_shortest_path_length(largest),
        }
    )


def test_a_graph_without_counts_has_no_frequency_percentile():
    graph = Graph.from_edges(["a", "b"], [0], [1], [1])
    assert Study(graph).centrality().mean_frequency_percentile is None


def test_a_slow_result_is_computed_once_and_holds_up_no_other(small, monkeypatch):
    calls, started, release, real = [], Event(), Event(), centrality.closeness

    def slow(*arguments):
        calls.append(arguments)
        started.set()
        assert release.wait(60)
        return real(*arguments)

    monkeypatch.setattr(centrality, "closeness", slow)
    study = Study(small)
    with ThreadPoolExecutor(4) as pool:
        waiting = [pool.submit(study.scores, "closeness") for _ in range(4)]
        assert started.wait(60)
        assert study.scores("pagerank").sum() == pytest.approx(1)
        release.set()
    assert all(each.result() is study.scores("closeness") for each in waiting)
    assert len(calls) == 1
    with pytest.raises(ValueError, match="read-only"):
        study.scores("closeness")[0] = 1


def test_a_result_says_which_words_it_used_and_a_kept_one_does_not(small):
    study = Study(small)
    for found in (study.core(word="W1"), study.cluster_of("W1"), study.hypernymy("W1", "w2")):
        assert found.resolved == {"W1": "w1"}
    assert study.core(word="W1") == study.core(study.core_number("w1"))
    assert study.cluster_of("w1").resolved == {}
    with pytest.warns(LookupWarning, match="'xqzv' is not in the graph") as caught:
        assert study.delta(["xqzv", *small.words[:4]], unknown="skip").skipped == ["xqzv"]
    assert caught[0].filename == __file__


def test_methods_can_be_sent_to_other_processes(small):
    bound, unbound = pickle.loads(pickle.dumps((Study(small).core, Study.core)))
    assert bound() == unbound(Study(small))


def test_bad_arguments(small):
    with pytest.raises(ArgumentError, match="one of degree, eigenvector, pagerank"):
        Study(small).centrality("fame")
    with pytest.raises(ArgumentError, match="seed"):
        Study(small, -1)
