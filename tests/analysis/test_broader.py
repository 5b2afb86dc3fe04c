"""Broader words and the hypernymy score, on a planted taxonomy and against dense arithmetic."""

from itertools import combinations

import numpy as np
import pytest

from helpers import graph_of, random_graph
from wordpath import ArgumentError
from wordpath._annotations import PARTS_OF_SPEECH
from wordpath_analysis import Study
from wordpath_analysis._lexical.broader import LEAST_CONFIDENCE, MOST_STEPS
from wordpath_analysis._lexical.cues import Cues
from wordpath_analysis._structure.word_graph import weight_matrix

KINDS = {
    "tree": ["oak", "elm", "ash", "fir", "yew", "pine"],
    "bird": ["owl", "wren", "crow", "hawk", "dove", "swan"],
}


def taxonomy(annotated=True):
    """Each kind is nearer to its fellows than to its class, and "the" is the commonest word and
    the greatest hub. The birds hang on the plural."""
    edges = [("the", word, 0.9) for name, kinds in KINDS.items() for word in (name, *kinds)]
    for name, kinds in zip(("tree", "birds"), KINDS.values(), strict=True):
        edges += [(name, kind, 0.8) for kind in kinds]
        edges += [(*pair, 0.6) for pair in zip(kinds[::2], kinds[1::2], strict=True)]
    edges.append(("bird", "birds", 0.3))
    words = graph_of(edges, ["rock"]).words
    counts = [{"the": 9000, "tree": 90, "bird": 50, "birds": 40}.get(w, 5) for w in words]
    parts = [PARTS_OF_SPEECH.index("function word" if w == "the" else "noun") for w in words]
    arrays = {"pos": np.uint8(parts), "wordnet_senses": np.uint8([w != "the" for w in words])}
    arrays["wordnet_depth"] = np.int8([-1 if w == "the" else 3 for w in words])
    return graph_of(edges, ["rock"], counts=counts, word_arrays=arrays if annotated else {})


def test_a_kind_finds_its_class_and_not_its_fellow_the_hub_or_the_plural():
    study = Study(taxonomy())
    for name, kinds in KINDS.items():
        assert {study.broader(kind).steps[0].word for kind in kinds} == {name}
    found = study.broader("Owl")
    assert (found.word, found.steps[0].path) == ("owl", ["owl", "birds", "bird"])
    assert study.hierarchy("tree", "owl").word.broader == [step.word for step in found.steps]
    assert study.broader("rock").steps == []
    with pytest.raises(ArgumentError, match="not used as a noun"):
        study.broader("the")


@pytest.mark.parametrize("annotated", [True, False])
def test_the_score_has_a_direction_and_needs_a_path(annotated):
    study = Study(taxonomy(annotated))
    found = study.hypernymy("Oak", "tree")
    assert 1 > found.score > found.reverse_score == study.hypernymy("tree", "oak").score
    assert found.score > max(study.hypernymy("oak", other).score for other in ("elm", "owl"))
    assert (found.path, study.hypernymy("rock", "tree").score) == (["oak", "tree"], 0)


@pytest.mark.slow
def test_nothing_is_a_kind_of_a_function_word(english):
    for study in (Study(taxonomy()), Study(english)):
        assert study.hypernymy("oak", "the").score == 0 < study.hypernymy("oak", "tree").score


def test_walks_and_phrases_equal_dense_arithmetic():
    words = ["oak", "oaks", "tree", "trees", "oak tree", "glass", "berry", "berries"]
    lengths = np.random.default_rng(0).integers(1, 9, 28) / 4
    graph = graph_of([(*p, n) for p, n in zip(combinations(words, 2), lengths, strict=True)])
    steps = np.zeros((8, 8))
    steps[np.triu_indices(8, 1)] = np.exp(-lengths)
    steps += steps.T
    steps /= steps.sum(axis=1, keepdims=True)
    two, three = (np.linalg.matrix_power(steps, n)[:2].mean(axis=0) for n in (2, 3))
    cues = Cues(graph, weight_matrix(graph))
    assert cues.singular.tolist() == [0, 0, 2, 2, 4, 5, 6, 6]
    table = cues.between(1, np.array([2, 5]), np.ones(2))
    assert np.exp(table["long walk"]) == pytest.approx([three[2:4].sum(), three[5]], abs=1e-4)
    assert np.exp(table["walk to its phrases"]) == pytest.approx([two[4] + three[4], 0], abs=2e-3)


@pytest.mark.parametrize("seed", range(3))
def test_a_chain_of_any_graph_is_short_joined_and_repeats_no_word(seed):
    graph = random_graph(seed, 40, 60)
    study, steps_seen = Study(graph), 0
    for word in graph:
        steps = study.broader(word).steps
        passed = [word, *(step.word for step in steps)]
        assert len(set(passed)) == len(passed) <= MOST_STEPS + 1
        for before, step in zip(passed, steps, strict=False):
            assert (step.path[0], step.path[-1]) == (before, step.word)
            assert LEAST_CONFIDENCE <= step.confidence <= 1
        steps_seen += len(steps)
    assert steps_seen
