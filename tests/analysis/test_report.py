"""The page of `wordpath analyze`, in real Chromium."""

import json
import re
from itertools import combinations

import pytest

from helpers import assert_one_error, clustered_graph, graph_of, run_wordpath

MARKUP = '<img src="x.png"><script>'
# Each column's count and its height.
COLUMNS = "all => all.map(c => [+c.textContent.replaceAll(',', ''), c.height.baseVal.value])"


@pytest.fixture
def open_report(browser, tmp_path):
    def analyze(*arguments, width=1280):
        result = run_wordpath("analyze", *arguments, "-o", tmp_path / "r.html", "--json")
        assert result.returncode == 0, result.stderr
        page = browser.new_page(offline=True, viewport={"width": width, "height": 900})
        requests, messages = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: messages.append(message.text))
        page.goto((tmp_path / "r.html").as_uri())
        assert (requests, messages) == ([page.url], [])
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        return page, json.loads(result.stdout)

    return analyze


def cells(page, table, row):
    return page.locator(f"#{table} tbody tr").nth(row).locator("th, td").all_inner_texts()


@pytest.mark.slow
def test_the_shipped_graphs_page_shows_the_numbers_and_legible_drawings(open_report):
    page, analyses = open_report("--word=cat")
    assert [found["name"] for found in analyses] == ["english", "paper"]
    for heading in ("Figure 1", "Figure 2", "Figure 3", "Figure 4", "Table 5", "Table 6"):
        assert page.get_by_role("heading", name=heading).is_visible()
    for row, found in enumerate(analyses):
        core, hierarchy = found["main_core"], found["hierarchy"]
        assert cells(page, "main-core", row) == [found["name"], f"{core['size']:,}", str(core["k"])]
        assert f"{abs(hierarchy['word_correlation']):.3f}" in cells(page, "agreement", row)[3]
        beside = [f"{hierarchy[f'{kind}_correlation']:.3f}" for kind in ("frequency", "partial")]
        assert [cell.replace("−", "-") for cell in cells(page, "agreement", row)[6:]] == beside
        clusters = found["hyperbolicity"]["clusters"]
        assert cells(page, "delta", 2 * row)[1] == f"{len(clusters):,} clusters"
        for measure in ("degree", "eigenvector"):
            central = found["centrality"][measure]
            assert "Shares of the top 200 words" in cells(page, measure, row)[0]
            assert central["words"][0]["word"] in cells(page, measure, row)[1]
            assert cells(page, measure, row)[2] == f"{central['mean_frequency_percentile']:.1f}"
    assert "physical entity" in page.locator("#words").inner_text()
    terms = " ".join(page.locator("dt").all_inner_texts())
    for term in ("Transitivity", "assortativity", "THR", "KNN", "Shuffled", "Normalised δ"):
        assert term in terms
    for head in page.locator("thead").all():
        names = head.locator("th").all_inner_texts()
        assert len({*names}) == len(names)
    intervals = [text.split(" to ") for text in page.locator("#delta small").all_inner_texts()]
    assert len(intervals) == 4 and all(float(low) < float(high) for low, high in intervals)
    for histograms in ("#levels", "#deltas"):
        first, second = (
            svg.locator(".column").evaluate_all(COLUMNS)
            for svg in page.locator(f"{histograms} svg").all()
        )
        (count, height), (other_count, other_height) = max(first), max(second)
        assert len(first) == len(second) and count != other_count
        assert height / count == pytest.approx(other_height / other_count, rel=0.01)
    # The most tangled cluster of `paper` has only 11 words.
    most = max(cluster["normalized_delta"] for cluster in analyses[1]["hyperbolicity"]["clusters"])
    assert f"δ {most:.3f}" in page.locator("figcaption", has_text="Most tangled").last.inner_text()
    drawings = page.locator("svg.drawing").all()
    assert len(drawings) == 6
    for drawing in drawings:
        boxes = drawing.locator("text").evaluate_all(
            "all => all.map(t => t.getBoundingClientRect())"
        )
        covered = [
            a["left"] < b["right"] and b["left"] < a["right"] and abs(a["y"] - b["y"]) < a["height"]
            for a, b in combinations(boxes, 2)
        ]
        assert len(boxes) >= 10 and not any(covered)


@pytest.mark.slow
def test_words_stay_text_and_odd_graphs_fit_a_phone(open_report, tmp_path):
    paths = [tmp_path / name for name in ("<b>bold.wpg", "lone.wpg", "plain.wpg")]
    clustered_graph(0, prefix=MARKUP).save(paths[0])
    graph_of([], ["allein"]).save(paths[1])
    clustered_graph(1).save(paths[2])
    page, _ = open_report(*paths, f"--word={MARKUP}1", width=390)
    assert page.locator("img, script").count() == 0
    assert page.title() == "Structure of <b>bold, lone, plain"
    assert MARKUP in cells(page, "degree", 0)[1]
    assert MARKUP in page.locator("svg.drawing title").nth(1).text_content()
    assert "wordpath annotate" in cells(page, "agreement", 1)[1]
    assert page.get_by_text("No cluster has 10 words.").count() == 1


def wheel(hub, size, spoke, *words):
    """A cluster that is a star if its spokes are short, and ever more of a ring as they grow."""
    rim = [*words, *(f"{hub}{n}" for n in range(size - 1 - len(words)))]
    spokes = [(hub, word, spoke) for word in rim]
    return spokes + [(a, b, 3) for a, b in zip(rim, [*rim[1:], rim[0]], strict=True)]


@pytest.mark.slow
def test_the_extreme_clusters_are_drawn_whatever_their_words(tmp_path):
    words = ["it", "hard", "nicht", "même", "same-sex marriage"]
    edges = wheel("common", 12, 1, *words) + wheel("rare", 20, 1) + wheel("ring", 10, 2.2)
    edges += wheel("low", 20, 1.6) + wheel("middle", 20, 1.8) + wheel("high", 20, 2)
    graph_of(edges).save(tmp_path / "g.wpg")
    run_wordpath("analyze", tmp_path / "g.wpg", "-o", tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    found = re.findall(r'(?s)<svg class="drawing"[^>]*aria-label="(.*?)">(.*?)</svg>', page)
    drawn = {kind: re.findall("<title>(.*?)</title>", svg) for kind, svg in found}
    hubs = {"Most tree-like": "common", "In between": "middle", "Most tangled": "ring"}
    assert [(kind, each[0]) for kind, each in drawn.items()] == list(hubs.items())
    assert set(words) <= set(drawn["Most tree-like"])


@pytest.mark.slow
def test_the_page_never_replaces_a_graph(tmp_path):
    path = tmp_path / "g.wpg"
    clustered_graph(0).save(path)
    assert_one_error(run_wordpath("analyze", "-o", path), "names a graph file")
    assert_one_error(run_wordpath("analyze", path, "-o", tmp_path / "no/r.html"), "no")
    assert [*tmp_path.iterdir()] == [path]
