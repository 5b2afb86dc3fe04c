"""Cores and centrality over some of the words, against NetworkX."""

import networkx as nx
import numpy as np
import pytest

from helpers import clustered_graph, graph_of, to_networkx
from wordpath import ArgumentError
from wordpath._annotations import PARTS_OF_SPEECH
from wordpath_analysis import NotAnnotatedError, Study


@pytest.mark.parametrize(
    ("seed", "choice", "parts"),
    [
        (0, {"pos": "noun"}, {"noun"}),
        (1, {"pos": ["Verb", "proper_noun"]}, {"verb", "proper noun"}),
        (2, {"exclude": ["names", "numbers"]}, {"noun", "verb", "adjective"}),
    ],
)
def test_results_are_those_of_the_subgraph(seed, choice, parts):
    graph = clustered_graph(seed)
    study, codes = Study(graph), graph.contents.word_arrays["pos"]
    kept = [word for word, code in zip(graph, codes, strict=True) if PARTS_OF_SPEECH[code] in parts]
    network = to_networkx(graph).subgraph(kept)
    assert set(study.core(**choice).words) == set(nx.k_core(network))
    assert set(study.core(2, **choice).words) == set(nx.k_core(network, 2))
    assert {word: study.core_number(word, **choice) for word in kept} == nx.core_number(network)
    assert dict(study.centrality("degree", 999, **choice).words) == dict(network.degree)
    ranks = nx.pagerank(network, weight="strength", tol=1e-14, max_iter=999)
    central = study.centrality("pagerank", 999, **choice)
    assert dict(central.words) == pytest.approx(ranks)
    assert set(central.pos_share) == parts
    assert set(study.core().words) == set(nx.k_core(to_networkx(graph)))


def test_numbers_can_be_left_out_of_a_graph_without_annotations():
    years = [(a, b, 1) for a, b in nx.complete_graph(["1990", "1991", "1992", "1990s"]).edges]
    study = Study(graph_of([*years, ("Katze", "Hund", 1), ("Hund", "1990", 1)]))
    assert study.core().k == 3
    assert study.core(exclude="numbers").words == ["Katze", "Hund"]
    with pytest.raises(ArgumentError, match=r"'1990' is left out by exclude=numbers\.$"):
        study.core_number("1990", exclude="numbers")
    for choice in ({"pos": "noun"}, {"exclude": "names"}):
        with pytest.raises(NotAnnotatedError, match="wordpath annotate"):
            study.centrality(**choice)


def test_a_word_that_starts_with_a_chinese_numeral_is_no_number():
    study = Study(graph_of([("一起", "三明治", 1), ("一起", "½", 1), ("三明治", "١٩٩٠", 1)]))
    assert study.core(exclude="numbers").words == ["一起", "三明治"]


def test_a_choice_that_is_unknown_or_leaves_nothing_is_refused():
    study = Study(graph_of([("cat", "ran", 1)], word_arrays={"pos": np.uint8([1, 3])}))
    assert study.centrality("eigenvector", pos="verb").words == [("ran", 0)]
    with pytest.raises(ArgumentError, match="pos must be among other, noun"):
        study.core(pos="nouns")
    with pytest.raises(ArgumentError, match="exclude must be among numbers, names"):
        study.core(exclude="verbs")
    with pytest.raises(ArgumentError, match="No word"):
        study.core(pos="adverb")


def test_a_refusal_names_only_what_was_given():
    study = Study(clustered_graph(0))
    with pytest.raises(ArgumentError, match=r"left by pos=number\.$"):
        study.core(pos="number")
    with pytest.raises(ArgumentError, match=r"left by pos=number and exclude=numbers\.$"):
        study.core(pos="number", exclude="numbers")
    with pytest.raises(ArgumentError, match=r"left by exclude=numbers\.$"):
        Study(graph_of([("1", "2", 1)])).core(exclude="numbers")
