"""Walks against their definition, node2vec, and its commands."""

import json
from collections import Counter

import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.sparse import csr_array
from scipy.stats import chisquare

import wordpath
from helpers import (
    REPOSITORY,
    SAMPLES,
    TOPICS,
    assert_one_error,
    assert_topics_are_kept,
    graph_of,
    nearest_words,
    run_wordpath,
)
from servers import serving
from wordpath import ArgumentError, vector_file
from wordpath.vector_file import Vectors
from wordpath_analysis import induce
from wordpath_trainer._runtime.parallel import using_threads
from wordpath_trainer._second_order.node2vec import arc_strengths
from wordpath_trainer._second_order.walks import ENDED, Walker


def walk(matrix, sources, length, p=1, q=1, threads=2, seed=0):
    with using_threads(threads):
        return Walker(csr_array(matrix), p, q).walks(np.array(sources), length, [seed])


def times_chosen(k):
    nearest = [nearest_words(sample, k) for sample in SAMPLES]
    return Counter((a, b) for each in nearest for a in each for b in each[a])


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    paths = [tmp_path_factory.mktemp("samples") / name for name in ("a.txt", "b.bin", "c.vec.gz")]
    for sample, path in zip(SAMPLES, paths, strict=True):
        vector_file.write(sample, path)
    return paths


@pytest.mark.parametrize(("p", "q"), [(1, 1), (0.25, 4), (4, 0.25), (3, 1), (0.02, 2), (9, 50)])
def test_steps_follow_node2vecs_probabilities(p, q):
    random = np.random.default_rng(0)
    matrix = random.uniform(0.1, 1, (7, 7)) * (random.random((7, 7)) < 0.7) * (1 - np.eye(7))
    sources = np.tile(np.arange(7), 60_000)
    seen = np.zeros((7, 7, 7))
    np.add.at(seen, tuple(walk(matrix, sources, 3, p, q).T), 1)
    biases = np.where(np.eye(7), 1 / p, np.where(matrix > 0, 1, 1 / q))
    second = matrix[None] * biases[:, None]
    first = matrix / matrix.sum(1, keepdims=True)
    wanted = 60_000 * first[..., None] * second / second.sum(2, keepdims=True)
    assert not seen[wanted == 0].any()
    assert chisquare(seen[wanted > 0], wanted[wanted > 0]).pvalue > 0.001


def test_a_walk_stops_at_a_dead_end():
    chain = np.eye(3, k=1)
    assert walk(chain, [0, 2], 4, p=2).tolist() == [[0, 1, 2, ENDED], [2, ENDED, ENDED, ENDED]]


def test_walks_depend_on_the_seed_and_not_on_threads():
    ring, sources = np.roll(np.eye(12), 1, 0) + np.roll(np.eye(12), -1, 0), np.arange(9000) % 12
    one, three, other = (walk(ring, sources, 9, 2, 1, *how) for how in ((1, 1), (3, 1), (3, 2)))
    assert np.array_equal(one, three) and not np.array_equal(one, other)


def test_a_knn_graph_is_walked_by_direction_and_share():
    graph = induce(SAMPLES, k=4)
    arcs = arc_strengths(graph, True).todok().items()
    found = {(graph.words[a], graph.words[b]): 3 * share for (a, b), share in arcs}
    assert found == pytest.approx(dict(times_chosen(4)))
    assert set(arc_strengths(graph, weighted=False).data) == {1}


def test_another_graph_is_walked_by_similarity_without_its_zero_node():
    graph = graph_of([("a", "b", 1), ("a", "c", 2), ("a", None, 1), ("c", "d", 4000)])
    strengths = arc_strengths(graph, True).toarray()
    assert strengths[0] / strengths[0, 1] == pytest.approx([0, 1, np.exp(-1), 0])
    assert np.array_equal(strengths > 0, strengths.T > 0)


def test_opposite_vectors_still_give_positive_strengths():
    graph = induce(Vectors([*"abc"], np.float32([[1, 0], [-1, 0], [0, 1]])), k=2)
    assert np.array_equal(arc_strengths(graph, True).toarray(), 1 - np.eye(3))


def test_lone_words_and_dead_ends_are_reported():
    shares = {"share_forward": np.float32([1]), "share_backward": np.float32([0])}
    with pytest.warns(UserWarning) as notes:
        made = wordpath.node2vec(graph_of([("a", "b", 1)], ["c"], edge_arrays=shares), dim=4)
    assert [str(note.message)[-8:] for note in notes] == ["1 ('c').", "1 ('b')."]
    assert made.values.any(axis=1).tolist() == [True, True, False]
    with pytest.raises(ArgumentError, match="nothing to walk"):
        wordpath.node2vec(induce(Vectors(["a"], np.ones((1, 2)))))


@pytest.mark.parametrize("setting", [{"p": 0}, {"q": np.nan}, {"length": 1}, {"dim": 0}, {"lr": 0}])
def test_a_bad_setting_is_refused(setting, small):
    with pytest.raises(ArgumentError, match=next(iter(setting))):
        wordpath.node2vec(small, **setting)


@pytest.mark.slow
def test_the_command_concatenates_and_writes_the_graph(files, tmp_path):
    output, graph = tmp_path / "v.txt", tmp_path / "g.wpg"
    options = "--k", 6, "--dim", 16, "--q", 0.5, "--concatenate", "--graph", graph
    result = run_wordpath("second-order", *files, "-o", output, *options)
    assert "48 words, 40 dimensions" in result.stdout, result.stderr
    made = KeyedVectors.load_word2vec_format(output)
    np.testing.assert_allclose(made.vectors[:, :24], SAMPLES[0].values, rtol=1e-6)
    assert_topics_are_kept(Vectors(made.index_to_key, made.vectors[:, 24:]))
    assert (
        arc_strengths(wordpath.load(graph), True) != arc_strengths(induce(SAMPLES, k=6), True)
    ).nnz == 0


@pytest.mark.slow
def test_a_learned_graph_is_walked_alike_twice_and_is_never_overwritten(files, tmp_path):
    graph, outputs = tmp_path / "g.wpg", [tmp_path / "1.bin", tmp_path / "2.bin"]
    wordpath.distil(SAMPLES[0], params=9, steps=0).save(graph)
    for output in outputs:
        options = "-o", output, "--threads", 1, "--dim", 16
        run_wordpath("second-order", graph, *options, env={"PYTHONHASHSEED": output.stem})
    assert outputs[0].read_bytes() == outputs[1].read_bytes()
    assert_topics_are_kept(vector_file.read(outputs[0]), k=3)
    assert_one_error(run_wordpath("second-order", graph, *options, "--k", 3), "walked alone")
    assert_one_error(run_wordpath("second-order", files[0], *options, "--graph", graph), "another")


@pytest.mark.slow
def test_the_study_prints_and_plots(files, tmp_path):
    options = "--second-order", files[1], "--word", "Dog", "--k", 5
    result = run_wordpath("neighborhoods", *files, *options, "-o", tmp_path / "d.svg", "--json")
    (word,) = json.loads(result.stdout)["words"]
    assert {*word["nearest"]["second-order"]} == nearest_words(SAMPLES[1], 5)["dog"]
    assert "second-order" in (tmp_path / "d.svg").read_text()
    assert (
        f"{word['unstable'][0]['word']} (" in run_wordpath("neighborhoods", *files, *options).stdout
    )


@pytest.mark.slow
def test_a_published_knn_graph_keeps_direction_and_share_and_is_served(neo4j, store, small):
    store.publish(induce(SAMPLES, k=4), "knn")
    store.publish(small, "other")
    manual = (REPOSITORY / "docs/vectors.md").read_text()
    rows = neo4j.query(manual.split("```cypher")[1].split("```")[0])
    wanted = {b: times / 3 for (a, b), times in times_chosen(4).items() if a == "piano"}
    assert dict(rows) == pytest.approx(wanted)
    with serving(env=neo4j.env) as client:
        reply = client.get("/stability?word=Piano&graph=knn").json()
        assert {c["word"]: c["share"] for c in reply["stable"] + reply["unstable"]} == wanted
        assert {c["word"] for c in reply["stable"]} == {w for w in wanted if wanted[w] == 1}
        assert (
            client.get("/neighbors?word=piano&graph=knn").json()["neighbors"][0]["word"]
            in TOPICS[1]
        )
        assert client.get("/stability?word=pianoo&graph=knn").status_code == 404
        assert client.get("/stability?word=w1&graph=other").status_code == 409
