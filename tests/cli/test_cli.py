"""The command, as a real process."""

from pathlib import Path

import pytest

import wordpath
from forking import CAN_FORK, Forked
from helpers import assert_one_error, graph_of, run_wordpath
from servers import free_port

pytestmark = pytest.mark.slow


def test_train_writes_a_graph_and_reports_progress(corpus_file, tmp_path):
    (tmp_path / "stop.txt").write_text("The\nand\nof\n")
    options = ["--vocab", 40, "--params", 8, "--window", 3, "--exclude", tmp_path / "stop.txt"]
    result = run_wordpath("train", corpus_file.parent, "-o", tmp_path / "g.wpg", *options)
    assert "40 words, 140 edges, 8 parameters a word" in result.stdout, result.stderr
    assert "Fitting the graph: 100%, loss " in result.stderr
    graph = wordpath.load(tmp_path / "g.wpg")
    assert ("the" in graph, graph.info["window"]) == (False, 3)


def test_a_terminal_gets_bars(corpus_file, tmp_path):
    terminal = {"TTY_COMPATIBLE": "1", "FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "100"}
    result = run_wordpath("train", corpus_file, "-o", tmp_path / "g.wpg", env=terminal)
    assert all(part in result.stderr for part in ("━", "Counting co-occurrences", "loss "))


def test_failed_training_keeps_the_earlier_file(tmp_path, small):
    output, empty = tmp_path / "g.wpg", tmp_path / "empty.txt"
    small.save(output)
    empty.touch()
    assert_one_error(run_wordpath("train", empty, "-o", output), "corpus is empty")
    assert_one_error(run_wordpath("train", output, "-o", output), "is an input")
    assert_one_error(run_wordpath("train", empty, "-o", tmp_path / "no/g.wpg"), "no folder")
    assert wordpath.load(output) == small


def test_a_damaged_graph_gets_one_message(tmp_path, small):
    path = tmp_path / "g.wpg"
    small.save(path)
    path.write_bytes(path.read_bytes()[:-3])
    for command in ("serve", "annotate"):
        assert_one_error(run_wordpath(command, path), "g.wpg is damaged")


def test_neo4j_that_is_unset_misspelt_or_down_gets_one_message(corpus_file, tmp_path):
    down = {"WORDPATH_NEO4J_URI": f"bolt://127.0.0.1:{free_port()}"}
    assert_one_error(run_wordpath("publish"), "Set WORDPATH_NEO4J_URI")
    for misspelt in ("http://127.0.0.1", "bolt://127.0.0.1:7687x"):
        result = run_wordpath("publish", env={"WORDPATH_NEO4J_URI": misspelt})
        assert_one_error(result, "not a Neo4j address")
    assert_one_error(run_wordpath("publish", env=down), "Cannot reach Neo4j")
    assert_one_error(run_wordpath("serve", "paper", env=down), "from Neo4j alone")
    result = run_wordpath("train", corpus_file, "-o", tmp_path / "g", "--publish", "g", env=down)
    assert_one_error(result, "Cannot reach Neo4j")
    assert "Reading" not in result.stderr


@pytest.mark.usefixtures("wordnet_installed")
def test_annotate_adds_depths_in_place(tmp_path):
    graph_of([("entity", "thing", 1)]).save(tmp_path / "g.wpg")
    assert run_wordpath("annotate", tmp_path / "g.wpg").returncode == 0
    depths = wordpath.load(tmp_path / "g.wpg").contents.word_arrays["wordnet_depth"]
    assert depths.tolist() == [0, 1]


def test_help_starts_with_the_main_jobs_and_the_everyday_options():
    def in_order(arguments, *parts):
        shown = run_wordpath(*arguments, "--help", env={"COLUMNS": "200"}).stdout
        return [*parts] == sorted(parts, key=shown.index)

    assert in_order([], "Main jobs", " train ", " query ", "Research", " second-order ")
    assert in_order(["train"], "--vocab", "--encoding", "for research", "--preset")


def cap_memory():
    """A little above what the process has, now that its libraries are loaded."""
    import resource

    pages = int(Path("/proc/self/statm").read_text().split()[0])
    resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 10**9,) * 2)


@pytest.mark.skipif(not CAN_FORK, reason="Only Linux enforces the cap")
def test_running_out_of_memory_is_one_message(tmp_path):
    words = [f"w{number}" for number in range(100_000)]
    wordpath.Graph.from_edges(words, [0], [1], [1]).save(tmp_path / "g.wpg")
    command = ["second-order", tmp_path / "g.wpg", "-o", tmp_path / "v.txt", "--dim", 4096]
    assert_one_error(Forked(*command, prepare=cap_memory).result(), "Out of memory")
