"""The routes, through a real server process."""

import math

import numpy as np
import pytest

from helpers import AWKWARD_WORDS, every_feature_graph, graph_of
from servers import assert_every_route_answers, serving
from wordpath_service import schemas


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


def test_every_route_answers_on_the_shipped_graphs():
    with serving() as client:
        assert client.get("/health").json()["graphs"] == ["english", "paper"]
        for graph in ("english", "paper"):
            assert_every_route_answers(client, graph)
        replies = [client.get(f"/similarity?a=cat&b={b}").json() for b in ("dog", "parliament")]
        assert [reply["no_closer_than_chance"] for reply in replies] == [False, True]


def test_similarity_worked_by_hand(client):
    assert client.get("/similarity?a=Cat&b=dog").json() == {
        "similarity": math.exp(-0.75),
        "distance": 0.75,
        "path": ["cat", "pet", "dog"],
        "steps": [0.5, 0.25],
        # Of the ten pairs of words, one is 1 apart and six have no path.
        "percentile": 70,
        "no_closer_than_chance": True,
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


def test_each_route_documents_a_valid_example(client):
    specification = client.get("/openapi.json").json()
    assert len(specification["paths"]) == 13
    for route in specification["paths"].values():
        reference = route["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        name = reference["$ref"].split("/")[-1]
        (example,) = specification["components"]["schemas"][name]["examples"]
        getattr(schemas, name).model_validate(example)
