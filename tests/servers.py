"""Real server processes on loopback."""

import os
import select
import shutil
import socket
import socketserver
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from threading import Thread

import httpx

import wordpath
from helpers import REPOSITORY, WORDPATH
from neo4j import GraphDatabase
from patience import patiently
from wordpath import StoreError
from wordpath.store import Neo4jSettings, Store
from wordpath_service._neo4j_catalog import LOADING

PASSWORD = "wordpath-local"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + patiently(seconds)
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return result


class LocalNeo4j:
    """The server that `make neo4j` starts, on free ports and with its own data.

    Its home database is not named `neo4j`.
    """

    def __init__(self, home):
        self.home = home
        self.port, self.http_port = free_port(), free_port()
        self.settings = Neo4jSettings(f"bolt://127.0.0.1:{self.port}", password=PASSWORD)
        self.env = {"WORDPATH_NEO4J_URI": self.settings.uri, "WORDPATH_NEO4J_PASSWORD": PASSWORD}
        self.process = self.driver = None

    @staticmethod
    def can_run():
        return shutil.which("java") and shutil.which("mvn")

    def start(self):
        if self.process:
            return
        command = [sys.executable, REPOSITORY / "scripts/local_neo4j.py", f"--home={self.home}"]
        command += [f"--bolt-port={self.port}", f"--http-port={self.http_port}"]
        command += ["--set", "initial.dbms.default_database", "words"]
        # Each test changes the statistics so much that every query would be planned again.
        command += ["--set", "dbms.cypher.min_replan_interval", "1h"]
        with (self.home / "console.log").open("w") as log:
            # The optimising compiler would take a core for longer than it pays here.
            env = os.environ | {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=env)
        self.driver = GraphDatabase.driver(self.settings.uri, auth=("neo4j", PASSWORD))
        wait_for(self._is_up, seconds=900)  # The first start downloads the jars.

    def _is_up(self):
        assert self.process.poll() is None, (self.home / "console.log").read_text()
        with suppress(StoreError), Store(self.settings) as store:
            store.builds()
            return True
        return False

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.driver.close()
            self.process = None

    def query(self, cypher, **parameters):
        return [tuple(row) for row in self.driver.execute_query(cypher, parameters).records]


@contextmanager
def behind_tls(port, folder):
    """Put TLS before a port, as a load balancer does. Yield the new port and its certificate."""
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1"
    request += " -addext subjectAltName=IP:127.0.0.1 -keyout private.key -out public.crt"
    subprocess.run(request.split(), cwd=folder, capture_output=True, check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "public.crt", folder / "private.key")

    def relay(connection, *_):
        with (
            suppress(OSError),
            context.wrap_socket(connection, server_side=True) as client,
            socket.create_connection(("127.0.0.1", port)) as server,
        ):
            other = {client: server, server: client}
            while data := (source := select.select(other, [], [])[0][0]).recv(2**16):
                other[source].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), relay) as front:
        Thread(target=front.serve_forever, args=(0.05,)).start()
        try:
            yield front.server_address[1], folder / "public.crt"
        finally:
            front.shutdown()


@contextmanager
def serving(*arguments, env=None, command=WORDPATH, cwd=None, port=None):
    """Run `wordpath serve`, or with `port` the arguments as they are, and yield a client."""
    if port is None:
        port = free_port()
        arguments = ("serve", *arguments, "--port", port)
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            [*command, *map(str, arguments)],
            env=os.environ | (env or {}),
            cwd=cwd,
            stdout=log,
            stderr=log,
        ) as process,
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=patiently(120), trust_env=False
        ) as client,
    ):

        def answers():
            if process.poll() is not None:
                log.seek(0)
                raise AssertionError(log.read())
            with suppress(httpx.TransportError):
                return LOADING not in client.get("/health").text

        try:
            wait_for(answers)
            yield client
        finally:
            process.terminate()


def assert_every_route_answers(client, graph):
    def get(route, **parameters):
        reply = client.get(route, params={"graph": graph, **parameters})
        assert reply.status_code == 200, reply.text
        return reply.json()

    pair = get("/similarity", a="Cat", b="dog")
    assert (pair["path"][0], pair["path"][-1]) == ("cat", "dog")
    assert sum(pair["steps"]) == pair["distance"]
    assert pair["similarity"] > get("/similarity", a="cat", b="parliament")["similarity"]
    assert len(get("/neighbors", word="cat")["neighbors"]) == 10
    assert len(get("/analogy", a="man", b="king", c="woman")["answers"]) == 5
    core = get("/kcore")
    assert core["size"] == len(core["words"]) > core["k"] > 1
    for measure in ("degree", "eigenvector", "pagerank"):
        central = get("/centrality", measure=measure)
        assert len(central["words"]) == 200
        assert abs(sum(central["pos_share"].values()) - 1) < 1e-9
    hierarchy = get("/hierarchy", word="cat")
    assert hierarchy["levels"][0]["examples"] == ["entity"]
    assert hierarchy["word"]["chain"][-1] == "cat"
    assert -1 <= hierarchy["word_correlation"] <= 1
    assert get("/hyperbolicity")["max_delta"] > 0
    assert "cat" in get("/hyperbolicity", word="cat")["words"]
    assert get("/hyperbolicity", words=["cat", "dog", "piano", "river"])["exact"]
    assert not get("/hyperbolicity", scope="graph")["exact"]
    assert 0 < get("/hypernymy", a="oak", b="tree")["score"] < 1
    assert get("/broader", word="Oak")["word"] == "oak"
    lists = {"x": ["violin", "flute"], "y": ["oak", "elm"], "a": "music", "b": "tree"}
    assert get("/weat", **lists)["effect_size"] > 1
    sizes = {listed["name"]: listed["words"] for listed in get("/graphs")["graphs"]}
    assert sizes[graph] == len(wordpath.load(graph))
    assert get("/health")["status"] == "ok"
