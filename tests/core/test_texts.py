"""Sentences and documents: matching, ranking, Word Mover's Distance and features."""

import math
import pickle
import time
import timeit
import warnings
from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linear_sum_assignment
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import check_estimator

from helpers import graph_of, random_graph, scipy_distances
from reasoned import graph_with_reasons
from wordpath import ArgumentError, Graph, LookupWarning, UnknownWordError
from wordpath._paths.bounded import distances_within, surroundings
from wordpath._texts import matching, scoring
from wordpath.features import GraphVectorizer
from wordpath.tokens import TokenRule

EDGES = [
    ("the", "a", 1),
    ("doctor", "physician", 0.5),
    ("doctor", "hospital", 1),
    ("hospital", "clinic", 0.5),
    ("banana", "fruit", 1),
    ("fruit", "ice cream", 1),
    ("ice cream", "gelato", 0.5),
    ("volcano", "lava", 1),
    ("ice", "lava", 1),
    ("1914", "1915", 0.25),
]


@pytest.fixture(scope="module")
def graph():
    """The median edge is 1, so words match up to a distance of 2."""
    return graph_of(EDGES, lone=["sings", "sang"], counts=[5000, 5000, *[10] * 15])


@pytest.mark.parametrize("seed", range(6))
def test_bounded_searches_agree_with_scipy(seed):
    graph = random_graph(seed, 80, 160, zero_node=seed % 2)
    truth, words = scipy_distances(graph) / graph.contents.step, np.arange(80)
    for limit in (0, 1023, 1024, 4097, 9216, 20_000):
        wanted = np.where(truth <= limit, truth, np.inf)
        assert np.array_equal(distances_within(graph._adjacency, words, words, limit), wanted)
        for row, (near, steps) in zip(
            wanted, surroundings(graph._adjacency, words, limit), strict=True
        ):
            found = np.full(81, np.inf)
            found[near] = steps
            assert np.array_equal(found[:80], row)


def test_meaning_counts_for_more_than_function_words(graph):
    text = "The doctor, the hospital"
    near = graph.text_similarity(text, "a physician at a clinic", unknown="keep")
    assert near > 0.3 > 0.1 > graph.text_similarity(text, "the banana, the volcano") > 0


def test_an_alignment_worked_by_hand(graph):
    found = graph.align("doctor banana", "volcano physician")
    assert [(m.first, m.second, m.path) for m in found] == [
        ("doctor", "physician", ["doctor", "physician"]),
        ("banana", None, None),
        (None, "volcano", None),
    ]
    assert [match.weight for match in found] == pytest.approx([0.5, 0.25, 0.25])
    assert found[0].similarity == (1 - 0.5 / 2) ** matching._SHARPNESS
    assert found.similarity == pytest.approx(found[0].similarity / 2)


def test_properties_of_random_texts(small, monkeypatch):
    random = np.random.default_rng(0)
    named = Graph.from_edges(
        [f"{'bcdfghjk'[n // 8]}o{'bcdfghjk'[n % 8]}" for n in range(60)],
        *small.edges(),
        counts=small.contents.counts,
        rule=TokenRule(cased=True),
    )
    words = [*named.words, "Bob", "BOB", "7", "77", "B7", "b7", "xylophones", "xylophone"]
    words += "not not never can't unbob no , . but 2.5 two hundred -".split()
    texts = [" ".join(random.choice(words, random.integers(1, 12))) + " bob" for _ in range(99)]
    for first, second in pairwise(texts):
        score, found = named.text_similarity(first, second), named.align(first, second)
        assert 0 <= score <= named.text_similarity(first, first) == 1
        assert score == named.text_similarity(second, first) == found.similarity
        assert sum(match.weight for match in found) == pytest.approx(1)
        assert sum(match.weight * match.similarity for match in found) == pytest.approx(score)
    monkeypatch.setattr(scoring, "MAX_DISTINCT_WORDS", 25)  # So that there are several batches.
    ranked = named.rank_texts(texts[0], iter(texts))
    scores = [named.text_similarity(texts[0], text) for text in texts]
    assert [each.similarity for each in ranked] == sorted(scores, reverse=True)
    assert all((e.text, e.similarity) == (texts[e.index], scores[e.index]) for e in ranked)
    assert named.rank_texts(texts[0], texts, 3) == ranked[:3]


def test_phrases_and_the_token_rule_are_the_graphs_own(graph):
    found = graph.align("Ice  CREAM on ice", "gelato")
    assert found.first == ["ice cream", "on", "ice"]
    assert found[0].path == ["ice cream", "gelato"]
    french = graph_of(
        [("eau", "c++", 1), ("New_York", "l", 1)], rule=TokenRule(True, language="fr")
    )
    assert french.align("l’eau de New York", "c++").first == ["l", "eau", "de", "New_York"]
    assert graph.align("the doctor's banana-fruit", "").first == [
        "the",
        "doctor",
        "banana",
        "fruit",
    ]


def test_forms_match_and_different_numbers_do_not(graph):
    assert graph.text_similarity("sings", "sang") > 0.8
    assert graph.text_similarity("1914", "1915") == graph.text_similarity("20001", "20002") == 0
    assert graph.text_similarity("", "doctor") == graph.text_similarity("?", "?") == 0


def pairs(text):
    return [tuple(pair.strip().split("|")) for pair in text.split(";")]


@pytest.mark.parametrize(
    ("first", "second"),
    pairs(
        """1,000|1000; 2|two; 2.50|2.5; twenty-one|21; 5mg|5 mg; .5|0.5; +3|3; \u22124|minus four;
        1.5 million|1,500,000; two hundred and five|205; 50%|fifty per cent; 50 %|50 percent;
        10\u201320|10-20; 21st|twenty-first; v1.2.3|1.2.3; $5|5 dollars;
        \uff15|5; 1,00,000|100000"""
    ),
)
def test_one_number_in_two_spellings(graph, first, second):
    assert graph.text_similarity(first, second) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    pairs(
        """2.5|5.2; 2.5|5.5; -100|100; 1,000|1,000,000; two|three; twenty-one|twenty; 3:30|30:3;
        2020-01-05|2020-05-01; 1/2|2/1; 1.2.3|1.3.2; v3.10|v3.1; 10-20|20-10; 5%|5; 007|7; 1e-5|1e5;
        3 pm|3 am; one two|twelve; $|€; 1990s|1990; python3.11|python3.12"""
    ),
)
def test_different_numbers_do_not_match(graph, first, second):
    assert graph.text_similarity(first, second, unknown="skip") == 0


@pytest.mark.parametrize(
    ("first", "second"),
    pairs(
        """credit card|credit cards; ice cream|ice-cream; ice cream|Ice_Creams; e-mail|email;
        \ufb01nal of\ufb01ce|final office; the U.S. army|the US army; not safe|unsafe;
        no one knows|nobody knows; not sure|unsure; sugar-free gum|gum without sugar;
        I can\u2019t swim|I cannot swim; it is useless|it is not useful"""
    ),
)
def test_other_spellings_of_a_text(english, first, second):
    assert english.text_similarity(first, second) == pytest.approx(1, abs=0.05)


def test_a_version_keeps_its_zeros(graph):
    assert graph.text_similarity("version 3.10", "version 3.1") < 0.5


def test_a_phrases_words_count_and_punctuation_parts_it(english):
    alike = english.text_similarity
    assert 1 > alike("the dog was hot", "the hot dog") > 0.7
    assert 0.9 > alike("credit card", "debit card") > alike("credit card", "bank") > 0
    assert alike("two weeks", "three weeks") < 0.5
    for mark in (". ", ", ", "! ", " - ", " (", "\n\n", "/", "\u2014"):
        assert english.align(f"new{mark}York", "").first == ["new", "york"]
    assert english.align("New\nYork's", "").first == ["new york"]


def test_a_stem_counts_only_where_the_graph_agrees(english):
    for first, second in pairs("animal|animation; iron|ironic; positive|position"):
        for length, score in ((9, 0), (1, 0.9)):
            joined = graph_of([*EDGES, (first, second, length)])
            assert joined.text_similarity(first, second) == pytest.approx(score)
        assert graph_of([("a", "b", 1)], lone=[first, second]).text_similarity(first, second) == 0
    for first, second in pairs("sings|sang; mouse|mice; delete|deletion"):
        assert english.text_similarity(first, second) == pytest.approx(0.9)


@pytest.mark.filterwarnings("ignore:.*was read as")
def test_a_text_finds_what_similarity_finds():
    words = ["node.js", "c++", ".net", "802.11n", "tcp/ip", "st. louis", "covid-19", "r&b", "3d"]
    graph = graph_of([(word, "javascript", 1) for word in [*words, "final", "\ufb02ow"]])
    for word in [*words, "Node.JS", "\ufb01nal", "\ufb02ow"]:
        for text in (word, f"({word}).", f"{word}'s"):
            found = graph.align(text, "javascript")
            assert [match.path for match in found] == [graph.path(word, "javascript")], text


@pytest.mark.parametrize(
    ("text", "denial", "negation", "denied"),
    pairs(
        """the drug is safe|the drug is not safe|not|safe;
        it works|it doesn\u2019t work|doesn't|work;
        the drug is safe|the drug is unsafe|un-|safe; I can swim|I cannot swim|cannot|swim;
        tea with sugar|tea without sugar|without|sugar; somebody called|nobody called|nobody|called;
        able to swim|unable to swim|unable|swim; it is red|it is neither red nor wet|neither|red;
        he lied|he never lied|never|lied; toxic paint|non-toxic paint|non|toxic;
        it is, however, safe|it is not, however, safe|not|safe; we have tea|we have no tea|no|tea"""
    ),
)
def test_a_denial_is_far_and_align_names_it(english, text, denial, negation, denied):
    start = "After three years of trials in several countries, the committee reported that "
    for before in ("", start):
        found = english.align(before + text, before + denial)
        heaviest = max(found, key=lambda match: match.weight)
        assert (heaviest.first, heaviest.second, heaviest.denies) == (None, negation, [denied])
        assert found.similarity == english.text_similarity(before + denial, before + text) < 0.5
        assert sum(match.weight * match.similarity for match in found) == pytest.approx(
            found.similarity
        )


@pytest.mark.parametrize(
    ("first", "second"),
    pairs(
        """not only cheap but fast|cheap and fast; No, it is safe|it is safe; not safe|dangerous;
        it is safe, isn't it?|it is safe; no students passed|the students did not pass;
        I can't log in|unable to sign in; invaluable help|valuable help; inform|form inform"""
    ),
)
def test_what_is_no_contradiction(english, first, second):
    found = english.align(first, second)
    assert found.similarity > 0.5 and sum(match.weight for match in found if match.denies) < 0.2


@pytest.mark.parametrize(("relation", "denied"), [("opposite", ["honest"]), ("related", [])])
def test_an_affix_denies_a_named_opposite_however_long_their_edge(relation, denied):
    graph = graph_with_reasons([*EDGES, ("honest", "dishonest", 9, relation)])
    found = graph.align("the doctor is honest", "the doctor is dishonest")
    assert [word for match in found for word in match.denies] == denied


@pytest.mark.parametrize("language", ["de", None])
def test_other_languages_are_not_read_as_english(language):
    edges = [("der", "und", 1), ("not", "hunger", 1), ("ten", "elf", 1)]
    german = graph_of(edges, rule=TokenRule(language=language))
    found = german.align("Not und Hunger", "Hunger")
    assert found.similarity > 0.5 and not any(match.denies for match in found)
    assert german.text_similarity("ten", "10") == 0
    assert german.text_similarity("2,50", "2,5") == 1
    assert german.text_similarity("1.000", "1000") == (language == "de")


def test_phrases_have_forms_in_any_language_with_a_stemmer():
    edges = [("czarna dziura", "gwiazda", 1), ("kot", "pies", 1)]
    polish = graph_of(edges, rule=TokenRule(language="pl"))
    assert polish.align("czarnej dziury", "gwiazda")[0].path == ["czarna dziura", "gwiazda"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "piece", ["1.", "not ", "not, ", "one ", "c++", "ice ", "-", "unbob ", "\n "]
)
def test_the_longest_texts_take_linear_time(piece):
    graph, seconds = graph_of([("c++", "ice ice", 1), ("bob", "c++", 1)]), []
    for length in (5_000, 5_000, 50_000):
        work = partial(graph.text_similarity, piece * (length // len(piece)), "bob")
        # timeit holds off the garbage collector, which may take longer than the work.
        seconds.append(timeit.timeit(work, timer=time.process_time, number=1))
    assert seconds[2] < 40 * seconds[1] + 0.2


def test_unknown_words_are_kept_guessed_skipped_or_refused(graph):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        kept = graph.align("Gaddafi", "Qaddafi")
    assert kept.unknown == ["gaddafi", "qaddafi"] and 0.7 < kept.similarity < 1
    assert graph.text_similarity("physicain", "doctor") == 0
    with pytest.warns(LookupWarning, match="'physicain' was guessed from 'physician'"):
        guessed = graph.align("physicain xqzzy", "doctor", unknown="guess")
    assert guessed[0].path == ["physician", "doctor"] and guessed.unknown == ["xqzzy"]
    with pytest.warns(LookupWarning, match="'xqzzy' is not in the graph and was skipped"):
        assert graph.text_similarity("doctor xqzzy", "doctor", unknown="skip") == 1
    with pytest.raises(UnknownWordError, match="xqzzy"):
        graph.text_similarity("doctor xqzzy", "doctor", unknown="error")


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda g: g.text_similarity(math.nan, "a"), r"nan \(float\) is not one"),
        (lambda g: g.align(["a"], "a"), "must be a string"),
        (lambda g: g.align("a " * 100_001, "a"), "200,000 characters"),
        (lambda g: g.align(" ".join(map(str, range(5001))), "a"), "5,000 different"),
        (lambda g: g.align("a", "a", unknown="drop"), "keep, guess, skip or error"),
        (lambda g: g.rank_texts("a", "one text"), "list of texts"),
        (lambda g: g.rank_texts("a", pd.DataFrame({"text": ["a"]})), "one column"),
        (lambda g: g.rank_texts("a", ["a"], 0), "topn"),
        (lambda g: g.wmdistance(None, "a"), "a text or a list"),
        (lambda g: GraphVectorizer(g).fit("one text"), "list of texts"),
        (lambda g: GraphVectorizer(g).fit(["?"]), "no words"),
        (lambda g: GraphVectorizer(g, max_features=0).fit(["a"]), "max_features"),
    ],
)
def test_bad_input_is_named(graph, ask, message):
    with pytest.raises(ArgumentError, match=message):
        ask(graph)


@pytest.mark.parametrize(("ours", "theirs"), [(1, 1), (3, 3), (4, 6), (5, 7), (60, 60)])
def test_word_movers_distance_is_the_best_assignment(ours, theirs):
    graph, random = random_graph(2, 300, 1500), np.random.default_rng(ours)
    first, second = random.integers(0, 299, ours), random.integers(0, 299, theirs)
    # With each word repeated until the texts are equally long, moving is assigning.
    size = math.lcm(ours, theirs)
    costs = scipy_distances(graph, first.repeat(size // ours))[:, second.repeat(size // theirs)]
    found = graph.wmdistance(*([graph.words[at] for at in text] for text in (first, second)))
    assert found == pytest.approx(costs[linear_sum_assignment(costs)].mean())


def test_word_movers_distance_at_its_edges(graph):
    assert graph.wmdistance("Ice cream, doctor", ["gelato", "physician"]) == 0.5
    assert graph.wmdistance(["lava", "fruit"], ["fruit", "lava"]) == 0
    assert graph.wmdistance("doctor", "lava") == graph.wmdistance([], "lava") == math.inf
    assert graph.wmdistance("doctor doctor lava", "clinic volcano") == math.inf
    with pytest.warns(LookupWarning, match="skipped"):
        assert graph.wmdistance(["doctor", "xqzzy"], ["hospital"]) == 1
        assert graph.wv.wmdistance(["doctor", "xqzzy"], ["hospital"]) == 1
    large = random_graph(0, 600, 900)
    with pytest.raises(ArgumentError, match="500 different words"):
        large.wmdistance(large.words, ["w1"])


def test_features_let_a_classifier_use_words_that_it_never_saw(graph):
    texts, labels = ["the doctor", "the hospital", "the fruit", "ice cream, xqzzy"], [0, 0, 1, 1]
    model = clone(make_pipeline(GraphVectorizer(graph), LinearSVC())).fit(pd.Series(texts), labels)
    model = pickle.loads(pickle.dumps(model))
    assert model.predict(["physician", "clinic", "gelato", "banana"]).tolist() == [0, 0, 1, 1]
    vectorizer = model[0]
    table = vectorizer.transform([*texts, "volcano unseen"]).toarray()
    assert np.allclose(table[:4], clone(vectorizer).fit_transform(texts).toarray())
    assert np.linalg.norm(table, axis=1) == pytest.approx([1, 1, 1, 1, 0])
    names = vectorizer.get_feature_names_out()
    assert {*names[table[3] > 0]} == {"ice cream", "gelato", "fruit", "xqzzy"}


def test_word_movers_distance_reads_numbers_whole(graph):
    assert graph.wmdistance("doctor 2.5", "doctor 2.50") == graph.wmdistance("2", "two") == 0
    assert graph.wmdistance("doctor 2.5", "doctor 5.2") == 1  # Half of it moves the whole reach.
    assert graph.wmdistance("1,914", "1915") == 0.25


def test_features_read_numbers_phrases_and_denials(graph):
    vectorizer = GraphVectorizer(graph).fit(X=["not a banana, 2.5", "two ice-creams, 1914"])
    names = vectorizer.get_feature_names_out()
    assert vectorizer.vocabulary_ == {name: column for column, name in enumerate(names)}
    table = vectorizer.transform(X=["no banana", "2.50 2", "ice_cream", "1914"]).toarray()
    assert [{*names[row > 0]} for row in table] == [
        {"not", "not banana"},
        {"2.5", "2"},
        {"ice cream", "gelato", "fruit"},
        {"1914"},
    ]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_scikit_learn_accepts_the_vectorizer():
    check_estimator(GraphVectorizer())
