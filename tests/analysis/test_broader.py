"""Broader words and the hypernymy score, on a planted taxonomy and against dense arithmetic."""

from itertools import combinations

import numpy as np
import pytest

from helpers import graph_of
from reasoned import graph_with_reasons, little_english
from wordpath._annotations import PARTS_OF_SPEECH
from wordpath_analysis import Study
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


def chain(graph, word):
    return [step.word for step in Study(graph).broader(word).steps]


def test_broader_words_follow_the_main_senses_kinds_and_pass_over_rare_words():
    graph = little_english()
    assert chain(graph, "Sparrow") == ["bird", "animal"]
    assert chain(graph, "crane") == ["machine"] and chain(graph, "dogs") == ["animal"]
    assert Study(graph).broader("bank").steps[0].confidence == 0.7
    assert chain(graph, "leash") == chain(taxonomy(), "oak") == []


def test_a_chain_keeps_to_the_sense_that_it_came_by_and_never_returns():
    links = [("carp", "teleost", 1, "kind_of"), ("teleost", "bass", 1, "kind_of", None, (0, 1))]
    links += [("bass", "voice", 0.5, "kind_of"), ("bass", "fish", 1, "kind_of", None, (1, 0))]
    graph = graph_with_reasons([*links, ("fish", "carp", 1, "kind_of")], counts=[9, 1, 9, 9, 9])
    steps = Study(graph).broader("carp").steps
    assert [step.path for step in steps] == [["carp", "teleost", "bass"], ["bass", "fish"]]


def test_the_definition_and_the_part_of_speech_choose_among_kinds_and_stop_a_drift():
    lengths = {"wood": 1, "tree": 1.5, "grow": 0.25}
    links = [("oak", kind, length, "kind_of") for kind, length in lengths.items()]
    links += [("tree", "diagram", 0.5, "kind_of"), ("tree", "plant", 2, "kind_of")]
    parts = np.uint8([PARTS_OF_SPEECH.index("verb" if at == 3 else "noun") for at in range(6)])
    senses = {"oak": [("one of the trees that grow acorns", 1)], "tree": [("a tall plant", 1)]}
    graph = graph_with_reasons(links, senses, word_arrays={"pos": parts})
    assert chain(graph, "oak") == ["tree", "plant"]


@pytest.mark.parametrize(("kind", "marked"), [("wordnet", True), ("glossary", False)])
def test_a_graph_that_a_wordnet_taught_is_marked(kind, marked):
    arrays = {"wordnet_depth": np.int8([1, 0])}
    graph = graph_with_reasons(
        [("oak", "tree", 1, "kind_of")], word_arrays=arrays, info={"dictionary_kind": kind}
    )
    found = Study(graph).hierarchy("tree", "oak")
    assert (found.taught_by_wordnet, found.word.broader) == (marked, ["tree"])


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


def test_walks_equal_dense_arithmetic():
    words = ["oak", "oaks", "tree", "trees", "oak tree", "glass", "berry", "berries"]
    lengths = np.random.default_rng(0).integers(1, 9, 28) / 4
    graph = graph_of([(*p, n) for p, n in zip(combinations(words, 2), lengths, strict=True)])
    steps = np.zeros((8, 8))
    steps[np.triu_indices(8, 1)] = np.exp(-lengths)
    steps += steps.T
    steps /= steps.sum(axis=1, keepdims=True)
    three = np.linalg.matrix_power(steps, 3)[:2].mean(axis=0)
    cues = Cues(graph, weight_matrix(graph))
    assert cues.singular.tolist() == [0, 0, 2, 2, 4, 5, 6, 6]
    table = cues.between(1, np.array([2, 5]), np.ones(2))
    assert np.exp(table["long walk"]) == pytest.approx([three[2:4].sum(), three[5]], abs=1e-4)
