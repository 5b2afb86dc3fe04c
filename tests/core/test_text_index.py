"""The stored index of texts."""

import json
import os

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from helpers import graph_of
from reasoned import graph_with_reasons
from wordpath import ArgumentError, CorpusError, Graph, IndexFileError, TextIndex, load
from wordpath._formats import parts
from wordpath._texts import matching, postings
from wordpath.errors import GraphFileError
from wordpath.internal.formats import read_texts
from wordpath_cli._app import app

TEXTS = {"a": "the physician", 7: "lava", "c": "", "d": 'a doctor,\n"é" \ud800 at a clinic'}


@pytest.fixture(scope="module")
def graph():
    links = [
        ("doctor", "physician", 0.5),
        ("doctor", "doctors", 1.75),
        ("doctor", "hospital", 1),
        ("hospital", "clinic", 0.5, "sibling"),
        ("safe", "dangerous", 1, "opposite"),
        ("unsafe", "dangerous", 0.5),
        ("fruit", "ice cream", 1),
        ("ice cream", "gelato", 0.5),
        ("ice", "lava", 1),
        ("cream", "fruit", 1),
        ("the", "a", 1),
        ("1914", "1915", 0.25),
    ]
    return graph_with_reasons(links, lone=["sings", "sang"])


@pytest.fixture
def saved(graph, tmp_path):
    TextIndex(graph, TEXTS).save(tmp_path / "texts.index")
    return tmp_path / "texts.index"


@pytest.mark.filterwarnings("ignore::wordpath.LookupWarning")
def test_a_stored_index_gives_the_first_texts_of_rank_texts(graph, monkeypatch, tmp_path):
    random = np.random.default_rng(0)
    words = [*graph.words, *"not not never , . 2 two xylophone xylophones Doctor".split()]
    texts = [" ".join(random.choice(words, random.integers(0, 8))) for _ in range(140)]
    texts, queries = texts[:100], [*texts[100:], "not safe", "unsafe", "ice cream", "qqq", ""]
    ranked = [graph.rank_texts(query, texts) for query in queries]
    TextIndex(graph, texts).save(tmp_path / "index")
    index = TextIndex.open(tmp_path / "index", graph)
    # As with a long query and many texts.
    monkeypatch.setattr(postings, "_USES_AT_ONCE", 3)
    monkeypatch.setattr(matching, "_TARGETS_PER_SOURCE", 0)
    for query, wanted in zip(queries, ranked, strict=True):
        wanted = [(e.index, e.similarity, e.text) for e in wanted if e.similarity]
        for count in (1, 4, 200):
            found = index.search(query, k=count)
            assert [(e.id, e.similarity, e.text) for e in found] == wanted[:count], query


def test_hits_have_their_ids_and_the_words_that_matched(graph, saved):
    hits = TextIndex.open(saved, graph).search("hospital doctor")
    assert {hit.id: (hit.text, [*hit.matches.items()]) for hit in hits} == {
        "a": (TEXTS["a"], [("doctor", "physician"), ("hospital", "physician")]),
        "d": (TEXTS["d"], [("doctor", "doctor"), ("hospital", "clinic")]),
    }
    assert TextIndex.open(saved, graph).search("ice")[0].id == 7


def test_a_series_keeps_its_ids_and_an_index_may_be_empty(graph, tmp_path):
    for texts, ids in (
        (pd.Series(["lava", "doctor"], np.array([5, 9])), [9]),
        ([], []),
        ([""], []),
    ):
        TextIndex(graph, texts).save(tmp_path / "index")
        assert [hit.id for hit in TextIndex.open(tmp_path / "index", graph).search("doctor")] == ids


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("one text", "list of texts"),
        (pd.DataFrame({"text": ["a"]}), "one column"),
        (pd.Series(["a", "b"], ["x", "x"]), "has the id 'x'"),
        ({(1, 2): "a"}, "An id must be"),
        ({"x": None}, "'x': A text must be a string"),
    ],
)
def test_bad_texts_are_refused(graph, texts, message):
    with pytest.raises(ArgumentError, match=message):
        TextIndex(graph, texts)


def test_another_graph_and_other_files_are_refused(graph, saved, tmp_path):
    tails, heads, lengths = graph.edges()
    with pytest.raises(IndexFileError, match="another graph"):
        TextIndex.open(saved, Graph.from_edges(graph.words, tails, heads, 2 * lengths))
    with pytest.raises(IndexFileError, match="no index file"):
        TextIndex.open(tmp_path, graph)
    with pytest.raises(GraphFileError, match="not a wordpath graph"):
        load(saved)
    data, stored = saved.read_bytes(), parts.split(saved.read_bytes())
    graph.save(tmp_path / "graph.wpg")

    def changed(**own):
        return parts.join(stored | own, graph.contents.checksum)

    for damaged in (
        b"",
        data[:-1],
        data[:-1] + bytes([data[-1] ^ 1]),
        (tmp_path / "graph.wpg").read_bytes(),
        changed(uses=parts.of_array(parts.as_array(stored["uses"]) + 99)),
        changed(weights=parts.of_array(np.ones(1))),
    ):
        saved.write_bytes(damaged)
        with pytest.raises(IndexFileError, match="damaged or is not an index"):
            TextIndex.open(saved, graph)
    saved.write_bytes(changed(texts=parts.of_json({"version": 2})))
    with pytest.raises(IndexFileError, match="Upgrade"):
        TextIndex.open(saved, graph)


def test_a_failed_save_leaves_the_earlier_file(graph, saved, monkeypatch):
    def fail(_):
        raise OSError("the disk is full")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(IndexFileError, match="disk is full"):
        TextIndex(graph, ["lava"]).save(saved)
    assert saved.read_bytes() == before and [*saved.parent.iterdir()] == [saved]


def test_files_of_texts(tmp_path):
    (lines := tmp_path / "a.txt").write_text("id,text\n\nlava\n")
    assert read_texts(lines) == {1: "id,text", 3: "lava"}
    (table := tmp_path / "a.csv").write_text('Text,year,ID\n"a, b\nc",1999,007\n')
    assert read_texts(table) == {"007": "a, b\nc"}
    for text, message in (
        ("name,text\n1,a\n", "header"),
        ("id,text\nx,a\nx,b\n", "line 3"),
        ("id,text\nx,a, b\n", "more cells"),
    ):
        table.write_text(text)
        with pytest.raises(CorpusError, match=message):
            read_texts(table)


def run(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_the_commands(tmp_path):
    graph_of([("doctor", "physician", 0.5), ("ice", "lava", 1)]).save(graph := tmp_path / "g.wpg")
    (table := tmp_path / "a.csv").write_text('id,text\nx,"physician\n\x1b[2J"\ny,lava\n')
    assert "Texts: 2" in run("index", table, "-o", tmp_path / "index", "-g", graph)
    search = "search", tmp_path / "index", "doctor qqq", "-g", graph
    _, row, unknown = run(*search).splitlines()
    assert "doctor → physician" in row and "\x1b" not in row and unknown == "unknown: qqq"
    [hit] = json.loads(run(*search, "--json"))["hits"]
    assert hit["similarity"] == load(graph).text_similarity("doctor qqq", hit["text"])
