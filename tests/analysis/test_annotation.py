"""Annotations, against nltk's own reader and graphs that are planted to have one answer."""

import pickle

import nltk
import pytest

from helpers import graph_of
from wordpath import ArgumentError, Graph, MissingDependencyError, add_word, load
from wordpath._annotations import PARTS_OF_SPEECH
from wordpath._formats.glosses import Glosses
from wordpath_analysis import Study
from wordpath_analysis._lexical.annotation import annotate
from wordpath_analysis._lexical.wordnet import FOLDER

PARTS = {
    "noun": ["entity", "dogs", "ice cream", "t shirt", "building"],
    "proper noun": ["paris", "new york"],
    "verb": ["was", "has", "destroy", "said"],
    "adjective": ["beautiful"],
    "adverb": ["quickly"],
    "preposition": ["in", "as"],
    "function word": ["the", "or", "who", "it", "don't"],
    "number": ["1984", "1990s", "19th", "seven", "xiv"],
    "other": ["zzxq"],
}
ANIMALS = ["rat", "rodent", "hamster", "squirrel"]
COMPUTING = ["keyboard", "cursor", "joystick", "trackball", "computer"]


def star(centre, leaves):
    edges = [(centre, leaf, 0.5) for leaf in leaves]
    return [*edges, ("entity", centre, 2)]


@pytest.fixture(scope="module")
def annotated(nltk_folder):
    """One graph for all tests, because reading WordNet takes a second."""
    edges = star("mouse", COMPUTING) + star("crane", ["heron", "stork", "ibis", "egret"])
    with pytest.MonkeyPatch.context() as patch:
        if nltk_folder:
            patch.setattr(nltk.data, "path", [nltk_folder])
        return annotate(graph_of(edges, [word for words in PARTS.values() for word in words]))


@pytest.mark.slow
def test_parts_of_speech_are_those_that_a_person_would_give(annotated):
    codes = annotated.contents.word_arrays["pos"]
    for part, words in PARTS.items():
        assert {w: PARTS_OF_SPEECH[codes[annotated.index(w)]] for w in words} == dict.fromkeys(
            words, part
        )


@pytest.mark.slow
def test_a_phrase_has_its_place_and_a_word_of_grammar_has_none(annotated):
    study = Study(annotated)
    assert study.hierarchy(word="ice cream").word.wordnet_chain[-2] == "frozen dessert"
    for word in ("was", "or"):
        # The paper's figures still count them, as Washington and Oregon.
        assert annotated.contents.word_arrays["wordnet_depth"][annotated.index(word)] > 0
        with pytest.raises(ArgumentError, match="not used as a noun"):
            study.hierarchy(word=word)


@pytest.mark.slow
@pytest.mark.usefixtures("wordnet_installed")
def test_the_neighbours_choose_the_sense(annotated):
    device = Study(annotated).hierarchy(word="mouse").word
    animal = Study(annotate(graph_of(star("mouse", ANIMALS)))).hierarchy(word="mouse").word
    assert "cursor" in device.sense.gloss and "device" in device.wordnet_chain
    assert "rodents" in animal.sense.gloss and "animal" in animal.wordnet_chain
    assert device.wordnet_level == animal.wordnet_level
    assert device.sense.other_senses == 3
    assert "3 other noun senses" in device.notes[0]
    assert "bird" in Study(annotated).hierarchy(word="crane").word.wordnet_chain


@pytest.mark.slow
@pytest.mark.usefixtures("wordnet_installed")
def test_depths_senses_and_chains_are_nltks(english):
    words = [*english.words[:: len(english) // 400], "axes", "geese", "hot dogs", "entity"]
    graph = annotate(Graph.from_edges(list(dict.fromkeys(["entity", *words])), [], [], []))
    study, arrays, placed_words = Study(graph), graph.contents.word_arrays, 0
    for at, word in enumerate(graph):
        joined = (nltk.corpus.wordnet.synsets(word.replace(" ", by), "n") for by in "_-")
        synsets = next(filter(None, joined), [])
        assert arrays["wordnet_depth"][at] == min((s.min_depth() for s in synsets), default=-1)
        if arrays["wordnet_senses"][at]:
            placed = study.hierarchy(word=word).word
            (synset,) = {each for each in synsets if each.name() == placed.sense.synset}
            assert placed.sense.gloss[:15] == synset.definition()[:15]
            assert placed.sense.level == synset.min_depth() == len(placed.wordnet_chain) - 1
            paths = synset.hypernym_paths()
            chains = [[s.lemma_names()[0].replace("_", " ") for s in path[:-1]] for path in paths]
            assert placed.wordnet_chain[:-1] in chains
            placed_words += 1
    assert placed_words > 100


@pytest.mark.slow
def test_glosses_go_where_the_graph_goes(annotated, tmp_path):
    annotated.save(tmp_path / "g.wpg")
    grown = add_word(annotated, "touchpad", related="mouse")
    expected = Study(annotated).hierarchy(word="mouse").word.sense
    for copy in (load(tmp_path / "g.wpg"), pickle.loads(pickle.dumps(annotated)), grown):
        assert Study(copy).hierarchy(word="mouse").word.sense == expected
    assert grown.glosses.of_word(grown.index("touchpad")) is None


@pytest.mark.slow
@pytest.mark.parametrize("glosses", [None, Glosses.of([("cat.n.01", "a cat")] * 99)])
def test_without_its_own_glosses_a_graph_keeps_its_senses(annotated, tmp_path, glosses):
    Graph(annotated.contents, glosses=glosses).save(tmp_path / "g.wpg")
    placed = Study(load(tmp_path / "g.wpg")).hierarchy(word="mouse").word
    assert (placed.sense.gloss, placed.sense.other_senses) == (None, 3)
    assert "device" in placed.wordnet_chain
    assert "holds no definitions" in placed.notes[-1]


def test_annotating_without_the_data_says_what_to_run(small, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [])
    with pytest.raises(MissingDependencyError, match=r"nltk\.downloader wordnet"):
        annotate(small)


def test_a_wordnet_with_a_cycle_is_named(monkeypatch, tmp_path):
    folder = tmp_path / FOLDER
    folder.mkdir(parents=True)
    (folder / "cntlist.rev").touch()
    for part in ("noun", "verb", "adj", "adv"):
        (folder / f"index.{part}").touch()
        (folder / f"{part}.exc").touch()
    (folder / "index.noun").write_text("oak n 1 1 @ 1 0 00000001\n")
    (folder / "data.noun").write_text("00000001 20 n 01 oak 0 001 @ 00000001 n 0000 | a tree\n")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    with pytest.raises(MissingDependencyError, match=r"cycle at oak\.n\.01"):
        annotate(Graph.from_edges(["oak"], [], [], []))
