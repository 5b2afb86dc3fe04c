"""A user's own vectors become a graph."""

import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.spatial.distance import cdist
from scipy.stats import spearmanr

import wordpath
from helpers import assert_one_error, nearest_words, run_wordpath, scipy_distances, topic_vectors
from wordpath import ArgumentError, CheckpointError, vector_file
from wordpath.vector_file import Vectors

VALUES = np.random.default_rng(0).standard_normal((400, 8), np.float32) + 0.5
CLOUD = Vectors(["New York", "Cat", "cat", *(f"w{n}" for n in range(397))], VALUES)


@pytest.mark.slow
def test_the_command_reports_size_and_neighbours_kept(tmp_path):
    lines = (f"{word} {' '.join(map(str, row))}\n" for word, row in zip(*CLOUD, strict=True))
    (tmp_path / "v.txt").write_text("".join(lines) + "beyond the limit\n")
    result = run_wordpath("distil", tmp_path / "v.txt", "-o", tmp_path / "g.wpg", "--limit", 400)
    assert "400 words, 3,800 edges, 20 parameters" in result.stdout, result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["g.wpg", "v.txt"]
    graph = wordpath.load(tmp_path / "g.wpg")
    assert graph.words == CLOUD.words and graph.index("Cat") != graph.index("cat")
    ours = np.argsort(scipy_distances(graph), kind="stable")[:, 1:11]
    theirs = nearest_words(CLOUD, 10).values()
    kept = np.mean(
        [len({graph.words[at] for at in a} & b) for a, b in zip(ours, theirs, strict=True)]
    )
    assert kept > 8
    assert float(result.stdout.split("kept: ")[1].split("%")[0]) == pytest.approx(
        10 * kept, abs=0.3
    )
    assert "against 12.8 kB" in result.stdout
    assert f"({(tmp_path / 'g.wpg').stat().st_size / VALUES.nbytes:.1%})" in result.stdout
    assert_one_error(
        run_wordpath("distil", tmp_path / "v.txt", "-o", tmp_path / "g.wpg"), "line 401"
    )
    assert wordpath.load(tmp_path / "g.wpg") == graph


def test_fitting_brings_distances_closer_to_the_vectors_and_spares_the_nearest():
    fitted, untrained = (wordpath.distil(CLOUD, params=12, steps=steps) for steps in (None, 0))
    gaps = cdist(VALUES, VALUES, "cosine").ravel()
    fits = [spearmanr(gaps, scipy_distances(graph).ravel())[0] for graph in (fitted, untrained)]
    assert fits[0] > fits[1] > 0.7
    edges = {frozenset(CLOUD.words[at] for at in ends) for ends in np.transpose(fitted.edges()[:2])}
    assert all({a, b} in edges for a, near in nearest_words(CLOUD, 4).items() for b in near)


@pytest.mark.parametrize("rows", [[[1, 0], [1, 0]], [[1, 0], [-1, 0], [0, 1]], [[2, 2]] * 30])
def test_tiny_equal_and_opposite_vectors_are_joined_and_zeros_are_not(rows):
    words = ["pad", *map(str, range(len(rows)))]
    graph = wordpath.distil(Vectors(words, np.array([[0, 0], *rows])), params=3, steps=30)
    assert graph.info["zero_vectors"] == ["pad"] and graph.most_similar("pad") == []
    assert np.isfinite(scipy_distances(graph)[1:, 1:]).all()


def test_a_path_and_gensims_vectors_give_the_same_graph(tmp_path):
    vector_file.write(topic_vectors(0), path := tmp_path / "v.bin")
    theirs = KeyedVectors.load_word2vec_format(path, binary=True)
    assert wordpath.distil(path, steps=20) == wordpath.distil(theirs, steps=20)


def test_a_stopped_run_resumes_to_the_same_graph(tmp_path):
    class Stop:
        steps = 0

        def start(self, stage, total):
            pass

        def advance(self, units=1, loss=None):
            self.steps += loss is not None
            if self.steps == 50:
                raise KeyboardInterrupt

    settings = {"steps": 90, "checkpoint": tmp_path / "checkpoint", "resume": True}
    with pytest.raises(KeyboardInterrupt):
        wordpath.distil(CLOUD, progress=Stop(), **settings)
    with pytest.raises(CheckpointError, match="vectors"):
        wordpath.distil(Vectors(CLOUD.words, -VALUES), **settings)
    # It would stop again if it had 50 steps to go.
    assert wordpath.distil(CLOUD, progress=Stop(), **settings) == wordpath.distil(CLOUD, steps=90)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (Vectors(["a"], np.ones((1, 2))), "two words"),
        (Vectors(["a", "a"], np.eye(2)), "twice"),
        (Vectors(["a", "b"], np.full((2, 2), np.nan)), "not finite"),
        (np.eye(2), "KeyedVectors"),
    ],
)
def test_what_is_no_set_of_vectors_is_refused(given, message):
    with pytest.raises(ArgumentError, match=message):
        wordpath.distil(given)


def test_gensims_vectors_from_a_file_with_repeated_words(tmp_path):
    words, values = topic_vectors(0)
    vector_file.write(vector_file.Vectors([*words[:-2], "cat", "dog"], values), tmp_path / "v.txt")
    loaded = KeyedVectors.load_word2vec_format(str(tmp_path / "v.txt"))
    assert wordpath.distil(loaded, steps=0).words == words[:-2]


def test_vectors_that_are_mostly_equal_or_zero_keep_their_groups():
    values = np.vstack([np.repeat(VALUES[:6], 30, axis=0), VALUES[6:26], np.zeros((200, 8))])
    graph = wordpath.distil(Vectors(CLOUD.words, values.astype(np.float32)))
    distances = scipy_distances(graph)[:180, :180]
    same = np.equal.outer(*[np.arange(180) // 30] * 2)
    assert np.isfinite(distances).all()
    assert distances[same].max() < np.median(distances[~same])
