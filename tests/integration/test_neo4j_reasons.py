"""Relations, quotes and definitions in a real Neo4j, beside users' own of the same names."""

import numpy as np
import pytest

from helpers import graph_of
from reasoned import AWKWARD, RIVER, Link, graph_with_reasons, little_english
from wordpath import Graph, GraphFileError
from wordpath._formats.parts import Part

pytestmark = pytest.mark.slow

SINGS, FLIES = ("A wren is a bird.", "Wren"), ("The wren, a bird, flies.", "Flight")
LINKS = [("bird", "egg", 1), ("egg", "nest", 1)]
OLD = graph_with_reasons(
    [*LINKS, ("wren", "bird", 1, "kind_of", SINGS), ("wren", "nest", 2, "part_of")],
    {"wren": [("a small bird", 1)]},
)
# The distances are the same.
NEW = graph_with_reasons(
    [*LINKS, ("wren", "bird", 1, "kind_of", FLIES), ("wren", "nest", 2, "has_part")],
    {"wren": [("a brown bird", 1)]},
)
PLAIN = Graph(OLD.contents)
FIND = """
MATCH (egg {name: 'egg'})<-[plain:NEAR]-(bird {name: 'bird'})<-[kind:KIND_OF]-(wren),
    (bird)-[quoted:NEAR]->(wren)-[part:PART_OF]->(nest)
"""


def everything(neo4j):
    words = "MATCH (w) WHERE w:Word OR w:FormerWord RETURN labels(w), w {.*, build: null}"
    edges = "MATCH (a)-[e]->(b) RETURN a.name, type(e), b.name, properties(e)"
    rows = [*neo4j.query(words), *neo4j.query(edges)]
    return sorted(repr([*row[:-1], sorted(row[-1].items())]) for row in rows)


def fresh(neo4j, store, graph):
    """What the graph is in an empty database."""
    store.publish(graph, "g")
    found = everything(neo4j)
    neo4j.query("MATCH (n) DETACH DELETE n")
    return found


def test_each_relation_is_a_relationship_that_reads_from_its_start(neo4j, store):
    def ends(pattern):
        return {name for (name,) in neo4j.query(f"MATCH {pattern} RETURN w.name")}

    graph = little_english()
    store.publish(graph, "g")
    assert ends("(:Word {name:'bird'})<-[:KIND_OF]-(w)") == {"sparrow", "passerine", "crane"}
    assert ends("(:Word {name:'bird'})-[:KIND_OF]->(w)") == {"animal"}
    assert ends("(w)-[:PART_OF]->()") == {"wing", "bank"}
    assert ends("({name: 'allow'})-[:OPPOSITE]-(w)") == {"prohibit"}
    assert ends("({name: 'allow'})-[:SYNONYM {named_by: 'dictionary'}]-(w)") == {"permit"}
    assert ends("({name: 'cat'})-[:SIBLING {named_by: 'text'}]-(w)") == {"dog"}
    assert ends("({name: 'dog'})-[:FORM {named_by: 'spelling'}]-(w)") == {"dogs", "dog's"}
    assert neo4j.query("MATCH ()-[e:NEAR]->() RETURN count(e)") == [(len(graph.edges()[0]),)]

    quoted = "MATCH ({name: $a})-[e]-({name: $b}) RETURN type(e), e.cost, e.quote, e.source"
    assert neo4j.query(quoted, a="nest", b="sparrow") == [("NEAR", 1, *AWKWARD)]
    assert neo4j.query(quoted, a="leash", b="rope") == [("NEAR", 1, None, None)]
    assert sorted(neo4j.query(quoted, a="bank", b="river")) == [
        (kind, 1.5, *RIVER) for kind in ("NEAR", "PART_OF")
    ]
    defined = dict(neo4j.query("MATCH (w:Word) RETURN w.name, w.definitions"))
    assert defined["crane"] == ["a machine that lifts", "a tall wading bird"]
    assert defined["rope"] is None

    loaded = store.load("g")
    assert (loaded, loaded.more_parts) == (graph, graph.more_parts)
    assert not store.publish(graph, "g")
    store.remove("g")
    assert neo4j.query("MATCH (n) RETURN n") == []


def test_other_reasons_for_the_same_distances_replace_the_old_ones(neo4j, store):
    graphs = [OLD, NEW, PLAIN]
    wanted = [fresh(neo4j, store, graph) for graph in graphs]
    assert len({*map(tuple, wanted)}) == 3
    for at in (2, 0, 1, 2):
        assert store.publish(graphs[at], "g")
        assert everything(neo4j) == wanted[at]
        assert store.load("g").more_parts == graphs[at].more_parts
        assert neo4j.query("MATCH (b:Build) RETURN b.layout") == [(1 if at == 2 else 3,)]


@pytest.mark.parametrize("is_build_lost", [False, True])
def test_a_users_own_relations_quotes_and_definitions_move(neo4j, store, is_build_lost):
    store.publish(OLD, "g")
    neo4j.query(
        f"{FIND} SET plain.quote = 'mine', plain.source = 'me', kind.checked = true, "
        "egg.definitions = ['oval'] "
        "CREATE (egg)-[:KIND_OF {cost: 1.0, quote: 'mine'}]->(bird), (wren)-[:KIND_OF]->(bird)"
    )
    assert not store.publish(OLD, "g")
    if is_build_lost:
        neo4j.query("MATCH (b:Build) DELETE b")
    for graph in (NEW, OLD):
        assert store.publish(graph, "g")
        assert neo4j.query(
            "MATCH (a)-[e:KIND_OF]->() RETURN a.name, e.quote, e.checked ORDER BY a.name, e.quote"
        ) == [
            ("egg", "mine", None),
            ("wren", (FLIES if graph is NEW else SINGS)[0], True),
            ("wren", None, None),
        ]
        assert neo4j.query(
            "MATCH (w {name: 'egg'})-[e:NEAR {source: 'me'}]-() RETURN w.definitions, e.quote"
        ) == [(["oval"], "mine")]
        assert neo4j.query("MATCH (w:FormerWord) RETURN w") == []


@pytest.mark.parametrize(
    ("edit", "kept"),
    [
        ("SET quoted.quote = 'mine'", "-[:NEAR {quote: 'mine'}]->()"),
        ("SET kind.named_by = 'me'", "-[:KIND_OF {named_by: 'me'}]->()"),
        ("SET wren.definitions = ['mine']", "WHERE w.definitions = ['mine']"),
        # In the new graph, the nest is part of the wren.
        ("SET part.checked = true", "-[:PART_OF {checked: true}]->({name: 'nest'})"),
        ("CREATE (wren)-[e:KIND_OF]->(bird) SET e = properties(kind)", "-[:KIND_OF]->()"),
        ("CREATE (bird)-[e:KIND_OF]->(wren) SET e = properties(kind)", "-[:KIND_OF]->()"),
    ],
)
def test_what_cannot_move_is_kept_and_the_new_graph_is_as_published(neo4j, store, edit, kept):
    wanted = fresh(neo4j, store, NEW)
    store.publish(OLD, "g")
    neo4j.query(FIND + edit)
    store.publish(NEW, "g")
    assert neo4j.query(f"MATCH (w:FormerWord) {kept} RETURN 1") == [(1,)]
    neo4j.query("MATCH (w:FormerWord) DETACH DELETE w")
    assert everything(neo4j) == wanted


@pytest.mark.parametrize("edit", ["DELETE kind", "REMOVE quoted.quote", "REMOVE wren.definitions"])
def test_readers_keep_a_deleted_reason_and_publishing_restores_it(neo4j, store, edit):
    store.publish(OLD, "g")
    before = everything(neo4j)
    neo4j.query(FIND + edit)
    assert store.load("g").more_parts == OLD.more_parts
    assert store.publish(OLD, "g")
    assert everything(neo4j) == before


def test_a_graph_without_reasons_has_only_the_users_under_their_names(neo4j, store):
    store.publish(PLAIN, "g")
    neo4j.query(
        "MATCH (bird {name: 'bird'})-[e]-(wren {name: 'wren'}) SET e.quote = 'mine' "
        "CREATE (wren)-[:KIND_OF {cost: e.cost, named_by: 'dictionary'}]->(bird)"
    )
    for graph, kinds in ((OLD, 2), (PLAIN, 1)):
        store.publish(graph, "g")
        assert neo4j.query("MATCH (:Word)-[e:KIND_OF]->(:Word) RETURN count(e)") == [(kinds,)]
        assert neo4j.query("MATCH (:FormerWord)-[e]->() RETURN e.quote") == [("mine",)]


def test_reasons_are_written_and_deleted_across_batches(neo4j, store, monkeypatch):
    monkeypatch.setattr("wordpath.store._ownership._BATCH", 9)
    monkeypatch.setattr("wordpath.store._writing._EDGE_BATCH", 9)
    graph = little_english()
    store.publish(graph, "g")
    named = np.count_nonzero(graph.reasons.labels.relations)
    assert neo4j.query("MATCH ()-[e:!NEAR]->() RETURN count(e)") == [(named,)]
    assert not store.publish(graph, "g")
    store.remove("g")
    assert neo4j.query("MATCH (n) RETURN n") == []


def test_an_array_named_source_wins_over_a_quotes(store):
    link = Link("wren", "bird", 1, "kind_of", SINGS)
    graph = graph_with_reasons([link], edge_arrays={"source": np.int8([7])})
    assert [store.publish(graph, "g") for _ in range(2)] == [True, False]
    assert store.load("g") == graph


def test_damaged_quotes_leave_the_earlier_graph_and_nothing_else(neo4j, store):
    store.publish(graph_of(LINKS), "g")
    before = everything(neo4j)
    damaged = {"quotes": Part(b"123", OLD.more_parts["quotes"].encoding)}
    with pytest.raises(GraphFileError, match="'quotes' is damaged"):
        store.publish(Graph(OLD.contents, more_parts={**OLD.more_parts, **damaged}), "g")
    assert everything(neo4j) == before
