"""No Docker engine is needed: compose resolves the file, and its commands run on this machine."""

import json
import os
import re
import shutil
import socket
import sys

import numpy as np
import pytest

import wordpath
from helpers import REPOSITORY, run_wordpath
from servers import free_port, serving, wait_for
from wordpath.store._writing import _EDGE_BATCH
from wordpath_analysis import Study

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def resolve():
    for compose in (["docker-compose"], ["docker", "compose"]):
        if shutil.which(compose[0]) and not run_wordpath("version", command=compose).returncode:
            break
    else:
        pytest.skip("docker compose is not installed")

    def services(env_file=os.devnull, env=None):
        arguments = ["--env-file", env_file, "--profile", "train", "config", "--format=json"]
        result = run_wordpath(*arguments, command=compose, env=env, cwd=REPOSITORY)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)["services"]

    return services


@pytest.fixture(scope="module")
def services(resolve):
    return resolve(env={"WORDPATH_API_KEY": "sesame"})


def test_ports_are_on_loopback_and_services_wait_for_each_other(services):
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert {(port["host_ip"], port["target"]) for port in ports} == {
        ("127.0.0.1", target) for target in (7474, 7687, 8000)
    }
    assert services["seed"]["depends_on"]["neo4j"]["condition"] == "service_healthy"
    assert services["api"]["depends_on"]["seed"]["condition"] == "service_completed_successfully"
    assert [volume["target"] for volume in services["neo4j"]["volumes"]] == ["/data"]


def test_every_setting_of_the_service_is_passed_on(resolve, tmp_path):
    code = (REPOSITORY / "cli/wordpath_cli/_commands/serve.py").read_text()
    address = {"WORDPATH_HTTP_HOST": "127.0.0.2", "WORDPATH_HTTP_PORT": "9000"}
    # In the containers, graphs come from their own Neo4j.
    names = {*re.findall(r'"(WORDPATH_\w+)"', code)} - {"WORDPATH_GRAPHS", *address}
    settings = {name: name.lower() for name in names}
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    api = resolve(tmp_path / ".env", address)["api"]
    assert "WORDPATH_API_KEY" in settings and settings.items() <= api["environment"].items()
    assert [(port["host_ip"], port["published"]) for port in api["ports"]] == [
        ("127.0.0.2", "9000")
    ]


def test_the_trainer_keeps_its_cache_and_makes_no_folder_on_the_host(services):
    corpus, cache = services["trainer"]["volumes"]
    assert corpus["type"] == "bind" and not corpus["bind"].get("create_host_path")
    assert cache["type"] == "volume"
    image = (REPOSITORY / "Dockerfile").read_text()
    assert f"WORDPATH_CACHE={cache['target']}\n" in image
    assert f"install -d -m 1777 {cache['target']}\n" in image


def test_neo4js_health_check_passes_only_where_neo4j_answers(services, neo4j):
    _, *check = services["neo4j"]["healthcheck"]["test"]
    if not shutil.which(check[0]):
        pytest.skip(f"{check[0]} is not installed")
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        for port, passes in ((neo4j.http_port, True), (not_listening.getsockname()[1], False)):
            command = [part.replace("7474", str(port)) for part in check]
            assert (run_wordpath(command=command).returncode == 0) == passes


def test_neo4j_knows_the_declared_settings(services, neo4j):
    known = {name for (name,) in neo4j.query("SHOW SETTINGS YIELD name")}
    declared = {
        name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_")
        for name in services["neo4j"]["environment"].keys() - {"NEO4J_AUTH", "NEO4J_PLUGINS"}
    }
    assert declared
    assert declared <= known


def part_of_paper():
    """Real words with their annotations, and more edges than one transaction writes."""
    paper = wordpath.load("paper")
    chain = Study(paper).hierarchy(word="cat").word.chain
    kept = np.union1d(np.arange(5000), [*map(paper.index, chain)])
    *ends, lengths = paper.edges()
    inside = np.isin(ends, kept).all(axis=0)
    assert inside.sum() > _EDGE_BATCH
    return wordpath.Graph.from_edges(
        [paper.words[at] for at in kept],
        *np.searchsorted(kept, np.array(ends)[:, inside]),
        lengths[inside],
        counts=paper.contents.counts[kept],
        word_arrays={name: array[kept] for name, array in paper.contents.word_arrays.items()},
    )


def test_the_declared_commands_seed_serve_and_train(
    services, neo4j, store, corpus_file, tmp_path, tmp_path_factory
):
    port, working_folder = free_port(), tmp_path_factory.mktemp("working")
    # A file takes the place of the shipped graph of its name.
    small, part = wordpath.train(corpus_file), part_of_paper()
    small.save(working_folder / "english")
    part.save(working_folder / "paper")
    shutil.copy(corpus_file, tmp_path)

    def here(text):
        """Only what a container's network and mounts decide is replaced."""
        for inside, outside in {
            "bolt://neo4j:7687": neo4j.settings.uri,
            "0.0.0.0": "127.0.0.1",
            "8000": str(port),
        }.items():
            if inside in text:
                return text.replace(inside, outside)
        return str(tmp_path) + text.removeprefix("/corpus") if text.startswith("/corpus") else text

    def command(name):
        return map(here, services[name]["command"])

    def environment(name):
        declared = services[name]["environment"].items()
        return {key: here(value) for key, value in declared if value is not None}

    def run(name):
        result = run_wordpath(*command(name), env=environment(name), cwd=working_folder)
        assert result.returncode == 0, result.stderr
        return result.stdout

    assert services["neo4j"]["environment"]["NEO4J_AUTH"] == f"neo4j/{neo4j.settings.password}"
    assert run("seed").count("Published") == 2
    _, _, *health_check = map(here, services["api"]["healthcheck"]["test"])
    assert run_wordpath(*health_check, command=[sys.executable]).returncode

    with serving(*command("api"), env=environment("api"), port=port) as client:
        assert not run_wordpath(*health_check, command=[sys.executable]).returncode
        assert client.get("/graphs").status_code == 401
        client.headers["X-API-Key"] = "sesame"
        listed = client.get("/graphs").json()
        assert listed["default"] == "english"
        assert [(graph["source"], graph["checksum"]) for graph in listed["graphs"]] == [
            ("neo4j", graph.contents.checksum) for graph in (small, part)
        ]
        assert client.get("/hierarchy?word=cat&graph=paper").json()["word"]["chain"][-1] == "cat"
        a, b = small.neighbors("cat")[0].path
        assert client.get("/evidence", params={"a": a, "b": b}).status_code == 200

        run("trainer")
        wait_for(lambda: client.get("/neighbors?word=cat&graph=corpus").status_code == 200)
    assert store.load("corpus") == wordpath.load(tmp_path / "corpus.wpg")
