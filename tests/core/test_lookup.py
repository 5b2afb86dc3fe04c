"""Unknown words, and words that are not used as typed."""

import math
import random
import string
import warnings

import numpy as np
import pytest
import snowballstemmer

from helpers import graph_of, scipy_distances
from wordpath import ArgumentError, LookupWarning, UnknownWordError
from wordpath._lookup import forms
from wordpath._lookup.resolving import Lookup
from wordpath._query.neighbors import neighbors
from wordpath._query.rank import rank
from wordpath._query.result import as_json
from wordpath._query.similarity import similarity
from wordpath.tokens import TokenRule

EDGES = [
    ("fahrrad", "auto", 0.5),
    ("auto", "strasse", 0.5),
    ("strasse", "weg", 0.25),
    ("weg", "pfad", 0.5),
    ("pfad", "forest", 1),
    ("forest", "walk", 1),
    ("walk", "receive", 2),
    ("receive", "net", 1),
    ("net", "5", 1),
    ("5", "café", 1),
    ("café", "ice cream", 1),
    ("auto", "münchen", 2),
    ("ice cream", "chocolate", 0.5),
]
GIBBERISH = "xqzvkj"


@pytest.fixture(scope="module")
def graph():
    return graph_of(EDGES, lone=["island"])


def queries(word):
    """Every query that takes words, with this one among them."""
    pair = ["similarity", "distance", "percentile", "rank", "path", "shortest_path"]
    return [
        *((name, word, "pfad") for name in [*pair, "shortest_paths"]),
        *((name, [word, "pfad", "net"]) for name in ["connect", "subgraph", "doesnt_match"]),
        *((name, [word, "pfad"], ["net"]) for name in ["distances", "n_similarity"]),
        ("most_similar", word),
        ("most_similar", [word, "net"]),
        ("neighbors", word),
        ("most_similar_to_given", "pfad", [word, "net"]),
        ("analogy", word, "pfad", "net"),
        ("analogies", [(word, "pfad", "net")]),
    ]


@pytest.mark.parametrize("query", queries("Fahrradweg"), ids=lambda query: query[0])
def test_every_query_refuses_by_default_and_says_what_it_guessed(graph, query):
    ask, arguments = getattr(graph, query[0]), query[1:]
    with pytest.raises(UnknownWordError):
        ask(*arguments)
    with pytest.warns(LookupWarning, match="'Fahrradweg' was guessed from") as caught:
        ask(*arguments, unknown="guess")
    assert [warning.filename for warning in caught] == [__file__]
    assert caught[0].message.guessed["Fahrradweg"]["reason"] == "compound"
    with pytest.raises(ArgumentError, match="error, skip or guess"):
        ask(*arguments, unknown="ignore")


@pytest.mark.parametrize("query", queries(GIBBERISH), ids=lambda query: query[0])
def test_gibberish_is_not_guessed_and_can_be_skipped(graph, query):
    ask, arguments = getattr(graph, query[0]), query[1:]
    with pytest.raises(UnknownWordError):
        ask(*arguments, unknown="guess")
    if query[0] == "rank":
        with pytest.raises(UnknownWordError):
            ask(*arguments, unknown="skip")
    else:
        with pytest.warns(LookupWarning, match="skipped") as caught:
            ask(*arguments, unknown="skip")
        assert caught[0].message.skipped == [GIBBERISH]


@pytest.mark.filterwarnings("ignore::wordpath.LookupWarning")
def test_skipping_is_the_same_as_not_giving_the_word(graph):
    words, skip = ["auto", "weg", "net"], {"unknown": "skip"}
    more = [GIBBERISH, *words, math.nan]
    for name in ("doesnt_match", "connect", "subgraph"):
        assert getattr(graph, name)(more, **skip) == getattr(graph, name)(words)
    assert graph.most_similar(more[:-1], **skip) == graph.most_similar(words)
    assert graph.n_similarity(more, ["pfad"], **skip) == graph.n_similarity(words, ["pfad"])
    assert graph.path("auto", "net", avoid=[GIBBERISH], **skip) == graph.path("auto", "net")
    table = graph.distances(more, more, **skip)
    np.testing.assert_array_equal(table[1:-1, 1:-1], graph.distances(words, words))
    assert np.isnan(table[0]).all() and np.isnan(table[:, -1]).all()
    assert math.isnan(graph.similarity(GIBBERISH, "net", **skip))
    assert math.isnan(graph.percentile(GIBBERISH, "net", **skip))
    questions = [(GIBBERISH, "weg", "net"), words]
    assert graph.analogies(questions, **skip) == [[], graph.analogy(*words)]


@pytest.mark.parametrize(
    ("typed", "reason", "words"),
    [
        ("recieve", "typo", {"receive"}),
        ("forrest", "typo", {"forest"}),
        ("walking", "form", {"walk"}),
        ("unreceived", "form", {"receive"}),
        ("chocolatier", "form", {"chocolate"}),
        ("Fahrradweg", "compound", {"fahrrad", "weg"}),
        ("Fahrradspfad", "compound", {"fahrrad", "pfad"}),
        ("cafe", "spelling", {"café"}),
        ("Muenchen", "spelling", {"münchen"}),
        ("icecream", "spelling", {"ice cream"}),
        ("chocolate ice cream", "phrase", {"chocolate", "ice cream"}),
        ("forest-walks", "phrase", {"forest", "walk"}),
    ],
)
def test_each_kind_of_guess(graph, typed, reason, words):
    reply = as_json(similarity(graph, typed, "net", unknown="guess"))
    guess = reply["guessed"][typed]
    assert (guess["reason"], set(guess["words"])) == (reason, words)
    assert reply["resolved"] == {typed: guess["words"][0]}


@pytest.mark.parametrize("typed", ["", " ", "?!", "55", f"forest {GIBBERISH}", "walk " * 100, None])
def test_what_is_never_guessed(graph, typed):
    assert Lookup(graph, "guess").find(typed) is None


@pytest.mark.filterwarnings("ignore::wordpath.LookupWarning")
def test_a_guess_answers_as_a_real_node_with_those_edges_would(graph):
    word, guess = "fahrradweg", {"unknown": "guess"}
    place = Lookup(graph, "guess").require(word)
    added = [(word, graph.words[at], d) for at, d in zip(*place[2:], strict=True)]
    larger = graph_of([*EDGES, *added], lone=["island"])
    row = scipy_distances(larger, [larger.index(word)])[0]
    expected = {other: row[larger.index(other)] for other in graph}
    np.testing.assert_allclose(graph.distances([word], **guess)[0], [*expected.values()], 1e-3)
    np.testing.assert_allclose(
        graph.distances(graph, [word], **guess)[:, 0], [*expected.values()], 1e-3
    )
    for other in graph:
        assert graph.path(other, word, **guess) == larger.path(other, word)
        assert graph.rank(word, other, **guess) == larger.rank(word, other)
    found = graph.neighbors(word, 20, **guess)
    assert {n.word: n.path for n in found} == {n.word: n.path for n in larger.neighbors(word, 20)}
    assert graph.path(word, "pfad", avoid=["weg"], **guess) is None
    assert graph.similarity(word, word.title(), **guess) == 1
    assert graph.distances([word], [word], **guess) == 0


def test_endings_are_learnt_from_the_edges_of_any_language():
    houses = ["talo", "auto", "kirja", "koulu"]
    edges = [(word, word + "ssa", 0.5) for word in houses] + [("talo", "puu", 1)]
    learnt = graph_of(edges, rule=TokenRule(language="fi"))
    assert rank(learnt, "puussa", "talo", unknown="guess").guessed == {
        "puussa": {"reason": "form", "words": ["puu"]}
    }
    unlearnt = graph_of(edges[-2:], rule=TokenRule(language="fi"))
    assert Lookup(unlearnt, "guess").find("puussa") is None


def test_the_shipped_graph_mends_typos_and_refuses_random_letters(english):
    lookup, seeded = Lookup(english, "guess"), random.Random(0)
    words = [word for word in english.words[:2000] if len(word) > 6][:50]
    swapped = [word[:3] + word[4] + word[3] + word[5:] for word in words]
    assert sum(lookup.if_placed(a) == b for a, b in zip(swapped, words, strict=True)) >= 45
    strings = ["".join(seeded.choices(string.ascii_lowercase, k=8)) for _ in range(100)]
    assert sum(lookup.find(each) is not None for each in strings) <= 2


@pytest.mark.parametrize(("typed", "used"), [(".NET", "net"), ("-5", "5"), ("<Net>", "net")])
def test_a_substitute_warns(graph, typed, used):
    with pytest.warns(LookupWarning) as caught:
        assert graph.distance(typed, used) == 0
    assert str(caught[0].message) == f"{typed!r} was read as {used!r}."


@pytest.mark.parametrize("typed", ["NET", " net ", "Ice_Cream", "ice  cream", "cafe\u0301"])
def test_case_separators_and_normalisation_are_reported_without_a_warning(graph, typed):
    with warnings.catch_warnings(action="error"):
        used = graph.words[graph.index(typed)]
        assert neighbors(graph, typed, 1).resolved == {typed: used}
    assert not neighbors(graph, used, 1).resolved


def test_suggestions_for_a_phrase_start_with_its_known_words(graph):
    with pytest.raises(UnknownWordError) as caught:
        graph.index(f"Forest {GIBBERISH} walk")
    assert caught.value.suggestions == ["forest", "walk"]


def test_ligatures_are_found_as_their_letters():
    graph = graph_of([("final", "office", 1)])
    assert "\ufb01nal" in graph and "of\ufb01ce" in graph


def test_every_language_that_snowball_stems_has_a_code():
    other_kinds = {"porter", "dutch_porter", "earlymodernenglish"}
    assert {*snowballstemmer.algorithms()} - other_kinds <= {*forms._NAMES.values()}


@pytest.mark.filterwarnings("error")
def test_a_ligature_is_only_another_unicode_form():
    assert graph_of([("final", "office", 1)]).distance("\ufb01nal", "of\ufb01ce") == 1


def test_a_suggestion_shares_a_letter_with_what_was_typed():
    graph = graph_of([("a", "1", 1), ("at", "cat", 1)])
    for typed, suggestions in (("🙂", []), ("❤️", []), ("猫", []), ("?", []), ("ct", ["at", "cat"])):
        with pytest.raises(UnknownWordError) as caught:
            graph.index(typed)
        assert caught.value.suggestions == suggestions
