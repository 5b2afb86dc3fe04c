"""Queries that use relations, quotes and senses, on hand-made graphs."""

import csv
import math
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

import wordpath
from helpers import graph_of, random_graph, scipy_distances, to_networkx
from reasoned import AWKWARD, LEASH, Link, graph_with_reasons, little_english
from wordpath import ArgumentError, LookupWarning, NoEvidenceError, Quote
from wordpath._query.evidence import evidence
from wordpath.features import GraphVectorizer


@pytest.fixture(scope="module")
def g():
    return little_english()


def words_of(ranking):
    return [word for word, _ in ranking]


def random_reasons(seed):
    """Every third word is the plural of the word before, and all words have two senses."""
    plain, random = random_graph(seed, 90, 400), np.random.default_rng(seed)
    links = [
        (plain.words[a], plain.words[b], length, "related", None, tuple(random.integers(0, 2, 2)))
        for a, b, length in zip(*plain.edges(), strict=True)
    ]
    singulars = {f"w{n}": f"w{n - 1}" for n in range(1, 89, 3)}
    senses = {word: [("one", 0.6), ("two", 0.4)] for word in plain.words}
    return graph_with_reasons(links, senses, singulars, plain.words), links, singulars


def test_a_step_reads_from_a_to_b(g):
    up, down = g.explain("sparrow", "bird").edges[0], g.explain("bird", "sparrow").edges[0]
    assert (up.relation, down.relation) == ("kind_of", "has_kind")
    assert up.sentence == down.sentence == "sparrow is a kind of bird, says the dictionary."
    assert (up.named_by, up.source, up.quote) == ("dictionary", "dictionary", None)
    quoted = g.explain("leash", "dog").edges[0]
    assert (quoted.relation, quoted.named_by, quoted.source) == ("related", None, "text")
    assert quoted.quote == Quote(*LEASH)


def test_an_explanation_prints_as_sentences(g):
    assert str(g.explain("cat", "rope")).splitlines()[:4] == [
        "cat → dog → leash → rope",
        "cat and dog are of the same kind, says the text. “Dogs and cats are pets.” (Pet)",
        "dog is related to leash. “A dog on a leash waited outside.” (Dog walking)",
        "leash is near rope, but no relation or quote says why.",
    ]
    assert str(g.explain("cat", "island")) == "No path joins these words."
    assert "explains nothing" in str(g.explain("cat", "poet"))
    assert "\t" not in str(awkward := g.explain("sparrow", "nest"))
    assert awkward.edges[0].quote == Quote(*AWKWARD) and "<img" not in awkward._repr_html_()
    assert "sparrow is related to nest." in awkward._repr_html_()


def test_siblings_are_told_by_what_both_are():
    links = [
        ("cat", "dog", 1, "sibling"),
        ("cat", "pet", 1, "kind_of"),
        ("pet", "dog", 1, "has_kind"),
    ]
    assert "both kinds of pet" in str(graph_with_reasons(links).explain("cat", "dog"))


def test_a_quote_marks_both_words_in_any_form(g):
    found = evidence(g, "bank", "river")
    assert [found.quote.text[start:stop] for start, stop in found.marks] == ["banks", "river"]
    assert found.sentence.startswith("bank (the land beside a river) is part of river")
    other = graph_with_reasons([("ice cream", "猫", 1, "related", ("Ice-creams 给小猫吃", "x"))])
    assert evidence(other, "ice cream", "猫").marks == [(0, 10), (13, 14)]


def test_a_path_spells_out_any_sense_but_the_main_one(g):
    main, other = (step.sentence for step in g.explain("loan", "river").edges)
    assert main == "loan is related to bank."
    assert other == "bank (the land beside a river) is part of river, says the dictionary."


def test_a_form_has_its_base_words_senses():
    links = [("rat", "mice", 1, "related", None, (0, 1)), ("mice", "mouse", 1, "form")]
    links += [("mouse", "cursor", 1), ("mouse", "vole", 1, "related", None, (1, 0))]
    senses = {"mice": "mouse", "mouse": [("device", 0.6), ("animal", 0.4)]}
    graph = graph_with_reasons(links, senses, {"mice": "mouse"})
    assert [sense.words for sense in graph.senses("mice")] == [["cursor"], ["vole"]]
    assert words_of(graph.most_similar("mice", sense=1)) == ["rat", "vole"]


def test_a_relation_lists_its_edges_with_the_main_sense_first(g):
    assert words_of(g.most_similar("bird", relation="has_kind")) == [
        "passerine",
        "sparrow",
        "crane",
    ]
    assert g.most_similar("bird", relation="has_part") == [("wing", math.exp(-0.875))]
    assert words_of(g.most_similar("allow", relation="opposite")) == ["prohibit"]
    assert g.most_similar("island", relation="synonym") == []
    links = [("bank", "shore", 0.5, "synonym", None, (1, 0)), ("bank", "lender", 1, "synonym")]
    found = graph_with_reasons(links).most_similar("bank", relation="synonym")
    assert words_of(found) == ["lender", "shore"]
    assert words_of(g.most_similar("bank", relation="kind_of", sense=1)) == ["slope"]
    assert words_of(g.most_similar("bank", relation="kind_of", among=["slope", "dog"])) == ["slope"]


def test_familiar_words_come_before_nearer_rare_ones(g, monkeypatch):
    monkeypatch.setattr("wordpath._query.links._FAMILIAR_WORDS", 20)
    assert words_of(g.most_similar("bird", relation="has_kind"))[::2] == ["sparrow", "passerine"]
    assert "passerine" not in g.senses("bird")[0].words[:5]


def test_an_inflected_word_has_its_base_words_relations(g):
    [found] = g.neighbors("birds", relation="has_part")
    assert (found.path, found.distance) == (["birds", "bird", "wing"], 1.125)
    assert words_of(g.most_similar("allowed", relation="synonym")) == ["permit"]
    assert words_of(g.most_similar("dogs", relation="form")) == ["dog", "dog's"]
    with pytest.warns(LookupWarning, match="guessed"):
        assert g.neighbors("allowing", relation="opposite", unknown="guess")[0].word == "prohibit"


def test_a_form_with_senses_of_its_own_gives_its_base_words_relations_last():
    links = [Link("building", "build", 0.25, "form", namer="spelling")]
    links += [("build", "make", 0.25, "synonym"), ("building", "edifice", 1, "synonym")]
    graph = graph_with_reasons(links, {"building": [("a house", 1)], "build": [("to make", 1)]})
    assert words_of(graph.most_similar("building", relation="synonym")) == ["edifice", "make"]
    assert words_of(graph.most_similar("building", sense=0)) == ["edifice"]


def test_stored_senses_have_definitions_and_their_own_words(g):
    money, river = g.senses("Bank")
    assert (money.definition, money.share) == ("a firm that keeps money", 0.7)
    assert money.words == ["lender", "loan", "firm", "money"]
    assert river.words == ["shore", "river", "slope", "water"]
    assert [sense.definition for sense in g.senses("crane")][1:] == ["a tall wading bird", None]
    assert {sense.definition for sense in g.senses("leash")} == {None}


def test_no_word_is_listed_under_two_senses():
    links = [("bass", "guitar", 0.5), ("bass", "trout", 1, "related", None, (1, 0))]
    links += [("guitar", "drum", 0.5), ("trout", "drum", 1), ("trout", "carp", 1)]
    graph = graph_with_reasons(links, {"bass": [("low", 0.8), ("fish", 0.2)]})
    assert [sense.words for sense in graph.senses("bass")] == [
        ["guitar", "drum"],
        ["trout", "carp"],
    ]


def test_a_sense_may_be_given_in_three_ways(g):
    river = g.senses("bank")[1]
    found = g.neighbors("bank", sense=1)
    assert found == g.neighbors(river) == g.neighbors("Bank", sense=river)
    assert g.most_similar(river) == [(each.word, each.similarity) for each in found]
    # Through "banks" it would come to money.
    assert [each.path for each in found][3:] == [["bank", "river", "water"]]


@pytest.mark.parametrize("seed", range(3))
def test_a_search_by_sense_matches_networkx(seed):
    graph, links, _ = random_reasons(seed)
    network = to_networkx(graph)
    network.remove_edges_from(e[:2] for e in links if "w0" in e and not e[5][e.index("w0")])
    network.remove_node("w1")
    wanted = nx.single_source_dijkstra_path_length(network, "w0", weight="length")
    found = graph.most_similar("w0", 99, sense=1, among=graph.words)
    assert dict(found) == pytest.approx({w: math.exp(-d) for w, d in wanted.items() if d})
    for each in graph.neighbors("w0", 20, sense=1):
        assert nx.path_weight(network, each.path, "length") == each.distance


def test_bad_relations_and_senses_are_refused(g, small):
    with pytest.raises(NoEvidenceError, match="no relations"):
        small.most_similar("w0", relation="synonym")
    river = g.senses("bank")[1]
    for message, word, options in [
        ("one of related, form", "dog", {"relation": "hypernym"}),
        ("has 2 senses", "bank", {"sense": 2}),
        ("has 2 senses", "bank", {"sense": -1}),
        ("has 2 senses", "bank", {"sense": "river"}),
        ("no sense of 'crane'", "crane", {"sense": river}),
        ("leave out", river, {"sense": 0}),
        ("for one word", ["dog", "cat"], {"relation": "synonym"}),
        ("for one word", river, {"negative": "cat"}),
    ]:
        with pytest.raises(ArgumentError, match=message):
            g.most_similar(word, **options)


def test_a_list_is_not_padded_with_plurals(g):
    # "cats" is nearer than "cat".
    assert g.most_similar("dog", 2) == [("hound", math.exp(-0.5)), ("cat", math.exp(-0.75))]
    assert words_of(g.most_similar("dogs", 2)) == ["dog", "cat"]
    assert words_of(g.most_similar("dog", relation="form")) == ["dogs", "dog's"]
    assert words_of(g.most_similar("dog", among=["cat", "cats", "dogs"])) == ["dogs", "cats", "cat"]
    assert "dogs" in words_of(g.most_similar(["dog", "cat"]))
    assert words_of(g.wv.most_similar("dog", topn=2)) == ["dogs", "dog's"]


@pytest.mark.parametrize("seed", range(3))
def test_an_unpadded_list_is_true_ordered_and_whole(seed):
    graph, _, singulars = random_reasons(seed)
    row = dict(
        zip(graph.words, np.exp(-scipy_distances(graph, [graph.index("w0")])[0]), strict=True)
    )
    found = graph.most_similar("w0", 30)
    assert all(score == pytest.approx(row[word]) for word, score in found)
    assert all(a[1] >= b[1] for a, b in pairwise(found))
    bases = {singulars.get(word, word) for word, _ in found}
    assert len(bases - {"w0"}) == 30
    assert all(singulars.get(w, w) in {*bases, "w0"} for w in row if row[w] > found[-1][1] + 1e-9)
    assert all(graph.most_similar("w0", k) == found[:k] for k in range(1, 30))


def test_avoiding_a_word_avoids_its_plural_unless_that_is_an_end(g):
    assert g.path("money", "shore") == ["money", "banks", "shore"]
    assert g.path("money", "shore", avoid=["bank"]) is None
    assert g.shortest_paths("money", "shore", avoid=["bank"]) == []
    assert g.path("money", "banks", avoid=["bank"]) == ["money", "banks"]


def test_a_misspelling_answers_as_its_word_and_says_so(g):
    assert "teh" in g and "Brid" in g and "brid" in g.wv and "brid" not in g.words
    for ask in (
        g.most_similar,
        g.senses,
        g.index,
        g.wv.most_similar,
        lambda word: g.explain(word, "dog"),
        lambda word: g.distances(["dog"], [word]).tolist(),
        lambda word: g.text_similarity(f"a {word}", "the birds"),
        lambda word: g.wmdistance(f"{word} nest", "dog"),
        lambda word: GraphVectorizer(g).fit_transform([word]).toarray().tolist(),
    ):
        with pytest.warns(LookupWarning, match="'brid' was read as 'bird'") as caught:
            assert ask("brid") == ask("bird")
        assert caught[0].message.resolved == {"brid": "bird"}
    assert "brid" not in g.completions("b") and "misspellings" not in g.info
    assert "teh" not in graph_of([("a", "b", 1)], info={"misspellings": {"teh": ["a"]}})


def test_synonyms_hold_no_opposite_and_no_sibling(g, small, tmp_path):
    def rows(**options):
        g.write_synonyms(["allow", "cat"], tmp_path / "s.csv", 1, **options)
        with (tmp_path / "s.csv").open(encoding="utf-8-sig") as file:
            return [(row["synonym"], row["note"]) for row in csv.DictReader(file)]

    assert rows() == [("permit", ""), ("", "no synonym found")]
    assert [word for word, _ in rows(nearest=True)] == ["prohibit", "dogs"]
    with pytest.raises(NoEvidenceError, match="nearest=True"):
        small.write_synonyms(["w0"], tmp_path / "s.csv")


def test_synonyms_leave_out_those_of_a_rare_sense(tmp_path):
    links = [
        ("dog", w, 1, "synonym", None, (at, 0)) for at, w in enumerate(["hound", "cad", "tail"])
    ]
    graph = graph_with_reasons(links, {"dog": [("animal", 0.6), ("man", 0.3), ("follow", 0.1)]})
    graph.write_synonyms(["dog"], tmp_path / "s.csv")
    with (tmp_path / "s.csv").open() as file:
        assert [row["synonym"] for row in csv.DictReader(file)] == ["hound", "cad"]


def test_in_texts_an_opposite_is_no_match_and_a_sibling_is_half_of_one():
    others = {"warm": "related", "cold": "opposite", "mild": "sibling"}
    graph = graph_with_reasons([("hot", word, 0.5, name) for word, name in others.items()])
    warm, cold, mild = (graph.text_similarity("hot", word) for word in others)
    assert (
        warm > 0 and (cold, mild) == (0, warm / 2) and graph.text_similarity("mild", "hot") == mild
    )


def test_edges_carry_their_relations(g):
    wanted = ["bird", "sparrow", 0.75, "has_kind"]
    assert g.subgraph(["sparrow", "bird"]).to_frame().to_numpy().tolist() == [wanted]
    assert wanted in g.to_frame().to_numpy().tolist()
    [edge] = g.connect(["sparrow", "bird"]).edges
    assert edge.relation == g.explain(edge.a, edge.b).edges[0].relation != "related"


def test_a_graph_made_from_another_keeps_its_reasons(g):
    pytest.importorskip("torch")
    from wordpath_trainer.torch_graph import GraphDistance

    for made in (wordpath.add_word(g, "pup", related=["dog"]), GraphDistance(g).to_graph()):
        assert made.explain("cat", "rope").edges == g.explain("cat", "rope").edges
        assert made.senses("bank") == g.senses("bank") and "teh" in made
