"""Real processes that are killed, or that run out of disk."""

import signal
from functools import partial
from itertools import count

import pytest

import wordpath
from forking import Forked, die_at_file_operation, limit_files
from helpers import GENSIM_DATA, TOPICS, assert_one_error, run_wordpath, topic_text

pytestmark = pytest.mark.slow


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """It holds an earlier graph, and takes all that a run writes."""
    for name in ("WORDPATH_CACHE", "TMPDIR"):
        monkeypatch.setenv(name, str(tmp_path))
    wordpath.train([topic_text(TOPICS[:2])], steps=0).save(tmp_path / "g.wpg")
    return tmp_path


def contents_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".wpcache"}


def test_a_kill_at_every_file_operation_of_training(corpus_file, folder):
    options = "--steps=50", "--params=8", "--no-cache", "--resume"
    command, earlier = ["train", corpus_file, "-o", folder / "g.wpg", *options], contents_of(folder)
    assert not run_wordpath(*command).returncode
    whole = contents_of(folder)
    for name, data in earlier.items():
        (folder / name).write_bytes(data)
    for operation in count(1):
        # Each run meets what those before it left, but must again get past the first checkpoint.
        (folder / "g.wpg.checkpoint").unlink(missing_ok=True)
        result = Forked(
            *command, prepare=partial(die_at_file_operation, operation, folder)
        ).result()
        now = contents_of(folder)
        assert all(now[name] in (earlier[name], whole[name]) for name in whole)
        assert len([name for name in now if name.endswith(".partial")]) <= 2
        if result.returncode != -signal.SIGKILL:
            break
    assert (result.returncode, now) == (0, whole)
    assert operation > 12


def test_runs_that_are_killed_again_and_again_add_up_to_the_whole(corpus_file, folder):
    command = [
        "train",
        corpus_file,
        "-o",
        folder / "g.wpg",
        "--steps=200",
        "--params=8",
        "--resume",
    ]
    for operation in count(3, 4):
        result = Forked(
            *command, prepare=partial(die_at_file_operation, operation, folder)
        ).result()
        if result.returncode != -signal.SIGKILL:
            break
    assert operation > 15
    assert wordpath.load(folder / "g.wpg") == wordpath.train(corpus_file, steps=200, params=8)
    assert sorted(contents_of(folder)) == ["g.wpg"]


def test_killed_skipgram_runs_leave_no_pile_of_temporary_files(corpus_file, folder):
    command = ["vectors", corpus_file, "--method=skipgram", "--no-cache", "-o", folder / "v.txt"]
    left = set()
    for operation in (4, 5, 6):
        Forked(*command, prepare=partial(die_at_file_operation, operation, folder)).result()
        left |= {*folder.glob("*.partial")}
    assert left
    assert not run_wordpath(*command).returncode
    assert sorted(contents_of(folder)) == ["g.wpg", "v.txt"]


@pytest.mark.parametrize(
    ("text", "size", "fault"),
    [
        (None, 3000, "g.wpg.checkpoint: File too large"),
        (GENSIM_DATA / "head500.noblanks.cor", 500_000, "set TMPDIR"),
    ],
    ids=["checkpoint", "spill"],
)
def test_a_full_disk_during_training(corpus_file, folder, text, size, fault):
    options = "--steps=0", "--vocab=500"
    command, earlier = (
        ["train", text or corpus_file, "-o", folder / "g.wpg", *options],
        contents_of(folder),
    )
    command += [text] if text else []  # Twice, so that it spills.
    assert_one_error(Forked(*command, prepare=partial(limit_files, size)).result(), fault)
    assert contents_of(folder) == earlier
    assert not run_wordpath(*command).returncode


@pytest.mark.parametrize("name", ["v.txt", "v.bin.gz", "g.graphml", "g.csv"])
def test_a_full_disk_during_an_export(folder, name):
    (folder / name).write_bytes(b"earlier")
    earlier, command = contents_of(folder), ["export", folder / "g.wpg", "-o", folder / name]
    assert_one_error(Forked(*command, prepare=partial(limit_files, 600)).result(), name)
    assert contents_of(folder) == earlier
