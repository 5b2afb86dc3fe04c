"""The contexts behind an edge, and new words."""

import numpy as np
import pytest

import wordpath
from helpers import (
    TOPICS,
    clustered_graph,
    every_feature_graph,
    graph_of,
    scipy_distances,
    topic_text,
)
from wordpath import ArgumentError, NoEvidenceError, add_word
from wordpath_analysis import Study


@pytest.fixture(scope="module")
def trained():
    return wordpath.train([topic_text(TOPICS)], params=8, steps=20)


def test_training_keeps_evidence_with_the_graph(trained, tmp_path):
    near = trained.path("cat", "dog")[1]
    assert len(found := trained.evidence("cat", near)) == 3 and {*found} <= {*TOPICS[0]}
    trained.save(tmp_path / "g.wpg")
    assert wordpath.load(tmp_path / "g.wpg").evidence("cat", near) == found
    with pytest.raises(ArgumentError, match="No edge joins"):
        trained.evidence("cat", "cat")


def test_another_graphs_evidence_is_never_shown_or_saved(trained, small, tmp_path):
    mixed = wordpath.Graph(small.contents, trained.contexts)
    with pytest.raises(NoEvidenceError, match="damaged or is another"):
        mixed.evidence("w1", "w2")
    mixed.save(tmp_path / "g.wpg")
    with pytest.raises(NoEvidenceError, match="has no evidence"):
        wordpath.load(tmp_path / "g.wpg").evidence("w1", "w2")


def test_the_shipped_graph_has_evidence(english):
    found = {word for near in english.neighbors("cat") for word in english.evidence(*near.path[:2])}
    assert len(found) >= 3 and all(word in english for word in found)


@pytest.mark.parametrize(
    "graph", [every_feature_graph(), clustered_graph(0)], ids=["zero", "nouns"]
)
def test_a_new_word_changes_no_other_distance(graph):
    for seed in range(10):
        related = np.random.default_rng(seed).choice(graph.words[:7], 1 + seed % 4).tolist()
        grown = add_word(graph, "new word", related=related)
        assert grown.words == [*graph.words, "new word"]
        assert np.array_equal(scipy_distances(grown)[:-1, :-1], scipy_distances(graph))
        assert {near for near, _ in grown.most_similar("new word", 1)} <= {*related}


def test_a_new_word_is_no_noun_until_annotated():
    grown = add_word(clustered_graph(0), "new", related="entity")
    assert Study(grown).hierarchy().nouns == 120


def test_sentences_place_a_new_word_in_their_topic_and_evidence_stays(trained):
    sentences = ["The violin and the Steel Pan, with harp.", "A drum, a steel pan, a flute."]
    grown = add_word(trained, "Steel pan", examples=sentences)
    assert {near for near, _ in grown.most_similar("steel pan", 5)} <= {*TOPICS[1]}
    for edge in trained.subgraph(trained.words).edges:
        assert grown.evidence(edge.a, edge.b) == trained.evidence(edge.a, edge.b)


@pytest.mark.parametrize(
    ("word", "given", "message"),
    [
        ("A", {"related": ["b"]}, "already in"),
        (" ", {"related": ["b"]}, "empty"),
        ("c", {"related": ["a", "z"]}, "too far apart"),
        ("c", {}, "Give words"),
        ("c", {"examples": ["a b"]}, "None of the sentences"),
        ("c", {"examples": ["x c y"]}, "knows none"),
    ],
)
def test_a_word_that_cannot_be_placed_is_refused(word, given, message):
    with pytest.raises(ArgumentError, match=message):
        add_word(graph_of([("a", "b", 15), ("b", "m", 15), ("m", "z", 15)]), word, **given)
