"""Checkpoints and the cache."""

import shutil
import subprocess
import sys
import time

import numpy as np
import pytest

import wordpath
from helpers import RECIPE_LIST, REPOSITORY, TOPICS, WORDPATH, run_wordpath, topic_text
from wordpath import CheckpointError, TrainingError
from wordpath_trainer._objectives.distil import DistilObjective


class Stopped(Exception):
    pass


class Watch(list):
    """Lists the stages, and stops the run after `steps` steps of fitting."""

    def __init__(self, steps=None):
        self.steps, self.fitted = steps, 0

    def start(self, stage, total):
        self.append(stage)

    def advance(self, units=1, loss=None):
        self.fitted += self[-1] == "Fitting the graph"
        if self.fitted == self.steps:
            raise Stopped


@pytest.fixture
def run(tmp_path):
    return {"params": 8, "steps": 120, "threads": 2, "checkpoint": tmp_path / "run.checkpoint"}


@pytest.mark.parametrize("recipe", RECIPE_LIST, ids=lambda recipe: "-".join(recipe.values()))
@pytest.mark.slow
def test_a_resumed_run_gives_the_graph_of_an_unbroken_one(corpus_file, run, recipe):
    unbroken, resumed = wordpath.train(corpus_file, **run, **recipe), Watch()
    with pytest.raises(Stopped):
        wordpath.train(corpus_file, **run, **recipe, progress=Watch(60))
    assert wordpath.train(corpus_file, **run, **recipe, resume=True, progress=resumed) == unbroken
    assert resumed.fitted == 120 - 45


@pytest.mark.slow
def test_resume_after_a_kill(corpus_file, tmp_path):
    command = ["train", corpus_file, "--params", "8", "--steps", "900", "-o"]
    output, checkpoint = tmp_path / "killed.wpg", tmp_path / "killed.wpg.checkpoint"
    with subprocess.Popen([*WORDPATH, *command, output], stderr=subprocess.DEVNULL) as process:
        sizes = set()
        while len(sizes) < 3 and process.poll() is None:
            sizes |= {checkpoint.stat().st_size} if checkpoint.exists() else set()
            time.sleep(0.002)
        process.kill()
    assert checkpoint.exists() and not output.exists()
    assert "Reusing the vectors" in run_wordpath(*command, output, "--resume").stderr
    assert "Reusing" not in run_wordpath(*command, tmp_path / "whole.wpg", "--no-cache").stderr
    assert output.read_bytes() == (tmp_path / "whole.wpg").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["killed.wpg", "whole.wpg"]


def test_a_checkpoint_of_format_1_resumes(corpus_file, run):
    shutil.copy(REPOSITORY / "tests/fixtures/format-1.checkpoint", run["checkpoint"])
    watch = Watch()
    graph = wordpath.train(corpus_file, **run, objective="dot", resume=True, progress=watch)
    assert watch.fitted == 120 - 45
    assert {word for word, _ in graph.most_similar("cat", 3)} <= {*TOPICS[0], "the", "and", "of"}


def test_the_default_method_resumes_on_another_number_of_threads(corpus_file, run):
    unbroken, watch = wordpath.train(corpus_file, **run), Watch()
    resumed = wordpath.train(corpus_file, **run | {"threads": 3}, resume=True, progress=watch)
    assert watch.fitted == 120 - 90 and np.array_equal(resumed.edges(), unbroken.edges())
    wordpath.train(corpus_file, **run, pruning="usage")
    with pytest.raises(CheckpointError, match="threads 2, not 3"):
        wordpath.train(corpus_file, **run | {"threads": 3}, pruning="usage", resume=True)


def test_a_wrong_checkpoint_is_refused_and_kept(corpus_file, run):
    wordpath.train(corpus_file, **run)
    saved = run["checkpoint"].read_bytes()
    with pytest.raises(CheckpointError, match="seed 0, not 1"):
        wordpath.train(corpus_file, **run, seed=1, resume=True)
    with pytest.raises(CheckpointError, match="another text"):
        wordpath.train([topic_text(TOPICS[:2])], **run, resume=True)
    assert run["checkpoint"].read_bytes() == saved
    for damaged in (saved[:-50], saved[:900] + bytes([saved[900] ^ 1]) + saved[901:], b""):
        run["checkpoint"].write_bytes(damaged)
        with pytest.raises(CheckpointError, match="damaged"):
            wordpath.train(corpus_file, **run, resume=True)


def test_a_loss_that_is_not_finite_keeps_the_last_checkpoint(corpus_file, run, monkeypatch):
    run["pruning"] = "usage"
    unbroken, sample, watch = wordpath.train(corpus_file, **run), DistilObjective.sample, Watch()

    def spoiled(*arguments):
        drawn = sample(*arguments)
        return drawn._replace(loss=float("nan")) if watch.fitted == 99 else drawn

    with (
        monkeypatch.context() as patch,
        pytest.raises(TrainingError, match=r"100.*Step 90 is kept"),
    ):
        patch.setattr(DistilObjective, "sample", spoiled)
        wordpath.train(corpus_file, **run, progress=watch)
    assert wordpath.train(corpus_file, **run, resume=True) == unbroken


@pytest.mark.slow
def test_the_cache_is_used_only_for_the_same_text_and_settings(tmp_path):
    text, cache = tmp_path / "text.txt", tmp_path / "cache"
    text.write_text(topic_text(TOPICS))

    def counts_again(**settings):
        watch = Watch()
        graph = wordpath.train(text, steps=20, cache=cache, progress=watch, **settings)
        assert graph == wordpath.train(text, steps=20, **settings)
        return "Counting co-occurrences" in watch

    assert [counts_again(), counts_again(), counts_again(params=5)] == [True, False, False]
    assert counts_again(window=2) and counts_again(vocab=30)
    assert [counts_again(objective="distance"), counts_again(objective="dot")] == [True, False]
    text.write_text(topic_text(TOPICS).replace("cat", "dog", 1))
    assert counts_again()
    for entry in cache.iterdir():
        entry.write_bytes(entry.read_bytes()[:-99])
    assert [counts_again(), counts_again()] == [True, False]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_its_owner_can_read_the_cache_even_in_a_shared_folder(corpus_file, tmp_path):
    tmp_path.chmod(0o777)
    wordpath.train(corpus_file, steps=0, cache=tmp_path)
    assert {entry.stat().st_mode & 0o777 for entry in tmp_path.iterdir()} == {0o600}


def test_a_cache_that_cannot_be_written_only_warns(corpus_file):
    with pytest.warns(UserWarning, match="Cannot keep"):
        assert "cat" in wordpath.train(corpus_file, steps=0, cache=corpus_file)
