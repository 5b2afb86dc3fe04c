"""Clusters and δ against brute force and shapes worked by hand."""

from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest

from helpers import graph_of, random_graph, scipy_distances, to_networkx
from wordpath import ArgumentError, load
from wordpath_analysis import Study
from wordpath_analysis._structure import four_point


def from_networkx(network):
    return graph_of([(str(a), str(b), 1) for a, b in network.edges])


def brute_force_deltas(distances):
    sums = (
        sorted(distances[w, x] + distances[y, z] for w, x, y, z in pairings)
        for a, b, c, d in combinations(range(len(distances)), 4)
        for pairings in [((a, b, c, d), (a, c, b, d), (a, d, b, c))]
    )
    return np.array([(largest - second) / 2 for _, second, largest in sums])


@pytest.mark.parametrize(
    ("network", "largest"),
    [
        (nx.random_labeled_tree(30, seed=1), 0),
        (nx.complete_graph(6), 0),
        (nx.cycle_graph(4), 1),
        (nx.cycle_graph(12), 3),
        (nx.grid_2d_graph(4, 4), 3),
    ],
)
def test_delta_of_known_shapes(network, largest):
    graph = from_networkx(network)
    delta = Study(graph).delta(graph.words)
    assert (delta.max_delta, delta.exact) == (largest, True)


def test_given_words_are_measured_through_the_whole_graph(small):
    distances = scipy_distances(small)[:12, :12]
    deltas, delta = brute_force_deltas(distances), Study(small).delta(small.words[:12])
    assert (delta.mean_delta, delta.max_delta) == pytest.approx((deltas.mean(), deltas.max()))
    assert delta.normalized_delta == pytest.approx(deltas.mean() / distances[distances > 0].mean())
    assert Study(small).delta(["w0", "w1", "w2", small.words[-1]]).mean_delta is None
    with pytest.raises(ArgumentError, match="not 3"):
        Study(small).delta(["w0", "W0", "w1", "w2"])


def test_sampled_delta_is_close_to_that_of_a_circle():
    graph = from_networkx(nx.cycle_graph(160))
    d, (a, b, c) = scipy_distances(graph), np.transpose([*combinations(range(1, 160), 3)])
    # A circle looks the same from each point, so the quadruples that hold point 0 stand for all.
    sums = np.sort([d[0, a] + d[b, c], d[0, b] + d[a, c], d[0, c] + d[a, b]], axis=0)
    sampled = Study(graph).delta(graph.words)
    assert not sampled.exact
    assert sampled.mean_delta == pytest.approx(np.mean(sums[2] - sums[1]) / 2, rel=0.02)


def test_clusters_are_the_planted_cliques_and_are_measured_from_inside():
    random = np.random.default_rng(0)
    groups = [
        [f"{name}{n}" for n in range(size)] for name, size in (("a", 14), ("b", 11), ("c", 6))
    ]
    edges = [(*pair, random.uniform(0.3, 1)) for group in groups for pair in combinations(group, 2)]
    edges += [(one[0], other[0], 2) for one, other in pairwise(groups)]
    graph = graph_of(edges + [(word, None, 0.01) for word in groups[1]])
    study = Study(graph)
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda _: study.clusters(), range(16)))
    assert all(answer is answers[0] for answer in answers)
    assert [cluster.words for cluster in answers[0]] == groups[:2]
    assert study.cluster_of("c3").words == groups[2]
    inside = (to_networkx(graph).subgraph(group) for group in groups[:2])
    deltas = [brute_force_deltas(nx.floyd_warshall_numpy(sub, weight="length")) for sub in inside]
    assert study.cluster_of("b3").delta.mean_delta == pytest.approx(deltas[1].mean())
    overall = study.delta_of_clusters()
    assert overall.mean_delta == pytest.approx(np.mean([each.mean() for each in deltas]))
    assert overall.max_delta == max(each.max() for each in deltas)


@pytest.mark.parametrize(
    ("network", "mean", "mean_distance"),
    [
        # Any four of a pentagon's corners have the sums 2, 3 and 4.
        (nx.cycle_graph(5), 1 / 2, 3 / 2),
        # Of a hexagon's 15 quadruples, the 3 rectangles (2, 4, 6) and the 6 runs (2, 4, 4) give 1
        # and 0, and the 6 kites (3, 3, 5) give 1.
        (nx.cycle_graph(6), 9 / 15, 9 / 5),
        # In a 2 x 3 grid, δ is 1 where two points of each row overlap by a column's width or more:
        # the 3 rectangles, and the 4 that set a row's two ends against a side of a square.
        (nx.grid_2d_graph(2, 3), 7 / 15, 25 / 15),
    ],
)
def test_mean_and_normalised_delta_worked_by_hand(network, mean, mean_distance):
    delta = Study(from_networkx(network)).delta_of_graph()
    assert delta.exact and delta.mean_interval is None
    assert (delta.mean_delta, delta.normalized_delta) == pytest.approx((mean, mean / mean_distance))


def test_the_whole_graph_is_its_largest_piece_and_a_large_tree_gives_zero():
    tree = [(str(a), str(b), 1 + a % 3) for a, b in nx.random_labeled_tree(700, seed=2).edges]
    square = [(a, b, 1) for a, b in pairwise("abcda")]
    delta = Study(graph_of(square + tree)).delta_of_graph()
    assert (delta.max_delta, delta.mean_interval, delta.exact) == (0, (0, 0), False)


@pytest.mark.slow
@pytest.mark.parametrize("measured", [110, 512])
def test_the_intervals_hold_the_true_value_about_19_times_in_20(measured, monkeypatch):
    graph = from_networkx(nx.connected_watts_strogatz_graph(220, 4, 0.05, seed=1))
    with monkeypatch.context() as patch:
        patch.setattr(four_point, "_MAX_EXACT_QUADRUPLES", 10**9)
        true = Study(graph).delta_of_graph()
    monkeypatch.setattr(four_point, "_MAX_MEASURED_WORDS", measured)
    samples = [Study(graph, seed).delta_of_graph() for seed in range(60)]
    assert true.exact and not any(sample.exact for sample in samples)
    for figure, interval in (
        ("mean_delta", "mean_interval"),
        ("normalized_delta", "normalized_interval"),
    ):
        low, high = np.transpose([getattr(sample, interval) for sample in samples])
        spread = np.std([getattr(sample, figure) for sample in samples])
        assert np.mean((low <= getattr(true, figure)) & (getattr(true, figure) <= high)) >= 0.85
        assert np.mean(high - low) < 6 * spread


def test_the_seed_sets_the_clusters_and_each_is_connected():
    graph = random_graph(0, 500, 900)
    first, again, other = (Study(graph, seed).cluster_numbers() for seed in (0, 0, 1))
    assert first.tolist() == again.tolist() != other.tolist()
    network, words = to_networkx(graph), np.array(graph.words)
    assert all(nx.is_connected(network.subgraph(words[first == n])) for n in set(first))


@pytest.mark.parametrize("name", ["english", "paper"])
@pytest.mark.slow
def test_no_label_floods_a_graph_with_hubs(name):
    study = Study(load(name))
    sizes = np.bincount(study.cluster_numbers())
    assert sizes.max() <= 1000 and np.sum(sizes >= 10) > 200
    graph, numbers = study.graph, study.cluster_numbers()
    nearest = [graph.index(graph.most_similar(word, 1)[0][0]) for word in graph.words[::100]]
    assert np.mean(numbers[::100] == numbers[nearest]) > 0.6


def test_a_large_cluster_that_has_no_parts_stays_whole():
    star = graph_of([("hub", f"w{n}", 1) for n in range(1200)])
    assert [len(cluster.words) for cluster in Study(star).clusters()] == [1201]
