"""The explorer's views of the shipped graphs, in real Chromium against a real server."""

import re
from itertools import pairwise

import pytest
from explorer_page import BROWSER, Explorer
from playwright.sync_api import expect

from servers import serving

pytestmark = pytest.mark.slow

ANALOGIES = {"man": "queen", "sparrow": "fish", "big": "smaller"}


@pytest.fixture(scope="module")
def client():
    with serving("english", "paper", "--browser-url", BROWSER) as client:
        yield client


@pytest.fixture(scope="module")
def tab(browser, client):
    return Explorer(browser, client)


@pytest.fixture
def explorer(tab):
    with tab.lent():
        yield tab


def test_two_typed_words_give_the_path_its_evidence_and_a_picture(explorer, english):
    page = explorer.page
    explorer.visit()
    explorer.press("/", *"tige")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_have_text("tiger")
    explorer.press("ArrowDown", "Tab", *"zoo", "Enter")
    route = english.shortest_path("tiger", "zoo")
    assert explorer.words("node.given, node.step") == route.path
    assert explorer.edges("edge.best") == [{*pair} for pair in pairwise(route.path)]
    assert "apoc.algo.dijkstra" in explorer.cypher() and "'tiger'" in explorer.cypher()
    explorer.assert_readable()

    step = english.explain("tiger", "zoo").edges[0]
    explorer.click("edge.best")
    expect(page.locator("#edge")).to_contain_text(step.sentence)
    expect(page.locator("#edge a")).to_have_text(step.evidence)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save picture").click()
    picture = saved.value.path().read_bytes()
    assert picture.startswith(b"\x89PNG") and len(picture) > 10_000


def test_on_a_phone_paths_are_readable_and_evidence_opens_in_view(explorer):
    explorer.resize(390, 800)
    explorer.visit(a="volcano", b="grammar")
    explorer.assert_readable()
    explorer.visit(view="connect", words="wine cheese paris volcano")
    explorer.assert_readable()
    explorer.visit(a="tiger", b="zoo")
    explorer.assert_readable()
    explorer.page.touchscreen.tap(*explorer.place("edge.best"))
    expect(explorer.page.locator("#edge")).to_contain_text("tiger")
    expect(explorer.page.locator("#edge")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("view", ["path", "word", "sentences", "connect", "analogy", "compare"])
def test_every_example_succeeds(explorer, view):
    page = explorer.page
    explorer.visit(view=view)
    examples = page.locator("#examples a")
    name = {"word": "neighbours"}.get(view, view)
    built_in = page.evaluate(f"import('/static/views/{name}.js').then(m => m.{name}.examples)")
    assert examples.count() == len(built_in)
    for at in range(examples.count()):
        examples.nth(at).click()
        panel, asked = explorer.panel(), explorer.address()
        assert len(explorer.words()) > 3
        assert page.locator(".warning, .changed, #notice *").count() == 0
        if view == "analogy":
            assert explorer.words("node.shared") == [ANALOGIES[asked["a"][0]]]
        if view == "sentences":
            assert float(re.search(r"to 1\s+([\d.]+)", panel)[1]) > 0.4
        if at == 0:
            assert explorer.cypher().startswith("MATCH (g:Graph {name: 'english'})")
            explorer.assert_readable()
        explorer.visit(view=view)


def test_guessed_and_changed_words_are_named_and_a_phrases_words_offered(explorer):
    page = explorer.page
    explorer.visit(a="Zoo", b="restaraunt")
    expect(page.locator(".changed")).to_contain_text(
        ["“Zoo” was read as “zoo”.", "guessed to be a typing error for “restaurant”"]
    )
    assert explorer.labels("node.given") == ["zoo", "restaurant\n(guessed)"]

    explorer.visit(a="violin volcano", b="opera")
    assert explorer.labels("node.given.inert") == ["violin volcano\n(guessed)"]
    page.locator("[data-edge]").first.click()
    expect(page.locator("#edge")).to_contain_text("This edge is a guess")
    page.get_by_role("link", name="Use volcano").click()
    assert explorer.labels("node.given") == ["volcano", "opera"]

    explorer.visit(view="connect", words=["piano", "wine xqzvkj paris"])
    expect(page.get_by_role("alert").last).to_contain_text("“xqzvkj” is not in the graph")
    page.get_by_role("button", name="Remove xqzvkj").click()
    assert explorer.words("node.given") == ["piano", "wine", "paris"]


def test_a_word_that_wordnet_lacks_has_its_place_in_the_graph(explorer):
    for word in ("smartphone", "selfie"):
        explorer.visit(view="hierarchy", word=word)
        assert re.match(rf"{word} is \d hops from entity", explorer.panel())
        assert "WordNet lacks this word" in explorer.panel() and "entity" in explorer.words()


def test_a_noun_has_its_chains_and_sense_and_wordnets_names_open_nothing(explorer, client):
    found = client.get("/hierarchy?graph=paper&word=guitar").json()
    placed = found["word"]
    explorer.visit(graph="paper", view="hierarchy", word="guitar")
    chains = [placed["chain"], placed["wordnet_chain"]]
    drawn = explorer.words("node.step, node.given, node.quiet")
    assert drawn == [word for chain in chains for word in chain]
    for text in (placed["sense"]["gloss"], placed["sense"]["synset"], *placed["notes"]):
        assert text in explorer.panel()
    explorer.click('node[word = "physical entity"]')
    explorer.click(f'node.step[word = "{placed["chain"][1]}"]')
    explorer.page.wait_for_url(re.compile(f"word={placed['chain'][1]}"))
    explorer.page.go_back()
    assert explorer.address()["word"] == ["guitar"]

    explorer.visit(graph="paper", view="hierarchy")
    assert {"entity", "Level 1"} <= {*explorer.words()}
    assert f"By frequency alone\t{found['frequency_correlation']:.3f}" in explorer.panel()
    assert f"With frequency held fixed\t{found['partial_correlation']:.3f}" in explorer.panel()
