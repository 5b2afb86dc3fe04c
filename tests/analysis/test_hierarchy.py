"""Annotations and the hierarchy, against nltk, SciPy and cases worked by hand."""

import json
from dataclasses import replace
from itertools import pairwise, permutations

import nltk
import numpy as np
import pytest
from scipy.stats import spearmanr

from helpers import clustered_graph, graph_of, run_wordpath
from wordpath import ArgumentError, Graph, load
from wordpath._annotations import PARTS_OF_SPEECH
from wordpath_analysis import NotAnnotatedError, Study
from wordpath_analysis._lexical.annotation import annotate


def test_hierarchy_worked_by_hand():
    edges = [("entity", "animal", 9), ("animal", "cat", 1), ("cat", "kitten", 1)]
    edges += [("entity", "quickly", 1), ("quickly", "kitten", 1), ("quickly", "rock", 1)]
    depths = {"entity": 0, "animal": 3, "cat": 7, "kitten": 7, "quickly": -1, "rock": 2}
    study = Study(graph_of(edges, word_arrays={"wordnet_depth": np.int8([*depths.values()])}))
    result = study.hierarchy(word="Kitten")
    assert [(level.examples, level.reached) for level in result.levels] == [
        *(([word], True) for word in ("entity", "animal", "cat", "kitten")),
        (["rock"], False),
    ]
    assert result.word_correlation == pytest.approx(spearmanr([0, 3, 7, 7, 2], range(5))[0])
    # WordNet's levels 0, 2, 3 and 7 lie at mean levels 0, 4, 1 and 2.5.
    assert result.level_correlation == pytest.approx(0.4)
    assert result.word.chain == ["entity", "animal", "cat", "kitten"]
    unreached = study.hierarchy("cat", "rock").word
    assert (unreached.level, unreached.chain) == (None, None)
    assert study.levels().tolist() == [0, 1, 2, 3, -1, -1]
    with pytest.raises(ArgumentError, match="not a noun"):
        study.hierarchy("quickly")


@pytest.mark.parametrize("seed", range(3))
def test_a_word_that_wordnet_lacks_stands_where_it_would_as_a_noun(seed):
    contents = clustered_graph(seed).contents
    theirs = Study(Graph(contents))
    for at in range(1, 120, 25):
        arrays = {name: array.copy() for name, array in contents.word_arrays.items()}
        word = contents.words[at]
        arrays["wordnet_depth"][at], arrays["pos"][at] = -1, PARTS_OF_SPEECH.index("other")
        found = Study(Graph(replace(contents, word_arrays=arrays))).hierarchy(word=word)
        ours, wanted = found.word, theirs.hierarchy(word=word).word
        assert (ours.level, ours.chain) == (wanted.level, wanted.chain)
        assert (ours.wordnet_level, ours.wordnet_chain, found.nouns) == (None, None, 119)


def test_wordnets_adverb_is_refused_and_a_lone_unknown_word_is_not_reached():
    parts = [PARTS_OF_SPEECH.index(part) for part in ("noun", "adverb", "other")]
    arrays = {"wordnet_depth": np.int8([0, -1, -1]), "pos": np.uint8(parts)}
    study = Study(graph_of([("entity", "quickly", 1)], ["selfie"], word_arrays=arrays))
    placed = study.hierarchy(word="selfie").word
    assert (placed.level, placed.chain) == (None, None)
    with pytest.raises(ArgumentError, match="not a noun"):
        study.hierarchy(word="quickly")


def test_an_unannotated_graph_says_what_to_run(small):
    with pytest.raises(NotAnnotatedError, match=r"nltk\.downloader.*wordpath annotate"):
        Study(small).hierarchy()


def test_only_words_that_are_mostly_nouns_are_shown_and_the_figures_count_all():
    edges = [("entity", "was", 1), ("was", "cat", 1), ("was", "rock", 1), ("entity", "thing", 2)]
    edges += [("thing", "animal", 1), ("animal", "cat", 1), ("entity", "being", 1)]
    edges += [("being", "animal", 1)]
    arrays = {"wordnet_depth": np.int8([0, 5, 7, 2, 1, 4, 3])}
    plain = Study(graph_of(edges, word_arrays=arrays)).hierarchy(word="cat")
    study = Study(graph_of(edges, word_arrays=arrays | {"pos": np.uint8([1, 3, 1, 1, 1, 1, 1])}))
    found = study.hierarchy(word="cat")
    assert plain.word.chain == ["entity", "was", "cat"]
    # Of two ways with equally few edges, the shorter.
    assert found.word.chain == ["entity", "being", "animal", "cat"]
    assert (found.levels[1].size, found.levels[1].examples) == (3, ["thing", "being"])
    assert (found.word.level, found.word_correlation) == (2, plain.word_correlation)
    assert study.hierarchy(word="rock").word.chain is None
    assert "seldom a noun" in study.hierarchy(word="was").word.notes[0]


@pytest.mark.parametrize("seed", range(3))
def test_the_figures_for_frequency_are_scipys(seed):
    graph = clustered_graph(seed)
    study, depths = Study(graph), graph.contents.word_arrays["wordnet_depth"]
    matrix = spearmanr(np.transpose([depths, study.levels(), -graph.contents.counts])).statistic
    inverse, found = np.linalg.inv(matrix), study.hierarchy()
    assert found.frequency_correlation == pytest.approx(matrix[0, 2])
    partial = -inverse[0, 1] / np.sqrt(inverse[0, 0] * inverse[1, 1])
    assert found.partial_correlation == pytest.approx(partial)


def test_levels_that_only_repeat_frequency_have_no_partial_correlation():
    chain = [(*pair, 1) for pair in pairwise(["entity", *"abc"])]
    arrays = {"wordnet_depth": np.int8([0, 2, 1, 3])}
    found = Study(graph_of(chain, counts=[9, 8, 7, 6], word_arrays=arrays)).hierarchy()
    assert found.frequency_correlation == pytest.approx(found.word_correlation)
    assert found.partial_correlation is None
    assert Study(graph_of(chain, word_arrays=arrays)).hierarchy().frequency_correlation is None


def test_annotations_of_the_release_keep_their_chain_and_ask_to_be_made_again():
    arrays = {"wordnet_depth": np.int8([0, 2]), "wordnet_hypernym": np.int16([-1, 1])}
    info = {"wordnet_tree": {"names": ["entity", "man"], "parents": [-1, 0]}}
    graph = graph_of([("entity", "cat", 1)], word_arrays=arrays, info=info)
    placed = Study(graph).hierarchy(word="cat").word
    assert (placed.wordnet_chain, placed.sense) == (["entity", "man", "cat"], None)
    assert "wordpath annotate" in placed.notes[0]


def test_the_shuffled_baseline_is_near_that_of_all_orders():
    words, depths = ["entity", *"abcde"], [0, 1, 2, 4, 3, 5]
    chain = [(*pair, 1) for pair in pairwise(words)]
    found = Study(graph_of(chain, word_arrays={"wordnet_depth": np.int8(depths)})).hierarchy()
    every = [spearmanr(depths, [0, *levels]).statistic for levels in permutations(range(1, 6))]
    assert found.level_points == 6
    for shuffled in (found.shuffled_word_correlation, found.shuffled_level_correlation):
        assert shuffled.mean == pytest.approx(np.mean(every), abs=0.04)
        assert shuffled.interval == pytest.approx(np.percentile(every, (2.5, 97.5)), abs=0.07)
        # The true order and the four with one swap of neighbours, of 120.
        assert shuffled.p_value == pytest.approx(5 / 120, abs=0.025)


@pytest.mark.slow
@pytest.mark.usefixtures("wordnet_installed")
@pytest.mark.parametrize("name", ["english", "paper"])
def test_a_shipped_words_depth_and_chain_are_wordnets(name):
    study = Study(load(name))
    arrays = study.graph.contents.word_arrays
    nouns = np.flatnonzero((arrays["pos"] == 1) & (arrays["wordnet_depth"] >= 0))
    words = [study.graph.words[at] for at in nouns if " " not in study.graph.words[at]]
    for word in words[:: len(words) // 40]:
        paths = [p for s in nltk.corpus.wordnet.synsets(word, "n") for p in s.hypernym_paths()]
        chains = [[s.lemma_names()[0].replace("_", " ") for s in p[:-1]] + [word] for p in paths]
        placed = study.hierarchy(word=word).word
        assert placed.wordnet_chain in chains
        assert placed.wordnet_level == min(map(len, chains)) - 1


@pytest.mark.usefixtures("wordnet_installed")
@pytest.mark.slow
def test_another_language_has_no_hierarchy_and_all_the_rest(tmp_path):
    words = "der die und das hat nicht ist sich auf für eine werden Katze Hund".split()
    study = Study(annotate(graph_of([(*pair, 1) for pair in pairwise(words)])))
    with pytest.raises(NotAnnotatedError, match="WordNet is English"):
        study.hierarchy("hat")
    study.graph.save(path := tmp_path / "g.wpg")
    (found,) = json.loads(run_wordpath("analyze", path, "--word=Katze", "--json").stdout)
    assert "WordNet is English" in found["no_hierarchy"]
    assert found["main_core"] == {"k": 1, "size": len(words), "words": words, "pos_share": None}
    assert found["words"]["Katze"]["core"] == 1
