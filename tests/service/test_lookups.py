"""Unknown words, substitutes and the thesaurus, over HTTP and on the command line."""

import json
from dataclasses import replace

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from helpers import clustered_graph
from wordpath import Graph, LookupWarning
from wordpath_analysis import Study
from wordpath_cli._app import app
from wordpath_service import FileCatalog, create_app

NAMES = "entity violin piano pianos flute oboe harp".split()
ROUTES = [
    "/similarity?a={}&b=piano",
    "/neighbors?word={}",
    "/analogy?a={}&b=piano&c=flute",
    "/paths?a={}&b=piano",
    "/connect?words={}&words=piano",
    "/subgraph?words={}&words=piano",
    "/most_similar?positive={}",
    "/most_similar_to_given?word=piano&words={}",
    "/doesnt_match?words={}&words=piano",
    "/rank?a={}&b=piano",
    "/n_similarity?a={}&b=piano",
    "/axis?positive={}&negative=piano&words=flute",
    "/kcore?word={}",
    "/hyperbolicity?word={}",
    "/hyperbolicity?words={}&words=piano&words=flute&words=oboe",
    "/hypernymy?a={}&b=piano",
    "/weat?x={}&x=piano&y=flute&y=oboe&a=harp&b=entity",
    "/cypher?view=neighbors&words={}",
]


@pytest.fixture(scope="module")
def graph():
    contents = clustered_graph(0).contents
    return Graph(replace(contents, words=(*NAMES, *contents.words[len(NAMES) :])))


@pytest.fixture(scope="module")
def file(graph, tmp_path_factory):
    path = tmp_path_factory.mktemp("lookups") / "music.wpg"
    graph.save(path)
    return str(path)


@pytest.fixture(scope="module")
def client(file):
    with TestClient(create_app(FileCatalog([file]))) as client:
        yield client


def query(file, *arguments):
    result = CliRunner().invoke(app, ["query", *map(str, arguments), "--graph", file])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.filterwarnings("error::wordpath.LookupWarning")
@pytest.mark.parametrize("route", ROUTES)
def test_every_route_names_the_word_that_it_used(client, route):
    plain = client.get(route.format("violin")).json()
    assert plain.keys().isdisjoint(["detail", "resolved", "guessed", "skipped"])
    assert client.get(route.format("<Violin>")).json()["resolved"] == {"<Violin>": "violin"}
    guessed = client.get(route.format("voilin") + "&unknown=guess").json()
    assert guessed.pop("resolved") == {"voilin": "violin"}
    assert guessed.pop("guessed") == {"voilin": {"reason": "typo", "words": ["violin"]}}
    assert json.dumps(guessed).replace("voilin", "violin") == json.dumps(plain)
    assert client.get(route.format("voilin") + "&unknown=error").status_code == 404
    assert client.get(route.format("violin") + "&unknown=maybe").status_code == 422


def test_skipped_words_are_listed_and_their_numbers_are_null(client):
    reply = client.get("/similarity?a=xqzv&b=piano&unknown=skip").json()
    assert reply.pop("skipped") == ["xqzv"] and set(reply.values()) == {None}
    reply = client.get("/n_similarity?a=xqzv&b=piano&unknown=skip").json()
    assert reply == {"similarity": None, "skipped": ["xqzv"]}


def test_a_batch_guesses_what_it_can(client):
    body = {"words": ["voilin", "xqzv"], "others": ["Violin"]}
    reply = client.post("/distances", json=body | {"unknown": "guess"}).json()
    assert (reply["distances"], reply["unknown"]) == ([[0], [None]], ["xqzv"])
    assert reply["resolved"] == {"voilin": "violin", "Violin": "violin"}
    assert client.post("/distances", json=body).json()["unknown"] == ["voilin", "xqzv"]
    assert client.post("/distances", json=body | {"unknown": "error"}).status_code == 404
    pairs = [["piano", f"new{number}"] for number in range(1001)]
    reply = client.post("/similarity", json={"pairs": pairs, "unknown": "guess"})
    assert reply.status_code == 422 and "1,000 unknown words" in reply.text


def test_a_study_guesses_too(graph):
    study = Study(graph)
    for name in ("core_number", "cluster_of"):
        with pytest.warns(LookupWarning, match="guessed from 'violin'"):
            assert getattr(study, name)("voilin", unknown="guess") == getattr(study, name)("violin")
    with pytest.warns(LookupWarning, match="skipped"):
        assert study.delta(["xqzv", *NAMES], unknown="skip") == study.delta(NAMES)


@pytest.mark.parametrize(
    ("filters", "flags"),
    [
        ({"distinct": True}, ["--distinct"]),
        ({"pos": "verb"}, ["--pos", "verb"]),
        ({"min_similarity": 0.6}, ["--min-similarity", 0.6]),
    ],
)
def test_filters_are_the_same_everywhere(graph, client, file, filters, flags):
    expected = [word for word, _ in graph.most_similar("piano", 20, **filters)]
    assert expected != [word for word, _ in graph.most_similar("piano", 20)]
    batch = client.post("/neighbors", json={"words": ["piano"], "k": 20, **filters}).json()
    for found in (
        client.get("/most_similar", params={"positive": "piano", "topn": 20, **filters}).json()[
            "answers"
        ],
        client.get("/neighbors", params={"word": "piano", "k": 20, **filters}).json()["neighbors"],
        batch["words"][0]["neighbors"],
        json.loads(query(file, "most-similar", "piano", "-k", 20, "--json", *flags))["answers"],
        json.loads(query(file, "neighbors", "piano", "-k", 20, "--json", *flags))["neighbors"],
    ):
        assert [each["word"] for each in found] == expected


def test_synonyms_are_the_same_file_everywhere(graph, client, file, tmp_path):
    words = ["piano", "Violin"]
    graph.write_synonyms(words, tmp_path / "python.csv", nearest=True)
    (tmp_path / "words.csv").write_text("id;word\n1;piano\n\n2;Violin\n")
    query(file, "synonyms", tmp_path / "words.csv", "--nearest", "-o", tmp_path / "command.csv")
    served = client.post("/synonyms", json={"words": words, "nearest": True})
    assert served.headers["content-type"].startswith("text/csv")
    assert {(tmp_path / f"{n}.csv").read_bytes() for n in ("python", "command")} == {served.content}


def test_a_table_ends_with_what_was_done_to_each_word(file):
    printed = query(file, "doesnt-match", "voilin", ".Piano", "flute", "--unknown", "guess")
    assert printed.splitlines()[1:] == [
        "guessed: voilin from violin (typo)",
        "resolved: .Piano as piano",
    ]
    assert query(file, "connect", "xqzv", "flute", "--unknown", "skip").endswith("skipped: xqzv\n")


def test_evaluate_guesses_and_counts_every_pair(graph, file, tmp_path):
    pairs = [("voilin", "piano"), ("flute", "oboe"), ("harp", "w99")]
    rated = sorted(pairs, key=lambda p: graph.distance(p[0].replace("voilin", "violin"), p[1]))
    rows = [f"{a},{b},{3 - at}" for at, (a, b) in enumerate(rated)]
    (tmp_path / "pairs.csv").write_text("\n".join([*rows, "xqzv,harp,2"]))
    arguments = ["evaluate", file, "--pairs", str(tmp_path / "pairs.csv"), "--json"]
    (score,) = json.loads(CliRunner().invoke(app, [*arguments, "--unknown", "guess"]).stdout)
    assert (score["spearman"], score["covered"], score["total"]) == (pytest.approx(1), 3, 4)
