"""The routes, through a real server process."""

import json
import math
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest
from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families

from helpers import AWKWARD_WORDS, REPOSITORY, every_feature_graph, graph_of, run_wordpath
from servers import serving
from wordpath import ArgumentError, Graph
from wordpath_analysis import Study
from wordpath_service import FileCatalog, ServiceSettings, create_app

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graphs")
    edges = [("cat", "pet", 0.5), ("pet", "dog", 0.25), ("oak", "elm", 1)]
    graph_of(edges).save(folder / "pets.wpg")
    ring = zip(AWKWARD_WORDS, np.roll(AWKWARD_WORDS, 1).tolist(), strict=True)
    depths = {"wordnet_depth": np.arange(len(AWKWARD_WORDS), dtype=np.int8)}
    graph_of([(*pair, 1) for pair in ring], word_arrays=depths).save(folder / "ring.wpg")
    every_feature_graph().save(folder / "zero.wpg")
    with serving(*sorted(folder.iterdir())) as client:
        yield client


def test_similarity_worked_by_hand(client):
    assert client.get("/similarity?a=Cat&b=dog").json() == {
        "similarity": math.exp(-0.75),
        "distance": 0.75,
        "path": ["cat", "pet", "dog"],
        "steps": [0.5, 0.25],
        # Of the ten pairs of words, one is 1 apart and six have no path.
        "percentile": 70,
        "no_closer_than_chance": True,
        "resolved": {"Cat": "cat"},
    }


def test_no_path_and_the_zero_node_are_null(client):
    reply = client.get("/similarity?a=cat&b=oak").json()
    assert reply.pop("no_closer_than_chance")
    assert reply == {
        "similarity": 0,
        "distance": None,
        "path": None,
        "steps": None,
        "percentile": 0,
    }
    reply = client.get("/hyperbolicity?words=cat&words=dog&words=oak&words=elm").json()
    assert reply["mean_delta"] is None
    reply = client.get("/neighbors", params={"graph": "zero", "word": "km/h", "k": 99}).json()
    assert len(reply["neighbors"]) == len(AWKWARD_WORDS) - 1


def test_more_neighbours_than_exist_gives_those_that_do(client):
    assert client.get("/neighbors?word=oak&k=99").json()["neighbors"] == [
        {"word": "elm", "similarity": math.exp(-1), "distance": 1, "path": ["oak", "elm"]}
    ]


def test_cores_by_k_and_by_word(client):
    assert client.get("/kcore?k=2").json() == {"k": 2, "size": 0, "words": [], "pos_share": None}
    assert client.get("/kcore?word=oak").json()["size"] == 5


@pytest.mark.parametrize("word", AWKWARD_WORDS)
def test_any_word_travels_through_every_route(client, word):
    def get(route, **parameters):
        return client.get(route, params={"graph": "ring", **parameters}).json()

    assert get("/similarity", a=word, b=word)["path"] == [word]
    assert get("/neighbors", word=word)["neighbors"][0]["path"][0] == word
    assert word not in [a["word"] for a in get("/analogy", a=word, b=word, c="c#")["answers"]]
    assert word in get("/kcore", word=word)["words"]
    assert get("/hierarchy", root=word)["root"] == word
    assert word in get("/hyperbolicity", word=word)["words"]
    assert get("/hypernymy", a=word, b="c#")["path"][0] == word
    assert get("/words", prefix=word)["words"][0] == word
    assert get("/paths", a=word, b=word)["paths"][0]["path"] == [word]
    assert get("/connect", words=[word, "c#"])["words"][0] == word
    assert get("/doesnt_match", words=word)["word"] == word
    batch = client.post("/similarity?graph=ring", json={"pairs": [[word, word]]}).json()
    assert batch["pairs"][0]["path"] == [word]
    rest = [each for each in AWKWARD_WORDS if each != word]
    assert word in get("/weat", x=[word, rest[0]], y=rest[1:3], a=rest[3], b=rest[4])["leanings"]


def test_unknown_words_and_graphs_are_404_with_suggestions(client):
    for url in (
        "/similarity?a=catt&b=dog",
        "/neighbors?word=catt",
        "/analogy?a=dog&b=pet&c=catt",
        "/kcore?word=catt",
        "/hypernymy?a=catt&b=dog",
        "/hyperbolicity?word=catt",
        "/hyperbolicity?words=catt&words=dog&words=oak&words=elm",
    ):
        reply = client.get(url)
        assert (reply.status_code, reply.json()["suggestions"]) == (404, ["cat"])
    for route in ("/kcore", "/compare", "/graphs", "/health"):
        reply = client.get(f"{route}?graph=absent")
        assert (reply.status_code, reply.json()["suggestions"]) == (404, ["pets", "ring", "zero"])


@pytest.mark.parametrize(
    "url",
    [
        "/similarity?a=cat",
        "/similarity?a=cat&b=",
        "/similarity?a=cat&b=" + "x" * 1001,
        "/neighbors?word=cat&k=0",
        "/neighbors?word=cat&k=-1",
        "/neighbors?word=cat&k=1001",
        "/analogy?a=cat&b=dog&c=pet&k=many",
        "/kcore?k=-1",
        "/kcore?k=1&word=cat",
        "/centrality?measure=fame",
        "/centrality?top=0",
        "/hyperbolicity?words=",
        "/hyperbolicity?words=cat&words=dog",
        "/hyperbolicity?word=cat&words=cat",
        "/hyperbolicity?word=cat&scope=graph",
        "/hypernymy?a=cat",
        "/weat?x=cat&y=dog&a=oak&b=elm",
        "/weat?x=cat&x=pet&y=dog&y=oak&a=elm",
        "/compare?top=0",
        "/most_similar",
        "/most_similar?positive=cat&topn=1001",
        "/doesnt_match?" + "words=cat&" * 201,
        "/connect?" + "words=cat&" * 51,
        "/paths?a=cat&b=dog&k=21",
        "/paths?a=cat&b=dog&avoid=cat",
        "/cypher?view=path&words=cat",
        "/hyperbolicity?" + "words=cat&" * 201,
    ],
    ids=lambda url: url[:40],
)
def test_a_bad_argument_is_422_with_a_message(client, url):
    reply = client.get(url)
    assert reply.status_code == 422
    assert isinstance(reply.json()["detail"], str)


def test_an_unannotated_graph_says_what_to_run(client):
    reply = client.get("/hierarchy")
    assert reply.status_code == 409
    assert "wordpath annotate" in reply.json()["detail"]
    assert client.get("/centrality").json()["pos_share"] is None


def test_each_route_is_in_the_manual(client):
    paths = client.get("/openapi.json").json()["paths"]
    manual = "".join(page.read_text() for page in (REPOSITORY / "docs").glob("*.md"))
    assert len(paths) > 20
    for path, methods in paths.items():
        for method in methods:
            assert f"`{'POST ' * (method == 'post')}{path}" in manual


def test_gensims_queries_worked_by_hand(client):
    def get(url):
        return client.get(url).json()

    assert get("/most_similar?positive=cat&among=dog&among=oak")["answers"] == [
        {"word": "dog", "score": math.exp(-0.75)}
    ]
    (answer,) = get("/most_similar?positive=dog&negative=cat")["answers"]
    assert answer == {
        "word": "pet",
        "score": pytest.approx(math.exp(-0.075) - math.exp(-0.15), 1e-4),
    }
    assert get("/most_similar_to_given?word=dog&words=cat&words=Pet") == {
        "word": "Pet",
        "resolved": {"Pet": "pet"},
    }
    assert get("/doesnt_match?words=pet&words=cat&words=dog") == {"word": "cat"}
    assert get("/rank?a=cat&b=dog") == {"rank": 2}
    assert get("/n_similarity?a=cat&b=dog") == {"similarity": pytest.approx(math.exp(-0.75))}
    assert get("/paths?a=cat&b=dog&avoid=pet") == {"paths": []}
    tree = get("/connect?words=cat&words=dog&words=oak")
    assert (tree["words"], tree["length"], tree["connected"]) == (
        ["cat", "dog", "oak", "pet"],
        0.75,
        False,
    )
    assert client.get("/evidence?a=cat&b=pet").status_code == 409


def test_batches_give_null_for_unknown_words_and_no_path(client):
    def post(route, **body):
        return client.post(route, json=body).json()

    reply = post("/similarity", pairs=[["cat", "dog"], ["catt", "dog"], ["cat", "oak"]] * 3333)
    assert [row and row["distance"] for row in reply["pairs"]] == [0.75, None, None] * 3333
    assert reply["unknown"] == ["catt"] and reply["pairs"][2]["similarity"] == 0
    assert post("/distances", words=["cat", "x", "dog"], others=["pet", "oak"]) == {
        "distances": [[0.5, None], [None, None], [0.25, None]],
        "unknown": ["x"],
    }
    assert post("/distances", words=["x"])["distances"] == [[None]]
    assert post("/neighbors", words=["x", "cat"], k=1)["words"] == [
        None,
        {"word": "cat", **client.get("/neighbors?word=cat&k=1").json()},
    ]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/similarity", {"pairs": [["cat", "dog"]] * 10_001}),
        ("/similarity", {"pairs": [["cat"]] * 9000}),
        ("/similarity", {"pairs": []}),
        ("/distances", {"words": ["cat"] * 1001}),
        ("/distances", {"words": ["\ud800"]}),
        ("/distances", {"words": ["cat"], "\ud800": 1}),
        ("/neighbors", {"words": ["cat"], "k": 101}),
    ],
    ids=range(7),
)
def test_a_bad_batch_is_422_with_a_short_message(client, route, body):
    reply = client.post(
        route, content=json.dumps(body), headers={"Content-Type": "application/json"}
    )
    assert reply.status_code == 422 and len(reply.json()["detail"]) < 600


def test_a_body_over_the_limit_is_413_with_or_without_a_declared_length(client):
    for content in (b" " * (2**20 + 1), iter([b" " * 2**19] * 3)):
        reply = client.post("/similarity", content=content)
        assert reply.status_code == 413 and "1,048,576" in reply.json()["detail"]


def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_schema(client, tmp_path):
    # Known words, so that most requests get past the lookup.
    (tmp_path / "schemathesis.toml").write_text("""
        [dictionaries.words]
        values = ["cat", "dog", "pet", "oak", "elm"]
        [generation.dictionaries]
        string = { dictionary = "words", probability = 0.7 }
        [parameters]
        graph = "pets"
    """)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    checks += ",response_schema_conformance"
    options = [
        "--checks",
        checks,
        "--max-examples",
        12,
        "--seed",
        0,
        "--phases",
        "examples,fuzzing",
    ]
    command = [Path(sys.executable).with_name("schemathesis"), "run"]
    url = client.base_url.join("/openapi.json")
    result = run_wordpath(url, *options, command=command, cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("name", ["k", "topn", "top"])
def test_a_count_has_three_names(client, name):
    for url, field in {
        "/neighbors?word=c%23": "neighbors",
        "/most_similar?positive=c%23": "answers",
        "/analogy?a=c%23&b=..&c=km/h": "answers",
        "/paths?a=c%23&b=..": "paths",
        "/words?prefix=c": "words",
        "/centrality?measure=degree": "words",
        "/compare?other=zero": "changed",
    }.items():
        replies = [client.get(f"{url}&graph=ring&{name}={count}").json() for count in (1, 2)]
        assert [len(reply[field]) for reply in replies] == [1, 2], url
        assert "ignored" not in replies[0]
    words = {"words": ["cat"], name: 1}
    assert len(client.post("/neighbors", json=words).json()["words"][0]["neighbors"]) == 1
    assert client.post("/synonyms", json=words).status_code == 409
    assert len(client.post("/synonyms", json=words | {"nearest": True}).text.splitlines()) == 2
    texts = {"query": "cat", "texts": ["dog", "pet"], name: 1}
    assert len(client.post("/rank_texts", json=texts).json()["texts"]) == 1


@pytest.mark.parametrize(
    ("url", "ignored"),
    [
        ("/similarity?a=cat&b=dog&avoid=pet&avoid=oak", ["avoid"]),
        ("/similarity?a=oak&a=cat&b=dog", ["a=oak"]),
        ("/neighbors?word=cat&k=1&limit=", ["limit"]),
        ("/neighbors?word=cat&k=1&topn=1", None),
        ("/neighbors?wrod=cat", ["wrod"]),
        ("/paths?a=cat&b=dog&avoid=oak&avoid=elm", None),
        ("/kcore?k=2&topn=1", ["topn"]),
        ("/graphs?%E7%8C%AB%0D%0A%22=1", ['猫\r\n"']),
    ],
)
def test_a_reply_names_the_parameters_that_it_ignored(client, url, ignored):
    reply = client.get(url)
    assert reply.json().get("ignored") == ignored
    header = reply.headers.get("X-Ignored-Parameters")
    assert (header and [*map(unquote, header.split(", "))]) == ignored


def test_a_post_names_what_it_ignored_in_its_url(client):
    assert client.post("/neighbors?k=1", json={"words": ["cat"]}).json()["ignored"] == ["k"]
    table = client.post("/synonyms?k=1", json={"words": ["cat"], "nearest": True})
    assert table.headers["X-Ignored-Parameters"] == "k" and "ignored" not in table.text


@pytest.mark.parametrize(
    ("url", "body", "message"),
    [
        ("/similarity?b=", None, "a is required. b should have at least 1 character."),
        ("/neighbors?word=cat&k=0", None, "k must be at least 1, not 0."),
        ("/neighbors?word=cat&topn=0", None, "topn must be at least 1, not 0."),
        (
            "/neighbors?word=cat&k=2&topn=10",
            None,
            "k=2 and topn=10 are different counts. Give only one.",
        ),
        ("/words?top=2&top=10", None, "top=2 and top=10 are different counts. Give only one."),
        ("/centrality?top=1000001", None, "top must be at most 1,000,000, not 1000001."),
        ("/kcore?exclude=x", None, "exclude[0] should be 'numbers' or 'names'."),
        ("/connect?" + "words=a&" * 51, None, "words should have at most 50 items, not 51."),
        ("/similarity", '{"pairs": [["cat"]]}', "pairs[0] should have at least 2 items, not 1."),
        ("/distances", '{"words": "cat"}', "words should be a valid list."),
        ("/distances", '{"words": ["cat"], "x": 1}', "This route takes no field named x."),
        (
            "/distances",
            '{"words" 1}',
            "The body is not valid JSON: Expecting ':' delimiter, at character 9.",
        ),
        (
            "/distances",
            "[]",
            "Send a JSON object as the body, with the header Content-Type: application/json.",
        ),
        ("/neighbors", '{"words": ["cat"], "topn": 101}', "topn must be at most 100, not 101."),
        (
            "/neighbors",
            '{"words": ["cat"], "k": 1, "topn": 2}',
            "k and topn mean the same. Give only one.",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_is_a_plain_sentence(client, url, body, message):
    method, headers = "POST" if body else "GET", {"Content-Type": "application/json"}
    reply = client.request(method, url, content=body, headers=headers)
    assert (reply.status_code, reply.json()) == (422, {"detail": message})


def test_metrics_count_requests_under_labels_that_no_client_chooses(client):
    def counts():
        families = text_string_to_metric_families(client.get("/metrics").text)
        samples = [sample for family in families for sample in family.samples]
        assert ("wordpath_graph_words", {"graph": "pets"}, 5) in [each[:3] for each in samples]
        return Counter(
            {
                (each.labels["method"], each.labels["route"], each.labels["status"]): each.value
                for each in samples
                if each.name == "wordpath_requests_total"
            }
        )

    before = counts()
    for url in ("/similarity?a=cat&b=dog", "/similarity?a=cat&b=x", "/static/x", "/x", "/y") * 2:
        client.get(url)
    client.request("PROPFIND", "/live")
    assert counts() - before == {
        ("GET", "/metrics", "200"): 1,
        ("GET", "/similarity", "200"): 2,
        ("GET", "/similarity", "404"): 2,
        ("GET", "/static", "404"): 2,
        ("GET", "other", "404"): 4,
        ("other", "/live", "405"): 1,
    }


def test_the_eigenvector_of_a_long_chain_is_an_estimate_and_says_so():
    def chain(size):
        return Graph.from_edges(
            [*map(str, range(size))], range(size - 1), range(1, size), [1] * (size - 1)
        )

    short, long = Study(chain(201)), Study(chain(8000))
    assert short.centrality("eigenvector").exact
    assert short.scores("eigenvector") == pytest.approx(np.sin(np.arange(1, 202) * np.pi / 202))
    assert not long.centrality("eigenvector").exact
    with pytest.warns(UserWarning, match="it is an estimate"):
        scores = long.scores("eigenvector")
    assert scores[0] > 0 and scores[4000] == 1 and (np.diff(scores[:4000]) >= 0).all()


def test_python_takes_k_and_topn(small, tmp_path):
    for ask in (
        partial(small.most_similar, "w1"),
        partial(small.neighbors, "w1"),
        partial(small.analogy, "w1", "w2", "w3"),
        partial(small.shortest_paths, "w1", "w2"),
        partial(small.rank_texts, "w1", ["w2", "w3", "w4"]),
        lambda **count: small.analogies([("w1", "w2", "w3")], **count)[0],
    ):
        assert len(ask(k=2)) == 2 and ask(k=2) == ask(topn=2)
        with pytest.raises(ArgumentError, match="Give only one"):
            ask(k=1, topn=2)
    small.write_synonyms(["w1"], tmp_path / "synonyms.csv", k=2, nearest=True, distinct=False)
    assert len((tmp_path / "synonyms.csv").read_text().splitlines()) == 3


def test_there_is_a_browser_to_link_to_with_neo4j_or_an_address(tmp_path):
    graph_of([("cat", "pet", 1)]).save(tmp_path / "pets.wpg")

    def has_browser(source, **settings):
        catalog = FileCatalog([tmp_path / "pets.wpg"])
        catalog.source = source
        app = create_app(catalog, ServiceSettings(**settings))
        return TestClient(app).get("/graphs").json()["has_browser"]

    assert not has_browser("file")
    assert has_browser("neo4j") and has_browser("file", browser_url="http://db.example")
