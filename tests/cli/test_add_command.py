"""`wordpath add`."""

import re

import pytest

import wordpath
from helpers import TOPICS, assert_one_error, run_wordpath, topic_text

pytestmark = pytest.mark.slow


def test_the_command_writes_a_new_graph_and_keeps_the_old(tmp_path):
    trained = wordpath.train([topic_text(TOPICS)], params=8, steps=20)
    trained.save(old := tmp_path / "old.wpg")
    (examples := tmp_path / "examples.txt").write_text("\ufeffKiwi and plum\r\n\r\npear, kiwi\r\n")
    given = "add", old, "kiwi", "--related", "lime", "--examples", examples
    result = run_wordpath(*given, "-o", tmp_path / "new.wpg")
    assert "Nearest to kiwi" in result.stdout, result.stderr
    whole, distances = map(float, re.findall(r"takes? ([\d.]+) kB", result.stdout))
    assert distances < whole == round((tmp_path / "new.wpg").stat().st_size / 1000, 1)
    assert wordpath.load(tmp_path / "new.wpg").path("kiwi", "lime") == ["kiwi", "lime"]
    assert_one_error(run_wordpath(*given, "-o", old), "is an input")
    assert wordpath.load(old) == trained
