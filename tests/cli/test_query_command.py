"""`wordpath query`."""

import json

import pytest

from helpers import graph_of, run_wordpath

pytestmark = pytest.mark.slow


def test_the_command_prints_tables_and_json(tmp_path):
    edges = [("cat", "pet", 0.5), ("pet", "dog", 0.25), ("cat", "dog", 2), ("oak", "elm", 1)]
    graph_of(edges).save(path := tmp_path / "g.wpg")
    (pairs := tmp_path / "pairs.csv").write_text("My pairs\nWord 1;Word 2\ncat;dog\n\ncat;cow\n")

    def query(*arguments):
        result = run_wordpath("query", *arguments, "--graph", path)
        assert result.returncode == 0, result.stderr
        return " ".join(result.stdout.split())

    assert query("paths", "cat", "dog", "--avoid", "pet").endswith(
        "2.000 cat → dog 2.000 60.000 yes"
    )
    assert query("pairs", pairs).endswith("cat → pet → dog 0.500, 0.250 70.000 yes unknown: cow")
    assert query("distances", "cat", "oak") == "cat oak cat 0.000 none oak none 0.000"
    assert query("neighbors", "oak", "cat", "-k", 1).endswith("cat pet 0.607 0.500 cat → pet")
    assert query("doesnt-match", "cat", "dog", "oak") == "word: oak"
    reply = json.loads(query("most-similar", "cat", "dog", "--negative", "oak", "--json"))
    assert [answer["word"] for answer in reply["answers"]] == ["pet"]


def test_a_console_that_cannot_show_a_word_gets_escapes():
    result = run_wordpath("query", "similarity", "café", "café", env={"PYTHONIOENCODING": "ascii"})
    assert "path: caf\\xe9" in result.stdout, result.stderr
