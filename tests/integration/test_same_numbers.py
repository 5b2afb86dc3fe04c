"""Python, the command and a real server give the same numbers."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from threading import Event, Semaphore

import pytest
from fastapi.testclient import TestClient

from helpers import clustered_graph, run_wordpath
from patience import patiently
from reasoned import LEASH, little_english
from servers import serving
from wordpath import load
from wordpath_analysis import Study
from wordpath_analysis._structure import centrality
from wordpath_service import FileCatalog, create_app
from wordpath_service._routes.queues import in_turn

pytestmark = pytest.mark.slow

MEASURES = ["degree", "eigenvector", "pagerank", "closeness", "betweenness"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    paths = [tmp_path_factory.mktemp("graphs") / name for name in ("one.wpg", "two.wpg")]
    for seed, path in enumerate(paths):
        clustered_graph(seed).save(path)
    little_english().save(little := paths[0].with_name("little.wpg"))
    return [*paths, little]


@pytest.fixture(scope="module")
def get(files):
    with serving(*files) as client:
        yield lambda route, **asked: client.get(route, params=asked).raise_for_status().json()


@pytest.fixture(scope="module")
def study(files):
    return Study(load(files[0]))


def printed(*arguments):
    result = run_wordpath(*arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def without_lookups(fields):
    return {name: value for name, value in fields if name not in ("resolved", "guessed", "skipped")}


def plain(result):
    return json.loads(json.dumps(asdict(result, dict_factory=without_lookups)))


def within(part, whole):
    return all(whole[key] == value for key, value in part.items())


def test_analyze(files, get, study):
    slow = "--measure=closeness", "--measure=betweenness"
    (found,) = printed("analyze", files[0], *slow, "--top=7", "--core=3", "--word=w20")
    for measure in MEASURES:
        reply, expected = get("/centrality", measure=measure, top=7), study.centrality(measure, 7)
        assert reply == found["centrality"][measure]
        assert [(row["word"], row["score"]) for row in reply["words"]] == expected.words
        assert reply["pos_share"] == expected.pos_share
    assert found["main_core"] == get("/kcore") == plain(study.core())
    assert found["core"] == get("/kcore", k=3)
    assert found["hierarchy"] == get("/hierarchy") == plain(study.hierarchy())
    assert found["hyperbolicity"] == get("/hyperbolicity") and found["hyperbolicity"]["clusters"]
    assert within(plain(study.delta_of_clusters()), get("/hyperbolicity"))
    assert found["topology"]["delta_of_graph"] == plain(study.delta_of_graph())
    assert within(plain(study.delta_of_graph()), get("/hyperbolicity", scope="graph"))
    word = found["words"]["w20"]
    assert word["core"] == get("/kcore", word="w20")["k"] == study.core_number("w20")
    assert word["hierarchy"] == get("/hierarchy", word="w20")["word"]
    assert word["cluster"] == get("/hyperbolicity", word="w20")


def test_cores_and_centrality_over_some_words(files, get, study):
    choice = {"pos": ["noun", "proper noun", "verb"], "exclude": ["names"]}
    options = [f"--{name}={value}" for name, values in choice.items() for value in values]
    (found,) = printed("analyze", files[0], *options)
    assert found["main_core"] == get("/kcore", **choice) != get("/kcore")
    assert within(plain(study.core(**choice)), found["main_core"])
    assert found["centrality"]["degree"] == get("/centrality", **choice)
    assert set(found["centrality"]["degree"]["pos_share"]) == {"noun", "verb"}
    word = found["main_core"]["words"][0]
    assert get("/kcore", word=word, **choice) == found["main_core"]


def test_hypernymy(files, get, study):
    found = printed("hypernymy", files[0], "--a=w3", "--b=w9")
    assert found == get("/hypernymy", a="w3", b="w9") == plain(study.hypernymy("w3", "w9"))
    assert f"{found['score']:.3f}" in run_wordpath("hypernymy", files[0], "--a=w3", "--b=w9").stdout


def test_broader(files, get):
    found = printed("hypernymy", files[2], "--broader", "bank")
    assert found == get("/broader", word="bank", graph="little")
    assert found == plain(Study(little_english()).broader("bank"))
    assert "0.700" in run_wordpath("hypernymy", files[2], "--broader", "bank").stdout


def test_reasons(files, get):
    graph = little_english()

    def ask(route, *arguments, **asked):
        reply = get(f"/{route}", graph="little", **asked)
        assert reply == printed("query", route.replace("_", "-"), *arguments, "-g", files[2])
        return reply

    assert ask("explain", "loan", "river", a="loan", b="river") == plain(
        graph.explain("loan", "river")
    )
    shown = run_wordpath("query", "explain", "loan", "river", "-g", files[2]).stdout
    assert shown == f"{graph.explain('loan', 'river')}\n"
    assert ask("evidence", "dog", "leash", a="dog", b="leash")["quote"]["text"] == LEASH[0]
    shown = run_wordpath("query", "evidence", "dog", "leash", "-g", files[2]).stdout
    assert "quote: “{}” ({})".format(*LEASH) in shown
    assert ask("senses", "bank", word="bank")["senses"] == [*map(plain, graph.senses("bank"))]
    found = ask("neighbors", "bank", "--sense=1", word="bank", sense=1)["neighbors"]
    assert found == [*map(plain, graph.neighbors("bank", sense=1))]
    kinds = ask("most_similar", "brid", "--relation=has_kind", positive="brid", relation="has_kind")
    assert [(*each.values(),) for each in kinds["answers"]] == graph.most_similar(
        "bird", relation="has_kind"
    )
    assert kinds["resolved"] == {"brid": "bird"}


def test_weat(files, get, study):
    lists = {name: [f"w{n}" for n in range(at + 1, 80, 4)] for at, name in enumerate("xyab")}
    options = [f"--{name}={', '.join(words)}" for name, words in lists.items()]
    found = printed("weat", files[0], *options)
    assert found == get("/weat", **lists) == plain(study.weat(**lists))
    assert not found["exact"]
    assert (
        f"Effect size {found['effect_size']:.2f}" in run_wordpath("weat", files[0], *options).stdout
    )


def test_compare(files, get, study):
    found = printed("compare", *files[:2], "--top=3")
    assert found == get("/compare", top=3) == get("/compare", other="two", top=3)
    assert within(plain(study.compare(load(files[1]), 3)), found)
    assert within(plain(study.topology()), found["graphs"][0])
    assert [graph["name"] for graph in get("/compare", graph="two", other="one")["graphs"]] == [
        "two",
        "one",
    ]
    assert found["changed"][0]["word"] in run_wordpath("compare", *files[:2]).stdout


def test_more_heavy_requests_than_the_server_has_threads_hold_up_no_other(files, monkeypatch):
    arrived, release, closeness = Semaphore(0), Event(), centrality.closeness

    def held_back(*arguments):
        assert release.wait(patiently(120))
        return closeness(*arguments)

    async def counted(*arguments):
        arrived.release()
        return await in_turn(*arguments)

    monkeypatch.setattr(centrality, "closeness", held_back)
    monkeypatch.setattr("wordpath_service._routes.declaring.in_turn", counted)
    quick = ["/similarity?a=w1&b=w2", "/centrality?measure=degree", "/kcore", "/health"]
    with TestClient(create_app(FileCatalog(files))) as client, ThreadPoolExecutor(60) as pool:
        heavy = [pool.submit(client.get, "/centrality?measure=closeness") for _ in range(60)]
        try:
            assert all(arrived.acquire(timeout=patiently(120)) for _ in heavy)
            assert all(client.get(url).status_code == 200 for url in quick)
            assert not any(request.done() for request in heavy)
        finally:
            release.set()
        assert len({request.result().raise_for_status().text for request in heavy}) == 1
