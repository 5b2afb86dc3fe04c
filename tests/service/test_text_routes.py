"""The routes and commands about texts and senses give what Python gives."""

import json

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

import wordpath
from helpers import graph_of
from wordpath._query.result import as_json
from wordpath_cli._app import app
from wordpath_service import FileCatalog, create_app

A, B = "The cat, an oak.", "dog"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("graphs") / "pets.wpg"
    graph_of([("cat", "pet", 0.5), ("pet", "dog", 0.25), ("oak", "elm", 1)]).save(path)
    return path


@pytest.fixture(scope="module")
def client(path):
    with TestClient(create_app(FileCatalog([str(path)]))) as client:
        yield client


def run(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_python_http_and_the_command_agree(client, path):
    graph, pair = wordpath.load(path), {"a": A, "b": B}
    explained = as_json(graph.explain("cat", "dog")) | {"resolved": {"Cat": "cat"}}
    for name, arguments, wanted in [
        (
            "text_similarity",
            pair,
            {"similarity": graph.text_similarity(A, B), "unknown": ["the", "an"]},
        ),
        ("align", pair, as_json(graph.align(A, B))),
        ("wmdistance", {"a": "the cat", "b": B}, {"distance": 0.75, "skipped": ["the"]}),
        ("wmdistance", {"a": "oak", "b": B}, {"distance": None}),
        ("senses", {"word": "pet"}, {"senses": [*map(as_json, graph.senses("pet"))]}),
        ("explain", {"a": "Cat", "b": "dog"}, explained),
    ]:
        assert client.get(f"/{name}", params=arguments).json() == wanted
        command = "query", name.replace("_", "-"), *arguments.values(), "--graph", path
        assert json.loads(run(*command, "--json")) == wanted
        assert run(*command).strip()


def test_a_denial_shows_in_the_reply_and_the_table(client, path):
    matches = client.get("/align", params={"a": "cat", "b": "never cat"}).json()["matches"]
    assert [(each["second"], each["denies"]) for each in matches][-1] == ("never", ["cat"])
    table = run("query", "align", "cat", "never cat", "-g", path).splitlines()
    assert any("denies" in line for line in table)
    assert any(line.split()[-1] == "cat" for line in table if "never" in line)


def test_bodies_and_files(client, path, tmp_path):
    graph, texts = wordpath.load(path), ["elm", "", "pet"]
    ranked = {"texts": [*map(as_json, graph.rank_texts(B, texts, 2))], "unknown": []}
    assert client.post("/rank_texts", json={"query": B, "texts": texts, "k": 2}).json() == ranked
    (file := tmp_path / "texts.txt").write_text("\n".join(texts))
    listed = run("query", "rank-texts", B, "--file", file, "-k", 2, "-g", path, "--json")
    assert json.loads(listed) == ranked
    assert "1.000" in run("query", "text-similarity", "--files", file, file, "-g", path)
    batch = client.post("/text_similarity", json={"pairs": [[A, B], [B, B]]}).json()
    assert batch["similarities"] == [graph.text_similarity(A, B), 1]
    assert client.post("/align", json={"a": A, "b": B}).json() == as_json(graph.align(A, B))
    assert client.get("/wmdistance?a=cat&a=dog&b=pet").json() == {"distance": 0.375}


def test_refusals_and_missing_answers(client):
    assert client.get("/align", params={"a": "x" * 2001, "b": B}).status_code == 422
    assert client.post("/align", json={"a": "x" * 20_001, "b": B}).status_code == 422
    assert client.post("/rank_texts", json={"query": B, "texts": [""] * 10_001}).status_code == 422
    assert client.get("/text_similarity?a=cow&b=dog&unknown=error").status_code == 404
    many = {"a": " ".join(f"x{n}" for n in range(1001)), "b": B, "unknown": "guess"}
    assert "1,000 unknown words" in client.post("/align", json=many).json()["detail"]
    assert client.get("/senses?word=cow").status_code == 404
    for query in ("a=cat&b=cow&unknown=skip", "a=cat&b=dog&avoid=pet"):
        reply = client.get(f"/explain?{query}").json()
        assert (reply["path"], reply["distance"], reply["edges"]) == (None, None, [])


@pytest.mark.filterwarnings("ignore:.*scored as --texts")
@pytest.mark.parametrize("option", ["--texts", "--pairs"])
def test_evaluate_scores_sentences(path, tmp_path, option):
    rows = [f"I see a big dog,I see a big {w},{n}\n" for n, w in enumerate(["oak", "cat", "pet"])]
    (file := tmp_path / "sts.csv").write_text("".join(rows))
    (score,) = json.loads(run("evaluate", path, option, file, "--json"))
    assert (score["name"], score["spearman"], score["covered"]) == ("sts", pytest.approx(1), 6)


def test_an_axis_is_the_same_by_each_way(client, path):
    found = wordpath.load(path).axis(["cat"], ["dog"], ["oak", "pet"])
    reply = client.get("/axis?positive=cat&negative=dog&words=oak&words=pet").json()
    assert reply == {"words": as_json(found)} and reply["words"][0]["low"] is None
    poles = "--positive", "cat", "--negative", "dog"
    assert json.loads(run("query", "axis", "oak", "pet", *poles, "-g", path, "--json")) == reply
