"""Every `>>>` example prints what its docstring or page says."""

import doctest
from contextlib import chdir

import pytest

import examples
import wordpath_analysis

DOCSTRINGS, PAGES = list(examples.in_docstrings()), list(examples.in_pages())


def cases(tests, *, neo4j):
    chosen = [test for test in tests if examples.needs_neo4j(test) == neo4j]
    return pytest.mark.parametrize("example", chosen, ids=[test.name for test in chosen])


@pytest.fixture(scope="module")
def names(english):
    return examples.namespace(english)


@pytest.fixture(autouse=True)
def own_folder(tmp_path):
    examples.write_task_files(tmp_path)
    with chdir(tmp_path):
        yield


@pytest.fixture
def neo4j_environment(neo4j, monkeypatch):
    for name, value in neo4j.env.items():
        monkeypatch.setenv(name, value)


def check(example, names):
    if examples.needs_torch(example):
        names = names | {"torch": pytest.importorskip("torch")}
        from wordpath_trainer.torch_graph import GraphDistance

        names["GraphDistance"] = GraphDistance
    example.globs, report = dict(names), []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    result = runner.run(example, out=report.append)
    assert result.attempted and not result.failed, "".join(report)


@cases(DOCSTRINGS, neo4j=False)
def test_docstring(example, names):
    check(example, names)


@pytest.mark.slow
@cases(DOCSTRINGS, neo4j=True)
def test_docstring_with_neo4j(example, names, store, neo4j_environment):
    store.publish(wordpath_analysis.induce(names["vectors"], k=3), "pets")
    check(example, names | {"store": store})


@cases(PAGES, neo4j=False)
def test_page(example):
    check(example, {})


@pytest.mark.slow
@cases(PAGES, neo4j=True)
def test_page_with_neo4j(example, neo4j_environment):
    check(example, {})
