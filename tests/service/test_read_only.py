"""An install and a home in which nothing can be written, as in a locked-down container."""

import os
import shutil
from pathlib import Path

import pytest

import wordpath
from helpers import WORDPATH, graph_of, run_wordpath
from servers import serving

pytestmark = pytest.mark.slow


def test_the_command_and_the_service_start_where_nothing_can_be_written(tmp_path):
    # Root may write anywhere, so a file stands in the way of each folder that numba would make.
    install, home = tmp_path / "install", tmp_path / "home"
    left_out = shutil.ignore_patterns("__pycache__", "*.wpg*")
    shutil.copytree(Path(wordpath.__file__).parent, install / "wordpath", ignore=left_out)
    for module in [*install.rglob("__init__.py")]:
        module.with_name("__pycache__").touch()
    home.touch()
    env = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(home))
    env |= {"NUMBA_OPT": "0"}
    graph_of([("cat", "pet", 0.5)]).save(tmp_path / "pets.wpg")

    where = run_wordpath(
        "-c",
        "import wordpath; print(wordpath.__file__)",
        command=WORDPATH[:1],
        env=env,
        cwd=install,
    )
    assert where.stdout.startswith(f"{install}{os.sep}"), where.stderr
    with serving(tmp_path / "pets.wpg", env=env, cwd=install) as client:
        assert client.get("/neighbors?word=cat").json()["neighbors"][0]["word"] == "pet"
