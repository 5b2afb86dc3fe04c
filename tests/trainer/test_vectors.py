"""The baselines."""

import numpy as np
import pytest
from gensim.models import KeyedVectors

import wordpath
from helpers import TOPICS, assert_one_error, run_wordpath, topic_text
from wordpath import ArgumentError, TrainingError
from wordpath._numeric import poincare
from wordpath._progress import NullProgress
from wordpath_analysis._evaluation.models import CosineModel, PoincareModel
from wordpath_trainer._baselines.glove import _euclidean_block, _poincare_block, _Side
from wordpath_trainer._baselines.make import make_vectors
from wordpath_trainer.settings import VectorSettings

METHODS = [("svd", None), ("glove", None), ("poincare", "d2"), ("poincare", "cosh2")]


def train(**settings):
    # GloVe learns nothing from pairs that never meet, so some lines mix the topics.
    text = topic_text(TOPICS, 4000) + topic_text([np.ravel(TOPICS)], 1000)
    return make_vectors([text], VectorSettings(dim=8, **settings), NullProgress())


@pytest.mark.parametrize(("method", "link"), [*METHODS, ("skipgram", None)])
def test_planted_topics_are_found(method, link):
    model = (PoincareModel if link else CosineModel)(train(method=method, link=link, epochs=50))
    places = [model.find(word) for topic in TOPICS for word in topic]
    for at, place in enumerate(places):
        ranked = np.argsort([-model.closeness(place, other) for other in places])
        assert (ranked[:6] // 12 == at // 12).all()


@pytest.mark.parametrize(("method", "link"), METHODS[1:])
def test_glove_gives_the_same_vectors_on_any_number_of_threads(method, link):
    one, three, reseeded = (
        train(method=method, link=link, threads=threads, seed=seed).values
        for threads, seed in ((1, 0), (3, 0), (3, 1))
    )
    assert np.array_equal(one, three) and not np.array_equal(one, reseeded)


@pytest.mark.parametrize("link", [None, "d2", "cosh2"])
def test_a_glove_step_goes_down_the_gradient_of_its_loss(link):
    points = np.random.default_rng(0).uniform(-0.4, 0.4, (2, 4))

    def loss(u, v):
        apart = np.arccosh(1 + 2 * np.sum((u - v) ** 2) / (1 - u @ u) / (1 - v @ v))
        score = {None: u @ v, "d2": -(apart**2), "cosh2": -(np.cosh(apart) ** 2)}[link]
        return 0.3**0.75 * (score - np.log(30)) ** 2

    sides = [_Side(np.float32([p]), np.ones((1, 4), "f4"), np.float32([[0, 1, 1]])) for p in points]
    block = _poincare_block if link else _euclidean_block
    found = block(np.uint16([[0, 0]]), np.float32([30]), *sides, np.float32(0.01), link == "cosh2")
    assert found == pytest.approx(loss(*points), rel=1e-4)
    nudges = np.eye(8).reshape(8, 2, 4) * 1e-6
    downhill = np.reshape([loss(*points) - loss(*points + nudge) for nudge in nudges], (2, 4))
    for side, point, wanted in zip(sides, points, downhill, strict=True):
        moved = side.vectors[0] - point
        assert moved @ wanted / np.linalg.norm(moved) / np.linalg.norm(wanted) > 0.9999


def test_the_ball_keeps_its_distances():
    assert poincare.distance(np.zeros(2), np.array([0.5, 0])) == pytest.approx(np.log(3))
    a, b, c = np.random.default_rng(0).uniform(-0.5, 0.5, (3, 50, 3))
    whole, part = poincare.distance(a, b), poincare.along_geodesic(a, b, 0.3)
    np.testing.assert_allclose(poincare.distance(a, part), 0.3 * whole)
    np.testing.assert_allclose(poincare.distance(part, b), 0.7 * whole)
    np.testing.assert_allclose(poincare.distance(c, poincare.transport(a, b, c)), whole)
    np.testing.assert_allclose(poincare.transport(a, b, a), b)


@pytest.mark.parametrize("setting", [{"dim": 0}, {"method": "x"}, {"link": "d2"}, {"epochs": 0}])
def test_a_bad_setting_is_refused(setting):
    with pytest.raises(ArgumentError, match=next(iter(setting))):
        VectorSettings(**setting)


@pytest.mark.slow
def test_the_command_writes_what_gensim_reads(corpus_file, tmp_path):
    result = run_wordpath("vectors", corpus_file, "-o", tmp_path / "v.txt", "--dim", 5)
    assert "51 words, 5 dimensions" in result.stdout, result.stderr
    vectors = KeyedVectors.load_word2vec_format(tmp_path / "v.txt")
    assert vectors.most_similar("cat", topn=1)[0][0] in TOPICS[0]
    assert_one_error(run_wordpath("vectors", corpus_file, "-o", corpus_file), "is an input")


@pytest.mark.parametrize("lr", [3, 1e9])
def test_skipgram_and_node2vec_stop_when_they_diverge(corpus_file, lr):
    settings = VectorSettings(method="skipgram", lr=lr, dim=16, threads=1)
    with pytest.raises(TrainingError, match=r"diverged\. Lower --lr"):
        make_vectors(corpus_file, settings, NullProgress())
    ring = wordpath.Graph.from_edges([*"abcdefgh"], range(8), [*range(1, 8), 0], [1] * 8)
    with pytest.raises(TrainingError, match=r"diverged\. Lower --lr"):
        wordpath.node2vec(ring, lr=lr, dim=16, threads=1)
