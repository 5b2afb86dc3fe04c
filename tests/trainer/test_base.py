"""Going on from a graph."""

import numpy as np
import pytest

import wordpath
from helpers import TOPICS, assert_one_error, run_wordpath, scipy_distances, topic_text
from wordpath import ArgumentError, CorpusError, Graph
from wordpath.internal.arrays import with_more
from wordpath.internal.queries import links_with_forms
from wordpath.internal.reasons import Labels, Meaning, labels_part, senses_part

NEW = ["ferret", "lute", "quince", "fjord"]
TEXT = topic_text([[*topic[:9], word] for topic, word in zip(TOPICS, NEW, strict=True)], lines=400)
MUSICAL_BEAR = topic_text([TOPICS[0][3:10], [*TOPICS[1][:5], "bear"], TOPICS[2][:8], TOPICS[3][:8]])


@pytest.fixture(scope="module")
def base():
    text = topic_text(TOPICS).replace("horse", "polar bear")
    return wordpath.train([text], params=8, terms=["polar bear"])


def named_edges(graph):
    names = [*graph.words, None]
    return {(names[a], names[b], length) for a, b, length in zip(*graph.edges(), strict=True)}


def test_new_words_join_their_topics_and_the_base_stays_whole(base):
    grown = wordpath.train([TEXT.replace("horse", "Polar Bear")], base=base, params=8)
    assert grown.words[: len(base)] == base.words and {*grown.words[len(base) :]} == {*NEW}
    assert named_edges(base) <= named_edges(grown)
    for word, topic in zip(NEW, TOPICS, strict=True):
        assert {near for near, _ in grown.most_similar(word, 3)} <= {*topic, "polar bear"}
        assert {*grown.evidence(*grown.neighbors(word)[0].path)} <= {*topic, "polar bear"}
    for edge in base.subgraph(base.words).edges:
        assert grown.evidence(edge.a, edge.b) == base.evidence(edge.a, edge.b)


def test_new_edges_are_named_and_quoted_and_the_base_keeps_its_quotes():
    def quotes(graph):
        ends = enumerate(zip(*graph.edges()[:2], strict=True))
        return {pair: quote for at, pair in ends if (quote := graph.reasons.quote(at))}

    base = wordpath.train(topic_text(TOPICS).splitlines(), params=8, quotes=True)
    text = topic_text([[*topic[:9], w, f"{w}s"] for topic, w in zip(TOPICS, NEW, strict=True)])
    plain, grown = (wordpath.train(text.splitlines(), base=base, quotes=q) for q in (False, True))
    assert quotes(plain) == quotes(base) != {}
    assert quotes(base).items() < quotes(grown).items()
    for (a, b), quote in quotes(grown).items():
        assert all(grown.words[end].removesuffix("s") in quote.text for end in (a, b))
    assert plain.explain("ferret", "ferrets").edges[0].relation == "form"
    assert "ferrets" not in dict(plain.most_similar("ferret"))


def test_a_known_word_gains_the_sense_that_the_text_gives_it(base):
    text = topic_text([TOPICS[0][3:10], TOPICS[2][:8], TOPICS[3][:8], ["piano", "bear", "oboe"]])
    grown = wordpath.train([text], base=base)
    assert grown.words == base.words
    assert grown.distance("bear", "piano") < base.distance("bear", "piano") - 1


def with_senses(graph, senses):
    """The last sense of "bear" gets its edges to "cat" and "dog", and "fox" is its form."""
    tails, heads, _ = graph.edges()
    bear, pets = graph.index("bear"), [graph.index("cat"), graph.index("dog")]
    labels = graph.reasons.labels._replace(
        tail_senses=(tails == bear) & np.isin(heads, pets),
        head_senses=(heads == bear) & np.isin(tails, pets),
    )
    listed = [{"bear": senses, "fox": bear}.get(word, []) for word in graph.words]
    parts = labels_part(labels, graph.reasons.singulars) | senses_part(listed)
    return Graph(graph.contents, more_parts=parts)


def edges_by_sense(graph, word):
    links = links_with_forms(graph, graph.index(word))
    senses = graph.reasons.senses(graph.index(word))
    return {(senses[link.sense].definition, link.path) for link in links}


def test_a_new_use_is_the_first_sense_and_the_old_senses_keep_their_edges(base):
    taught = with_senses(base, [Meaning("an animal", 0.75), Meaning("a pet", 0.25)])
    grown = wordpath.train([MUSICAL_BEAR], base=taught)
    new, animal, pet = grown.senses("bear")
    assert (new.definition, animal.definition, pet.definition) == (None, "an animal", "a pet")
    assert {*new.words[:3]} <= {*TOPICS[1]} and new.share > animal.share > pet.share
    assert new.share + animal.share + pet.share == pytest.approx(1, abs=0.02)
    for word in ("bear", "fox"):
        assert edges_by_sense(taught, word) <= edges_by_sense(grown, word)
    assert {near for near, _ in grown.most_similar("bear", 4)} <= {*TOPICS[1], "fox"}
    assert grown.distance("bear", "cat") > base.distance("bear", "cat")
    assert len(wordpath.train([MUSICAL_BEAR], base=grown).senses("bear")) == 3


def test_a_sense_that_the_base_has_is_moved_up(base):
    bear, music = base.index("bear"), np.array([*map(base.index, TOPICS[1][2:6])])
    taught = with_senses(base, [("an animal", 0.7), ("a pet", 0.2), ("a drum", 0.1)])
    edges = np.full(4, bear), music, np.full(4, 3.0)
    labels = Labels.blank(4)._replace(tail_senses=np.full(4, 2))
    taught = with_more(taught, [], np.empty(0, int), edges, info={}, labels=labels)
    grown = wordpath.train([MUSICAL_BEAR], base=taught)
    assert [each.definition for each in grown.senses("bear")] == ["a drum", "an animal", "a pet"]
    assert edges_by_sense(taught, "bear") < edges_by_sense(grown, "bear")


def test_a_text_that_uses_words_as_the_base_does_adds_no_sense(base):
    grown = wordpath.train([topic_text([TOPICS[0][3:], TOPICS[1]])], base=base)
    assert named_edges(base) <= named_edges(grown) and "senses" not in grown.more_parts


def test_a_repeated_footer_is_counted_but_gives_no_sense(base):
    lines = topic_text([TOPICS[0][:10], TOPICS[1], TOPICS[2]]).splitlines()
    grown = wordpath.train([*lines, *[" ".join([*TOPICS[1][:4], "bear"])] * 500], base=base)
    assert grown.distance("bear", "cat") == base.distance("bear", "cat")
    assert grown.contents.word_arrays["text_count"][grown.index("bear")] == 500


def test_the_thesaurus_of_a_grown_graph_has_the_terms_of_its_text(base):
    text = topic_text([TOPICS[0][3:], [*TOPICS[1], "lute"]])
    found = wordpath.train([text], base=base).thesaurus()
    words = {*found.terms, *(each.other for each in found.proposals)}
    assert "lute" in found.terms and words <= {*text.lower().replace(".", " ").split()}


def test_a_base_with_a_zero_node_and_no_evidence(corpus_file):
    trained = wordpath.train(corpus_file, objective="dot", steps=20, params=8)
    grown = wordpath.train([TEXT], base=wordpath.Graph(trained.contents))
    assert grown.contents.zero_node and named_edges(trained) <= named_edges(grown)
    assert np.isfinite(scipy_distances(grown)).all()
    assert grown.evidence(*grown.neighbors("lute")[0].path)


def test_the_summary_counts_the_words_of_the_result(base):
    words = ["CAT" if word == "dog" else word for word in base.words]
    twice = wordpath.Graph.from_edges(words, *base.edges())
    summaries = []
    grown = wordpath.train([TEXT], base=twice, on_read=summaries.append)
    assert {"cat", "CAT"} <= {*grown.words} and summaries[0].words == len(grown)


def test_what_a_base_cannot_take_is_named(base):
    with pytest.raises(CorpusError, match="only 2 of the base's words"):
        wordpath.train(["cat dog ferret"], base=base)
    with pytest.raises(ArgumentError, match="cased is False"):
        wordpath.train([TEXT], base=base, cased=True)
    with pytest.raises(ArgumentError, match="does not go with steps"):
        wordpath.train([TEXT], base=base, steps=9)


@pytest.mark.slow
def test_the_command_writes_a_new_graph_and_keeps_the_base(base, tmp_path):
    base.save(old := tmp_path / "old.wpg")
    (text := tmp_path / "new.txt").write_text(TEXT)
    result = run_wordpath("train", text, "--base", old, "-o", tmp_path / "new.wpg")
    assert "New words: 5." in result.stdout, result.stderr
    assert "horse" in wordpath.load(tmp_path / "new.wpg")
    assert_one_error(run_wordpath("train", text, "--base", old, "-o", old), "is an input")
