"""Nearest neighbours, their overlap between samples, and their density, against brute force."""

import json
from itertools import permutations

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from helpers import SAMPLES, graph_of, nearest_words, run_wordpath
from wordpath import vector_file
from wordpath_analysis import Study, induce
from wordpath_analysis._knn.density import density_of
from wordpath_analysis._knn.spaces import Space


@pytest.mark.parametrize("geometry", ["cosine", "euclidean"])
def test_neighbours_are_exact_across_tiles(geometry):
    values = np.random.default_rng(0).standard_normal((2500, 6))
    gaps = cdist(values, values, geometry) + 99 * np.eye(2500)
    found = Space(values, geometry).nearest(30)[0]
    np.testing.assert_allclose(np.take_along_axis(gaps, found, 1), np.sort(gaps)[:, :30], atol=1e-6)


def test_overlap_is_the_mean_over_pairs_of_samples():
    nearest, study = [nearest_words(s, 5) for s in SAMPLES[:2]], Study(induce(SAMPLES[:2], k=5))
    shares = {word: len(nearest[0][word] & nearest[1][word]) / 5 for word in nearest[0]}
    assert {word: study.stability(word).overlap for word in shares} == pytest.approx(shares)
    assert study.stability("dog").mean_overlap == pytest.approx(np.mean(list(shares.values())))
    three = [nearest_words(sample, 5)["dog"] for sample in SAMPLES]
    wanted = np.mean([len(a & b) / 5 for a, b in permutations(three, 2)])
    assert Study(induce(SAMPLES, k=5)).stability("dog").overlap == pytest.approx(wanted)
    assert Study(induce(SAMPLES[0])).stability("dog").overlap is None


def test_density_is_the_cosine_to_the_nearest():
    cosines = np.sort(1 - cdist(SAMPLES[0].values, SAMPLES[0].values, "cosine"))[:, -4:-1]
    found = density_of(SAMPLES[0], k=3).summary()
    assert found["mean_cosine"] == pytest.approx(cosines.mean(), abs=1e-6)
    assert found["least_cosine"] == pytest.approx(cosines.min(), abs=1e-6)
    assert found["densest"][0] == SAMPLES[0].words[cosines.mean(1).argmax()]


@pytest.mark.slow
def test_json_tells_of_a_lookup_only_where_there_was_one(tmp_path):
    vector_file.write(SAMPLES[0], path := tmp_path / "v.txt")
    result = run_wordpath("neighborhoods", path, path, "--word=dog", "--word=Dog", "--json")
    typed, resolved = json.loads(result.stdout)["words"]
    assert not {"resolved", "guessed", "skipped"} & typed.keys()
    assert resolved == typed | {"resolved": {"Dog": "dog"}}


def test_any_graphs_can_be_the_samples():
    first = graph_of([("cat", "pet", 1), ("cat", "dog", 2), ("cat", "lion", 3)])
    second = graph_of([("cat", "dog", 1), ("cat", "fur", 2), ("cat", "pet", 3)])
    found = Study(first).stability("cat", others=[second])
    assert [each.word for each in found.stable] == ["pet", "dog"]
    assert [(each.word, each.share) for each in found.unstable] == [("lion", 0.5), ("fur", 0.5)]
    assert (found.samples, found.overlap) == (2, pytest.approx(2 / 3))
