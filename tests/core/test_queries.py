"""Other paths, joining trees and gensim's queries, against networkx and SciPy."""

import pickle
from functools import partial
from itertools import combinations, islice, pairwise

import networkx as nx
import numpy as np
import pytest

from helpers import graph_of, random_graph, scipy_distances, to_networkx
from wordpath import ArgumentError, Edge, Graph, UnknownWordError
from wordpath._paths import alternatives


def assert_real_path(network, route, a, b):
    assert (route.path[0], route.path[-1]) == (a, b) and len({*route.path}) == len(route.path)
    assert route.steps == [network.edges[step]["length"] for step in pairwise(route.path)]
    assert route.distance == sum(route.steps)


@pytest.mark.parametrize("seed", range(12))
def test_several_paths_and_detours_equal_networkxs(seed):
    # Every third graph has paths too long for 16 bits.
    graph, random = (
        random_graph(seed, 25, 60, longest=[2, 2, 15][seed % 3]),
        np.random.default_rng(seed),
    )
    for _ in range(8):
        a, b, *avoid = random.choice(graph.words, random.integers(2, 7), replace=False).tolist()
        network = nx.restricted_view(to_networkx(graph), avoid, [])
        joined = nx.has_path(network, a, b)
        theirs = islice(nx.shortest_simple_paths(network, a, b, "length"), 8) if joined else ()
        routes = graph.shortest_paths(a, b, 8, avoid=avoid)
        assert [r.distance for r in routes] == [
            nx.path_weight(network, p, "length") for p in theirs
        ]
        assert len({tuple(route.path) for route in routes}) == len(routes)
        assert graph.path(a, b, avoid=avoid) == (routes[0].path if joined else None)
        for route in routes:
            assert_real_path(network, route, a, b)
        rest = nx.Graph(network)
        for route in graph.shortest_paths(a, b, 99, avoid=avoid, disjoint=True):
            assert_real_path(rest, route, a, b)
            assert route.distance == nx.dijkstra_path_length(rest, a, b, "length")
            rest.remove_edges_from(pairwise(route.path))
            rest.remove_nodes_from(route.path[1:-1])
        assert not nx.has_path(rest, a, b)


def test_a_word_has_one_path_to_itself_and_cannot_be_avoided(small):
    for disjoint in (False, True):
        assert [route.path for route in small.shortest_paths("w1", "w1", disjoint=disjoint)] == [
            ["w1"]
        ]
    with pytest.raises(ArgumentError, match="own end"):
        small.path("w1", "w2", avoid="w2")


@pytest.mark.parametrize("seed", range(8))
def test_the_joining_tree_is_within_twice_the_best(seed):
    graph = random_graph(seed, 11, 40)
    network, given = to_networkx(graph), graph.words[:4]
    found = graph.connect(given)
    tree = nx.Graph((e.a, e.b, {"length": e.length}) for e in found.edges)
    assert nx.is_tree(tree) and found.words[:4] == given and {*found.words} == {*tree}
    assert {word for word, degree in tree.degree if degree == 1} <= {*given}
    assert all(network.edges[e.a, e.b]["length"] == e.length for e in found.edges)
    parts = (
        network.subgraph([*given, *more])
        for n in range(7)
        for more in combinations(graph.words[4:], n)
    )
    best = min(
        nx.minimum_spanning_tree(p, "length").size("length") for p in parts if nx.is_connected(p)
    )
    assert best <= tree.size("length") <= 2 * best


def test_a_subgraph_has_every_edge_between_its_words(small):
    words = small.words[5:30]
    theirs = to_networkx(small).subgraph(words).edges(data="length")
    assert {*small.subgraph(words).edges} == {
        Edge(*sorted(e[:2], key=small.index), e[2]) for e in theirs
    }


def test_queries_over_sets_follow_their_definitions(small):
    table, words, random = scipy_distances(small), np.array(small.words), np.random.default_rng(0)
    for _ in range(20):
        at = random.choice(59, 7, replace=False)
        given, part = words[at].tolist(), table[np.ix_(at, at)]
        assert small.doesnt_match(given) == given[part.sum(1).argmax()]
        assert small.most_similar_to_given(given[0], given[1:]) == given[1 + part[0, 1:].argmin()]
        assert small.rank(*given[:2]) == 1 + np.sum(np.delete(table[at[0]], at[0]) < part[0, 1])
        near = np.exp(-part)
        wanted = near[:3, 3:].mean() / np.sqrt(near[:3, :3].mean() * near[3:, 3:].mean())
        assert small.n_similarity(given[:3], given[3:]) == pytest.approx(wanted)
        assert small.n_similarity(given, given) == pytest.approx(1)
        assert dict(small.most_similar(given[0], among=given)) == pytest.approx(
            dict(zip(given[1:], near[0, 1:], strict=True))
        )
        scores = np.delete([1, 2, -1] @ np.exp(-0.3 * table[at[:3]]), [*at[:3], 59])
        found = small.most_similar(positive=[given[0], (given[1], 2)], negative=given[2], topn=5)
        assert [score for _, score in found] == pytest.approx(np.sort(scores)[::-1][:5], abs=1e-6)
    assert small.doesnt_match(["w1", "w59", "w2"]) == "w59"


def test_gensims_calls_work_on_the_shipped_graph(english):
    found = english.most_similar(positive=["king", "woman"], negative=["man"], topn=3)
    assert dict(found) == pytest.approx(
        dict(english.analogy("man", "king", "woman", 3, method="distance"))
    )
    assert english.most_similar(positive=["cat"]) == english.most_similar("cat")
    assert english.doesnt_match(["breakfast", "cereal", "dinner", "lunch"]) == "cereal"
    nearest = english.wv.most_similar("cat")
    for word, score in nearest:
        assert english.rank("cat", word) == 1 + sum(other > score for _, other in nearest)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda g: g.most_similar(), ArgumentError),
        (lambda g: g.most_similar(["w1"], ["w2"]), ArgumentError),
        (lambda g: g.most_similar([np.ones(3)]), ArgumentError),
        (lambda g: g.most_similar("w1", among=[]), ArgumentError),
        (lambda g: g.doesnt_match([]), ArgumentError),
        (lambda g: g.shortest_paths("w1", "w2", 0), ArgumentError),
        (lambda g: g.n_similarity(["w1"], ["absent"]), UnknownWordError),
    ],
)
def test_a_bad_query_is_refused(small, call, error):
    with pytest.raises(error):
        call(small)


def test_completions_put_the_word_itself_and_then_the_commonest_first():
    graph = Graph.from_edges(["cattle", "Cato", "dog", "cat"], [0], [1], [1])
    assert graph.completions("CAT") == ["cat", "cattle", "Cato"]
    assert graph.completions("", 2) == ["cattle", "Cato"] and graph.completions("x") == []


@pytest.mark.parametrize("seed", range(6))
def test_several_long_paths_equal_networkxs(seed):
    """A chain with leaves, a few detours and a few short cuts."""
    random, size = np.random.default_rng(seed), 300
    edges = [(f"c{at}", f"c{at + 1}", 1) for at in range(size)]
    for number, at in enumerate(random.choice(size - 9, 24, replace=False)):
        edges.append((f"c{at}", f"x{number}", 1))
        if number < 4:
            edges.append((f"x{number}", f"c{at + random.integers(1, 4)}", 2.5))
        elif number < 6:
            edges.append((f"c{at}", f"c{at + 2}", 2.25))
    graph, avoid = graph_of(edges), ["x0"]
    network = nx.restricted_view(to_networkx(graph), avoid, [])
    theirs = islice(nx.shortest_simple_paths(network, "c0", f"c{size}", "length"), 12)
    ours = graph.shortest_paths("c0", f"c{size}", 12, avoid=avoid)
    assert [each.distance for each in ours] == [
        nx.path_weight(network, path, "length") for path in theirs
    ]


def test_a_long_path_is_searched_only_where_another_could_leave_it(monkeypatch):
    size, searches = 3000, []
    edges = [(f"c{at}", f"c{(at + 1) % size}", 1) for at in range(size)]
    ring_with_leaves = graph_of(edges + [(f"c{at}", f"x{at}", 1) for at in range(0, size, 10)])
    search = alternatives.shortest
    monkeypatch.setattr(alternatives, "shortest", lambda *a: searches.append(a) or search(*a))
    found = ring_with_leaves.shortest_paths("c0", "c1000", k=3)
    assert [each.distance for each in found] == [1000, 2000]
    assert len(searches) <= 3


def test_two_different_counts_are_refused_even_if_one_is_the_default(small, tmp_path):
    for ask, default in (
        (partial(small.most_similar, "w1"), 10),
        (partial(small.neighbors, "w1"), 10),
        (partial(small.analogy, "w1", "w2", "w3"), 5),
        (partial(small.shortest_paths, "w1", "w2"), 3),
        (partial(small.rank_texts, "w1", ["w2", "w3", "w4"]), 3),
    ):
        assert len(ask(k=2)) == len(ask(topn=2)) == len(ask(k=2, topn=2)) == 2
        for counts in ({"topn": default, "k": 2}, {"topn": 2, "k": default}):
            with pytest.raises(ArgumentError, match="only one"):
                ask(**counts)
    with pytest.raises(ArgumentError, match="only one"):
        small.write_synonyms(["w1"], tmp_path / "synonyms.csv", 10, k=2)


@pytest.mark.filterwarnings("ignore::wordpath.LookupWarning")
def test_a_result_carries_the_words_that_were_not_used_as_typed():
    graph = graph_of([("violin", "piano", 1), ("piano", "flute", 1)])
    found = graph.explain("voilin", "Flute", unknown="guess")
    assert found.resolved == {"voilin": "violin", "Flute": "flute"}
    assert found.guessed == {"voilin": {"reason": "typo", "words": ["violin"]}}
    assert graph.connect(["violin", "xqzv"], unknown="skip").skipped == ["xqzv"]
    assert graph.shortest_path("Violin", "flute") == graph.shortest_path("violin", "flute")


def test_a_query_can_be_sent_to_another_process(small):
    assert pickle.loads(pickle.dumps(small.rank))("w1", "w2") == small.rank("w1", "w2")
    assert pickle.loads(pickle.dumps(Graph.rank)) is Graph.rank
