import os
import shutil

import nltk
import pytest
from playwright.sync_api import sync_playwright

import wordpath
from helpers import REPOSITORY, TOPICS, random_graph, topic_text
from servers import LocalNeo4j
from wordpath.store import Store

# Tests talk to their own Neo4j only, whatever the developer's shell points at.
for variable in [name for name in os.environ if name.startswith("WORDPATH_")]:
    del os.environ[variable]

# A machine's own WordNet would annotate every graph that a test trains.
os.environ["NLTK_DATA"] = ""
nltk.data.path.clear()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        # Tests that share a server or a file's fixtures run in one process, which starts them once.
        group = "neo4j" if "neo4j_server" in item.fixturenames else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skips: {report.longrepr}"
    return report


pytest_make_collect_report = pytest_runtest_makereport  # A whole file may skip itself.


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("WORDPATH_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def english():
    return wordpath.load()


@pytest.fixture(scope="session")
def small():
    return random_graph(seed=1, words=60, edges=200)


@pytest.fixture(scope="session")
def corpus_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "topics.txt"
    path.write_text(topic_text(TOPICS), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def nltk_folder():
    folder = REPOSITORY / ".nltk_data"
    if not folder.is_dir():
        pytest.skip("WordNet is not in .nltk_data. `make test` fetches it")
    return str(folder)


@pytest.fixture
def wordnet_installed(nltk_folder, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [nltk_folder])
    monkeypatch.setenv("NLTK_DATA", nltk_folder)


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    if not LocalNeo4j.can_run():
        pytest.skip("a local Neo4j needs Java 17 or 21, and Maven")
    server = LocalNeo4j(tmp_path_factory.mktemp("neo4j"))
    server.start()
    yield server
    server.stop()


@pytest.fixture
def neo4j(neo4j_server):
    """The running server, with no graph published."""
    neo4j_server.start()
    neo4j_server.query("MATCH (n) DETACH DELETE n")
    return neo4j_server


@pytest.fixture
def store(neo4j):
    with Store(neo4j.settings) as store:
        yield store


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or playwright.chromium.executable_path
        if not os.access(chromium, os.X_OK):
            pytest.skip("Chromium is not installed. `make test` fetches it")
        yield playwright.chromium.launch(executable_path=chromium)
