"""Counts, and what is read from them, against plain loops."""

from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_array, random_array
from scipy.sparse.csgraph import connected_components
from test_corpus import lines_of, read

from helpers import TOPICS, random_graph, topic_text
from wordpath import Graph
from wordpath._formats.evidence import Evidence
from wordpath._progress import NullProgress
from wordpath_trainer._counts import positions
from wordpath_trainer._counts.cooccurrence import components_of, count_cooccurrences
from wordpath_trainer._counts.evidence import context_table
from wordpath_trainer._counts.repeats import without_repeats
from wordpath_trainer._runtime import sparse_rows
from wordpath_trainer._runtime.spool import spooled
from wordpath_trainer._stages import open_stages
from wordpath_trainer._text.corpus import Corpus
from wordpath_trainer.settings import CorpusSettings


@pytest.mark.parametrize("window", [1, 3, 20])
def test_counts_equal_a_plain_loop(window):
    corpus = read([topic_text(TOPICS, lines=60)], vocab=30)
    expected = np.zeros((30, 30))
    for line in lines_of(corpus):
        for at, word in enumerate(line):
            for gap, other in enumerate(line[at + 1 : at + 1 + window], start=1):
                expected[corpus.words.index(word), corpus.words.index(other)] += 1 / gap
    np.fill_diagonal(expected, 0)
    counts = count_cooccurrences(corpus, window, NullProgress(), 10**9)
    np.testing.assert_allclose(counts.toarray(), expected + expected.T, rtol=1e-6)


def test_lines_that_differ_in_a_rare_word_are_copies_but_no_word_is_lost():
    names = [f"call{letter}" for letter in "abcdefghij"]
    filler = topic_text(TOPICS, lines=8000).splitlines()
    uses = [f"{name} {word}" for name in names for word in TOPICS[0][:3]]
    template = [f"{name} is thread safe" for name in names]
    others = [f"{word} is thread safe" for word in TOPICS[1][:5]]  # Too common for a blank.
    lines = [*filler, *uses, *template, *others, "unseen is thread safe"]
    with open_stages(lines, CorpusSettings(min_count=1), NullProgress()) as stages:
        thinned = without_repeats(stages).corpus
    kept = [" ".join(line) for line in lines_of(thinned) if "thread" in line]
    assert kept == [*template[:3], *others, "unseen is thread safe"]
    assert thinned.counts[thinned.words.index("thread")] == len(kept)


def test_items_are_spooled_only_until_there_is_other_work():
    made = []
    items = spooled((made.append(n) or n for n in range(5000)), until=lambda: bool(made))
    assert 0 < len(made) < 5000
    assert [*items] == [*range(5000)]


def test_a_thinned_word_takes_less_room_and_weight():
    presence = np.array([1, 0.25, 1])
    counts = count_cooccurrences(read(["a the b"]), 2, NullProgress(), 10**9, presence)
    expected = [[0, 0.25, 1 / 1.25], [0.25, 0, 0.25], [1 / 1.25, 0.25, 0]]
    np.testing.assert_allclose(counts.toarray(), expected)


def test_position_counts_equal_a_plain_loop(monkeypatch):
    monkeypatch.setattr(positions, "_CONTEXTS", {1: 4, 2: 4})
    ids = np.random.default_rng(0).integers(-1, 6, 200, np.int32)
    expected = np.zeros((6, 4, 4))
    for at, (place, offset) in product(range(200), enumerate((1, -1, 2, -2))):
        low, high = sorted((at, at + offset))
        if low >= 0 and high < 200 and min(ids[low : high + 1]) >= 0 and ids[at + offset] < 4:
            expected[ids[at], place, ids[at + offset]] += 1
    corpus = Corpus(list("abcdef"), np.ones(6), ids, 200, 1)
    found = positions.count_positions(corpus, NullProgress(), memory=112)
    np.testing.assert_array_equal(found.toarray(), expected.reshape(6, 16))


def test_components_are_joined_across_blocks_of_rows(monkeypatch):
    monkeypatch.setattr(sparse_rows.spans, "__defaults__", (10,))
    half = random_array((200, 200), density=0.004, dtype="f4", rng=0)
    counts = (half + half.T).tocsr()
    assert len(sparse_rows.spans(counts.indptr)) > 20
    np.testing.assert_equal(components_of(counts), connected_components(counts)[1])


def test_evidence_follows_its_definition():
    graph, random = random_graph(0, 40, 200, zero_node=True), np.random.default_rng(0)
    counts = np.triu(random.exponential(9, (40, 40)) * (random.random((40, 40)) < 0.4), 1)
    counts = (counts + counts.T).astype(np.float32)
    totals = counts.sum(1)
    chances = np.maximum(totals / totals.sum(), totals**0.75 / np.sum(totals**0.75))
    strengths = np.log(np.maximum(counts / np.outer(totals, chances), 1)) ** 2 * np.log1p(counts)
    table = context_table(csr_array(counts), graph.contents.tails, graph.contents.heads)
    graph = Graph(graph.contents, Evidence.of(graph.contents, table))
    for edge in graph.subgraph(graph.words).edges:
        shared = np.minimum(strengths[graph.index(edge.a)], strengths[graph.index(edge.b)])
        wanted = [graph.words[at] for at in np.argsort(-shared)[:3] if shared[at]]
        assert graph.evidence(edge.b, edge.a) == wanted
