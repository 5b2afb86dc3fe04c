"""Files of rated sentence pairs, and their scores."""

import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.stats import spearmanr

from helpers import TOPICS, graph_of, topic_vectors
from wordpath import BenchmarkError
from wordpath_analysis._evaluation.models import CosineModel, GraphModel
from wordpath_analysis._evaluation.pairs import PairSet, read_pairs
from wordpath_analysis._evaluation.scoring import score_texts

A, B, C, D = "A man sings, loudly.", "Someone is singing.", "# 1 of the 2 ran.", "Two dogs ran."
CSV = f'"{A}",{B},4.5\n{C},{D},1\n'


@pytest.mark.filterwarnings("ignore:.*taken for a")
@pytest.mark.parametrize(
    "text",
    [
        CSV,
        f"\ufeffMy pairs\r\n\r\nleft,right,mark\r\n{CSV}",
        f"{A};{B};4,5\n;;\n{C};{D};1\n",
        f"4.5\t{A}\t{B}\n1\t{C}\t{D}\n",
        f',Score,Sentence 2,Sentence 1\n0,4.5,{B},"{A}"\n1,1,{D},{C}\n',
        f"pair_ID\tsentence_A\tsentence_B\trelatedness_score\n7\t{A}\t{B}\t4.5\n9\t{C}\t{D}\t1\n",
        f"news\tMSR\t2012test\t0017\t4.500\t{A}\t{B}\nnews\tMSR\t2012test\t0024\t1.000\t{C}\t{D}\n",
    ],
)
def test_the_same_pairs_come_from_each_layout(tmp_path, text):
    (path := tmp_path / "sts.csv").write_text(text, encoding="utf-8")
    assert read_pairs(path, sentences=True) == ("sts", [(A, B), (C, D)], [4.5, 1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row"),
        (f"{B},{D},n/a\n{CSV}", "line 1: .*Name the columns"),
        (f"{CSV}{B},,3\n", "line 3: its sentence2 is missing"),
        (f"{CSV}{A},{B},3\n", "line 3: there are more cells"),
        (f"{B},{D},4.5,3.5\n{D},{B},1.5,2.5\n", "Name the columns sentence1"),
        (f"{B},{D},{B},4.5\n{D},{B},{D},1.5\n", "Name the columns sentence1"),
    ],
)
def test_a_fault_is_named(tmp_path, text, message):
    (path := tmp_path / "sts.csv").write_text(text, encoding="utf-8")
    with pytest.raises(BenchmarkError, match=message):
        read_pairs(path, sentences=True)


@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("row", ["{2}\t{0}\t{1}\n", '"{0}","{1}",{2}\n'])
def test_rated_rows_are_read_and_the_rest_counted(tmp_path, row, header):
    rows = [(B, D, "")] * 300 + [(A, B, 4.5), (B, D, ""), (C, D, 1)]
    rows = [("sentence1", "sentence2", "score")] * header + rows
    (path := tmp_path / "sts.txt").write_text("".join(row.format(*cells) for cells in rows))
    with pytest.warns(UserWarning, match="without a rating, which are not scored: 301"):
        assert read_pairs(path, sentences=True) == ("sts", [(A, B), (C, D)], [4.5, 1])


def test_vectors_are_scored_as_gensim_would():
    vectors, random = topic_vectors(0), np.random.default_rng(0)
    peer = KeyedVectors(vectors.values.shape[1])
    peer.add_vectors(vectors.words, vectors.values)
    texts, ratings = random.choice(np.ravel(TOPICS), (30, 2, 4)).tolist(), random.random(30)
    test = PairSet("sts", [(" ".join(a), " ".join(b) + " xqzzy.") for a, b in texts], ratings)
    score = score_texts(CosineModel(vectors), test)
    wanted = spearmanr([peer.n_similarity(a, b) for a, b in texts], ratings)[0]
    assert (score.spearman, score.coverage) == pytest.approx((wanted, 8 / 9))


def test_a_graph_is_scored_on_every_pair():
    graph = graph_of([("cat", "pet", 0.5), ("pet", "dog", 0.25)])
    pairs = [("xqzzy", "xqzzy"), ("dog", "pet"), ("cat", "pet"), ("cat", "xqzzy")]
    score = score_texts(GraphModel(graph), PairSet("sts", pairs, [4, 3, 2, 1]))
    assert (score.spearman, score.covered, score.total) == (pytest.approx(1), 5, 8)
