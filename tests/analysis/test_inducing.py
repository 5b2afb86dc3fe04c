"""Graphs from vectors, against brute force."""

import json

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import wordpath
from helpers import assert_one_error, random_graph, run_wordpath
from servers import serving
from wordpath import ArgumentError, vector_file
from wordpath.vector_file import Vectors
from wordpath_analysis import Study, induce
from wordpath_analysis._knn import induce as inducing
from wordpath_analysis._knn import spaces

GEOMETRIES = ["cosine", "euclidean", "poincare"]


@pytest.fixture(autouse=True)
def several_blocks(monkeypatch):
    monkeypatch.setattr(spaces, "_CELLS_AT_ONCE", 700)


def random_vectors(seed, size=80):
    values = np.random.default_rng(seed).uniform(-0.4, 0.4, (size, 5)).astype(np.float32)
    return Vectors([f"w{n}" for n in range(size)], values)


def all_distances(values, geometry):
    if geometry == "cosine":
        distances = np.sqrt(2 * cdist(values, values, "cosine").clip(0))
    elif geometry == "poincare":
        room = 1 - np.sum(values.astype(float) ** 2, axis=1)
        distances = np.arccosh(1 + 2 * cdist(values, values, "sqeuclidean") / np.outer(room, room))
    else:
        distances = cdist(values, values)
    np.fill_diagonal(distances, np.inf)
    return distances


def edge_set(graph):
    return {*zip(*(ends.tolist() for ends in graph.edges()[:2]), strict=True)}


def knn_edges(distances, k):
    nearest = np.argsort(distances)[:, :k].tolist()
    return {(min(a, b), max(a, b)) for a, row in enumerate(nearest) for b in row}


def pairs_within(distances, longest):
    return {*map(tuple, np.argwhere(np.triu(distances <= longest)).tolist())}


@pytest.mark.parametrize("geometry", GEOMETRIES)
@pytest.mark.parametrize("seed", range(3))
def test_knn_and_threshold_equal_brute_force(seed, geometry):
    vectors = random_vectors(seed)
    distances = all_distances(vectors.values, geometry)
    ordered = np.sort(distances[np.triu_indices(80, 1)])

    knn = induce(vectors, "knn", geometry=geometry, k=4)
    tails, heads, lengths = knn.edges()
    assert edge_set(knn) == knn_edges(distances, 4)
    assert lengths == pytest.approx(distances[tails, heads], abs=knn.contents.step)
    chosen = np.argsort(np.argsort(distances)) < 4
    assert knn.contents.edge_arrays["share_forward"].tolist() == chosen[tails, heads].tolist()
    assert knn.contents.edge_arrays["share_backward"].tolist() == chosen[heads, tails].tolist()

    longest = ordered[199:201].mean()
    for density in ({"threshold": longest}, {"params": 6}):
        graph = induce(vectors, "threshold", geometry=geometry, **density)
        assert edge_set(graph) == pairs_within(distances, longest)
    assert induce(vectors, "threshold", geometry=geometry, k=4).params == knn.params


@pytest.mark.parametrize("params", [1, 3.5, 9, 20])
def test_knn_meets_a_density_between_two_values_of_k(params):
    vectors = random_vectors(0)
    distances, graph = all_distances(vectors.values, "cosine"), induce(vectors, params=params)
    assert graph.params == params
    k = max(k for k in range(30) if len(knn_edges(distances, k)) <= len(edge_set(graph)))
    assert knn_edges(distances, k) <= edge_set(graph) <= knn_edges(distances, k + 1)


def test_zero_identical_and_opposite_vectors():
    values = np.float32([[0, 0], [1, 0], [1, 0], [-1, 0]])
    for method in ("knn", "threshold"):
        graph = induce(Vectors(["pad", "Up", "up", "down"], values), method)
        assert graph.info["zero_vectors"] == ["pad"]
        assert graph.path("pad", "up") is None
        assert graph.distance("Up", "up") == graph.contents.step
        assert graph.distance("up", "down") == 2


def test_several_samples_give_the_union_with_shares():
    first = Vectors(["a", "b", "c"], np.float32([[0], [1], [3]]))
    second = Vectors(["b", "a", "d"], np.float32([[0], [2], [7]]))
    graph = induce([first, second], geometry="euclidean", k=1)
    assert [array.tolist() for array in graph.edges()] == [[0, 0, 1], [1, 3, 2], [1.5, 5, 2]]
    assert graph.contents.edge_arrays["share_forward"].tolist() == [1, 0, 0]
    assert graph.contents.edge_arrays["share_backward"].tolist() == [1, 0.5, 0.5]


def test_the_order_of_the_vectors_stands_for_frequency():
    star = Vectors(["the", "a", "b", "c"], np.float32([[0, 0], [1, 0], [-1, 0], [0, 1]]))
    central = Study(induce(star, geometry="euclidean", k=1)).centrality("degree", 1)
    assert (central.words, central.mean_frequency_percentile) == ([("the", 3)], 100)


@pytest.mark.parametrize(
    ("values", "choices", "message"),
    [
        ([[1, 0], [np.nan, 1]], {}, "not finite"),
        ([[2, 0], [0, 0.5]], {"geometry": "poincare"}, "ball"),
        ([[1, 0], [0, 1]], {"geometry": "flat"}, "geometry must be"),
        ([[1, 0], [0, 1]], {"k": 0}, "at least 1"),
        ([[1, 0], [0, 1]], {"k": 1, "params": 3}, "in one way"),
        ([[1, 0], [0, 1]], {"threshold": 1}, "for the method threshold"),
        ([[1, 0], [0, 1]], {"params": float("nan")}, "at least 1"),
    ],
)
def test_bad_choices(values, choices, message):
    with pytest.raises(ArgumentError, match=message):
        induce(Vectors(["a", "b"], np.float32(values)), **choices)


@pytest.mark.parametrize("density", [{"k": 9}, {"params": 9}, {"threshold": 2}])
def test_too_many_edges_are_refused(density, monkeypatch):
    monkeypatch.setattr(inducing, "MAX_INDUCED_EDGES", 100)
    with pytest.raises(ArgumentError, match="over 100 edges"):
        induce(random_vectors(0), "threshold", **density)


@pytest.mark.slow
def test_the_command_matches_a_graph_and_its_result_is_served_and_evaluated(tmp_path):
    source, model, output = tmp_path / "v.txt", tmp_path / "model.wpg", tmp_path / "thr.wpg"
    vector_file.write(random_vectors(0), source)
    random_graph(0, 80, 70).save(model)
    result = run_wordpath("induce", source, "-o", output, "--method=threshold", "--match", model)
    assert result.returncode == 0, result.stderr
    assert "Words with no edge" in result.stderr
    graph = wordpath.load(output)
    assert graph.params == wordpath.load(model).params

    pairs = [(graph.words[a], graph.words[b]) for a, b in sorted(edge_set(graph))[:20]]
    (tmp_path / "p.csv").write_text(
        "".join(f"{a},{b},{graph.similarity(a, b)}\n" for a, b in pairs)
    )
    (score,) = json.loads(
        run_wordpath("evaluate", output, "--pairs", tmp_path / "p.csv", "--json").stdout
    )
    assert score["spearman"] == pytest.approx(1)
    with serving(output) as client:
        reply = client.get("/similarity", params=dict(zip("ab", pairs[0], strict=True))).json()
        assert reply["path"] == list(pairs[0])

    before = source.read_bytes()
    assert_one_error(run_wordpath("induce", source, "-o", source), "v.txt")
    assert source.read_bytes() == before


def test_numpys_numbers_set_the_density_and_a_fraction_is_no_k():
    vectors = random_vectors(0)
    assert induce(vectors, k=np.int64(3)) == induce(vectors, k=3)
    assert induce(vectors, "threshold", threshold=np.float32(0.5)).info["threshold"] == 0.5
    with pytest.raises(ArgumentError, match="whole number"):
        induce(vectors, k=1.5)


def test_a_repeated_word_is_named():
    with pytest.raises(ArgumentError, match=r"no word twice.*'a'"):
        induce(Vectors(["a", "b", "a"], np.eye(3)))
