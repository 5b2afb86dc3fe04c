"""Pairs and analogies: columns are found by name, and no row is bent or dropped."""

import numpy as np
import pandas as pd
import pytest

from wordpath import BenchmarkError
from wordpath._formats.word_pairs import read_word_pairs
from wordpath_analysis._evaluation.pairs import read_pairs
from wordpath_analysis._evaluation.questions import read_questions
from wordpath_analysis.tasks._datasets import ENTAILMENT_LABELS
from wordpath_analysis.tasks._datasets import read_pairs as read_sentences
from wordpath_cli._commands.evaluate import evaluate

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WORDS = ["cat", "new york", '"', 'a"b', "a,b", "a;b", "#", "nan", "é", "source", "target"]
NAME_THEM = "line 1: .*Name the columns word1, word2"


def saved(tmp_path, text, name="set.csv"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


@pytest.mark.parametrize("options", [{}, {"sep": "\t"}, {"sep": ";", "decimal": ","}])
def test_what_pandas_writes_comes_back_equal(tmp_path, options):
    for seed in range(25):
        random = np.random.default_rng(seed)
        a, b, c, d = random.choice(WORDS, (4, 5)).tolist()
        ratings = (random.integers(40, size=5) / 4).tolist()
        columns = {"word1": a, "word2": b, "word3": c, "target": d, "score": ratings}
        frame = pd.DataFrame({**columns, "note": 'two\nlines, "quoted"'})
        path = saved(
            tmp_path,
            frame.sample(frac=1, axis=1, random_state=seed).to_csv(index=seed % 2 == 0, **options),
        )
        pairs = list(zip(a, b, strict=True))
        assert read_word_pairs(path) == pairs and read_pairs(path)[1:] == (pairs, ratings)
        asked = [(*question.given, *question.answers) for question in read_questions(path)[0][1]]
        assert asked == list(zip(a, b, c, d, strict=True))


@pytest.mark.parametrize("separator", ",\t")
def test_sentences_that_pandas_quoted_are_read(tmp_path, separator):
    frame = pd.DataFrame({"premise": '"A"\ncat', "hypothesis": "b,\tc", "label": ["neutral"] * 2})
    path = saved(tmp_path, frame.to_csv(sep=separator))
    assert read_sentences(path, ENTAILMENT_LABELS) == [(1, ["A", "cat"], ["b", "c"])] * 2


@pytest.mark.parametrize(
    "text",
    [
        "id,word1,word2\n1,cat,dog\n2,oak,elm\n",
        "Word_2;Word_1\ndog;cat\nelm;oak\n",
        "1,cat,dog\n2,oak,elm\n",
        "w1,w2\ncat,dog\noak,elm\n",
        "p1,cat,dog\np2,oak,elm\n",
        "0,1\ncat,dog\noak,elm\n",
        ",0,1\n0,cat,dog\n1,oak,elm\n",
        "this,that,score\ncat,dog,7\noak,elm,8\n",
        ",this,that\n0,cat,dog\n1,oak,elm\n",
        "id,this,that\np1,cat,dog\np2,oak,elm\n",
        "cat dog N 7\noak elm N 8\n",
    ],
)
def test_pairs_to_query_lose_their_header_and_ids(tmp_path, text):
    assert read_word_pairs(saved(tmp_path, text)) == [("cat", "dog"), ("oak", "elm")]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_word_pairs, "cat dog\noak elm\nnew york usa\n", "line 3: there are more cells"),
        (read_word_pairs, "cat\tdog\noak\n", "line 2: its word2 is missing"),
        (read_pairs, "id,word1,word2\n1,cat,dog\n2,oak,elm\n", NAME_THEM),
        (read_word_pairs, "id,word2\n1,dog\n2,elm\n", NAME_THEM),
        (read_pairs, "cat,dog,#DIV/0!\noak,elm,2\nox,cow,3\n", NAME_THEM),
        (read_pairs, "17,cat,dog\n4,oak,elm\n", NAME_THEM),
        (read_pairs, "1,cat,dog\n2,oak,elm\n", NAME_THEM),
        (read_pairs, "kind,x,y,score\npet,cat,dog,1\n", NAME_THEM),
        (read_pairs, 'a,b,"1,250"\nc,d,900\n', "line 1: '1,250' is ambiguous"),
        (read_pairs, "cat,dog,7,5\noak,elm,8,25\n", "quotes around a cell that holds ','"),
        (read_pairs, "cat dog 1\noak elm 2\nmoon apollo 11 5\n", "line 3: there are more cells"),
        (read_pairs, "cat,dog,n/a\noak,elm,2\nox,cow,3\n", NAME_THEM),
        (read_questions, "new york usa oslo norway\na b c e\nf g h i\n", "line 1: .*quotes"),
        (read_pairs, "Ratings from 2020 study\ncat dog 1\nox cow 2\n", "line 1: .* before a title"),
        (read_questions, "1,i,me,we\n2,he,him,she\n", "line 1: .*quotes"),
    ],
)
def test_a_row_that_does_not_fit_is_named(tmp_path, read, text, message):
    with pytest.raises(BenchmarkError, match=message):
        read(saved(tmp_path, text))


def test_no_question_passes_for_a_header_or_a_section(tmp_path):
    text = ': faces\n:) happy :( sad\na b c d\n"new york" usa oslo norway\n'
    firsts = [given[0] for given, _ in read_questions(saved(tmp_path, text))[0].questions]
    assert firsts == [":)", "a", "new york"]


def test_a_comma_in_a_word_does_not_make_a_question_a_pair(tmp_path):
    (found,) = read_questions(saved(tmp_path, "one 1 thousand 1,000\n"))
    assert found.questions == [(("one", "1", "thousand"), ("1,000",))]


def test_evaluate_says_among_how_many_words_it_chose(tmp_path, capsys):
    np.save(tmp_path / "v.npy", np.eye(6))
    words, questions = saved(tmp_path, "\n".join("pqrstu"), "w.txt"), saved(tmp_path, "p q r s\n")
    evaluate(str(tmp_path / "v.npy"), analogies=[questions], limit=5, words=words)
    assert "among 5 words" in capsys.readouterr().out
