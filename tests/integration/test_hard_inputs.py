"""Faults that users of similar tools have met, each taken through the command or the service.

The other kinds stand with their subjects: vector files, resuming, faults, paths and Neo4j.
"""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import igraph
import pytest

import wordpath
from helpers import assert_one_error, graph_of, run_wordpath
from servers import serving
from wordpath import vector_file

pytestmark = pytest.mark.slow


def induced(tmp_path, data, *options):
    (tmp_path / "v.txt").write_bytes(data)
    return run_wordpath("induce", tmp_path / "v.txt", "-o", tmp_path / "g.wpg", *options)


def test_a_phrase_survives_each_format_or_is_named_before_writing(tmp_path):
    induced(tmp_path, b"2 2\nnew york 1 0\ncat 0 1\n")
    source, again, words = tmp_path / "g.wpg", tmp_path / "again.wpg", ["new york", "cat"]
    for name in ("g.tsv", "g.csv"):
        run_wordpath("export", source, "-o", tmp_path / name)
        assert not run_wordpath("import", tmp_path / name, "-o", again).returncode
        assert wordpath.load(again).words == words
    run_wordpath("export", source, "-o", tmp_path / "g.graphml")
    assert igraph.Graph.Read_GraphML(str(tmp_path / "g.graphml")).vs["name"] == words
    for name in ("out.txt", "out.bin"):
        assert_one_error(run_wordpath("export", source, "-o", tmp_path / name), "'new york'")
        assert not (tmp_path / name).exists()


@pytest.mark.parametrize(
    ("data", "first"),
    [
        (b"the 1 0\ncat 0 1\n", "the"),
        (b"\xef\xbb\xbfthe 1 0\r\ncat 0 1\r\n", "the"),
        (b"7 1 0\ncat 0 1\n", "7"),
    ],
)
def test_no_header_is_assumed(tmp_path, data, first):
    (tmp_path / "v.txt").write_bytes(data)
    assert vector_file.read(tmp_path / "v.txt").words == [first, "cat"]


def test_bad_vectors_leave_no_model_and_a_zero_vector_is_reported(tmp_path):
    assert_one_error(
        induced(tmp_path, b"3 2\na 1 0\nb 0 1\n"), "promises 3", "holds 2", "--limit 2"
    )
    assert_one_error(induced(tmp_path, b"4 2\npad 0 0\na 1 0\nb 1 0\nc nan 1\n"), "line 5", "'c'")
    assert not (tmp_path / "g.wpg").exists()
    assert "zeros: 1 ('pad')" in induced(tmp_path, b"3 2\npad 0 0\na 1 0\nb 1 0\n").stderr
    graph = wordpath.load(tmp_path / "g.wpg")
    assert [(near.word, near.distance) for near in graph.neighbors("a")] == [("b", 2**-12)]


def test_divergence_ends_the_command_and_keeps_a_checkpoint_to_go_on_from(corpus_file, tmp_path):
    command = "train", corpus_file, "-o", tmp_path / "g.wpg", "--steps=20"
    assert_one_error(run_wordpath(*command, "--lr=1e9"), "diverged at step 1", "Step 0 is kept")
    assert [path.name for path in tmp_path.iterdir()] == ["g.wpg.checkpoint"]
    assert not run_wordpath(*command, "--resume").returncode


def test_boundary_values_and_sixteen_first_requests_at_once(tmp_path):
    graph_of([("a", "b", 1), ("c", "d", 1)]).save(tmp_path / "g.wpg")
    together = Barrier(16)
    with serving(tmp_path / "g.wpg", "paper") as client, ThreadPoolExecutor(16) as pool:

        def first_request(_):
            together.wait()
            return client.get("/hierarchy?word=cat&graph=paper")

        replies = list(pool.map(first_request, range(16)))
        assert {(reply.status_code, reply.text) for reply in replies} == {(200, replies[0].text)}
        for url in ("/neighbors?word=a&k=0", "/neighbors?word=a&k=-1", "/hyperbolicity?words="):
            assert client.get(url).status_code == 422
        assert [n["word"] for n in client.get("/neighbors?word=a&k=99").json()["neighbors"]] == [
            "b"
        ]
        assert client.get("/similarity?a=a&b=c").json()["distance"] is None
        assert client.get("/similarity?a=a&b=Zebra").json()["word"] == "Zebra"
