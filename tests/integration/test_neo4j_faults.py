"""Publishers that die or meet, and a Neo4j that restarts, all as real processes."""

import json
import signal
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, pairwise
from threading import Barrier, Event

import pytest

from forking import Forked, die_at_transaction
from helpers import (
    REPOSITORY,
    assert_one_error,
    every_feature_graph,
    graph_of,
    random_graph,
    version_2_graph,
)
from reasoned import graph_with_reasons
from servers import serving, wait_for
from wordpath import StoreError, load
from wordpath.errors import StoreUnavailableError, UnreadableGraphError
from wordpath.internal.reasons import Quote
from wordpath.store import Store
from wordpath.store import _reading as reading

pytestmark = pytest.mark.slow


@pytest.fixture
def debris(neo4j):
    """Builds that no name points at, and words beyond those of the builds that one does."""

    def measure():
        builds = neo4j.query(
            "MATCH (b:Build) RETURN b.words, EXISTS { MATCH (g:Graph {current: b.id}) }"
        )
        current = [words for words, is_current in builds if is_current]
        ((words,),) = neo4j.query("MATCH (w:Word) RETURN count(w)")
        return len(builds) - len(current), words - sum(current)

    return measure


def saved(graph, path):
    graph.save(path)
    return path


def test_a_publisher_killed_in_each_of_its_statements(neo4j, store, debris, tmp_path):
    def additions():
        return neo4j.query(
            "MATCH (g:Graph {name: 'g'}) "
            "MATCH (:Person)-[:LIKES]->(w:Word:Mine {build: g.current})-[e:NEAR]-({name: 'dog'}) "
            "MATCH (w)-[:KIND_OF {quote: 'mine'}]->(:Word {build: g.current})<-[ours:KIND_OF]-(o) "
            "RETURN w.name, w.level, e.note, e.quote, o.name, ours.checked"
        )

    old, new = (
        graph_with_reasons([("cat", "dog", n), ("dog", "elk", 1, "kind_of", (str(n), "Elk"))])
        for n in (1, 2)
    )
    store.publish(old, "g")
    neo4j.query(
        "MATCH (w {name: 'cat'})-[e]-()-[ours:KIND_OF]->(elk) "
        "SET w:Mine, w.level = 'A1', e.note = 'close', e.quote = 'mine', ours.checked = true "
        "CREATE (:Person)-[:LIKES]->(w)-[:KIND_OF {quote: 'mine'}]->(elk)"
    )
    command, outcomes = ["publish", saved(new, tmp_path / "g.wpg")], []
    for statement in count(10):  # Those before are greetings, the sweep and the constraints.
        if outcomes[-1:] == [new]:
            store.publish(old, "g")
            assert debris() == (0, 0)
        prepare = partial(die_at_transaction, statement)
        result = Forked(*command, env=neo4j.env, prepare=prepare).result()
        outcomes.append(store.load("g"))
        assert additions() == [("cat", "A1", "close", "mine", "dog", True)]
        if result.returncode != -signal.SIGKILL:
            break
    assert (result.returncode, debris()) == (0, (0, 0))
    assert neo4j.query("MATCH (w:FormerWord) RETURN w") == []
    before = outcomes.count(old)
    assert outcomes == [old] * before + [new] * (len(outcomes) - before)
    assert before >= 15 and len(outcomes) - before >= 3


def test_any_publish_clears_what_was_abandoned_but_not_what_is_live(neo4j, store, small, debris):
    def die(_):
        raise KeyboardInterrupt

    for name in ("abandoned", "live"):
        with pytest.raises(KeyboardInterrupt):
            store.publish(small, name, die)
    store.publish(small, "old")
    neo4j.query("MATCH (b:Build) WHERE b.graph <> 'live' SET b.touched = b.touched - 3600000")
    store.publish(small, "g")
    assert debris() == (1, len(small))
    assert neo4j.query("MATCH (b:Build {state: 'loading'}) RETURN b.graph") == [("live",)]
    assert store.load("old") == small


def test_two_that_clear_one_build_away_both_succeed(neo4j, store, small, debris):
    store.publish(random_graph(0, 1000, 12_000), "old")
    store.publish(small, "g")
    neo4j.query("MATCH (g:Graph {name: 'old'}) DELETE g")
    neo4j.query("MATCH (b:Build {graph: 'old'}) SET b.graph = 'g', b.state = 'retired'")
    together = Barrier(2)

    def publish_again(_):
        with Store(neo4j.settings) as own:
            together.wait()
            return own.publish(small, "g")

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(publish_again, range(2))) == [False, False]
    assert debris() == (0, 0)


# After a change of constraints or a restart, Neo4j takes seconds to plan every statement again. So
# the tests that do either stand together.
def test_a_publish_that_the_server_refuses_leaves_nothing(neo4j, store, small):
    neo4j.query("CREATE CONSTRAINT full FOR ()-[e:NEAR]-() REQUIRE e.cost IS UNIQUE")
    try:
        with pytest.raises(StoreError, match=r"reported: .* already exists"):
            store.publish(small, "g")
    finally:
        neo4j.query("DROP CONSTRAINT full")
    assert neo4j.query("MATCH (n) RETURN n") == []


def test_additions_move_under_the_users_own_constraint(neo4j, store):
    store.publish(graph_of([("cat", "dog", 1)]), "g")
    neo4j.query("CREATE CONSTRAINT mine FOR (w:Word) REQUIRE w.code IS UNIQUE")
    try:
        neo4j.query("MATCH (w:Word {name: 'cat'}) SET w.code = 7")
        store.publish(graph_of([("cat", "dog", 2)]), "g")
    finally:
        neo4j.query("DROP CONSTRAINT mine")
    assert neo4j.query("MATCH (w {code: 7}) RETURN labels(w), w.name") == [(["Word"], "cat")]


def test_publishers_at_once_leave_one_whole_graph(neo4j, store, debris, tmp_path):
    for (name,) in neo4j.query("SHOW CONSTRAINTS YIELD name"):
        neo4j.query(f"DROP CONSTRAINT {name}")  # As in a new database, all will create them.
    graphs = [random_graph(seed, 300, 2000) for seed in range(3)]
    files = [saved(graph, tmp_path / f"{number}.wpg") for number, graph in enumerate(graphs)]
    publishers = [Forked("publish", file, "--name=g", env=neo4j.env) for file in files]
    results = [publisher.result() for publisher in publishers]
    for result in results:
        if result.returncode:
            assert_one_error(result, "finished first")
    assert results[graphs.index(store.load("g"))].returncode == 0
    assert debris() == (0, 0)


def test_neo4j_is_killed_under_a_publish_a_load_and_a_service(neo4j, store, debris, monkeypatch):
    """They share a test, because Neo4j is slow to start again."""
    old, new = random_graph(0, 3000, 3000), random_graph(1, 80, 300)
    fetch, half_written, killed = reading._fetch, Event(), Event()

    def pause(_):
        half_written.set()
        killed.wait(60)

    def fetch_some_and_kill(transaction, query, parameters):
        if query != reading._WORDS:
            return fetch(transaction, query, parameters)
        records = transaction.run(query, parameters)
        first = records.fetch(10)
        neo4j.stop()
        killed.set()
        return [tuple(record) for record in (*first, *records)]

    def distance(client):
        return client.get("/similarity?a=cat&b=dog").json().get("distance")

    def status(client):
        return client.get("/health").json()["status"]

    with serving(env=neo4j.env) as client:
        empty = client.get("/similarity?a=cat&b=dog")
        assert (empty.status_code, "wordpath publish" in empty.json()["detail"]) == (503, True)
        for length in (1, 2):
            store.publish(graph_of([("cat", "dog", length)]), "pets")
            wait_for(lambda: distance(client) == length)  # noqa: B023
        assert client.get("/graphs").json()["graphs"][0]["source"] == "neo4j"

        store.publish(old, "g")
        with ThreadPoolExecutor(1) as pool, monkeypatch.context() as patch:
            publishing = pool.submit(store.publish, new, "g", pause)
            assert half_written.wait(60)
            patch.setattr(reading, "_fetch", fetch_some_and_kill)
            with pytest.raises(StoreUnavailableError, match="Cannot reach Neo4j"):
                store.load("g")
            assert isinstance(publishing.exception(), StoreUnavailableError)
        wait_for(lambda: status(client) == "degraded")
        assert "Cannot reach Neo4j" in client.get("/health").json()["detail"]
        assert distance(client) == 2
        with serving(env=neo4j.env) as latecomer:
            assert latecomer.get("/health").status_code == 503
            neo4j.start()
            wait_for(lambda: distance(latecomer) == 2)

        assert (store.load("g"), debris()) == (old, (1, len(new)))
        assert store.publish(new, "g")
        assert (store.load("g"), debris()) == (new, (0, 0))
        store.publish(graph_of([("cat", "dog", 3)]), "pets")
        wait_for(lambda: distance(client) == 3)
        assert status(client) == "ok"


def test_replicas_under_load_follow_publishes_and_answer_from_whole_graphs(neo4j, store):
    def version(number):
        """Its number is in each word and each length, so that a mixed reply would show."""
        chain = ["a", *(f"{number}-{link}" for link in range(30)), "b"]
        return graph_of([(a, b, number / 8) for a, b in pairwise(chain)])

    def ask(client):
        reply = client.get("/similarity?a=a&b=b")
        assert reply.status_code == 200, reply.text
        (number,) = {int(word.partition("-")[0]) for word in reply.json()["path"][1:-1]}
        assert reply.json()["steps"] == [number / 8] * 31
        return number

    def keep_asking(client):
        seen = [ask(client)]
        while not done.is_set():
            seen.append(ask(client))
        return seen

    store.publish(version(1), "g")
    done = Event()
    with (
        serving(env=neo4j.env) as one,
        serving(env=neo4j.env) as two,
        ThreadPoolExecutor(2) as pool,
    ):
        askers = [pool.submit(keep_asking, client) for client in (one, two)]
        try:
            for number in (2, 3, 4):
                store.publish(version(number), "g")
                wait_for(lambda: ask(one) == ask(two) == number)  # noqa: B023
        finally:
            done.set()
        for asker in askers:
            assert asker.result() == sorted(asker.result())
            assert len({*asker.result()}) >= 3


@pytest.mark.parametrize(
    "edit",
    [
        "SET b.words = 999999999999",
        "SET b.words = 'all'",
        "SET b.header = replace(b.header, 'float32', '(99999,99999)f8')",
        "SET b.header = replace(b.header, '0.00048828125', '0')",
        "SET b.header = '[]'",
        "REMOVE b.layout",
        "SET b.layout = 4",
        "SET e.cost = 1e300",
        "SET w.count = -1",
        "SET w.bias = [1, 2]",
        "CREATE (w)-[:NEAR {cost: 1.0, share: 0.0}]->(w)",
        "CREATE (w)-[:NEAR {cost: 1.0}]->(:Stray {build: b.id, id: 9223372036854775807})",
        "DETACH DELETE w",
    ],
)
def test_a_graph_with_absurd_edits_is_refused_by_name(neo4j, store, edit):
    store.publish(every_feature_graph(), "g")
    neo4j.query(f"MATCH (b:Build {{graph: 'g'}}), (w:Word {{build: b.id, id: 1}})-[e]->() {edit}")
    with pytest.raises(
        UnreadableGraphError, match=r"'g' in Neo4j (is not as|has layout version 4)"
    ):
        store.load("g")


def restore(neo4j, fixture, **packed):
    stored = json.loads((REPOSITORY / "tests/fixtures" / fixture).read_text(encoding="utf-8"))
    packed |= {key: b64decode(text) for key, text in stored.pop("base64", {}).items()}
    neo4j.query(
        "CREATE (g:Graph), (b:Build) SET g = $graph, g.published = datetime($graph.published), "
        "b = $build, b += $packed "
        "FOREACH (word IN $words | CREATE (w:Word) SET w = word) "
        "WITH b UNWIND $edges AS edge "
        "MATCH (tail:Word {build: b.id, id: edge[0]}), (head:Word {build: b.id, id: edge[1]}) "
        "CREATE (tail)-[made:$(coalesce(edge[3], 'NEAR'))]->(head) SET made = edge[2]",
        packed=packed,
        **stored,
    )


def test_layout_3_opens_with_its_reasons_and_leaves_nothing_when_replaced(neo4j, store, small):
    restore(neo4j, "layout-3.json")
    graph = store.load("fixture")
    assert graph.distance("birds", "nest") == 3.25
    assert graph.reasons.quote(0) == Quote("A wren is a bird.", "Wren")
    assert graph.reasons.senses(graph.index("wren")) == [("a small bird", 1)]
    assert not store.publish(graph, "fixture")
    store.publish(small, "fixture")
    assert neo4j.query("MATCH (w:FormerWord) RETURN w") == []
    assert neo4j.query("MATCH ()-[e:!NEAR]->() RETURN e") == []


def test_layout_2_opens_and_is_only_for_a_rule_that_needs_it(neo4j, store, small):
    restore(neo4j, "layout-2.json")
    assert store.load("fixture") == version_2_graph()
    store.publish(version_2_graph(), "new")
    store.publish(small, "plain")
    layouts = dict(neo4j.query("MATCH (b:Build) RETURN b.graph, b.layout"))
    assert (layouts["new"], layouts["plain"]) == (2, 1)
    assert store.load("new") == version_2_graph()


def test_layout_1_opens_and_can_be_replaced(neo4j, store, small, debris):
    fixtures = REPOSITORY / "tests/fixtures"
    restore(neo4j, "layout-1.json", contexts=(fixtures / "format-1.wpg.contexts").read_bytes())
    for graph in (store.load("fixture"), load(fixtures / "format-1.wpg")):
        assert graph == every_feature_graph()
        assert graph.evidence("km/h", "c++") == ["c#", ".."]
    assert not store.publish(every_feature_graph(), "fixture")
    neo4j.query("MATCH (w:Word {id: 1}) SET w.core = 9")
    assert store.publish(every_feature_graph(), "fixture")
    store.publish(small, "fixture")
    store.remove("fixture")
    with pytest.raises(StoreError, match="No graph named"):
        store.load("fixture")
    assert debris() == (0, 0)
