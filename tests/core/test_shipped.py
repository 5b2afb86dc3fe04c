"""What the model card promises of the graphs in the package."""

from collections import Counter

import numpy as np
import pytest
from scipy.stats import spearmanr

import wordpath
from helpers import GENSIM_DATA
from wordpath._formats.graph_file import size_of_distances
from wordpath._loading import SHIPPED_GRAPHS, locate
from wordpath_analysis._evaluation.pairs import read_pairs


@pytest.mark.parametrize(("name", "least"), [("wordsim353.tsv", 0.8), ("simlex999.txt", 0.63)])
def test_similarity_scores(english, name, least):
    lines = (GENSIM_DATA / name).read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    known = [
        (english.similarity(a, b), float(s)) for a, b, s in rows if a in english and b in english
    ]
    assert len(known) > 0.95 * len(rows)
    assert spearmanr(known).statistic >= least


def test_the_graphs_keep_their_words_and_their_size(english):
    paper = wordpath.load("paper")
    assert len(paper) == 50_000 and len(english) >= 110_000
    assert all(word in english for word in (*paper.words, "fridge", "shampoo", "ice cream"))
    assert (round(english.params), paper.params) == (35, 20)
    assert (english.info["objective"], paper.info["objective"]) == ("distil", "distance")
    files = [*map(locate, SHIPPED_GRAPHS)]
    assert {*files[0].parent.glob("*.wpg*")} == {*files}
    assert all(
        size_of_distances(file) < 10**7 and file.stat().st_size < 3 * 10**7 for file in files
    )
    assert len(repr(english.info)) < 5000


def test_second_senses_have_edges_and_lookalikes_do_not(english):
    for pair in (["bank", "river"], ["bass", "fish"], ["python", "snake"], ["mouse", "keyboard"]):
        assert any(pair[1] in sense.words for sense in english.senses(pair[0])[1:])
        assert english.percentile(*pair) > 95
    assert english.percentile("river", "loan") < 95
    for word, stranger in (("doctor", "doctorow"), ("python", "brythonic"), ("beer", "beerbohm")):
        assert english.rank(word, stranger) > 30
    for word, stranger in (("sofa", "couchant"), ("run", "rancour"), ("covid", "coccus")):
        assert stranger not in dict(english.most_similar(word, 20))


def test_misspellings_answer_as_their_words_and_are_never_offered(english):
    for wrong, right in (("buisness", "business"), ("teh", "the"), ("recieve", "receive")):
        with pytest.warns(wordpath.LookupWarning, match=right):
            assert english.most_similar(wrong) == english.most_similar(right)
        assert wrong not in english.words


def test_the_edges_of_related_words_have_reasons(english):
    _, pairs, ratings = read_pairs(GENSIM_DATA / "wordsim353.tsv")
    related = [pair for pair, rating in zip(pairs, ratings, strict=True) if rating >= 7]
    steps = [step for a, b in related for step in english.explain(a, b).edges]
    assert np.mean([step.relation != "related" or bool(step.quote) for step in steps]) >= 0.92
    sources = {step.quote.source for step in steps if step.quote}
    assert all(source.startswith(("Wikipedia", "Open English Wordnet")) for source in sources)


def test_paths_run_through_words_and_no_hub_carries_them(english):
    pairs = np.random.default_rng(0).choice(english.words[:20_000], (500, 2))
    passed = Counter(word for a, b in pairs for word in english.path(a, b)[1:-1])
    assert None not in passed
    assert max(passed.values()) < 0.05 * len(pairs)


def test_related_words_are_few_edges_apart(english):
    _, pairs, ratings = read_pairs(GENSIM_DATA / "wordsim353.tsv")
    related = [pair for pair, rating in zip(pairs, ratings, strict=True) if rating >= 7]
    near = [a in english and b in english and len(english.path(a, b)) <= 5 for a, b in related]
    assert np.mean(near) >= 0.9
