"""The rule for analogies against dense matrices, its hints, and its mark of doubt."""

import pickle

import numpy as np
import pytest

from helpers import graph_of, random_graph, scipy_distances
from reasoned import graph_with_reasons
from wordpath import Graph
from wordpath.internal.queries import as_json, query_of

FARM = [("cow", "milk", 1), ("cow", "bee", 1), ("bee", "bees", 0.2), ("bee", "honey", 1.5)]
FARM += [("cow", "cows", 0.2), ("honey", "jar", 2)]


def words_of(answers):
    return [word for word, _ in answers]


@pytest.mark.parametrize("edges", [250, 1500])
def test_scores_follow_the_documented_rule(edges):
    graph = random_graph(edges, words=300, edges=edges)
    tails, heads, lengths = graph.edges()
    step = np.zeros((300, 300))
    step[tails, heads] = step[heads, tails] = np.exp(-lengths)
    step /= step.sum(axis=1, keepdims=True).clip(1e-30)
    ends = sum(2**more / 31 * np.linalg.matrix_power(step, 1 + more) for more in range(5))
    distances = scipy_distances(graph)
    radii = np.array([np.sort(row[np.isfinite(row)])[:201][-1] for row in distances]).clip(1e-9)
    nearness = np.maximum(1 - distances / radii[:, None], 0) + np.log1p(2 * 300 * ends) / 2
    logs = np.log1p(graph.contents.counts.astype(float))
    for a, b, c in np.random.default_rng(0).choice(300, (10, 3), replace=False):
        scores = nearness[b] - nearness[a] + nearness[c]
        scores -= 0.1 * np.maximum(logs[b] - logs[a] + logs[c] - logs, 0)
        reached = set(np.flatnonzero(np.isfinite(distances[[b, c]]).any(axis=0))) - {a, b, c}
        wanted = pytest.approx({graph.words[at]: scores[at] for at in reached}, abs=2e-3)
        a, b, c = (graph.words[at] for at in (a, b, c))
        assert dict(graph.analogy(a, b, c, 300, method="distance")) == wanted
        assert dict(graph.most_similar(positive=[c, b], negative=[a], topn=300)) == wanted


def test_edges_too_long_to_have_a_similarity_still_give_an_answer():
    ring = [("man", "king"), ("man", "woman"), ("king", "queen"), ("woman", "queen")]
    graph = graph_of([(*pair, 1000) for pair in [*ring, ("man", "boy")]])
    assert words_of(graph.analogy("man", "king", "woman")) == ["queen", "boy"]


def test_a_mere_form_is_passed_over_or_doubted_unless_the_question_asks_for_one():
    graph = graph_of(FARM)
    plain = graph.analogy("cow", "milk", "bee", method="distance")
    assert (plain[0][0], plain.doubt) == ("bees", "repeats")
    assert words_of(graph.analogy("cow", "milk", "bee")) == ["honey", "jar"]
    for question in (("cow", "cows", "bee"), ("cow", "bee", "cows")):
        asked = graph.analogy(*question)
        assert (asked[0][0], asked.doubt) == ("bees", None)


def test_a_relation_helps_only_the_quick_method():
    links = [("hot", "cold", 1, "opposite"), ("hot", "tall", 1), ("tall", "high", 0.8, "synonym")]
    graph = graph_with_reasons([*links, ("tall", "short", 1, "opposite")])
    assert graph.analogy("hot", "cold", "tall", method="distance")[0][0] == "high"
    assert graph.analogy("hot", "cold", "tall")[0][0] == "short"
    assert graph.analogy("hot", "tall", "cold")[0][0] == "short"


def test_a_relation_is_read_in_its_direction():
    links = [("oak", "tree", 1, "kind_of"), ("oak", "fish", 1), ("trout", "fish", 0.9, "kind_of")]
    graph = graph_with_reasons([*links, ("fish", "animal", 1, "kind_of")])
    assert graph.analogy("oak", "tree", "fish")[0][0] == "animal"
    assert graph.analogy("tree", "oak", "fish")[0][0] == "trout"


def test_a_narrow_win_is_doubted_in_a_list_that_is_still_a_list():
    graph = graph_of([*FARM, ("bee", "wax", 1.51)])
    answers = graph.analogy("cow", "milk", "bee", topn=1)
    assert answers == [("honey", answers[0][1])]
    assert answers.doubt == pickle.loads(pickle.dumps(answers)).doubt == "narrow"
    assert repr(answers) == f"{list(answers)}  # doubt: narrow"
    assert as_json(query_of(Graph.analogy)(graph, "cow", "milk", "bee"))["doubt"] == "narrow"
    assert graph.analogies([("cow", "milk", "bee")])[0].doubt == "narrow"
