"""Senses, explained paths and function words, on graphs in which they were planted."""

import math
from itertools import combinations

import numpy as np
import pytest

from helpers import graph_of, random_graph
from wordpath import Graph, LookupWarning, UnknownWordError
from wordpath._formats.evidence import Evidence
from wordpath._query.batches import similarities
from wordpath._query.result import as_json
from wordpath._query.similarity import paths

ANIMALS, DEVICES = ["rat", "vole", "shrew", "hamster"], ["cursor", "keyboard", "joystick"]


def with_evidence(graph, contexts_of):
    table = np.zeros((len(graph.contents.tails), 3), int)
    for row, tail, head in zip(table, *graph.edges()[:2], strict=True):
        contexts = contexts_of(graph.words[tail], graph.words[head])
        row[: len(contexts)] = [graph.index(word) + 1 for word in contexts]
    return Graph(graph.contents, Evidence.of(graph.contents, table))


@pytest.fixture(scope="module")
def graph():
    edges = [(a, b, 0.5) for sense in (ANIMALS, DEVICES) for a, b in combinations(sense, 2)]
    edges += [("mouse", word, 0.5 + at / 16) for at, word in enumerate(ANIMALS + DEVICES)]
    # Its forms and compounds join the two senses as well as the word itself does.
    edges += [("mouse", "mice", 0.125), ("mice", "shrew", 0.25), ("mice", "joystick", 1)]
    edges += [("mousetrap", "rat", 0.5), ("mousetrap", "keyboard", 1)]
    plain = graph_of(edges, lone=["furry", "usb", "lone"])
    return with_evidence(
        plain, lambda a, b: [] if "mice" in (a, b) else ["furry" if {a, b} & {*ANIMALS} else "usb"]
    )


def test_planted_senses_are_found_nearest_first(graph):
    animals, devices = graph.senses("Mouse")
    assert (animals.words, devices.words) == (["shrew", "rat", "vole", "hamster"], DEVICES)
    assert (animals.evidence, devices.evidence, devices.share) == (["furry"], ["usb"], 3 / 7)
    assert graph.senses("lone") == []


def test_a_word_with_one_sense_is_left_whole():
    ring = [(f"n{at}", f"n{(at + step) % 8}", 1) for at in range(8) for step in (1, 2, 3)]
    graph = graph_of([*ring, *(("hub", f"n{at}", 1) for at in range(8))])
    assert [len(sense.words) for sense in graph.senses("hub")] == [8]


@pytest.mark.parametrize("seed", range(4))
def test_senses_share_no_word_and_explanations_agree_with_paths(seed):
    graph = random_graph(seed, 40, 90, zero_node=seed % 2)
    for word in graph.words[::4]:
        senses = graph.senses(word)
        words = [near for sense in senses for near in sense.words]
        assert len(words) == len({*words} - {word})
        for sense in senses:
            assert np.all(np.diff(graph.distances([word], sense.words)[0]) >= 0)
        found, path = graph.explain(word, "w7"), graph.shortest_path(word, "w7")
        assert (found.path, found.percentile) == (path.path, graph.percentile(word, "w7"))
        assert [edge.length for edge in found.edges] == (path.steps or [])


def test_a_group_can_be_searched_as_a_sense(graph):
    animals, devices = graph.senses("mouse")
    assert (animals.definition, devices.definition) == (None, None)
    assert [word for word, _ in graph.most_similar(devices, 3)] == DEVICES
    assert graph.neighbors("mouse", sense=1) == graph.neighbors(devices)


def test_without_reasons_a_path_has_only_its_evidence(graph):
    found = graph.explain("vole", "cursor")
    assert found.path == ["vole", "mouse", "cursor"]
    assert [(e.evidence, e.source, e.relation, e.quote) for e in found.edges] == [
        (["furry"], "text", "related", None),
        (["usb"], "text", "related", None),
    ]
    assert "no relation or quote says why. Both stand beside usb." in str(found)


def test_explaining_with_unknown_and_avoided_words(graph):
    assert not {"mouse", "mice"} & {*(graph.explain("vole", "cursor", avoid=["mouse"]).path or ())}
    assert graph.explain("vole", "cursor", avoid=["rat"]).path == ["vole", "mouse", "cursor"]
    lost = graph.explain("rat", "lone")
    assert (lost.distance, lost.edges, lost.no_closer_than_chance) == (math.inf, [], True)
    with pytest.raises(UnknownWordError):
        graph.senses("xqzzy")
    with pytest.warns(LookupWarning, match="skipped"):
        assert graph.senses("xqzzy", unknown="skip") == []
    with pytest.warns(LookupWarning, match="guessed"):
        guessed = graph.explain("furry hamster", "rat", unknown="guess")
    assert (guessed.edges[0].a, guessed.edges[0].source) == ("furry hamster", "guess")


def test_every_reply_about_a_path_has_the_chance_mark(small):
    pairs = [["w1", word] for word in small.words[2:]]
    rows = as_json(similarities(small, pairs))["pairs"]
    assert [row["percentile"] for row in rows] == [small.percentile(*pair) for pair in pairs]
    assert {row["no_closer_than_chance"] for row in rows} == {False, True}
    a, b = next(row["path"][::2] for row in rows if len(row["path"]) == 3)
    (detour,) = as_json(paths(small, a, b, 1, avoid=small.path(a, b)[1:2]))["paths"]
    assert detour["percentile"] == small.chance.percentile(detour["distance"])
    assert detour["no_closer_than_chance"] == (detour["percentile"] < 95)


def test_function_words_are_no_evidence_in_any_language():
    glue, rare = ["der", "die", "das"], [f"wort{number}" for number in range(36)]
    edges = [(a, b, 1) for a, b in combinations(glue, 2)] + [("wasser", w, 1) for w in rare]
    others = ["haus", "baum", "hund", "brot"]
    plain = graph_of(edges, others, counts=[900, 900, 900, 1000, *[5] * 36, *[50] * 4])
    graph = with_evidence(plain, lambda a, b: ["der", "wasser", "das"])
    assert graph.evidence("wasser", "wort1") == ["wasser"]


def test_the_shipped_graph_gives_no_function_word_as_evidence(english):
    part = english.subgraph(english.words[:1000])
    unquoted = Graph(english.contents, english.contexts)  # Unpacking each quote would take minutes.
    shown = {word for edge in part.edges for word in unquoted.evidence(edge.a, edge.b)}
    assert len(shown) > 300 and shown.isdisjoint("the of and to a in his her is was at".split())


def test_an_encoder_is_no_reason_for_an_edge():
    contents = graph_of([("cat", "dog", 1)], info={"encoders": ["mini"]}).contents
    graph = Graph(contents, Evidence.of(contents, np.zeros((1, 1), int)))
    assert graph.edge_source("cat", "dog") is graph.explain("cat", "dog").edges[0].source is None
