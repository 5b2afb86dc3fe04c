"""How the explorer handles, on graphs small enough to know by heart. The server has an API key."""

import re
from itertools import combinations

import numpy as np
import pytest
from explorer_page import BROWSER, Explorer
from playwright.sync_api import expect
from typer.testing import CliRunner

from helpers import AWKWARD_WORDS, clustered_graph, every_feature_graph, graph_of
from reasoned import AWKWARD, little_english
from servers import serving
from wordpath._annotations import PARTS_OF_SPEECH
from wordpath_cli._app import app

pytestmark = pytest.mark.slow

KEY, MARKUP = "sesame", "<img src=x onerror=alert(1)>"
ANIMALS, DEVICES = ["rat", "vole", "hamster", "shrew"], ["keyboard", "cursor", "screen", "modem"]
QUERIES = re.compile(r":\d+/(?!static/|\?)")


def home_graph():
    """Mouse has two senses. From wine, paris lies past champagne, or farther past cheese."""
    edges = [(a, b, 0.5) for words in (ANIMALS, DEVICES) for a, b in combinations(words, 2)]
    edges += [("mouse", word, 0.75) for word in ANIMALS + DEVICES] + [("mouse", "mice", 0.25)]
    edges += [("wine", "champagne", 0.125), ("champagne", "paris", 0.125), ("wine", "cheese", 1)]
    edges += [("cheese", "paris", 1), ("cheese", "bread", 0.5), ("bread", "plate", 0.5)]
    edges += [("paris", "train", 1), ("train", "rail", 0.5), ("cat", MARKUP, 1), ("cat", "cell", 1)]
    return graph_of([*edges, ("new york", "rail", 1)], ["oak", "1,000", "new", "york", "1", "2"])


def big_graph():
    """450 nouns hang from entity, and 30 stars of ten lie apart from it."""
    edges = [("entity", f"n{n}", 1) for n in range(450)]
    edges += [(f"hub{hub}", f"s{hub}x{n}", 1) for hub in range(30) for n in range(9)]
    arrays = {
        "wordnet_depth": np.arange(751, dtype=np.int16) % 7,
        "pos": np.full(751, PARTS_OF_SPEECH.index("noun"), np.uint8),
    }
    return graph_of(edges, word_arrays=arrays)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graphs")
    graphs = {
        "home": home_graph(),
        "odd": every_feature_graph(),
        "big": big_graph(),
        "caves": clustered_graph(0),
        "little": little_english(),
        "tiny": graph_of([("cell", "cat", 1), ("cell", "prison", 2)]),
    }
    for name, graph in graphs.items():
        graph.save(folder / f"{name}.wpg")
    paths = [folder / f"{name}.wpg" for name in graphs]
    with serving(*paths, "--browser-url", BROWSER, env={"WORDPATH_API_KEY": KEY}) as client:
        client.headers["X-API-Key"] = KEY
        yield client


@pytest.fixture(scope="module")
def tab(browser, client):
    tab = Explorer(browser, client)
    tab.visit()
    tab.page.get_by_label("API key").fill(KEY)
    tab.press("Enter")
    tab.settle()
    return tab


@pytest.fixture
def explorer(tab):
    with tab.lent():
        yield tab


def test_a_wrong_key_is_called_refused_and_the_cursor_waits(explorer):
    page = explorer.page
    page.evaluate("sessionStorage.clear()")
    explorer.visit(view="word", word="wine")
    expect(page.get_by_label("API key")).to_be_focused()
    expect(page.get_by_text("That key was refused.")).to_have_count(0)
    page.keyboard.type("barley\n")
    expect(page.locator("#notice").get_by_role("alert")).to_have_text("That key was refused.")
    expect(page.get_by_label("API key")).to_be_focused()
    page.keyboard.type(f"{KEY}\n")
    assert explorer.words("node.given") == ["wine"]


@pytest.mark.parametrize(
    ("state", "field", "name"),
    [
        ({"view": "connect"}, "Words", "words"),
        ({"a": "rat", "b": "mouse"}, "Avoiding", "avoid"),
        ({}, "Avoiding", "avoid"),
    ],
)
def test_no_letter_is_lost_to_a_reply_that_comes_while_one_types(explorer, state, field, name):
    explorer.visit(**state)
    explorer.page.get_by_label(field).focus()
    for typed in ("wine\nb", "read\ntrain\np"):
        with explorer.replies_held(QUERIES):
            explorer.page.keyboard.type(typed)
        explorer.settle()
    explorer.page.keyboard.type("late\n")
    assert explorer.address()[name] == ["wine", "bread", "train", "plate"]
    explorer.settle()
    explorer.press("Backspace")
    expect(explorer.page.locator(".chip")).to_have_text(["wine ×", "bread ×", "train ×"])


def test_a_typed_or_pasted_list_becomes_its_words(explorer):
    explorer.visit(view="connect")
    field = explorer.page.get_by_label("Words")
    field.fill("wine, cheese,paris; 1,000")
    explorer.press("Enter")
    explorer.page.context.grant_permissions(["clipboard-write"])
    explorer.page.evaluate("navigator.clipboard.writeText('1. bread\\r\\n2. train\\n')")
    explorer.press("ControlOrMeta+v")
    expect(explorer.page.locator(".chip")).to_have_count(6)
    assert explorer.words("node.given") == ["wine", "cheese", "paris", "1,000", "bread", "train"]
    assert "No path joins some of these words." in explorer.panel()
    words = ["wine", "cheese", "new york", "paris", "bread", "train", "plate"]
    explorer.visit(view="connect")
    field.fill(" ".join(words))
    explorer.press("Enter")
    assert explorer.words("node.given") == words == explorer.address()["words"]
    expect(explorer.page.locator(".chip bdi")).to_have_text(words)
    explorer.page.go_back()
    assert explorer.address() == {"view": ["connect"]}


@pytest.mark.parametrize(
    ("view", "field"), [("word", "Word"), ("connect", "Words"), ("path", "From")]
)
def test_on_a_phone_completions_hide_no_field_and_no_button(explorer, view, field):
    page = explorer.page
    explorer.resize(390, 800)
    explorer.visit(view=view, b="wine")
    page.get_by_label(field, exact=True).fill("c")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(5)
    button = page.locator("#show").bounding_box()
    assert page.get_by_role("listbox").bounding_box()["y"] >= button["y"] + button["height"]
    page.get_by_label(field, exact=True).fill("cheese")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(1)
    page.touchscreen.tap(button["x"] + button["width"] / 2, button["y"] + button["height"] / 2)
    page.wait_for_url(re.compile("=cheese"))
    assert "cheese" in explorer.words("node.given")


def test_a_request_without_an_answer_offers_a_retry_and_a_late_answer_still_shows(browser, client):
    explorer = Explorer(browser, client)
    page, retry = explorer.page, explorer.page.get_by_role("button", name="Try again")
    page.add_init_script(f"sessionStorage.setItem('wordpath-key', '{KEY}')")
    page.clock.install()

    def wait_in_vain(route, act):
        held = []
        page.route(route, lambda request: held.append(request), times=1)
        with page.expect_request(route):
            act()
        page.clock.fast_forward(10_000)
        expect(page.get_by_text("No answer yet.")).to_be_visible()
        return held[0]

    wait_in_vain("**/explain?*", lambda: page.goto("/?a=wine&b=paris"))
    retry.click()
    assert explorer.words("node.step") == ["champagne"]
    wait_in_vain("**/evidence?*", page.locator("[data-edge]").first.click)
    retry.click()
    expect(page.locator("#edge")).to_contain_text("This graph has no evidence")
    wait_in_vain("**/kcore?*", page.get_by_role("link", name="Core").click).continue_()
    assert "The main core" in explorer.panel() and retry.count() == 0
    page.close()


@pytest.mark.parametrize(
    ("state", "heading"),
    [
        ({"view": "hierarchy", "level": "1"}, "Level 1: 1 hop from entity"),
        ({"view": "delta", "bar": "0"}, "Normalised δ from 0.00 to 0.01"),
    ],
)
def test_a_level_or_a_bar_stays_open_on_another_graph(explorer, state, heading):
    explorer.visit(graph="caves", **state)
    explorer.page.locator("#graph").select_option("big")
    assert heading in explorer.panel() and explorer.address()["graph"] == ["big"]


def test_the_report_has_the_explorers_figures(explorer, browser, tmp_path):
    clustered_graph(0).save(tmp_path / "caves.wpg")
    arguments = ["analyze", str(tmp_path / "caves.wpg"), "-o", str(tmp_path / "report.html")]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    report = browser.new_page()
    report.goto((tmp_path / "report.html").as_uri())
    explorer.visit(graph="caves", view="delta")
    bars = explorer.page.locator("svg a").evaluate_all(
        "all => all.map(a => [+a.href.baseVal.split('bar=')[1], a.textContent])"
    )
    columns = report.locator("#deltas .column").all_text_contents()
    assert len(columns) == 20 and len(bars) > 1
    assert [[at, size] for at, size in enumerate(columns) if size != "0"] == bars
    count, *deltas = explorer.page.locator(".figures dd").all_inner_texts()
    assert report.locator("#delta td").all_inner_texts()[:3] == [f"{count} clusters", *deltas]
    report.close()


def test_bad_questions_and_failures_say_what_to_do(explorer):
    page = explorer.page
    alert = page.locator("#notice").get_by_role("alert")
    explorer.visit()
    page.get_by_label("From").fill("wine")
    explorer.press("Enter")
    expect(page.locator("#reminder")).to_have_text("Type a word in “To”.")
    expect(page.get_by_label("To", exact=True)).to_be_focused()
    for state, message in (
        ({"a": "x" * 1001}, "A word can have 1,000 characters, and the one in From has 1,001."),
        ({"view": "connect", "words": [*range(53)]}, "can hold 50 words, and has 53. Remove 3."),
        ({"view": "central", "measure": "fame"}, "“fame”, which is not one of the choices"),
        ({"a": "wine", "b": "paris", "avoid": "wine"}, "cannot avoid its own end"),
        ({"view": "hierarchy"}, "wordpath annotate"),
        ({"a": "wine", "b": "train xqzvk"}, "“train xqzvk” is not in the graph home."),
    ):
        explorer.visit(**state)
        expect(alert).to_contain_text(message)
    page.get_by_role("link", name="train", exact=True).click()
    assert explorer.words("node.given") == ["wine", "train"]
    explorer.visit(view="word", word="🙂")
    expect(page.locator("#notice")).to_have_text("“🙂” is not in the graph home.")
    explorer.visit(a="cat", b="oak")
    expect(page.get_by_role("status")).to_have_text("No path joins cat and oak.")

    page.route(QUERIES, lambda route: route.abort())
    explorer.visit(view="word", word="cat")
    expect(alert).to_have_text("The service cannot be reached.")
    page.unroute(QUERIES)
    page.route("**/cypher?*", lambda route: route.fulfill(status=500, body="no JSON"))
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#tools")).to_contain_text("No link to Neo4j Browser")
    assert MARKUP in explorer.words()
    expect(page.locator("aside").get_by_role("link", name=MARKUP).first).to_be_visible()


def test_a_choice_outlasts_a_click_on_an_example_and_a_change_of_graph(explorer):
    page = explorer.page
    explorer.visit(view="compare")
    page.get_by_label("Beside the graph").select_option("tiny")
    explorer.settle()
    expect(page.locator("#notice a")).to_have_text(["cell"])
    page.locator("#notice a").click()
    assert {"home", "tiny", "prison"} <= {*explorer.words()}
    assert explorer.words("node.shared") == ["cat", "cat"]
    page.locator("#graph").select_option("big")
    explorer.settle()
    assert explorer.address() | {"graph": ["big"], "other": ["tiny"]} == explorer.address()


def test_an_avoided_word_is_marked_and_the_rule_of_chance_is_given(explorer):
    explorer.visit(a="wine", b="paris")
    assert "From 95% up, a pair counts as closer than chance." in explorer.panel()
    explorer.visit(graph="little", a="hound", b="animal", avoid="cats")
    assert explorer.words() == ["hound", "dog", "animal"]
    explorer.visit(a="wine", b="paris", avoid="Champagne", grow="cheese")
    assert explorer.words("node.given, node.step") == ["wine", "cheese", "paris"]
    assert explorer.labels('node[word = "champagne"]') == ["champagne\n(avoided)"]
    assert "Under 95% counts as no closer than chance" in explorer.panel()


def test_each_of_several_paths_has_its_reasons(explorer):
    explorer.visit(graph="little", a="sparrow", b="bird", paths="shortest")
    assert explorer.labels("edge.measured") == ["kind of"] * 3
    assert "passerine is a kind of bird" in explorer.panel()


def test_a_paths_edges_have_their_relations_and_quotes_which_stay_text(explorer):
    explorer.visit(graph="little", a="wing", b="nest")
    assert explorer.labels("edge.best") == ["part of", "kind of", "related"]
    assert explorer.edges("edge.best.backward") == [{"bird", "sparrow"}]
    assert all(
        e.sentence in explorer.panel() for e in little_english().explain("wing", "nest").edges
    )
    explorer.click('edge.best[label = "related"]')
    expect(explorer.page.locator("#edge mark")).to_have_text(["sparrow", "nest"])
    assert explorer.page.locator("#edge blockquote").text_content() == "".join(AWKWARD)


def test_a_word_is_shown_by_its_senses_and_can_be_filtered_by_relation(explorer):
    page = explorer.page
    explorer.visit(graph="little", view="word", word="bank")
    expect(page.locator(".group h3")).to_have_text(
        ["1. a firm that keeps money", "2. the land beside a river"]
    )
    assert page.locator(".sense1 td a").all_inner_texts() == ["shore", "river", "slope", "water"]
    assert page.locator(".sense1 td button").all_inner_texts() == ["synonym", "part of", "kind of"]
    page.get_by_label("Showing").select_option("synonyms")
    expect(page.locator(".group td a")).to_have_text(["lender", "shore"])
    page.get_by_label("Showing").select_option("opposites")
    expect(page.get_by_role("status")).to_have_text("No edge of bank leads to opposites.")


def test_a_first_visit_shows_a_path_of_any_graph(explorer):
    explorer.visit(graph="caves")
    assert len(explorer.edges("edge.best")) == 2 and "Type two words" in explorer.panel()
    expect(explorer.page.get_by_label("From")).to_have_value("")


def test_neighbours_are_grouped_by_sense_and_can_leave_out_forms(explorer):
    explorer.visit(view="word", word="mouse")
    for at, words in enumerate((ANIMALS, DEVICES)):
        assert {*explorer.words(f"node.sense{at}")} == {f"Sense {at + 1}", *words}
        assert {*explorer.page.locator(f".sense{at} td a").all_inner_texts()} == {*words}
    assert "4 of the 8 sorted neighbours (50%)" in explorer.panel()
    assert "mice" in explorer.words()
    explorer.page.get_by_label("Leave out its own forms").check()
    assert "mice" not in explorer.words() and "mice" not in explorer.panel()
    assert {*ANIMALS, *DEVICES} < {*explorer.words()}


def test_two_sentences_show_their_matches_with_paths(explorer, client):
    texts = {"a": "Wine, rat and xqzvk.", "b": f"{MARKUP} Paris vole"}
    explorer.visit(view="sentences", **texts)
    found = client.get("/align", params=texts).json()
    pairs = [("wine", "champagne"), ("champagne", "paris"), ("rat", "vole")]
    assert {*explorer.edges("edge.measured")} == {*map(frozenset, pairs)}
    panel = explorer.panel()
    assert f"{found['similarity']:.2f}" in panel and "wine → champagne → paris" in panel
    assert "xqzvk has no match in the second" in panel and "xqzvk\n(unknown)" in explorer.labels()


def test_only_the_edge_whose_evidence_shows_is_lit(explorer):
    page = explorer.page
    explorer.visit(a="plate", b="wine")
    explorer.click("edge.best")
    expect(page.locator("#edge h3")).to_have_text("plate – bread")
    page.get_by_role("button", name="cheese – wine").click()
    expect(page.locator("#edge h3")).to_have_text("cheese – wine")
    assert explorer.edges(".chosen") == [{"cheese", "wine"}]
    expect(page.get_by_role("button", pressed=True)).to_have_text("cheese – wine")
    explorer.press("Escape")
    assert explorer.edges(".chosen") == [] and page.locator("#edge").is_hidden()


def test_every_word_and_edge_is_reached_by_keyboard(explorer):
    explorer.visit(view="connect", words=["plate", "cheese"], grow="cheese")
    explorer.page.locator("#drawing").focus()
    edges, reached = explorer.edges(), set()
    for degree in explorer.each("node", "each.degree()"):
        explorer.press("ArrowRight")
        for _ in range(degree):
            explorer.press("ArrowDown")
            reached.add(frozenset(explorer.page.locator("#edge h3").inner_text().split(" – ")))
    assert reached == {*edges} and len(edges) > 5
    assert explorer.page.locator("#panel details [data-edge]").count() == len(edges)
    explorer.press("ArrowRight", "Enter")
    assert explorer.address()["grow"] == ["cheese", "plate"]


def test_a_click_grows_a_word_and_reload_and_back_give_the_same_picture(explorer):
    explorer.visit(view="connect", words=["plate", "train", "wine"])
    before = explorer.picture()
    explorer.click('node[word = "train"]')
    explorer.page.wait_for_url(re.compile("grow=train"))
    grown = explorer.picture()
    assert "rail" in dict(grown).keys() - dict(before).keys()
    explorer.page.reload()
    assert explorer.picture() == grown
    explorer.page.go_back()
    assert explorer.picture() == before


def test_a_click_on_a_stale_answer_does_nothing(explorer):
    page = explorer.page
    explorer.visit(a="wine", b="paris")
    word, edge = explorer.place("node.step"), explorer.place("edge.best")
    with explorer.replies_held(QUERIES):
        page.get_by_role("link", name="Core").click()
        page.mouse.click(*word)
        page.mouse.click(*edge)
        page.locator("#drawing").focus()
        explorer.press("ArrowRight", "Enter", "ArrowDown")
        page.locator("[data-edge]").first.press("Enter")
        assert page.locator("#edge").is_hidden()
    assert explorer.address() == {"view": ["core"]}


@pytest.mark.parametrize(
    ("state", "size"),
    [
        ({"view": "core"}, 751),
        ({"view": "delta", "word": "entity"}, 451),
        ({"view": "hierarchy", "level": 1}, 450),
        ({"view": "hierarchy", "level": "none"}, 300),
    ],
)
def test_all_words_of_a_long_list_can_be_read(explorer, state, size):
    page, read = explorer.page, []
    explorer.resize(1280, 500)
    explorer.visit(graph="big", **state)
    page.get_by_role("button", name="Next").focus()
    for _ in range(0, size, 200):
        explorer.settle()
        assert page.locator("aside").evaluate("side => side.scrollTop") == 0 or not read
        read += page.locator(".words a").all_text_contents()
        assert page.locator("aside").evaluate("side => (side.scrollTop = 99, side.scrollTop)") > 0
        explorer.press("Enter")
    assert len({*read}) == len(read) == size


def test_a_noun_that_is_not_reached_is_called_so(explorer, client):
    explorer.visit(graph="big", view="hierarchy")
    assert "Not reached\t300" in explorer.panel() and "Level 2" not in explorer.panel()
    explorer.click('node[word = "hub0"]')
    expect(explorer.page.locator("#panel h2")).to_have_text("hub0 is not reached from entity")
    explorer.visit(graph="big", view="hierarchy", level=2)
    assert "There is no level 2." in explorer.panel()
    assert client.get("/hierarchy?graph=big&level=3").status_code == 422


def test_cores_and_central_words_can_be_filtered(explorer, client):
    page = explorer.page
    explorer.visit(graph="caves", view="core")
    assert explorer.words() == client.get("/kcore?graph=caves").json()["words"][:48]
    page.get_by_label("No names").check()
    core = client.get("/kcore?graph=caves&exclude=names").json()
    assert explorer.words() == core["words"][:48] and "w.name IN" in explorer.cypher()
    assert f"as shares of these {core['size']} words" in explorer.panel()
    explorer.visit(graph="caves", view="central", measure="pagerank")
    page.get_by_label("Part of speech").select_option("verb")
    central = client.get("/centrality?graph=caves&measure=pagerank&pos=verb&top=48").json()
    assert explorer.words() == [each["word"] for each in central["words"]]
    assert "verb 100%" in explorer.panel()


def test_a_bar_leads_to_its_clusters_and_a_cluster_to_its_drawing(explorer, client):
    page = explorer.page
    explorer.visit(graph="big", view="delta")
    assert "of\N{NO-BREAK SPACE}31" in page.locator(".pager").inner_text()
    explorer.visit(graph="caves", view="delta")
    sizes = [int(size) for size in page.locator("svg a text").all_text_contents()]
    assert sum(sizes) == len(client.get("/hyperbolicity?graph=caves").json()["clusters"])
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save picture").click()
    assert saved.value.path().read_text().startswith("<svg xmlns")
    page.locator("svg a").nth(1).click()
    expect(page.locator("tbody tr")).to_have_count(sizes[1])
    expect(page.locator("#panel th")).to_have_text(["Words", "Normalised δ", "Cluster"])
    examples = page.locator("tbody a").first.inner_text().split(", ")
    page.locator("tbody a").first.click()
    assert {*examples} <= {*explorer.words()}


def test_any_word_travels_through_a_link_and_all_tabs_show_at_any_width(explorer):
    page = explorer.page
    explorer.visit(graph="odd", view="word", word="km/h")
    for width in (1400, 1024, 390):
        explorer.resize(width, 800)
        ends = page.locator("nav a").evaluate_all("all => all.map(a => a.getBoundingClientRect())")
        bar = page.locator("nav").bounding_box()
        assert all(end["right"] <= min(bar["x"] + bar["width"], width) for end in ends)
    for word in AWKWARD_WORDS[1:]:
        explorer.settle()
        page.locator("tbody a").filter(has_text=word.split()[0]).first.dispatch_event("click")
        assert explorer.words("node.given") == [word]
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
