"""Structure queries against networkx, NumPy, nltk and cases worked by hand."""

from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise

import networkx as nx
import nltk
import numpy as np
import pytest
from scipy.stats import spearmanr

from helpers import graph_of, random_graph, scipy_distances, to_networkx
from wordpath import ArgumentError, Graph, MissingDependencyError
from wordpath_analysis import NotAnnotatedError, Study
from wordpath_analysis.annotation import annotate
from wordpath_analysis.labels import PARTS_OF_SPEECH


def from_networkx(network):
    return graph_of([(str(a), str(b), 1) for a, b in network.edges])


def brute_force_deltas(distances):
    sums = (
        sorted(distances[w, x] + distances[y, z] for w, x, y, z in pairings)
        for a, b, c, d in combinations(range(len(distances)), 4)
        for pairings in [((a, b, c, d), (a, c, b, d), (a, d, b, c))]
    )
    return np.array([(largest - second) / 2 for _, second, largest in sums])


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


def test_hierarchy_worked_by_hand():
    edges = [("entity", "animal", 9), ("animal", "cat", 1), ("cat", "kitten", 1)]
    edges += [("entity", "quickly", 1), ("quickly", "kitten", 1), ("quickly", "rock", 1)]
    depths = {"entity": 0, "animal": 3, "cat": 7, "kitten": 7, "quickly": -1, "rock": 2}
    study = Study(graph_of(edges, word_arrays={"wordnet_depth": np.int8([*depths.values()])}))
    result = study.hierarchy(word="Kitten")
    assert [(level.examples, level.reached) for level in result.levels] == [
        *(([word], True) for word in ("entity", "animal", "cat", "kitten")),
        (["rock"], False),
    ]
    assert result.word_correlation == pytest.approx(spearmanr([0, 3, 7, 7, 2], range(5))[0])
    # WordNet's levels 0, 2, 3 and 7 lie at mean levels 0, 4, 1 and 2.5.
    assert result.level_correlation == pytest.approx(0.4)
    assert result.word.chain == ["entity", "animal", "cat", "kitten"]
    assert study.hierarchy("cat", "rock").word.chain is None
    with pytest.raises(ArgumentError, match="not a noun"):
        study.hierarchy("quickly")


def test_an_unannotated_graph_says_what_to_run(small):
    with pytest.raises(NotAnnotatedError, match=r"nltk\.downloader.*wordpath annotate"):
        Study(small).hierarchy()


@pytest.mark.usefixtures("wordnet_installed")
def test_annotations_from_real_wordnet(english):
    parts = {"entity": "noun", "dogs": "noun", "paris": "proper noun", "quickly": "adverb"}
    parts |= {"the": "function word", "in": "preposition", "1984": "number", "zzxq": "other"}
    parts |= {"destroy": "verb", "beautiful": "adjective"}
    arrays = annotate(Graph.from_edges(list(parts), [], [], [])).contents.word_arrays
    assert [PARTS_OF_SPEECH[code] for code in arrays["pos"]] == list(parts.values())
    assert arrays["wordnet_depth"][[0, 3, 7]].tolist() == [0, -1, -1]

    wordnet = nltk.corpus.wordnet
    shipped = english.contents.word_arrays["wordnet_depth"]
    for word, depth in zip(english.words[::100], shipped[::100], strict=True):
        assert depth == min((s.min_depth() for s in wordnet.synsets(word, "n")), default=-1)


def test_annotating_without_the_data_says_what_to_run(small, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [])
    with pytest.raises(MissingDependencyError, match=r"nltk\.downloader wordnet"):
        annotate(small)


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
