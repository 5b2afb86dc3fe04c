"""Results draw themselves, and go into data frames."""

from xml.etree import ElementTree

import pandas as pd
import pytest

from helpers import every_feature_graph, graph_of, random_graph
from wordpath.tokens import TokenRule

SVG = "{http://www.w3.org/2000/svg}"
MARKUP = ["<script>alert(1)</script>", '"><img/src=x>', "a&amp;b"]


def parts(result, tag):
    return list(ElementTree.fromstring(result._repr_html_()).iter(SVG + tag))


def caption(result):
    return ElementTree.fromstring(result._repr_html_())[0].text


def test_words_stay_text_in_every_drawing():
    a, b, c = MARKUP
    graph = graph_of([(a, b, 0.25), (b, c, 1)], rule=TokenRule(pretokenized=True))
    path, text = graph.shortest_path(a, c), f"{a} {c}"
    for result in (graph, path, graph.explain(a, c), graph.connect([a, c]), graph.align(text, b)):
        assert {each.text for each in parts(result, "text")} >= {*MARKUP}
        tags = {each.tag for each in ElementTree.fromstring(result._repr_html_()).iter()}
        assert tags <= {"div", *(SVG + tag for tag in "svg text line title circle".split())}


def test_a_drawing_has_a_line_for_each_edge_or_match():
    graph = every_feature_graph()
    assert len(parts(graph, "circle")) == len(graph)
    assert len(parts(graph, "line")) == len(graph.subgraph(graph.words).edges)
    through_zero = graph_of([("a", None, 1), (None, "b", 1)]).shortest_path("a", "b")
    assert "(zero node)" in [each.text for each in parts(through_zero, "text")]
    assert len(parts(through_zero, "line")) == 2
    assert caption(graph.shortest_path("km/h", "Lone")) == "No path joins these words."
    assert len(parts(graph.align("km/h Lone", "c++"), "line")) == 1
    assert caption(graph.align("c++", "not c++")).endswith("the second text, “not” denies “c++”.")
    assert caption(graph.align("", "")) == "Similarity 0.000."
    assert len(parts(graph_of([], lone=["one"]), "circle")) == 1


def test_large_results_say_what_they_leave_out():
    graph = random_graph(0, 200, 800)
    assert "200 words" in caption(graph) and len(parts(graph, "circle")) == 21
    assert "not drawn" in caption(graph.subgraph(graph.words))
    assert "first 60 words" in caption(graph.align(" ".join(graph.words), "w1"))
    chain = graph_of([(f"w{n}", f"w{n + 1}", 1) for n in range(99)])
    assert "first 60 of its 100" in caption(chain.shortest_path("w0", "w99"))


def test_results_go_into_data_frames():
    graph = graph_of([("cat", "pet", 0.5), ("pet", "dog", 0.25)], lone=["oak"])
    edges = [["cat", "pet", 0.5], ["pet", "dog", 0.25]]
    for result in (graph, graph.shortest_path("cat", "dog"), graph.subgraph(graph.words)):
        assert result.to_frame()[["a", "b", "length"]].to_numpy().tolist() == edges
    assert graph.explain("cat", "dog").to_frame()["length"].tolist() == [0.5, 0.25]
    assert graph.shortest_path("cat", "oak").to_frame().shape == (0, 3)
    aligned = graph.align("dog oak", "pet")
    assert aligned.to_frame().equals(pd.DataFrame(aligned))
    assert aligned.to_frame()["weight"].sum() == pytest.approx(1)
    assert pd.DataFrame(graph.neighbors("cat"))["word"].tolist() == ["pet", "dog"]
    assert pd.DataFrame(graph.rank_texts("dog", ["oak", "pet"]))["index"].tolist() == [1, 0]
