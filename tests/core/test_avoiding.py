"""A path that avoids a word passes none of its forms."""

import random

import networkx as nx
import pytest

from helpers import graph_of
from reasoned import graph_with_reasons
from wordpath.tokens import TokenRule

FAMILIES = [
    ["mouse", "mice", "mouse's"],
    ["child", "children", "children's"],
    ["run", "runs", "running", "ran"],
    ["city", "cities"],
    ["ice cream", "ice creams"],
    # These only look like forms of others.
    *([word] for word in ("chilly", "runes", "universe", "new", "news", "the")),
]


@pytest.mark.parametrize("seed", range(10))
def test_in_a_graph_without_relations_paths_are_networkxs_without_the_forms(seed):
    chance, words = random.Random(seed), [word for family in FAMILIES for word in family]
    pairs = nx.gnm_random_graph(len(words), 70, seed).edges
    edges = [(words[a], words[b], chance.randint(1, 64) / 16) for a, b in pairs]
    graph, network = graph_of(edges, words), nx.Graph()
    network.add_weighted_edges_from(edges)
    for family in FAMILIES:
        avoided = chance.choice(family)
        a, b = chance.sample([word for word in network if word != avoided], 2)
        rest = nx.restricted_view(network, {*family} - {a, b}, [])
        theirs = zip(range(3), nx.shortest_simple_paths(rest, a, b, "weight"), strict=False)
        lengths = [nx.path_weight(rest, path, "weight") for _, path in theirs]
        assert graph.shortest_path(a, b, avoid=[avoided]).distance == lengths[0]
        assert [p.distance for p in graph.shortest_paths(a, b, avoid=[avoided])] == lengths
        apart = graph.shortest_paths(a, b, avoid=[avoided], disjoint=True)
        assert all({*family}.isdisjoint(each.path[1:-1]) for each in apart)


def test_an_edge_can_name_a_form_and_a_shared_stem_is_not_enough():
    links = [("a", word, length) for word, length in (("teacher", 1), ("universe", 2))]
    links += [("teacher", "b", 1), ("universe", "b", 2), ("teach", "teacher", 1, "form")]
    graph = graph_with_reasons(links, lone=["university"])
    assert graph.path("a", "b", avoid=["teach", "university"]) == ["a", "universe", "b"]


def test_another_language_has_its_own_forms():
    edges = [("a", "häuser", 1), ("häuser", "b", 1), ("a", "hof", 2), ("hof", "b", 2)]
    graph = graph_of(edges, ["haus"], rule=TokenRule(language="de"))
    assert graph.path("a", "b", avoid=["haus"]) == ["a", "hof", "b"]
