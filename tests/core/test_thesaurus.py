"""`distinct`, `pos`, `min_similarity`, and synonyms as CSV."""

import csv
import math

import numpy as np
import pytest

from helpers import graph_of, random_graph, scipy_distances
from wordpath import ArgumentError, LookupWarning, NotAnnotatedError
from wordpath._annotations import PARTS_OF_SPEECH
from wordpath.tokens import TokenRule


def star(centre, *others, **details):
    """The others are ever farther from the centre."""
    return graph_of([(centre, word, (1 + at) / 8) for at, word in enumerate(others)], **details)


def words_of(ranking):
    return [word for word, _ in ranking]


def test_distinct_leaves_out_own_forms_and_negations_and_repeats():
    graph = star(*"delete deletes deleting undelete remove removed erasing deleted erase".split())
    assert words_of(graph.most_similar("delete", 2)) == ["deletes", "deleting"]
    found = graph.most_similar("delete", distinct=True)
    assert found == [("remove", math.exp(-0.5)), ("erasing", math.exp(-0.75))]
    assert [n.word for n in graph.neighbors("delete", 1, distinct=True)] == ["remove"]
    assert words_of(graph.most_similar(["delete", "remove"], distinct=True)) == ["erasing"]
    among = ["deleted", "erase", "erasing"]
    assert words_of(graph.most_similar("delete", among=among, distinct=True)) == ["erasing"]


def test_forms_and_words_that_only_look_like_them():
    forms = star("the", "bigger", "biggest", "happier", "happiest", "teacher")._forms
    same = "run/ran mouse/mice big/biggest happy/happier happy/happily"
    same += " colour/colors e-mail/emails child/children"
    different = "car/care teach/teacher four/for cat/catalog plan/plant ban/band"
    assert [pair for pair in same.split() if not forms.are_forms(*pair.split("/"))] == []
    assert [pair for pair in different.split() if forms.are_forms(*pair.split("/"))] == []
    assert forms.negates("unhappiness", "happy") and forms.negates("careful", "careless")
    assert not forms.negates("under", "over")


def test_forms_in_other_languages_come_from_a_stemmer_or_from_the_edges():
    german = star("haus", "häuser", "hauses", "gebäude", rule=TokenRule(language="de"))
    assert words_of(german.most_similar("haus", distinct=True)) == ["gebäude"]
    edges = [(word, word + "lar", 0.5) for word in ("kitap", "okul", "araba")]
    unnamed = graph_of([*edges, ("kitap", "okul", 1)])
    assert words_of(unnamed.most_similar("kitap", distinct=True)) == ["okul"]


@pytest.mark.parametrize("seed", range(3))
def test_filters_match_filtering_all_distances(seed):
    codes = np.random.default_rng(seed).integers(1, 9, 300, np.uint8)
    graph = random_graph(seed, 300, 900, word_arrays={"pos": codes})
    row = np.exp(-scipy_distances(graph, [0])[0])[1:]
    for pos, least in [("verb", None), ("adverb", 0.05), (None, 0.2)]:
        passes = (row > 0) & (row >= (least or 0))
        if pos:
            passes &= codes[1:] == PARTS_OF_SPEECH.index(pos)
        found = dict(graph.most_similar("w0", 20, pos=pos, min_similarity=least))
        assert list(found.values()) == pytest.approx(sorted(row[passes], reverse=True)[:20])
        assert all(passes[graph.index(word) - 1] for word in found)


def test_bad_filters_are_refused(small):
    with pytest.raises(NotAnnotatedError, match="wordpath annotate"):
        small.most_similar("w0", pos="noun")
    with pytest.raises(ArgumentError, match="one of other, noun"):
        small.most_similar("w0", pos="NN")
    for least in (-0.1, 50, math.nan, "0.2"):
        with pytest.raises(ArgumentError, match="from 0 to 1"):
            small.neighbors("w0", min_similarity=least)


def test_synonyms_with_accents_are_marked_as_utf_8_for_excel(tmp_path):
    graph_of([("café", "thé", 0.5)]).write_synonyms(["café"], tmp_path / "s.csv", nearest=True)
    assert (tmp_path / "s.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "s.csv").open(newline="", encoding="utf-8-sig") as file:
        assert [(row["word"], row["synonym"]) for row in csv.DictReader(file)] == [("café", "thé")]


def test_synonyms_as_csv_account_for_every_word_and_hold_no_formula(tmp_path):
    graph = graph_of([("sum", "=sum(a1)", 0.5), ("sum", "sums", 0.25)], lone=["island"])
    with pytest.warns(LookupWarning, match="skipped"):
        words = ["Sum", "=sum(a1)", "island", "@cmd", "\t+x"]
        graph.write_synonyms(words, tmp_path / "s.csv", 1, nearest=True)
    with (tmp_path / "s.csv").open(newline="", encoding="utf-8") as file:
        assert list(csv.reader(file)) == [
            ["word", "synonym", "similarity", "path", "note"],
            ["Sum", "'=sum(a1)", "0.6065", "sum > =sum(a1)", "read as 'sum'"],
            ["'=sum(a1)", "sum", "0.6065", "'=sum(a1) > sum", ""],
            ["island", "", "", "", "no synonym found"],
            ["'@cmd", "", "", "", "not in the graph"],
            ["'\t+x", "", "", "", "not in the graph"],
        ]
