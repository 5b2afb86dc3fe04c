"""The documented Cypher on a real server with APOC, Browser itself, and listing and removing."""

import json
import re
from html import unescape

import numpy as np
import pytest
from playwright.sync_api import expect

from helpers import (
    AWKWARD_WORDS,
    REPOSITORY,
    assert_one_error,
    clustered_graph,
    graph_of,
    run_wordpath,
    to_networkx,
)
from patience import patiently
from reasoned import graph_with_reasons
from servers import PASSWORD, serving, wait_for
from wordpath import Graph
from wordpath._formats.evidence import Evidence
from wordpath_analysis import Study
from wordpath_service._routes import cypher

pytestmark = pytest.mark.slow

ROYAL = ["king", "queen", "prince", "princess"]


def clustered_with_reasons():
    """Has the documented words. `bird` has 14 kinds or so, and `car` as many parts or wholes."""
    base = clustered_graph(0)
    words = ["entity", "cat", "tiger", "piano", *ROYAL, "bird", "car", *base.words[10:-1], "zoo"]
    links = []
    for tail, head, length in zip(*base.edges(), strict=True):
        a, b = sorted((words[tail], words[head]), key=lambda word: word not in ("bird", "car"))
        links.append((a, b, length, {"bird": "has_kind", "car": "has_part"}.get(a, "related")))
    arrays = {"counts": base.contents.counts, "word_arrays": base.contents.word_arrays}
    graph = graph_with_reasons(links, **arrays)
    table = np.full((len(links), 1), graph.index("piano") + 1)
    return Graph(graph.contents, Evidence.of(graph.contents, table), more_parts=graph.more_parts)


GRAPH = clustered_with_reasons()


def words_in(rows):
    return {word["name"] for a, _, b in rows for word in (a, b) if word is not None}


def nearest(network, word):
    return sorted(network[word], key=lambda other: network[word][other]["length"])


def test_every_documented_query_runs_and_agrees_with_the_api(neo4j, store):
    store.publish(GRAPH, "english")
    store.publish(clustered_graph(1), "other")
    kinds_of_bird, *documented = re.findall(
        r"```cypher\n(.*?)\n```", (REPOSITORY / "docs/neo4j.md").read_text(), re.S
    )
    assert documented == [cypher.query(n, "english", v.example) for n, v in cypher.VIEWS.items()]
    rows = dict(zip(cypher.VIEWS, map(neo4j.query, documented), strict=True))
    names = {view: words_in(rows[view]) for view in ("core", "cluster", "level")}
    network = to_networkx(GRAPH)
    kinds = nearest(network, "bird")
    assert [row[0] for row in neo4j.query(kinds_of_bird)] == kinds
    assert [row[2]["name"] for row in rows["kinds"]] == kinds[:12] != kinds
    assert {kind: len(paths) for kind, paths in rows["relations"]} == {"KIND_OF": 1, "PART_OF": 3}
    study = Study(GRAPH)
    with serving(env=neo4j.env) as client:
        guide = re.findall(r'"runnable">(.*?)</pre>', client.get("/guide").text, re.S)
        assert [*map(unescape, guide)] == documented
        adoc = client.get("/guide.adoc", headers={"Origin": "http://localhost:7474"})
        assert adoc.headers["Access-Control-Allow-Origin"] == "*"
        assert re.findall(r"\[source,cypher]\n----\n(.*?)\n----\n", adoc.text, re.S) == documented
        odd = client.get("/guide.adoc", params={"graph": "\n----\n== x"}).text
        assert len(odd.splitlines()) == len(adoc.text.splitlines())
        ((path, cost),) = rows["path"]
        pair = client.get("/similarity?a=tiger&b=zoo").json()
        assert (cost, [node["name"] for node in path.nodes]) == (pair["distance"], pair["path"])
        for a, b in np.random.default_rng(0).choice(GRAPH.words, (10, 2), replace=False):
            reply = client.get("/cypher", params={"view": "path", "words": [a, b]}).json()
            assert neo4j.query(reply["query"])[0][1] == GRAPH.distance(a, b)
        assert rows["neighbors"][0][2]["name"] == GRAPH.most_similar("cat")[0][0]
        core = client.get("/kcore").json()["words"]
        assert names["core"] == {*sorted(core, key=GRAPH.index)[:16]}
        among = network.subgraph(names["core"])
        assert sorted(sorted(words_in([row])) for row in rows["core"]) == sorted(
            map(list, {tuple(sorted((a, b))) for a in among for b in nearest(among, a)[:2]})
        )
        cluster = {*client.get("/hyperbolicity?word=piano").json()["words"]}
        assert names["cluster"] == cluster
        level = np.array(GRAPH.words)[study.levels() == 1]
        assert names["level"] == {"entity", *level[:15]}
        assert sum(row[1] is not None for row in rows["words"]) == len(GRAPH.subgraph(ROYAL).edges)
        evidence = client.get("/evidence", params={"a": "tiger", "b": pair["path"][1]}).json()
        assert evidence["contexts"] == ["piano"]

        listed = json.loads(run_wordpath("graphs", "--json", env=neo4j.env).stdout)
        assert [(g["name"], g["words"]) for g in listed] == [("english", 120), ("other", 120)]
        build = store.builds()["other"]
        assert run_wordpath("remove", "other", env=neo4j.env).stdout == "Removed other.\n"
        assert neo4j.query("MATCH (w:Word {build: $build}) RETURN count(w)", build=build) == [(0,)]
        wait_for(lambda: client.get("/health").json()["graphs"] == ["english"])
        assert_one_error(run_wordpath("remove", "other", env=neo4j.env), "No graph named 'other'")
        assert store.load("english") == GRAPH


def test_a_rare_word_is_in_the_picture_of_its_large_cluster(neo4j, store):
    star = [("rodent", f"w{number}", 1 + number / 256) for number in range(150)]
    store.publish(graph_of([*star, ("rodent", "hamster", 2)], lone=["island"]), "g")

    def drawn(view, words):
        return words_in(neo4j.query(cypher.query(view, "g", words)))

    assert drawn("cluster", ["hamster"]) == {"hamster", "rodent", *(b for _, b, _ in star[:14])}
    assert drawn("cluster", ["island"]) == {"island"}
    assert drawn("words", [b for _, b, _ in star[::-1]]) == {b for _, b, _ in star[-25:]}


def test_any_word_stays_text_in_a_query(neo4j, store):
    words = [*AWKWARD_WORDS, "\\u0027", "\\", "'}) RETURN 1 //", "$0", "a;b", "\\\\u0041", "🙂"]
    store.publish(graph_of([("hub", word, 1) for word in words]), name := "it's #1")
    for word in words:
        ((found, _, hub),) = neo4j.query(cypher.query("neighbors", name, [word]))
        assert (found["name"], hub["name"]) == (word, "hub")


def test_browser_opens_a_link_and_shows_words_as_captions(neo4j, store, browser):
    store.publish(graph_of([("c#", "a&b=c", 1), ("a&b=c", "zoo", 1), ("c#", "zoo", 3)]), "english")
    query = cypher.query("path", "english", ["c#", "zoo"])
    page = browser.new_page()
    page.set_default_timeout(limit := 1000 * patiently(90))
    # Browser would report its use to its makers, and look for their news.
    page.route(lambda url: "//127.0.0.1:" not in url, lambda route: route.abort())
    page.goto(cypher.browser_link(f"http://127.0.0.1:{neo4j.http_port}/browser/", query))
    page.get_by_test_id("boltaddress").fill(f"127.0.0.1:{neo4j.port}")
    page.get_by_test_id("username").fill("neo4j")
    page.get_by_test_id("password").fill(PASSWORD)
    page.get_by_test_id("connect").click()
    expect(page.get_by_text("You are connected")).to_be_visible(timeout=limit)
    expect(page.get_by_text('"autoComplete": false').first).to_be_attached(timeout=limit)
    page.get_by_test_id("editor-Run").click()
    captions = page.locator("g.node")
    expect(captions).to_have_count(3, timeout=limit)
    assert sorted(map(str.strip, captions.all_text_contents())) == ["a&b=c", "c#", "zoo"]
    with serving(env=neo4j.env) as client:
        page.locator("#monaco-main-editor textarea").focus()
        page.keyboard.insert_text(f":play {client.base_url.join('/guide')}")
        page.get_by_test_id("editor-Run").click()
        expect(page.get_by_text(cypher.VIEWS["neighbors"].title)).to_be_visible(timeout=limit)
    # By now Browser would have added the edge that is not on the path.
    assert page.locator("g.relationship").count() == 2
