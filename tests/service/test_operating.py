"""Running the service for others: settings, the key, CORS and workers."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from helpers import REPOSITORY, assert_one_error, run_wordpath
from servers import free_port, serving, wait_for
from wordpath_service import FileCatalog, ServiceSettings, create_app


@pytest.fixture(scope="module")
def graph_file(tmp_path_factory, small):
    small.save(path := tmp_path_factory.mktemp("graphs") / "small.wpg")
    return path


@pytest.mark.slow
def test_settings_come_from_the_environment_and_reach_each_worker(graph_file, tmp_path):
    port, site = free_port(), "https://app.example"
    settings = {"HTTP_PORT": port, "GRAPHS": graph_file, "WORKERS": 2, "API_KEY": "open sesame"}
    settings |= {
        "CORS_ORIGINS": f"{site}/, http://b.example",
        "BROWSER_URL": "http://db.example/b/",
    }
    env = {f"WORDPATH_{name}": str(value) for name, value in settings.items()}
    with serving("serve", env=env | {"TMPDIR": str(tmp_path)}, port=port) as client:
        for path in (
            "/",
            "/static/main.js",
            "/live",
            "/ready",
            "/health",
            "/openapi.json",
            "/guide",
            "/docs",
        ):
            assert client.get(path).status_code == 200
        for headers in ({}, {"X-API-Key": "open"}, {"Authorization": "Basic open sesame"}):
            refusal = client.get("/graphs", headers={**headers, "Origin": site})
            assert refusal.status_code == 401
            assert refusal.headers["Access-Control-Allow-Origin"] == site
        assert client.post("/distances", json={"words": ["w1"]}).status_code == 401
        for headers in ({"X-API-Key": "open sesame"}, {"Authorization": "Bearer open sesame"}):
            reply = client.get("/cypher?view=core", headers=headers).json()
            assert reply["url"].startswith("http://db.example/b/?cmd=edit&arg=MATCH")
            assert "{name: 'small'}" in reply["query"]

        def preflight(path, origin):
            asking = {"Access-Control-Request-Method": "GET", "Origin": origin}
            return client.options(
                path, headers={**asking, "Access-Control-Request-Headers": "pragma"}
            )

        assert preflight("/similarity", site).status_code == 200
        assert preflight("/similarity", "https://other.example").status_code == 400
        assert preflight("/guide", "https://other.example").status_code == 200

        assert client.get("/metrics").status_code == 401
        assert_workers_count_together(client, {"X-API-Key": "open sesame"}, tmp_path)
    assert not [*tmp_path.glob("wordpath-*")]


def assert_workers_count_together(client, headers, folder):
    headers, asked = headers | {"Connection": "close"}, 0
    with ThreadPoolExecutor(8) as pool:
        # A worker makes this file at its first slow request.
        while len([*folder.glob("wordpath-*/gauge_livesum_*.db")]) < 2:
            asked += len([*pool.map(lambda _: client.get("/kcore", headers=headers), range(8))])
            assert asked < 20_000
    line = f'wordpath_requests_total{{method="GET",route="/kcore",status="200"}} {asked}.0'
    wait_for(lambda: line in client.get("/metrics", headers=headers).text)


@pytest.mark.slow
def test_a_bad_setting_is_one_message(tmp_path):
    assert_one_error(run_wordpath("serve", "--cors-origins", "example.org"), "like https://")
    assert_one_error(run_wordpath("serve", tmp_path / "no.wpg", "--workers", 2), "no graph file")
    assert_one_error(run_wordpath("serve", "--shutdown-seconds", "nan"), "from 0 to 300")


@pytest.mark.slow
def test_the_service_can_be_mounted_in_another_application(graph_file):
    outer = FastAPI()
    outer.mount("/words", create_app(FileCatalog([graph_file]), ServiceSettings("sesame")))
    with TestClient(outer) as client:
        assert client.get("/words/live").status_code == 200
        assert client.get("/words/graphs").status_code == 401
        client.headers["X-API-Key"] = "sesame"
        reply = client.get("/words/paths?a=w1&b=w2&top=2&limit=9").json()
        assert (len(reply["paths"]), reply["ignored"]) == (2, ["limit"])
        assert client.get("/words/paths?a=w1&b=w2&top=2&k=1").status_code == 422


def test_each_setting_is_documented_once():
    folders = [REPOSITORY / name for name in ("cli", "service", "wordpath")]
    code = "".join(path.read_text() for folder in folders for path in folder.rglob("*.py"))
    names = {*re.findall(r"\bWORDPATH_[A-Z0-9_]*[A-Z]\b", code)}
    rows = [
        line
        for page in (REPOSITORY / "docs").glob("*.md")
        for line in page.read_text().splitlines()
    ]
    assert len(names) > 9
    for name in names:
        assert sum(row.startswith(("|", "- ")) and f"`{name}`" in row for row in rows) == 1, name
