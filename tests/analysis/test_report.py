"""The page of `wordpath analyze`, in real Chromium."""

import json
import re
from itertools import combinations

import pytest
from glin_profanity import Filter

from helpers import assert_one_error, clustered_graph, graph_of, run_wordpath
from wordpath_analysis import Study
from wordpath_analysis._report.examples import examples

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
        assert cells(page, "delta", row)[1] == f"{len(found['hyperbolicity']['clusters']):,}"
        for measure in ("degree", "eigenvector"):
            central = found["centrality"][measure]
            assert "Shares of the top 200 words" in cells(page, measure, row)[0]
            assert central["words"][0]["word"] in cells(page, measure, row)[1]
            assert cells(page, measure, row)[2] == f"{central['mean_frequency_percentile']:.1f}"
    assert "physical entity" in page.locator("#words").inner_text()
    terms = " ".join(page.locator("dt").all_inner_texts())
    for term in ("Transitivity", "assortativity", "THR", "KNN", "Shuffled", "Normalised δ"):
        assert term in terms
    assert page.locator("#delta th", has_text=re.compile("normalised.δ")).count() == 2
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
    # The largest of the trees among `paper`'s clusters is full of swearing.
    assert "Passed over for an obscene word" in page.locator("#clusters").inner_text()
    drawn = page.locator("svg.drawing title").all_text_contents()
    assert not any(map(Filter({"languages": ["english"]}).is_profane, drawn))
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


def wheel(hub, size, spoke, last=None):
    """A cluster that is a star if its spokes are short, and ever more of a ring as they grow."""
    rim = [*(f"{hub}{n}" for n in range(size - 2)), last or f"{hub}end"]
    spokes = [(hub, word, spoke) for word in rim]
    return spokes + [(a, b, 3) for a, b in zip(rim, [*rim[1:], rim[0]], strict=True)]


@pytest.mark.parametrize("swearing", ["Bullshit", "piece of shit", "arschloch"])
def test_the_examples_are_the_extremes_of_any_size_that_hold_no_obscenity(swearing):
    edges = wheel("rude", 20, 1, swearing) + wheel("star", 12, 1) + wheel("ring", 10, 2.2)
    edges += wheel("low", 20, 1.6) + wheel("middle", 20, 1.8) + wheel("high", 20, 2)
    study = Study(graph_of(edges))
    ranked = sorted(study.clusters(), key=lambda cluster: cluster.delta.normalized_delta)
    assert [c.words[0] for c in ranked] == ["rude", "star", "low", "middle", "high", "ring"]
    assert [(each.kind, each.cluster.words[0], each.passed_over) for each in examples(study)] == [
        ("Most tree-like", "star", 1),
        ("In between", "middle", 0),
        ("Most tangled", "ring", 0),
    ]


@pytest.mark.slow
def test_the_page_never_replaces_a_graph(tmp_path):
    path = tmp_path / "g.wpg"
    clustered_graph(0).save(path)
    assert_one_error(run_wordpath("analyze", "-o", path), "names a graph file")
    assert_one_error(run_wordpath("analyze", path, "-o", tmp_path / "no/r.html"), "no")
    assert [*tmp_path.iterdir()] == [path]
