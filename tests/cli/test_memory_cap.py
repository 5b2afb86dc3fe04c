"""Under a cap on memory, running out of it is one message."""

import resource
import subprocess
import sys

import pytest

from helpers import WORDPATH, assert_one_error

pytestmark = pytest.mark.slow


def run_capped(command, megabytes):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 10**6,) * 2)

    return subprocess.run(command, preexec_fn=cap, capture_output=True, text=True, timeout=100)


@pytest.mark.parametrize("megabytes", [60, 200, 500])
def test_a_library_that_cannot_load_gives_one_message(corpus_file, tmp_path, megabytes):
    result = run_capped([*WORDPATH, "train", corpus_file, "-o", tmp_path / "g.wpg"], megabytes)
    assert_one_error(result, f"Out of memory under a cap of {megabytes} MB")
    assert result.stderr.splitlines()[:-1] in ([], ["Reading text"])


@pytest.mark.parametrize(
    ("work", "status", "printed"),
    [
        ("bytearray(10**12)", 1, "Error: Out of memory"),
        (
            "threading.Thread(target=bytearray, args=[10**12]).start(); time.sleep(99)",
            1,
            "Error: Out",
        ),
        ("os.write(2, b'LLVM ERROR: out of memory'); os.abort()", 1, "Error: Out of memory"),
        ("sys.excepthook = lambda *_: bytearray(10**12); 1 / 0", 1, "Error: Out of memory"),
        ("sys.excepthook = sys.__excepthook__; bytearray(10**12)", 1, "Error: Out of memory"),
        ("os.abort()", 1, "Error: A library crashed with SIGABRT"),
        ("1 / 0", 1, "Traceback"),
        ("os.write(2, b'A note'); sys.exit(3)", 3, "A note"),
        ("os.kill(os.getppid(), 15); time.sleep(99)", 143, ""),
    ],
)
def test_each_way_of_ending_is_reported(work, status, printed):
    program = "import os, sys, threading, time; sys.argv = ['wordpath']; import wordpath_cli; "
    result = run_capped([sys.executable, "-c", program + work], 100_000)
    assert (result.returncode, result.stderr[: len(printed)]) == (status, printed)
