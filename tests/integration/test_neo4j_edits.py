"""What people do in Neo4j Browser costs no data, and blocks neither publishing nor serving."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from helpers import clustered_graph, every_feature_graph, graph_of
from servers import wait_for
from wordpath import Graph, StoreError, add_word
from wordpath.errors import UnreadableGraphError
from wordpath_cli._commands.publish import graphs
from wordpath_service import Neo4jCatalog

pytestmark = pytest.mark.slow

OLD = graph_of([("cat", "dog", 1), ("dog", "wolf", 2)])
NEW = graph_of([("dog", "cat", 3), ("cat", "lion", 4)])
RENAME = "MATCH (g:Graph {name: 'g'}) SET g.name = 'kept'"
COPY = "MATCH (g:Graph {name: 'g'}) CREATE (:Graph {name: 'kept', current: g.current})"
# As a build of an earlier release is.
WITHOUT_RECORD = "MATCH (b:Build) REMOVE b.written"


def former_words(neo4j):
    return [w for (w,) in neo4j.query("MATCH (w:FormerWord) RETURN properties(w) ORDER BY w.name")]


def census(neo4j):
    return dict(neo4j.query("MATCH (n) UNWIND labels(n) AS label RETURN label, count(*)"))


@pytest.mark.parametrize("edit", [RENAME, COPY])
def test_a_build_stays_while_any_name_points_at_it(neo4j, store, edit):
    store.publish(OLD, "g")
    neo4j.query(edit)
    store.publish(NEW, "g")
    assert (store.load("kept"), store.load("g")) == (OLD, NEW)
    store.remove("g")
    with pytest.raises(StoreError, match="No graph named 'g'"):
        store.remove("g")
    neo4j.query("MATCH (b:Build) SET b.state = 'retired', b.touched = 0, b.graph = 'g'")
    store.publish(NEW, "g")
    assert store.load("kept") == OLD
    store.publish(NEW, "kept")
    assert census(neo4j) == {"Graph": 2, "Build": 2, "Word": 6}


@pytest.mark.parametrize(
    "edit",
    [
        "DELETE g",
        "DELETE b",
        "REMOVE g.current",
        "SET g.current = 7, g.published = [1]",
        "SET b.graph = 'other', b.state = 'mine' REMOVE w.degree",
        "SET b.words = 0.0 / 0.0, b.edges = 'many', b.derived = 1, b.header = 2",
        "SET b.derived = [], b.derived_checksum = 3",
        "SET b.edges = 1",
        "REMOVE w.cluster",
        "REMOVE w.id",
        "DELETE e",
    ],
)
def test_publishing_mends_an_edit_and_leaves_nothing_behind(neo4j, store, edit):
    graph = every_feature_graph()
    words = "MATCH (w:Word) RETURN w {.*, build: null} ORDER BY w.id"
    store.publish(graph, "g")
    before = census(neo4j), neo4j.query(words)
    neo4j.query(f"MATCH (g:Graph), (b:Build), (w:Word {{id: 1}})-[e]->() {edit}")
    assert store.publish(graph, "g")
    assert (census(neo4j), neo4j.query(words)) == before
    assert store.load("g") == graph


@pytest.mark.parametrize("is_early", [False, True])
@pytest.mark.parametrize(
    ("edit", "kept"),
    [
        ("w.core = 99", {"name": "cat", "core": 99}),
        ("w.degree = 0", {"name": "cat", "degree": 0}),
        ("w.centrality = 'high'", {"name": "cat", "centrality": "high"}),
        ("w.count = 5", {"name": "cat", "count": 5}),
        ("w.name = 'puss'", {"name": "puss"}),
    ],
)
def test_publishing_undoes_a_changed_value_and_keeps_the_users(neo4j, store, edit, kept, is_early):
    words = "MATCH (w:Word) RETURN w {.*, build: null} ORDER BY w.id"
    store.publish(OLD, "g")
    if is_early:
        neo4j.query(WITHOUT_RECORD)
    before = neo4j.query(words)
    neo4j.query(f"MATCH (w:Word {{name: 'cat'}}) SET {edit}")
    assert store.publish(OLD, "g")
    assert (neo4j.query(words), store.load("g")) == (before, OLD)
    assert former_words(neo4j) == [kept]


@pytest.mark.parametrize("is_early", [False, True])
def test_a_property_is_the_users_wherever_wordpath_did_not_write_it(neo4j, store, is_early):
    store.publish(OLD, "g")
    if is_early:
        neo4j.query(WITHOUT_RECORD)
    neo4j.query(
        "MATCH (w:Word) SET w.level = CASE w.name WHEN 'cat' THEN 'A1' ELSE 2 END, w.pos = 1"
    )
    assert not store.publish(OLD, "g")
    for graph in (NEW, OLD):
        store.publish(graph, "g")
        assert neo4j.query(
            "MATCH (w:Word) WHERE w.pos = 1 RETURN w.name, w.level ORDER BY w.name"
        ) == [("cat", "A1"), ("dog", 2)]
    assert former_words(neo4j) == [{"name": "wolf", "level": 2, "pos": 1}]


@pytest.mark.parametrize("is_early", [False, True])
def test_levels_that_wordpath_wrote_are_told_from_the_users(neo4j, store, is_early):
    annotated = add_word(clustered_graph(0), "verb", related="entity")
    plain = Graph.from_edges(annotated.words, *annotated.edges())
    levels = "MATCH (w:Word) WHERE w.level >= 100 OR $all AND w.level >= 0 RETURN w.name, w.level"
    store.publish(annotated, "g")
    if is_early:
        neo4j.query(WITHOUT_RECORD)
    neo4j.query("MATCH (w:Word {name: 'verb'}) SET w.level = 100")
    assert store.publish(annotated, "g") == is_early
    neo4j.query("MATCH (w:Word {name: 'w1'}) SET w.level = 101")
    store.publish(plain, "g")
    assert sorted(neo4j.query(levels, all=True)) == [("verb", 100), ("w1", 101)]
    store.publish(annotated, "g")
    assert neo4j.query(levels, all=False) == [("verb", 100)]
    assert former_words(neo4j) == [{"name": "w1", "level": 101}]


@pytest.mark.parametrize(
    ("edit", "kept", "is_early"),
    [
        ("CREATE (cat)-[:NEAR {cost: 1.0}]->(wolf)", ("wolf", {"cost": 1}), False),
        ("CREATE (cat)-[:NEAR {cost: 1.0}]->(wolf)", ("wolf", {"cost": 1}), True),
        ("CREATE (cat)-[:NEAR]->(wolf) DELETE e", ("wolf", {}), False),
        ("CREATE (cat)-[:NEAR {cost: 1.0, by: 1}]->(dog)", ("dog", {"cost": 1, "by": 1}), False),
        ("CREATE (cat)-[:NEAR {cost: 1.0}]->(dog)", ("dog", {"cost": 1}), False),
        ("CREATE (dog)-[:NEAR {cost: 1.0}]->(cat)", ("cat", {"cost": 1}), False),
        ("CREATE (cat)-[:NEAR]->(:Word {build: cat.build, name: 'elk'})", ("elk", {}), False),
        ("SET e.cost = 0.5", ("dog", {"cost": 0.5}), False),
    ],
)
def test_a_users_own_near_is_kept_out_of_the_next_graph(neo4j, store, edit, kept, is_early):
    store.publish(OLD, "g")
    if is_early:
        neo4j.query(WITHOUT_RECORD)
    neo4j.query(f"MATCH (cat {{name: 'cat'}})-[e]-(dog), (wolf {{name: 'wolf'}}) {edit}")
    assert store.publish(NEW, "g") and store.load("g") == NEW
    edges = "MATCH (:FormerWord)-[e]->(other) RETURN other.name, properties(e)"
    assert neo4j.query(edges) == [kept]
    assert census(neo4j) == {"Graph": 1, "Build": 1, "Word": 3, "FormerWord": 2}


@pytest.mark.parametrize(
    ("edit", "is_there"),
    [
        ("SET cat.core = 99", "MATCH (w {core: 99})"),
        ("SET cat.note = 1", "MATCH (w:Word {note: 1})"),
        ("SET e.note = 1", "MATCH ()-[e {note: 1}]->()"),
        ("SET e.cost = 0.5", "MATCH ()-[e {cost: 0.5}]->()"),
        ("SET saw.times = 2", "MATCH (:Word)-[saw {times: 2}]->()"),
        ("CREATE (cat)-[:SAW {times: 2}]->(dog)", "MATCH (:Word)-[saw {times: 2}]->()"),
    ],
)
def test_an_edit_that_is_committed_during_a_publish_is_kept(neo4j, store, edit, is_there):
    def is_waiting():
        return neo4j.query("SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked'")

    store.publish(OLD, "g")
    if "saw." in edit:
        neo4j.query("MATCH (cat {name: 'cat'}) CREATE (cat)-[:SAW {times: 1}]->(:Bird)")
    find = "MATCH (cat {name: 'cat'})-[e:NEAR]->(dog) OPTIONAL MATCH (cat)-[saw:SAW]->()"
    with ThreadPoolExecutor(1) as pool, neo4j.driver.session() as user:
        with user.begin_transaction() as transaction:
            # Of two that wait for each other, Neo4j ends the one that holds fewer locks.
            transaction.run("UNWIND range(1, 500) AS i CREATE (w:Word {build: 'mine', id: i})")
            transaction.run(f"{find} {edit}").consume()
            publishing = pool.submit(store.publish, NEW, "g")
            wait_for(lambda: publishing.done() or is_waiting())
        assert publishing.result()
    assert neo4j.query(f"{is_there} RETURN 1") == [(1,)]
    assert store.load("g") == NEW
    assert census(neo4j)["Word"] == 503


def test_additions_across_batches_and_arrays_with_nan(neo4j, store, monkeypatch):
    monkeypatch.setattr("wordpath.store._ownership._BATCH", 2)
    chain = [("a", "b", 1), ("b", "c", 1), ("c", "d", 1), ("d", None, 1)]
    arrays = {"word_arrays": {"x": np.full(4, np.nan)}, "edge_arrays": {"y": np.full(4, np.nan)}}
    store.publish(graph_of(chain, **arrays), "g")
    neo4j.query("MATCH (a)-[e]->() SET e.note = a.name")
    neo4j.query("MATCH (a {name: 'a'}), (d {name: 'd'}) CREATE (a)-[:TO]->(d), (d)-[:TO]->(a)")
    store.publish(graph_of(chain[::-1]), "g")
    assert census(neo4j) == {"Graph": 1, "Build": 1, "Word": 5}
    notes = "MATCH (a)-[e:NEAR]-() WHERE e.note = a.name RETURN a.name ORDER BY a.name"
    assert neo4j.query(notes) == [("a",), ("b",), ("c",), ("d",)]
    assert sorted(neo4j.query("MATCH (a)-[:TO]->(b) RETURN a.name + b.name")) == [("ad",), ("da",)]


def test_a_near_from_a_copy_of_a_word_is_the_users(neo4j, store):
    store.publish(OLD, "g")
    neo4j.query("MATCH (w {name: 'cat'}) CREATE (c:Copy)-[:NEAR]->(w) SET c = properties(w)")
    store.publish(NEW, "g")
    assert neo4j.query("MATCH (:Copy)-[:NEAR]->(w:FormerWord) RETURN w.name") == [("cat",)]


def test_removing_a_name_keeps_what_users_wrote_under_our_names(neo4j, store):
    store.publish(OLD, "g")
    neo4j.query("MATCH (w:Word {name: 'cat'}) SET w.level = 1, w.cluster = 7")
    store.remove("g")
    assert former_words(neo4j) == [{"name": "cat", "level": 1, "cluster": 7}]


def test_words_that_have_lost_both_their_nodes_go_unless_they_may_hold_a_users_value(neo4j, store):
    store.publish(clustered_graph(0), "g")
    neo4j.query("MATCH (g:Graph), (b:Build), (w {name: 'w1'}) SET w.score = 1 DELETE g, b")
    store.publish(OLD, "other")
    assert census(neo4j) == {"Graph": 1, "Build": 1, "Word": 3, "FormerWord": 1}
    assert former_words(neo4j) == [{"name": "w1", "score": 1}]


def test_a_property_on_every_word_outlives_its_build_node(neo4j, store):
    store.publish(OLD, "g")
    neo4j.query("MATCH (b:Build), (w:Word) SET w.score = 1, w.level = 'A1' DELETE b")
    store.publish(OLD, "g")
    assert neo4j.query("MATCH (w:Word) RETURN w.score, w.level") == [(1, "A1")] * 3


def test_a_name_whose_build_was_deleted_is_listed_and_can_be_removed(
    neo4j, store, monkeypatch, capsys
):
    store.publish(OLD, "g")
    neo4j.query("MATCH (g:Graph), (b:Build) REMOVE g.published DELETE b")
    with pytest.raises(UnreadableGraphError, match="not as it was published"):
        store.load("g")
    for name, value in neo4j.env.items():
        monkeypatch.setenv(name, value)
    graphs()
    assert capsys.readouterr().out.split()[-3:] == ["g", "0", "0"]
    store.remove("g")
    assert census(neo4j) == {}


def test_additions_to_words_move_to_the_next_graph_or_are_kept(neo4j, store, caplog):
    store.publish(OLD, "g")
    neo4j.query(
        "MATCH (cat {name: 'cat'})-[edge]-(dog {name: 'dog'}), (wolf {name: 'wolf'}) "
        "SET cat:Pet:`Odd`` one`, cat.note = 'purrs', cat.bias = 'mine', edge.note = 'close' "
        "CREATE (cat)-[:FEARS {much: true}]->(dog), (cat)-[:WASHES]->(cat), "
        "(me:Person {name: 'me'})-[:OWNS]->(cat), (me)-[:SAW]->(wolf), "
        "(dog)-[:NEAR {cost: 1.0}]->(me)"
    )
    assert store.load("g") == OLD and not store.publish(OLD, "g")
    new = graph_of(
        [("dog", "cat", 3), ("cat", "lion", 4)], word_arrays={"bias": np.int8([1, 2, 3])}
    )
    assert store.publish(new, "g") and store.load("g") == new
    found = neo4j.query(
        "MATCH (a)-[r]->(b) WHERE a:Person OR b:Person OR type(r) <> 'NEAR' "
        "RETURN a.name, type(r), b.name, properties(r), a:Word OR b:Word ORDER BY type(r)"
    )
    assert found == [
        ("cat", "FEARS", "dog", {"much": True}, True),
        ("dog", "NEAR", "me", {"cost": 1.0}, False),
        ("me", "OWNS", "cat", {}, True),
        ("me", "SAW", "wolf", {}, False),
        ("cat", "WASHES", "cat", {}, True),
    ]
    assert neo4j.query(
        "MATCH (cat:Word:Pet:`Odd`` one`)-[e:NEAR]-({name: 'dog'}) RETURN cat.note, e.note, e.cost"
    ) == [("purrs", "close", 3)]
    assert former_words(neo4j) == [
        {"name": "cat", "bias": "mine"},
        {"name": "dog"},
        {"name": "wolf"},
    ]
    assert "kept as :FormerWord" in caplog.text

    store.remove("g")
    assert neo4j.query("MATCH (:Person)-[:OWNS]->(w:FormerWord:Pet) RETURN w.note") == [("purrs",)]
    assert "Word" not in census(neo4j)


def test_additions_to_a_build_and_a_graph_node_are_kept(neo4j, store):
    store.publish(OLD, "g")
    neo4j.query("MATCH (g:Graph), (b:Build) CREATE (g)<-[:ABOUT]-(:Note)-[:ABOUT]->(b)")
    assert store.publish(NEW, "g") and not store.publish(NEW, "g")
    neo4j.query("MATCH (b:Build) SET b.reviewed = true")
    store.remove("g")
    assert census(neo4j) == {"Note": 1, "FormerBuild": 2, "FormerGraph": 1}
    assert neo4j.query("MATCH (:Note)-[r:ABOUT]->() RETURN count(r)") == [(2,)]
    assert store.publish(OLD, "g")


def test_nodes_that_only_share_our_labels_are_left_alone(neo4j, store):
    neo4j.query(
        "CREATE (:Word {name: 'cat'}), (:Word {build: 'mine', id: 0}), (:Graph {name: 'theirs'}), "
        "(:Build {id: 'nightly', graph: 'g', state: 'retired'})"
    )
    before = census(neo4j)
    store.publish(OLD, "g")
    assert list(store.builds()) == ["g"]
    store.remove("g")
    with pytest.raises(StoreError, match="No graph named 'theirs'"):
        store.remove("theirs")
    assert census(neo4j) == before


def test_a_word_deleted_during_a_publish_fails_it(neo4j, store):
    store.publish(OLD, "g")
    with pytest.raises(StoreError, match="changed in Neo4j while"):
        store.publish(NEW, "g", lambda _: neo4j.query("MATCH (w {name: 'lion'}) DELETE w"))
    assert (store.load("g"), census(neo4j)["Word"]) == (OLD, 3)


def test_the_service_takes_a_graph_once_its_edit_is_undone(neo4j, store):
    store.publish(OLD, "g")
    store.publish(NEW, "other")
    neo4j.query("MATCH (w:Word {name: 'wolf'}) SET w.name = 'fox'")
    catalog = Neo4jCatalog(store, poll_seconds=0.05)
    assert list(catalog.snapshot.studies) == ["other"]
    assert "'g' in Neo4j is not as it was published" in catalog.snapshot.problem
    catalog.start()
    try:
        neo4j.query("MATCH (w:Word {name: 'fox'}) SET w.name = 'wolf'")
        wait_for(lambda: catalog.snapshot.problem is None)
        assert catalog.get(None).graph == OLD
    finally:
        catalog.stop()
