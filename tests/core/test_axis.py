"""Words between two poles."""

import math

import numpy as np
import pytest
from scipy.stats import ttest_ind

from helpers import graph_of, scipy_distances
from wordpath import ArgumentError, Graph, LookupWarning, UnknownWordError
from wordpath._query import axis


def test_scores_and_intervals_agree_with_scipy(small):
    ours, theirs, placed = [1, 2, 3], [4, 5, 6, 7], [10, 20, 30]
    table = np.exp(-0.3 * scipy_distances(small)[: len(small), : len(small)])
    peers = table[ours + theirs].any(axis=0)
    spread = (table[ours].mean(axis=0) - table[theirs].mean(axis=0))[peers].std()
    table = (table - table[:, peers].mean(axis=1, keepdims=True)) / spread
    found = small.axis(*([f"w{at}" for at in each] for each in (ours, theirs, placed)))
    assert len(found) == 3 and found[0].score > found[1].score > found[2].score
    for each in found:
        a, b = (table[pole, small.index(each.word)] for pole in (ours, theirs))
        interval = ttest_ind(a, b, equal_var=False).confidence_interval()
        assert (each.score, each.low, each.high) == pytest.approx((a.mean() - b.mean(), *interval))


def test_a_planted_effect_of_frequency_is_removed(monkeypatch):
    """Every word is nearer to "up", and the commoner the more so. Only the odd ones mean it."""
    monkeypatch.setattr(axis, "_PEERS", 5)
    at = np.arange(100)
    words = [f"w{each}" for each in at]
    lengths = np.r_[2 + at / 100 - at % 2 / 10, np.full(100, 3.5)]
    ends = np.r_[at, at], np.repeat([100, 101], 100)
    graph = Graph.from_edges([*words, "up", "down"], *ends, lengths, counts=[*200 - at, 1, 1])
    found = graph.axis("up", "down", words[:90])
    assert {each.word for each in found if each.score > 0} == {*words[1:90:2]}
    assert {(each.low, each.high) for each in found} == {(-math.inf, math.inf)}


def test_words_that_cannot_be_placed_and_bad_poles():
    graph = graph_of([("hot", "fire", 1), ("fire", "ice", 1), ("ice", "cold", 1)], lone=["moon"])
    with pytest.warns(LookupWarning, match="qqq"):
        found = graph.axis(["hot"], ["cold"], ["moon", "ice", "qqq", "Fire"], unknown="skip")
    assert [each.word for each in found] == ["fire", "ice", "moon"]
    assert found[0].score == pytest.approx(-found[1].score) and math.isnan(found[2].score)
    with pytest.raises(UnknownWordError):
        graph.axis(["hot"], ["cold"], ["qqq"])
    with pytest.raises(ArgumentError, match="both poles"):
        graph.axis(["hot"], ["Hot", "cold"], ["ice"])
    with pytest.raises(ArgumentError, match="Each pole"):
        graph.axis(["hot"], ["qqq"], ["ice"], unknown="skip")
