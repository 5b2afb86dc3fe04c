"""Publishing and serving against a real Neo4j."""

import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import wordpath
from helpers import (
    AWKWARD_WORDS,
    REPOSITORY,
    assert_one_error,
    clustered_graph,
    every_feature_graph,
    graph_of,
    random_graph,
    run_wordpath,
    to_networkx,
)
from servers import behind_tls, free_port
from wordpath import ArgumentError, Graph, StoreError
from wordpath._formats.glosses import Glosses
from wordpath._formats.parts import Part
from wordpath.errors import StoreLoginError, StoreUnavailableError, UnreadableGraphError
from wordpath.store import Neo4jSettings, Store
from wordpath_analysis import Study

pytestmark = pytest.mark.slow


def pair(length):
    return graph_of([("cat", "dog", length)])


def builds_of(neo4j, name):
    return neo4j.query("MATCH (b:Build {graph: $name}) RETURN b.id, b.state, b.touched", name=name)


def count_words(neo4j):
    return neo4j.query("MATCH (w:Word) RETURN count(w)")[0][0]


@pytest.mark.parametrize(
    "graph",
    [
        every_feature_graph(),
        Graph.from_edges(["alone"], [], [], []),
        random_graph(0, 2500, 12_000, zero_node=True),
    ],
)
def test_a_graph_read_back_equals_the_file(store, graph, tmp_path):
    name = "it's \"}) //"
    assert store.publish(graph, name)
    graph.save(tmp_path / "before.wpg")
    store.load(name).save(tmp_path / "after.wpg")
    assert (tmp_path / "after.wpg").read_bytes() == (tmp_path / "before.wpg").read_bytes()


def test_words_are_nodes_and_edges_are_weighted_relationships(store, neo4j):
    store.publish(graph_of([(AWKWARD_WORDS[-4], "dog", 0.75)]), "g")
    assert neo4j.query(
        "MATCH (g:Graph {name: 'g'}) MATCH (a:Word {build: g.current})-[e:NEAR]->(b:Word) "
        "RETURN a.name, b.name, e.cost"
    ) == [(AWKWARD_WORDS[-4], "dog", 0.75)]


def test_each_word_carries_its_place_in_the_structure(store, neo4j):
    def published(*names):
        found = neo4j.query(
            "MATCH (w:Word {build: $b}) RETURN w ORDER BY w.id", b=store.builds()["g"]
        )
        return [[word.get(name) for (word,) in found] for name in names]

    graph = clustered_graph(0)
    study, network = Study(graph), to_networkx(graph)
    store.publish(graph, "g")
    by_word = network.degree, nx.core_number(network)
    assert published("degree", "core") == [[each[word] for word in graph] for each in by_word]
    ranks = nx.pagerank(network, weight="strength", tol=1e-14, max_iter=999)
    assert published("centrality") == [pytest.approx([ranks[word] for word in graph])]
    assert published("cluster", "level") == [[*study.cluster_numbers()], [*study.levels()]]

    store.publish(graph_of([("Katze", "Hund", 1)], word_arrays={"core": np.int8([7, 8])}), "g")
    assert published("degree", "core", "level") == [[1, 1], [7, 8], [None, None]]


def test_glosses_are_published_with_their_graph(store):
    glosses = Glosses.of([("cat.n.01", "a feline"), None])
    bare = graph_of([("cat", "the", 1)], info={"wordnet_tree": {"glosses": glosses.digest}})
    assert store.publish(bare, "g") and store.load("g").glosses is None
    assert store.publish(wordpath.Graph(bare.contents, glosses=glosses), "g")
    assert not store.publish(bare, "g")
    assert store.load("g").glosses.of_word(0) == ("cat.n.01", "a feline")


def test_evidence_and_parts_of_a_later_release_are_published_too(store):
    pets = wordpath.load(REPOSITORY / "tests/fixtures/pets-format-3.wpg")
    later = {"quotes": Part(b"123", "later")}
    graph = Graph(pets.contents, pets.contexts, pets.glosses, more_parts=later)
    assert [store.publish(each, "g") for each in (pets, graph, graph)] == [True, True, False]
    loaded = store.load("g")
    assert (loaded.evidence("cat", "dog"), loaded.more_parts) == (["pet", "fur"], later)


def test_a_build_without_the_structure_loads_and_is_published_anew(store, neo4j, small):
    store.publish(small, "g")
    neo4j.query(
        "MATCH (b:Build {graph: 'g'}) MATCH (w:Word {build: b.id}) "
        "REMOVE b.derived, b.derived_checksum, "
        "w.degree, w.core, w.centrality, w.eigenvector, w.cluster"
    )
    assert store.load("g") == small
    assert store.publish(small, "g")
    assert not store.publish(small, "g")


def test_publishing_again_changes_nothing(store, neo4j, small):
    store.publish(small, "g")
    last_transaction = "SHOW DATABASE words YIELD lastCommittedTxn"
    before = builds_of(neo4j, "g"), count_words(neo4j), neo4j.query(last_transaction)
    assert not store.publish(small, "g")
    assert (builds_of(neo4j, "g"), count_words(neo4j), neo4j.query(last_transaction)) == before


def test_a_new_version_replaces_its_own_name_only(store, neo4j, small):
    store.publish(small, "g")
    store.publish(pair(1), "other")
    store.publish(pair(2), "g")
    assert list(store.builds()) == ["g", "other"]
    assert (store.load("g"), store.load("other")) == (pair(2), pair(1))
    assert count_words(neo4j) == 4


def test_a_broken_off_publish_is_invisible_and_is_cleared_by_the_next(store, neo4j, small):
    def die(_):
        raise KeyboardInterrupt

    store.publish(pair(1), "g")
    with pytest.raises(KeyboardInterrupt):
        store.publish(small, "g", die)
    assert store.load("g") == pair(1)
    store.publish(small, "g")
    assert store.load("g") == small
    assert count_words(neo4j) == len(small)


def test_of_two_publishers_the_first_to_finish_wins(store, neo4j, small):
    with pytest.raises(StoreError, match="finished first"):
        store.publish(small, "g", lambda _: store.publish(pair(1), "g"))
    assert store.load("g") == pair(1)
    assert len(builds_of(neo4j, "g")) == 1


def test_a_reader_sees_whole_graphs_during_publishes(store):
    versions = [random_graph(seed, 300, 3000) for seed in range(5)]
    store.publish(versions[0], "g")
    with ThreadPoolExecutor(1) as pool:
        publishing = pool.submit(lambda: [store.publish(each, "g") for each in versions[1:]])
        while not publishing.done():
            assert store.load("g") in versions
        assert all(publishing.result())


@pytest.mark.parametrize(
    "edit",
    ["SET e.cost = e.cost * 2", "SET e.cost = 'x'", "DELETE e", "REMOVE w.name", "SET w.id = 1e9"],
)
def test_an_edited_graph_is_refused_and_publishing_mends_it(store, neo4j, small, edit):
    store.publish(small, "g")
    neo4j.query(
        f"MATCH (w:Word {{build: $build, id: 0}})-[e]->() {edit}", build=store.builds()["g"]
    )
    with pytest.raises(UnreadableGraphError, match="'g' in Neo4j is not as it was published"):
        store.load("g")
    assert store.publish(small, "g")
    assert store.load("g") == small


def test_bad_names(store, small):
    for name in ("", " padded", "x" * 101, "two\nlines"):
        with pytest.raises(ArgumentError, match="cannot name a graph"):
            store.publish(small, name)
    with pytest.raises(StoreError, match="No graph named 'absent'"):
        store.load("absent")


def test_a_wrong_password_gets_one_message(neo4j, store):
    env = neo4j.env | {"WORDPATH_NEO4J_PASSWORD": "not-the-password"}
    for command in (["publish"], ["serve", "--port", free_port()]):
        result = run_wordpath(*command, env=env)
        assert_one_error(result, "refused the password")
        assert "not-the-password" not in result.stderr
        store.builds()  # A good login, so that Neo4j does not lock the account.
    with (
        Store(replace(neo4j.settings, password="")) as stranger,
        pytest.raises(StoreLoginError),
    ):
        stranger.builds()


def test_a_failed_connection_names_its_cause(neo4j, tmp_path, monkeypatch):
    def connect(scheme, port, **changes):
        uri = f"{scheme}://127.0.0.1:{port}"
        with Store(replace(neo4j.settings, uri=uri, **changes)) as store:
            return store.builds()

    with behind_tls(neo4j.port, tmp_path) as (tls_port, certificate):
        for scheme in ("bolt", "neo4j"):
            for suffix, port, cause in (
                ("+s", tls_port, "certificate verify failed: self.signed"),
                ("+s", neo4j.port, "if the server uses TLS"),
                ("", tls_port, "if the server uses TLS"),
                ("", neo4j.http_port, "looks like HTTP"),
                ("+s", free_port(), "Connection refused"),
            ):
                with pytest.raises(StoreUnavailableError, match=cause):
                    connect(scheme + suffix, port)
            with pytest.raises(StoreError, match="no database named 'neo4j'"):
                connect(scheme, neo4j.port, database="neo4j")
            assert connect(scheme, neo4j.port) == {}
        assert connect("bolt+ssc", tls_port, database="words") == {}
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert connect("bolt+s", tls_port) == {}


@pytest.mark.parametrize("uri", ["bolt://me:{}@127.0.0.1:1", "bolt://me:{}/x@127.0.0.1:1"])
def test_a_password_in_the_address_is_not_repeated(uri):
    with pytest.raises(StoreError, match="WORDPATH_NEO4J_PASSWORD") as caught:
        Store(Neo4jSettings(uri.format("sesame"))).builds()
    assert "sesame" not in "".join(traceback.format_exception(caught.value, limit=0))


def test_train_publishes_what_it_saves(neo4j, store, corpus_file, tmp_path):
    output = tmp_path / "g.wpg"
    result = run_wordpath("train", corpus_file, "-o", output, "--publish", "mine", env=neo4j.env)
    assert result.returncode == 0, result.stderr
    assert store.load("mine") == wordpath.load(output)
    assert "Published g:" in run_wordpath("publish", output, env=neo4j.env).stdout
    assert list(store.builds()) == ["mine", "g"]
