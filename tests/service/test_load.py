"""A real server whose clients hang up, whose queues fill, and which is told to stop."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from threading import Event

import httpx
import pytest

from helpers import graph_of
from patience import patiently
from servers import free_port, wait_for
from wordpath._numeric.stopping import StoppedError, stopped_by
from wordpath._query import batches
from wordpath_analysis import Study
from wordpath_analysis._memoize import memoize

PETS = graph_of([("cat", "pet", 0.5), ("pet", "dog", 0.25), ("oak", "elm", 1)])


class HeldServer:
    """See held_server.py."""

    def __init__(self, process, client, folder, connections):
        self.process, self.client, self.folder = process, client, folder
        self._connections = connections

    def send(self, word, body_is_sent=True):
        """A batch on a connection of its own, whose reply is not yet read."""
        connection = HTTPConnection("127.0.0.1", self.client.base_url.port, timeout=patiently(120))
        self._connections.callback(connection.close)
        body = json.dumps({"pairs": [[word, word]]})
        headers = {"Content-Type": "application/json", "Content-Length": len(body)}
        connection.request("POST", "/similarity", body if body_is_sent else "", headers)
        return connection

    def fill(self, *words):
        """One batch that is held, and those that wait behind it."""
        before = len(self.begun())
        held = self.send("oak")
        wait_for(lambda: len(self.begun()) > before)
        waiting = [*map(self.send, words)]
        self.wait_for_queue(1 + len(words))
        return held, *waiting

    def wait_for_queue(self, length):
        line = f'wordpath_queued_requests{{queue="batch"}} {length}.0'
        wait_for(lambda: line in self.client.get("/metrics").text)

    def begun(self):
        return (self.folder / "begun").read_text().split()

    def release(self):
        (self.folder / "hold").unlink()

    def is_live(self):
        with suppress(httpx.TransportError):
            return self.client.get("/live").is_success

    def log(self):
        return (self.folder / "log").read_text()


@contextmanager
def holding(folder, *arguments, env=None):
    for name in ("hold", "begun"):
        (folder / name).touch()
    port = free_port()
    command = [sys.executable, Path(__file__).with_name("held_server.py"), "serve", *arguments]
    with ExitStack() as stack:
        log = stack.enter_context((folder / "log").open("w"))
        process = stack.enter_context(
            subprocess.Popen(
                [*command, f"--port={port}"], cwd=folder, env=env, stdout=log, stderr=log
            )
        )
        stack.callback(process.kill)
        client = httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=patiently(120), trust_env=False
        )
        server = HeldServer(process, stack.enter_context(client), folder, stack)
        wait_for(lambda: server.is_live() or process.poll() is not None)
        assert process.poll() is None, server.log()
        yield server
        assert "Traceback" not in server.log()


@pytest.fixture(scope="module")
def pets(tmp_path_factory):
    PETS.save(path := tmp_path_factory.mktemp("graphs") / "pets.wpg")
    return path


@pytest.fixture(scope="module")
def shared(pets, tmp_path_factory):
    with holding(tmp_path_factory.mktemp("held"), pets, "--max-waiting=3") as server:
        yield server


@pytest.fixture
def server(shared):
    (shared.folder / "hold").touch()
    (shared.folder / "begun").write_text("")
    return shared


def assert_told_to_retry(connection, phrase):
    reply = connection.getresponse()
    assert (reply.status, reply.getheader("Retry-After")) == (503, "5")
    assert phrase in json.load(reply)["detail"]


@pytest.mark.slow
def test_the_work_of_clients_that_hung_up_is_dropped(server):
    held, *abandoned, patient = server.fill("cat", "dog", "pet")
    for connection in abandoned:
        connection.close()
    server.wait_for_queue(2)
    # The held batch is never released, so only being stopped lets the last one begin.
    held.close()
    assert json.load(patient.getresponse())["pairs"][0]["path"] == ["pet"]
    assert server.begun() == ["oak", "pet"]
    assert 'route="/similarity",status="499"} 3.0' in server.client.get("/metrics").text


@pytest.mark.slow
def test_a_full_queue_refuses_more_and_holds_up_no_other(server):
    accepted = server.fill("cat", "cat", "cat")
    assert_told_to_retry(server.send("dog"), "Too many requests")
    assert server.client.get("/kcore").status_code == 200
    server.release()
    assert [connection.getresponse().status for connection in accepted] == [200] * 4
    assert server.send("dog").getresponse().status == 200


@pytest.mark.slow
def test_a_script_is_javascript_whatever_the_system_says(server):
    assert (
        server.client.get("/static/main.js").headers["Content-Type"].startswith("text/javascript")
    )


@pytest.mark.slow
def test_at_shutdown_the_requests_that_have_come_are_answered(pets, tmp_path):
    body = b'{"words": ["cat"]}'
    head = f"POST /distances HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n"
    head += "Content-Type: application/json\r\nExpect: 100-continue\r\n\r\n"
    with (
        holding(tmp_path, pets, "--shutdown-seconds=300") as server,
        socket.create_connection(
            ("127.0.0.1", server.client.base_url.port), patiently(120)
        ) as uploading,
    ):
        held, waiting = server.fill("cat")
        uploading.sendall(head.encode())
        assert b"100 Continue" in uploading.recv(999)
        server.process.terminate()
        wait_for(lambda: not server.is_live())
        server.release()
        assert [held.getresponse().status, waiting.getresponse().status] == [200, 200]
        uploading.sendall(body)
        assert uploading.makefile("rb").read().endswith(b'[[0.0]],"unknown":[]}')
        server.process.wait(patiently(120))
    assert re.search(r'^\d{4}-\d\d-\d\d .*"POST /distances HTTP/1.1" 200', server.log(), re.M)
    assert "shutdown complete" in server.log()


@pytest.mark.slow
@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 0), (signal.SIGTERM, -signal.SIGTERM)])
def test_a_request_that_outlasts_a_shutdown_still_gets_a_reply(pets, tmp_path, stop, code):
    with holding(tmp_path, pets, "--shutdown-seconds=0") as server:
        stalled = server.send("cat", body_is_sent=False)
        requests = stalled, *server.fill("cat")
        server.process.send_signal(stop)
        for connection in requests:
            assert_told_to_retry(connection, "shutting down")
        assert server.process.wait(patiently(120)) == code


@pytest.mark.slow
def test_live_answers_while_the_first_load_from_neo4j_runs(neo4j, store, tmp_path):
    store.publish(PETS, "pets")
    with holding(tmp_path, env=os.environ | neo4j.env) as server:
        for route in ("/ready", "/health", "/similarity?a=cat&b=dog"):
            reply = server.client.get(route)
            assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")
            assert "being loaded" in reply.json()["detail"]
        server.release()
        wait_for(lambda: server.client.get("/ready").is_success)


@pytest.mark.parametrize(
    "work",
    [
        lambda: batches.similarities(PETS, [["cat", "dog"]]),
        lambda: batches.distance_table(PETS, ["cat"] * 65, ["dog"]),
        lambda: batches.many_neighbors(PETS, ["cat"], 1),
        lambda: PETS.connect(["cat", "dog"]),
        lambda: batches.distance_table(PETS, ["catt"], unknown="guess"),
        lambda: PETS.rank_texts("cat", ["dog"]),
    ],
    ids=["pairs", "distances", "neighbors", "paths", "guesses", "texts"],
)
def test_each_kind_of_long_work_can_be_stopped(work):
    with stopped_by(stop := Event()):
        assert work()
        stop.set()
        with pytest.raises(StoppedError):
            work()


def test_a_result_that_will_be_kept_is_finished_all_the_same():
    @memoize
    def pairs(_):
        return batches.similarities(PETS, [["cat", "dog"]]).pairs

    with stopped_by(stop := Event()):
        stop.set()
        assert pairs(Study(PETS))[0].distance == 0.75
