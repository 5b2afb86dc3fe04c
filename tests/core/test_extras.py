"""Which extras bring torch, and what is said where it is missing."""

import importlib
import re
import sys
import tomllib

import pytest

import wordpath
from helpers import REPOSITORY
from wordpath import MissingDependencyError
from wordpath_analysis import tasks
from wordpath_trainer import ranks


def test_only_two_extras_bring_torch():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lists = project["optional-dependencies"] | {"": project["dependencies"]}
    bringing = {name for name, needs in lists.items() if re.search("torch|encoder", str(needs))}
    assert bringing == {"torch", "encoder"}


@pytest.mark.parametrize(
    "work",
    [
        lambda: wordpath.train(["a b c"], device="cuda"),
        lambda: ranks.joined().__enter__(),
        lambda: tasks.run_task("snli", None, None),
        lambda: importlib.import_module("wordpath_trainer.torch_graph"),
    ],
    ids=["device", "ranks", "tasks", "GraphDistance"],
)
def test_what_needs_torch_names_its_extra(work, monkeypatch):
    monkeypatch.setattr("wordpath._dependencies.find_spec", lambda name: name != "torch" or None)
    monkeypatch.delitem(sys.modules, "wordpath_trainer.torch_graph", raising=False)
    monkeypatch.setenv("WORLD_SIZE", "2")
    with pytest.raises(MissingDependencyError, match=r"pip install '\.\[train,torch\]'"):
        work()
