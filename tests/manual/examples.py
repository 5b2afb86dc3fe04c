"""The `>>>` examples of the docstrings and the pages, and what they may use."""

import ast
import doctest
import re
from pathlib import Path

import numpy as np

import wordpath
import wordpath_analysis
import wordpath_service
from helpers import REPOSITORY
from wordpath.store import Store
from wordpath.vector_file import Vectors
from wordpath_analysis import exchange, tasks
from wordpath_trainer import ranks

SOURCE_FOLDERS = ["wordpath", "trainer", "analysis", "service", "cli"]
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef)


def _parsed(text, name, path, line):
    return doctest.DocTestParser().get_doctest(text, {}, name, str(path), line)


def in_docstrings():
    for path in sorted(p for folder in SOURCE_FOLDERS for p in (REPOSITORY / folder).rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(source)) if ">>>" in source else []:
            text = isinstance(node, _DOCUMENTED) and ast.get_docstring(node, clean=False)
            if text and ">>>" in text:
                name = f"{path.stem}.{getattr(node, 'name', 'module')}"
                yield _parsed(text, name, path, node.body[0].lineno - 1)


def in_pages():
    """One test for each page, because its examples build on each other."""
    for path in [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]:
        text = path.read_text(encoding="utf-8")
        if ">>> " in text and path.name != "api.md":
            # A fence would be taken for output.
            yield _parsed(re.sub(r"(?m)^```.*", "", text), path.name, path, 0)


def needs_neo4j(test):
    return any(
        re.search(r"\bstore\.\w+\(|\(store\b|Store\(", each.source) for each in test.examples
    )


def needs_torch(test):
    return any(re.search(r"GraphDistance|run_task", each.source) for each in test.examples)


def namespace(graph):
    values = np.array([[1, 0.1], [1, 0.2], [0.1, 1], [0.2, 1]], np.float32)
    return {
        "wordpath": wordpath,
        "wordpath_analysis": wordpath_analysis,
        "wordpath_service": wordpath_service,
        "exchange": exchange,
        "tasks": tasks,
        "ranks": ranks,
        "Path": Path,
        "Store": Store,
        "g": graph,
        "study": wordpath_analysis.Study(graph),
        "vectors": Vectors(["cat", "dog", "piano", "violin"], values),
    }


def write_task_files(folder):
    rows = "1\tcat\tdog\n0\tcat\tpiano\n1\tviolin\tpiano\n0\tdog\tviolin\n"
    (folder / "tasks").mkdir()
    for split in ("train", "test"):
        (folder / f"tasks/msrpc-{split}.tsv").write_text(rows * 5, encoding="utf-8")
