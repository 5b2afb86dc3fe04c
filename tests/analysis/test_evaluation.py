"""`wordpath evaluate`: its readers, and its scores against gensim's and SciPy's."""

import json

import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.stats import bootstrap, spearmanr

from helpers import GENSIM_DATA, assert_one_error, graph_of, run_wordpath, scipy_distances
from wordpath import ArgumentError, BenchmarkError, GraphFileError, vector_file
from wordpath_analysis._evaluation.models import GraphModel, model_of, open_source
from wordpath_analysis._evaluation.pairs import PairSet, read_pairs
from wordpath_analysis._evaluation.questions import Question, QuestionSet, read_questions
from wordpath_analysis._evaluation.scoring import score_analogies, score_pairs
from wordpath_cli._commands.evaluate import evaluate

ROWS = [("cat", "dog", 7.5), ("nan", "null", 1), ("new", "1990", 3.25)]


def table(row, above=""):
    return above + "".join(row.format(*cells, n=n) + "\n" for n, cells in enumerate(ROWS, 1))


def saved(tmp_path, text, name="set.csv"):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return tmp_path / name


@pytest.mark.parametrize(
    "text",
    [
        table("{},{},{}"),
        table("{};{};{}", "this;that;mark\n"),
        table("{} {} {}", "My word pairs\nword1 word2 score\n"),
        table("{}\t{}\t{}", "Word 1\tWord 2\tHuman (mean)\n"),
        table("{}  {} {}\r", "\ufeff# a comment\r\n\r\n"),
        table("{};{};{}\n;;", "My ratings;;\n\nWORD1;WORD2;SCORE\n").replace(".", ","),
        table('"{}", "{}", "{}",'),
        table("{n},{},{},{}", ",word1,word2,similarity\n"),
        table("{2},{0},{1}", "score,first,second\n"),
        table("{2},{1},{0}", "score,word2,word1\n"),
        table("{}\t{}\tN\t{}\t4.4\t1", "word1\tword2\tPOS\tSimLex999\tconc(w1)\tSimAssoc333\n"),
        table("{}\t{}\tV\t{}\tSYNONYMS"),
        table("{}\t{}\t{}\t8\t6\t9"),
        table('{n}\t{}\tn\t{}\tv\t" a <b> cat </b>, 1\tsaid " so\t{}\t9\t2'),
    ],
    ids="csv other title ws353 spaces excel quoted pandas moved back simlex verb rw scws".split(),
)
def test_pairs_are_read_however_they_were_saved(tmp_path, text):
    found = read_pairs(saved(tmp_path, text))
    assert [(*pair, n) for pair, n in zip(found.pairs, found.ratings, strict=True)] == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row of two words"),
        (table("{},{},{}") + "a,b,high\n", "line 4: the score 'high'"),
        (table("{},{},{}", "word1,word2,score\na,b,n/a\n"), "line 2: the score 'n/a'"),
        (table("{},{},{}") + "a,,3\n", "line 4: its word2 is missing"),
        (
            table("{},{},{}", "a,b,score\n").replace(".", ","),
            "line 2: there are more cells",
        ),
        (table("{},{},{},4", "a,b,ann,bob\n"), "Name the columns word1, word2, score"),
        (table("{},{},{}").encode("utf-16"), "not UTF-8"),
    ],
    ids=range(7),
)
def test_a_bad_table_of_pairs_names_its_fault(tmp_path, text, message):
    with pytest.raises(BenchmarkError, match=message):
        read_pairs(saved(tmp_path, text))


def test_googles_file_is_read_whole_and_in_its_two_parts():
    sets = read_questions(GENSIM_DATA / "questions-words.txt")
    assert [len(found.questions) for found in sets] == [19_544, 8_869, 10_675]


@pytest.mark.parametrize(
    "text",
    [
        "i me we us\n",
        "a,b,c,d\ni,me,we,us\n",
        "Title\n\ni;me;we;us\n",
        ",type,word1,word2,word3,target\n0,JJ_JJR,i,me,we,us\n",
        "target,word3,word2,word1\nus,we,me,i\n",
    ],
)
def test_questions_are_read_however_they_were_saved(tmp_path, text):
    assert read_questions(saved(tmp_path, text))[0].questions == [(("i", "me", "we"), ("us",))]


def test_a_bats_folder_asks_each_pair_with_every_other(tmp_path):
    saved(tmp_path, "cat\tkitten\ndog\tpuppy/pup\n", "young/E01.txt")
    saved(tmp_path, "a\tb\nc\td\ne\tf\n", "letters/E02.txt")
    letters, young = read_questions(tmp_path)
    assert (letters.name, len(letters.questions)) == ("letters", 6)
    assert young.questions == [
        (("cat", "kitten", "dog"), ("puppy", "pup")),
        (("dog", "puppy", "cat"), ("kitten",)),
    ]


def test_vectors_score_as_in_gensim(tmp_path):
    random, pairs = np.random.default_rng(0), GENSIM_DATA / "wordsim353.tsv"
    words = sorted({word.lower() for pair in read_pairs(pairs).pairs for word in pair})[:-60]
    values = random.normal(size=(len(words), 6)).astype(np.float32)
    vector_file.write(vector_file.Vectors(words, values), tmp_path / "v.txt")
    ours, theirs = (
        model_of(open_source(tmp_path / "v.txt")),
        KeyedVectors.load_word2vec_format(tmp_path / "v.txt"),
    )
    _, expected, missing = theirs.evaluate_word_pairs(pairs)
    score = score_pairs(ours, read_pairs(pairs))
    assert (score.spearman, score.coverage) == pytest.approx(
        (expected[0], 1 - missing / 100), abs=1e-4
    )

    lines = [": all"]
    for _ in range(300):
        a, b, c = random.choice(words, 3, replace=False).tolist()
        lines.append(f"{a} {b} {c} {theirs.most_similar([b, c], [a])[random.integers(3)][0]}")
    questions = saved(tmp_path, "\n".join([*lines, "a b c unheard"]))
    (score,) = score_analogies(ours, read_questions(questions))
    assert score.accuracy == theirs.evaluate_word_analogies(questions)[0]
    assert (score.covered, score.total) == (300, 301)


def test_a_graphs_score_and_interval_equal_scipys(small):
    random = np.random.default_rng(0)
    left, right = random.integers(len(small) - 1, size=(2, 200))
    closeness = -scipy_distances(small)[left, right]
    ratings = closeness.clip(-9) + random.normal(size=200)
    pairs = [(f"W{a}", f"w{b}") for a, b in zip(left, right, strict=True)]
    score = score_pairs(GraphModel(small), PairSet("set", pairs, ratings))
    assert score.spearman == pytest.approx(spearmanr(closeness, ratings)[0])
    options = {"paired": True, "method": "percentile", "n_resamples": 1000, "random_state": random}
    expected = bootstrap((closeness, ratings), lambda x, y: spearmanr(x, y)[0], **options)
    assert score.interval == pytest.approx(expected.confidence_interval, abs=0.02)


def test_unknown_words_are_skipped_or_inferred():
    model = GraphModel(graph_of([("a", "b", 1), ("b", "c", 4), ("c", "d", 1)]))
    # The mean distance from a is 3, which lies between those of (a, b) and (a, c).
    test = PairSet("set", [("a", "b"), ("a", "?"), ("a", "c"), ("?", "!")], [3, 4, 2, 1])
    skipped, inferred = (score_pairs(model, test, way) for way in ("skip", "infer"))
    assert (skipped.spearman, inferred.spearman) == pytest.approx((1, 0.8))
    assert skipped.coverage == inferred.coverage == 0.5
    asked = [QuestionSet("set", [Question(("a", "b", "c"), (answer,)) for answer in "d?"])]
    assert [score_analogies(model, asked, way)[0].accuracy for way in ("skip", "infer")] == [1, 0.5]
    assert score_pairs(model, PairSet("none", [("?", "!")], [1])).spearman is None


def test_a_model_is_told_by_its_contents(tmp_path, small):
    small.save(tmp_path / "graph")
    assert open_source(tmp_path / "graph").words == small.words
    with pytest.raises(ArgumentError, match="is a graph"):
        model_of(open_source(tmp_path / "graph"), geometry="poincare")
    with pytest.raises(ArgumentError, match="not in the Poincaré ball"):
        model_of(open_source(saved(tmp_path, "a 1 2\n")), geometry="poincare")
    with pytest.raises(GraphFileError, match="damaged"):
        open_source(saved(tmp_path, "a 1 2\n", "g.wpg"))


@pytest.mark.slow
def test_the_command_prints_json_or_one_error(tmp_path, capsys):
    graph_of([("cat", "dog", 1), ("dog", "fox", 2)]).save(tmp_path / "g.wpg")
    pairs = saved(tmp_path, "cat,dog,9\ndog,fox,5\ncat,fox,1\ncat,emu,3\n", "mine.csv")
    evaluate(str(tmp_path / "g.wpg"), pairs=[pairs], as_json=True)
    (score,) = json.loads(capsys.readouterr().out)
    assert (score["name"], score["spearman"], score["coverage"]) == ("mine", pytest.approx(1), 0.75)
    assert_one_error(run_wordpath("evaluate", "english", "--pairs", tmp_path / "no.csv"), "no.csv")
    evaluate(str(tmp_path / "g.wpg"))
    listing = capsys.readouterr().out
    assert all(name in listing for name in ("wordsim353", "simlex999", "questions-words syntactic"))
