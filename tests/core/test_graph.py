import math
import pickle
import subprocess
import sys

import numpy as np
import pytest

import wordpath
from helpers import graph_of, scipy_distances
from wordpath import ArgumentError, Graph, InvalidGraphError, UnknownWordError
from wordpath.tokens import TokenRule

PETS = [("cat", "pet", 0.5), ("pet", "dog", 0.25), ("cat", "dog", 1.0), ("oak", "elm", 0.5)]


def test_a_case_worked_by_hand():
    graph = graph_of(PETS)
    assert (len(graph), list(graph)) == (5, ["cat", "pet", "dog", "oak", "elm"])
    assert graph.path("cat", "dog") == ["cat", "pet", "dog"]
    assert graph.distance("cat", "dog") == 0.75
    assert graph.similarity("dog", "cat") == math.exp(-0.75)
    assert (graph.similarity("cat", "cat"), graph.path("cat", "cat")) == (1, ["cat"])
    assert graph.shortest_path("cat", "oak") == wordpath.WordPath(0, math.inf, None, None)
    assert graph.most_similar("oak", topn=99) == [("elm", math.exp(-0.5))]
    assert graph.distances([]).shape == (0, 5)
    assert graph.params == (5 + 2 * 4) / 5


def test_the_zero_node_carries_paths_but_is_no_word():
    graph = graph_of([("a", None, 0.25), ("b", None, 0.25), ("b", "c", 1), ("c", "d", 1)])
    assert graph.path("a", "b") == ["a", None, "b"]
    assert [word for word, _ in graph.most_similar("a", 1)] == ["b"]
    assert [word for word, _ in graph.analogy("a", "b", "c")] == ["d"]
    assert graph.distances(["a"]).shape == (1, 4)
    assert graph.edges()[1].max() == len(graph)


def test_analogy_completes_a_ladder():
    pairs = [("man", "woman"), ("king", "queen"), ("actor", "actress")]
    edges = [(male, female, 0.5) for male, female in pairs]
    edges += [(pairs[0][side], pair[side], 0.5) for pair in pairs[1:] for side in (0, 1)]
    graph = graph_of([*edges, ("king", "throne", 0.45)], lone=["island"])
    answers = graph.analogy("man", "king", "woman", topn=99)
    assert answers[0][0] == "queen"
    assert {word for word, _ in answers} == {"queen", "actor", "actress", "throne"}
    assert [score for _, score in answers] == sorted((s for _, s in answers), reverse=True)
    assert graph.analogy("man", "woman", "actor", topn=1)[0][0] == "actress"


def test_analogy_prefers_the_answer_of_the_expected_frequency():
    edges = [("cat", "cats", 1), ("cat", "dog", 1), ("dog", "dogges", 1), ("dog", "dogs", 1)]
    graph = graph_of(edges, counts=[1000, 500, 800, 3, 400])
    assert [word for word, _ in graph.analogy("cat", "cats", "dog", method="distance")] == [
        "dogs",
        "dogges",
    ]


def test_the_quick_analogy_reads_a_change_of_spelling_from_the_question():
    edges = [("geh", "gehst", 1), ("geh", "sag", 1), ("sag", "sagst", 1), ("sag", "rede", 0.8)]
    graph = graph_of([*edges, ("geh", "lauf", 1)])
    assert graph.analogy("geh", "gehst", "sag", 1, method="distance")[0][0] == "rede"
    assert graph.analogy("geh", "gehst", "sag", 1)[0][0] == "sagst"
    assert graph.analogy("geh", "lauf", "sag") == graph.analogy(
        "geh", "lauf", "sag", method="distance"
    )


def test_the_papers_analogy_equals_numpys_correlations():
    tails = np.repeat(np.arange(300), 3)
    random, words = np.random.default_rng(0), [f"w{number}" for number in range(300)]
    graph = Graph.from_edges(
        words, tails, (tails + np.tile([1, 17, 60], 300)) % 300, random.random(900)
    )
    correlations, questions = (
        np.corrcoef(scipy_distances(graph)),
        random.integers(300, size=(20, 3)),
    )
    answers = graph.analogies(np.take(words, questions), 1, method="correlation")
    for given, ((word, score),) in zip(questions, answers, strict=True):
        expected = (-1, 1, 1) @ correlations[given]
        expected[given] = -np.inf
        assert (word, score) == (words[expected.argmax()], pytest.approx(expected.max(), abs=1e-4))


def test_a_batch_of_analogies_equals_single_ones(small, monkeypatch):
    monkeypatch.setattr("wordpath._query.analogy._CELLS_AT_ONCE", 10 * len(small))
    questions = np.random.default_rng(0).choice(small.words, (30, 3)).tolist()
    assert small.analogies(questions) == [small.analogy(*question) for question in questions]
    assert small.analogies([]) == []


def test_a_percentile_counts_the_pairs_that_are_farther_apart(small):
    distances = scipy_distances(small)
    others = distances[~np.eye(len(small), dtype=bool)]
    for word in range(1, len(small), 7):
        expected = 100 * np.mean(others > distances[0, word])
        assert small.percentile("w0", f"w{word}") == pytest.approx(expected)


def test_words_are_found_as_typed_and_then_by_the_rule():
    words = ["cat", "Paris", "paris", "café", "o'clock"]
    graph = Graph.from_edges(words, [], [], [])
    typed = ["Cat", " cat ", "cat!", "Paris", "PARIS", "CAFE\u0301", "O’Clock"]
    with pytest.warns(wordpath.LookupWarning, match="'cat!' was read as 'cat'"):
        assert [graph.index(word) for word in typed] == [0, 0, 0, 1, 2, 3, 4]
    assert not any(word in graph for word in ("cat paris", "", 7, "catt"))
    assert "Cat" not in Graph.from_edges(words, [], [], [], rule=TokenRule(cased=True))


def test_an_unknown_word_is_a_key_error_with_suggestions():
    with pytest.raises(KeyError, match=r"'catt' is not in the graph\. Did you mean cat\?") as error:
        graph_of(PETS).similarity("catt", "dog")
    assert isinstance(error.value, UnknownWordError)
    assert pickle.loads(pickle.dumps(error.value)).suggestions == ["cat"]


@pytest.mark.parametrize("topn", [0, -1, 2.5])
def test_a_bad_topn_is_refused(topn):
    with pytest.raises(ArgumentError, match="topn"):
        graph_of(PETS).most_similar("cat", topn)
    with pytest.raises(ArgumentError, match="topn"):
        graph_of(PETS).analogy("cat", "pet", "dog", topn)


@pytest.mark.parametrize(
    ("words", "tails", "heads", "lengths", "fault"),
    [
        ("ab", [0], [1], [-1], "not negative"),
        ("ab", [0], [1], [np.nan], "finite"),
        ("ab", [0], [0], [1], "to itself"),
        ("ab", [0, 1], [1, 0], [1, 2], "twice"),
        ("ab", [0], [3], [1], "heads must be"),
        ("ab", [-1], [1], [1], "tails must be"),
        ("ab", [0.5], [1], [1], "whole numbers"),
        ("ab", [0], [1], [1, 2], "differ in length"),
        ("aa", [0], [1], [1], "word is given twice"),
        (["a", "b" * 1001], [0], [1], [1], "1,000 characters"),
        ("", [], [], [], "from 1 to"),
    ],
)
def test_bad_edges_never_become_a_graph(words, tails, heads, lengths, fault):
    with pytest.raises(InvalidGraphError, match=fault):
        Graph.from_edges(list(words), tails, heads, lengths)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("B12, mp3; E-mail at 5 o'clock in C++.", "b12 mp3 e-mail at 5 o'clock in c++"),
        ("'quoted' --dash-- a+b c# snake_case", "quoted dash a b c# snake case"),
        ("Cafe\u0301 STRAßE it’s hy\u00adphen", "café straße it's hyphen"),
        ("हिन्दी भाषा, Привет мир", "हिन्दी भाषा привет мир"),
    ],
)
def test_the_token_rule(text, tokens):
    assert TokenRule().split(text) == tokens.split()


def test_cased_and_pretokenized_rules():
    assert TokenRule(cased=True).split("New York.") == ["New", "York"]
    assert TokenRule(pretokenized=True).split("New_York km/h .") == ["new_york", "km/h", "."]


def test_querying_and_serving_import_no_training_library():
    program = (
        "import sys, wordpath, wordpath_service, wordpath_cli.main;"
        "wordpath.load().similarity('cat', 'dog');"
        "print(sorted({'torch', 'gensim'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
