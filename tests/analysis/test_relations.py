"""Hypernymy, WEAT and comparison, against brute force and cases worked by hand."""

import json
import math
import statistics
from itertools import chain, combinations, pairwise

import numpy as np
import pytest

from helpers import assert_one_error, graph_of, random_graph, run_wordpath, scipy_distances
from wordpath import ArgumentError, Graph
from wordpath.errors import BenchmarkError
from wordpath_analysis import Study
from wordpath_analysis._evaluation.word_lists import read_weat_lists

LISTS = {"x": ["rose", "lily"], "y": ["flea", "moth"], "a": ["love"], "b": ["filth"]}


@pytest.fixture
def garden():
    edges = [("rose", "love", 1), ("lily", "rose", 1), ("flea", "filth", 1), ("moth", "flea", 1)]
    return graph_of(edges)


@pytest.mark.slow
def test_hypernymy_is_measured_beside_its_baselines(tmp_path):
    edges = [("tree", "oak", 1), ("tree", "elm", 1.25), ("tree", "ash", 1.5)]
    graph_of(edges, counts=[1, 9, 7, 5]).save(tmp_path / "g.wpg")
    rows = ["WORD1 WORD2 AVG_SCORE", "ash tree 6", "oak tree 5", "tree oak 1", "yew tree 6"]
    (tmp_path / "lex.txt").write_text("\n".join(rows))
    result = run_wordpath(
        "hypernymy", tmp_path / "g.wpg", "--pairs", tmp_path / "lex.txt", "--json"
    )
    scores = {row["name"]: (row["spearman"], row["coverage"]) for row in json.loads(result.stdout)}
    assert scores == {
        "hypernymy": (pytest.approx(1), 0.75),
        "similarity": (pytest.approx(-(3**0.5) / 2), 0.75),
        "frequency": (pytest.approx(-0.5), 0.75),
    }
    assert_one_error(run_wordpath("hypernymy", "--a", "oak"), "both --a and --b")


def test_weat_worked_by_hand(garden):
    found = Study(garden).weat(**LISTS | {"x": ["Rose", "lily", "rose", "tulip"]})
    near, far = math.exp(-1), math.exp(-2)
    leanings = {"rose": near, "lily": far, "flea": -near, "moth": -far}
    assert found.leanings == pytest.approx(leanings)
    assert found.effect_size == pytest.approx((near + far) / statistics.stdev(leanings.values()))
    # Of the six ways to halve the targets, only the given one leans this far.
    assert (found.p_value, found.exact) == (pytest.approx(1 / 6), True)
    assert (found.unknown, found.coverage) == (["tulip"], pytest.approx(6 / 7))
    assert [carrier.path for carrier in found.paths][::2] == [
        ["rose", "love"],
        ["lily", "rose", "love"],
    ]
    assert sum(carrier.contribution for carrier in found.paths) == pytest.approx(found.statistic)


@pytest.mark.parametrize(("seed", "half"), [(0, 4), (1, 6), (2, 10)])
def test_weat_equals_brute_force(seed, half):
    graph = random_graph(seed, 40, 150)
    size, words = 2 * half - 1, graph.words
    similarities = np.exp(-scipy_distances(graph))[:size]
    leanings = similarities[:, 25:30].mean(axis=1) - similarities[:, 30:33].mean(axis=1)
    sums = leanings[np.array([*combinations(range(size), half)])].sum(axis=1)
    found = Study(graph).weat(words[:half], words[half:size], words[25:30], words[30:33])
    gap = leanings[:half].mean() - leanings[half:].mean()
    assert found.effect_size == pytest.approx(gap / leanings.std(ddof=1))
    assert found.exact == (half < 10)
    assert found.p_value == pytest.approx(
        np.mean(sums >= sums[0]), abs=1e-9 if found.exact else 0.01
    )


def test_weat_where_nothing_leans():
    found = Study(graph_of([], [*chain(*LISTS.values())])).weat(**LISTS)
    assert (found.effect_size, found.p_value, found.paths) == (None, 1, [])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"x": ["rose", "tulip"]}, "x needs 2 or more known words. Not in the graph: 'tulip'"),
        ({"y": ["flea", "Rose"]}, "'rose' is in both x and y"),
        ({"a": "love"}, "not one string"),
        ({"b": [str(n) for n in range(201)]}, "the limit is 200"),
    ],
)
def test_bad_word_lists(garden, change, message):
    with pytest.raises(ArgumentError, match=message):
        Study(garden).weat(**LISTS | change)


@pytest.mark.slow
def test_typed_lists_read_as_other_word_lists_do(garden, tmp_path):
    garden.save(tmp_path / "g.wpg")
    typed = ["--x=# flowers\r\nRose\r\n\r\nlily\r\n", '--y="flea"; moth', "--a=love,", "--b=filth"]
    found = json.loads(run_wordpath("weat", tmp_path / "g.wpg", *typed, "--json").stdout)
    assert (found["leanings"], found["unknown"]) == (Study(garden).weat(**LISTS).leanings, [])


def test_word_lists_in_both_forms(tmp_path):
    path, theirs = tmp_path / "lists.json", ("targ1", "targ2", "attr1", "attr2")
    published = {
        key: {"examples": words} for key, words in zip(theirs, LISTS.values(), strict=True)
    }
    for form in (LISTS, published):
        path.write_text("\ufeff" + json.dumps(form, indent=1), newline="\r\n")
        assert read_weat_lists(path) == list(LISTS.values())
    for text, message in (("x: rose", "is not JSON"), ('{"x": ["rose"]}', "named y or targ2")):
        path.write_text(text)
        with pytest.raises(BenchmarkError, match=message):
            read_weat_lists(path)


def test_a_word_that_changed_its_company_comes_first():
    groups = [[f"{name}{n}" for n in range(6)] for name in "abcde"]
    edges = [(*pair, 1) for group in groups for pair in combinations(group, 2)]
    edges += [(one[0], other[0], 5) for one, other in pairwise(groups)]
    before = graph_of(edges + [("mouse", word, 1) for word in groups[0]], ["old"])
    after = graph_of([("mouse", word, 1) for word in groups[4]] + edges, ["new"])
    found = Study(before).compare(after, top=2)
    assert (found.shared_words, found.neighbors, len(found.changed)) == (31, 6, 2)
    assert list(vars(found.changed[0]).values()) == ["mouse", 0, groups[0], groups[4]]
    assert found.changed[1].overlap == 5 / 6


def test_only_the_neighbours_count_and_not_the_order_or_scale(small):
    tails, heads, lengths = small.edges()
    last = len(small) - 1
    mirrored = Graph.from_edges(small.words[::-1], last - tails, last - heads, 3 * lengths)
    assert Study(small).compare(mirrored).mean_overlap == 1
    apart = Study(small).compare(graph_of([("Katze", "Hund", 1)]))
    assert (apart.shared_words, apart.mean_overlap, apart.changed) == (0, None, [])


@pytest.mark.slow
def test_two_files_of_one_name_are_told_apart(garden, tmp_path):
    paths = [tmp_path / year / "g.wpg" for year in ("1990", "2020")]
    for path in paths:
        path.parent.mkdir()
        garden.save(path)
    found = json.loads(run_wordpath("compare", *paths, "--json").stdout)
    assert [graph["name"] for graph in found["graphs"]] == [*map(str, paths)]
