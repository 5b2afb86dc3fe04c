"""`wordpath.train`, end to end on small texts."""

import bz2

import nltk
import numpy as np
import pytest

import wordpath
from helpers import GENSIM_DATA, RECIPE_LIST, TOPICS, topic_text
from wordpath import CorpusError, TrainingError
from wordpath_analysis import Study

RECIPES = pytest.mark.parametrize("recipe", RECIPE_LIST, ids=lambda r: "-".join(r.values()))


@RECIPES
@pytest.mark.slow
def test_planted_topics_are_found(corpus_file, recipe):
    graph = wordpath.train(corpus_file, params=9, **recipe, exclude=["the", "and", "of"])
    assert graph.params == 9
    assert ("bias" in graph.contents.word_arrays) == (graph.info["objective"] != "distil")
    for topic in TOPICS:
        for word in topic:
            assert {other for other, _ in graph.most_similar(word, 5)} <= set(topic)


@RECIPES
@pytest.mark.slow
def test_fitting_real_text_lowers_the_loss_and_meets_the_budget(recipe):
    news = GENSIM_DATA / "lee_background.cor"
    graph = wordpath.train(news, vocab=600, params=12.5, **recipe)
    assert (len(graph), graph.params) == (600, 12.5)
    steps, losses = np.transpose(graph.info["loss_curve"])
    assert steps[-1] == graph.info["steps"]
    # Gates start from a surplus of edges, so their first loss is that of a larger graph.
    most = 0.9 if graph.info["pruning"] == "gates" else 0.8
    assert np.mean(losses[-10:]) < most * np.mean(losses[:2])
    assert np.isfinite(graph.distances(["the"])).all()


@pytest.mark.parametrize("steps", [0, 1, 40])
@pytest.mark.parametrize("params", [3, 7.3, 40])
def test_the_budget_is_exact_however_short_the_run(corpus_file, steps, params):
    graph = wordpath.train(corpus_file, params=params, steps=steps)
    assert len(graph.edges()[0]) == int((params - 1) * len(graph) / 2)
    assert np.isfinite(graph.distances(["cat"])).all()


@RECIPES
@pytest.mark.slow
def test_the_same_seed_gives_the_same_graph(recipe):
    def train(seed):
        return wordpath.train([text], **recipe, vocab=200, steps=30, seed=seed, threads=2)

    # Enough words that the randomised SVD is not exact, since coverage itself has no chance in it.
    text = (GENSIM_DATA / "lee_background.cor").read_text(encoding="utf-8")[:30_000]

    first = train(1)
    assert first == train(1)
    assert not np.array_equal(first.edges()[2], train(2).edges()[2])


@pytest.mark.parametrize("recipe", [{}, {"objective": "distance"}, {"pruning": "gates"}], ids=str)
def test_words_that_share_no_context_stay_apart_and_are_counted(recipe):
    text = topic_text([TOPICS[0], TOPICS[1][:8]], glue=()) + "hermit\n" * 10
    graph = wordpath.train([text], params=4, **recipe)
    assert graph.info["words_outside_main_component"] == 9
    assert [len(graph.most_similar(word, 99)) for word in ("cat", "piano", "hermit")] == [11, 7, 0]


@RECIPES
@pytest.mark.parametrize("text", ["a b", "a b c", "один два три два один четыре"])
def test_the_smallest_texts_give_complete_graphs(text, recipe):
    graph = wordpath.train([text], **recipe, steps=45)
    vertices = len(set(text.split())) + graph.contents.zero_node
    assert len(graph.edges()[0]) == vertices * (vertices - 1) / 2


def test_a_graph_keeps_its_token_rule(tmp_path):
    (tmp_path / "a.bz2").write_bytes(bz2.compress(b"Turkey km/h turkey\n" * 3))
    graph = wordpath.train(tmp_path / "a.bz2", cased=True, pretokenized=True, steps=0)
    assert graph.words == ["Turkey", "km/h", "turkey"]
    assert "TURKEY" not in graph


@pytest.mark.usefixtures("wordnet_installed")
def test_with_wordnet_a_new_graph_has_a_hierarchy(corpus_file):
    assert Study(wordpath.train(corpus_file, steps=0)).hierarchy("cat").nouns == 48


def test_without_wordnet_training_still_succeeds(corpus_file, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [])
    assert not wordpath.train(corpus_file, steps=0).contents.word_arrays


def test_an_empty_stage_names_what_to_change():
    with pytest.raises(CorpusError, match="Lower --min-count"):
        wordpath.train(["a b c"], min_count=5)
    with pytest.raises(CorpusError, match="No two different words share a line"):
        wordpath.train(["a\nb\nc\n"])


@RECIPES
def test_divergence_stops_the_run(corpus_file, recipe):
    with pytest.raises(TrainingError, match=r"diverged at step 1\. Lower --lr"):
        wordpath.train(corpus_file, **recipe, lr=1e9)
