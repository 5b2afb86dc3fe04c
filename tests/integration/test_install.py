"""Installed outside the checkout: from a wheel, from a git URL, and by `make run`."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from helpers import REPOSITORY, assert_one_error, run_wordpath
from servers import free_port, serving

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def quick_compilers(monkeypatch):
    """Each new copy compiles everything again, and then does little with it."""
    monkeypatch.setenv("NUMBA_OPT", "0")
    monkeypatch.setenv("PIP_COMPILE", "false")


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the working tree as it is now, committed or not."""
    folder = tmp_path_factory.mktemp("clone")
    ignored = shutil.ignore_patterns(".*", "__pycache__", "corpus", "dist")
    shutil.copytree(REPOSITORY, folder, ignore=ignored, dirs_exist_ok=True)
    shutil.copy(REPOSITORY / ".gitignore", folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=test"]):
        subprocess.run([*git, *step], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_and_trains(source, clone, corpus_file, english, tmp_path):
    requirement = f"git+{clone.as_uri()}"
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, clone], check=True)
        (requirement,) = tmp_path.glob("*.whl")
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    subprocess.run([*pip, "install", "--no-deps", requirement], check=True)
    # Dependencies are borrowed, since torch takes minutes to install. The checkout's own entry is
    # not followed from there.
    packages = Path(sysconfig.get_path("purelib", vars={"base": home}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    installed = {"command": [home / "bin/wordpath"], "cwd": tmp_path}

    query = "query", "evidence", *english.path("cat", "dog")[:2], "--json"
    assert run_wordpath(*query, **installed).stdout == run_wordpath(*query).stdout != ""
    assert (packages / "wordpath_service/static/vendor/cytoscape.min.js").exists()
    if source == "git":
        return  # pip builds the same wheel from it, and compiling again takes a minute.
    result = run_wordpath("train", corpus_file, "-o", "mine.wpg", **installed)
    assert result.returncode == 0, result.stderr
    assert list(packages.glob("wordpath_trainer/_fit/__pycache__/*.nbi")), "compiled code is cached"
    assert run_wordpath("analyze", "mine.wpg", **installed).returncode == 0
    assert "Structure of mine" in (tmp_path / "report.html").read_text()
    with serving("english", "paper", "mine.wpg", **installed) as client:
        for graph in ("english", "paper", "mine"):
            assert client.get(f"/similarity?a=cat&b=dog&graph={graph}").json()["path"][0] == "cat"


def test_make_run_installs_without_torch_and_serves(clone, corpus_file):
    make = ["make", "-C", clone, f"PYTHON={sys.executable}"]
    subprocess.run([*make, ".venv/serve.installed"], check=True)
    port = free_port()
    with serving("run", f"ARGS=--port {port}", command=make, port=port) as client:
        assert client.get("/similarity?a=cat&b=dog").json()["path"][-1] == "dog"
    result = run_wordpath(
        "train", corpus_file, "-o", "g.wpg", command=[clone / ".venv/bin/wordpath"]
    )
    assert_one_error(result, "Training needs", "pip install '.[train]'")
