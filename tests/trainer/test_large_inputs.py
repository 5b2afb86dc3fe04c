"""Dumps, records, standard input, phrases, and keeping to the memory limit."""

import csv
import gzip
import io
import json
import subprocess
import tracemalloc

import numpy as np
import pytest
from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases
from test_corpus import LINES, TEXT, lines_of, read

import wordpath
from helpers import GENSIM_DATA, TOPICS, WORDPATH, assert_one_error, run_wordpath, topic_text
from wordpath import ArgumentError, CorpusError, vector_file
from wordpath._progress import NullProgress
from wordpath.internal.reasons import english
from wordpath.tokens import TokenRule
from wordpath_trainer._baselines.skipgram import write_tokens
from wordpath_trainer._counts.cooccurrence import count_cooccurrences
from wordpath_trainer._embed import knn
from wordpath_trainer._embed.linalg import unit_rows
from wordpath_trainer._runtime.parallel import using_threads
from wordpath_trainer._text.phrases import joined
from wordpath_trainer._text.segments import numbered
from wordpath_trainer.settings import Settings

FIRST, SECOND = TEXT.splitlines()
NEWS = GENSIM_DATA / "lee_background.cor"


def read_field(path, field, memory=10**9):
    return lines_of(read(path, field=field, memory=memory))


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


ROWS = [["id", "body"], [1, FIRST], [2, SECOND]]
RECORDS = {
    "plain.csv": table(ROWS),
    "excel.CSV": "\ufeffsep=;\r\n" + table(ROWS, delimiter=";") + ";\r\n",
    "titled.csv": "Body,\n,\n" + table([[" ID", "Body ", "x"], *ROWS[1:]], quoting=csv.QUOTE_ALL),
    "joined.csv": table([*ROWS[:2], [], ROWS[0], ROWS[2]]),
    "one-cell.csv": table([ROWS[0], [1, TEXT]]),
    "one-column.csv": "body\n" + TEXT,
    "raw.tsv": f'id\tbody\n1\t"The" {FIRST[4:]}\n2\t{SECOND}\n',
    "saved-as.txt": table(ROWS, delimiter="\t"),
    "plain.jsonl": json_lines({"id": 1, "body": FIRST}, {"body": SECOND}),
    "windows.json": "\ufeff\r\n" + json_lines({"Body": TEXT}).replace("\n", "\r\n\r\n"),
    "joined.jsonl": "".join("\ufeff" + json_lines({"body": line}) for line in (FIRST, SECOND)),
    "tokens.jsonl": json_lines(*({"body": line} for line in LINES)),
}


@pytest.mark.parametrize("name", RECORDS)
def test_each_way_of_saving_records_reads_the_same(tmp_path, name):
    (tmp_path / name).write_bytes(RECORDS[name].encode())
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress(RECORDS[name].encode()))
    assert read_field(tmp_path / name, "body") == LINES
    assert read_field(tmp_path / f"{name}.gz", "body") == LINES


def test_a_nested_field_and_records_without_it(tmp_path):
    (tmp_path / "a.jsonl").write_text(json_lines({"a": {"b": TEXT}}, {"a": 1}, {"a": {"b": None}}))
    with pytest.warns(UserWarning, match=r"without 'a\.b': 2"):
        assert read_field(tmp_path / "a.jsonl", "a.b") == LINES


@pytest.mark.parametrize("name", ["plain.csv", "plain.jsonl"])
def test_without_a_field_it_is_text_or_else_the_prose_with_a_note(tmp_path, name):
    (tmp_path / name).write_text(RECORDS[name].replace("body", "text"), encoding="utf-8")
    assert read_field(tmp_path / name, None) == LINES
    (tmp_path / name).write_text(RECORDS[name], encoding="utf-8")
    with pytest.warns(UserWarning, match="'id', 'body'.*--field"):
        assert read_field(tmp_path / name, None) == LINES


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        ("id;title\n1;a\n", "no column 'body'. Its first row is 'id', 'title'"),
        ('id,body\n1,a\n2,"open\n3,b\n', "line 3: a quote"),
        ("id,body\n1,a cat, a dog\n", "Line 2 .* 3 cells.*Put quotes"),
        ('{"title": "a"}\n', "no field 'body'. It has 'title'"),
        ('{"body": "a"}\n{"body": "cut', "Line 2 .* not valid JSON"),
        ('{"body": 7}\n', "Line 1 .* neither a text"),
        (json_lines({"body": "a " * 40_000}), "Line 1 .* over 62,500 characters.*--memory"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_is_named(tmp_path, data, fault):
    (tmp_path / "records").write_text(data)
    with pytest.raises(CorpusError, match=fault):
        read_field(tmp_path / "records", "body", memory=10**6)


@pytest.mark.slow
def test_standard_input_gives_the_graph_of_the_file(corpus_file, tmp_path):
    records = json_lines(*({"post": line} for line in corpus_file.read_text().splitlines()))
    command = [*WORDPATH, "train", "-", "--field=post", "--steps=20", "-o", tmp_path / "g.wpg"]
    subprocess.run(command, input=records.encode(), check=True)
    assert wordpath.load(tmp_path / "g.wpg") == wordpath.train(corpus_file, steps=20)
    assert_one_error(run_wordpath("train", "-", "-o", tmp_path / "g.wpg"), "corpus is empty")


def test_terms_become_words_the_first_and_longest_first():
    text = "New York Times, in new york. New\nYork new new york city hall"
    terms = ["New York", "new_york_times", "york city", "city-less", "old york"]
    with pytest.warns(UserWarning, match=r"too rare.*3 \('city-less', 'old york', 'york city'\)"):
        assert lines_of(read([text], terms=terms)) == [
            ["new york times", "in", "new york", "new"],
            ["york", "new", "new york", "city", "hall"],
        ]


def test_found_phrases_are_joined_as_gensim_joins_them():
    lines = [TokenRule().split(line) for line in NEWS.read_text().splitlines()]
    model = Phrases(
        lines, 5, 0.5, delimiter=" ", scoring="npmi", connector_words=ENGLISH_CONNECTOR_WORDS
    ).freeze()
    model.phrasegrams = {
        phrase: score
        for phrase, score in model.phrasegrams.items()
        if {phrase.split()[0], phrase.split()[-1]}.isdisjoint(english.FUNCTION_WORDS)
    }
    corpus = read(NEWS, vocab=10**6, min_count=1, phrases=True)
    assert "he said" not in corpus.words
    assert {"new york", "prime minister", "secretary of state"} <= {*corpus.words}
    assert lines_of(corpus) == [model[line] for line in lines]


@pytest.mark.slow
def test_phrases_reach_the_graph_its_queries_and_vectors(tmp_path):
    text, terms = tmp_path / "text.txt", tmp_path / "terms.txt"
    text.write_text(topic_text(TOPICS).replace("horse", "Polar Bear"))
    terms.write_text("polar bear\n")
    assert not run_wordpath("train", text, "--terms", terms, "-o", tmp_path / "g.wpg").returncode
    graph = wordpath.load(tmp_path / "g.wpg")
    assert graph.most_similar("Polar  Bear", 1)[0][0] in TOPICS[0]
    assert graph.index("polar_bear") == graph.index("polar bear")
    run_wordpath("vectors", text, "--terms", terms, "--dim", 8, "-o", tmp_path / "v.txt")
    assert "polar_bear" in vector_file.read(tmp_path / "v.txt").words


@pytest.mark.parametrize("line_end", ["\n", " "], ids=["lines", "one line"])
@pytest.mark.slow
def test_the_memory_limit_changes_no_word_and_no_count(line_end):
    text, found = (NEWS.read_text() * 3).replace("\n", line_end), []
    terms = ["of the", "in the", "in the west bank", "prime minister"]
    for memory in (10**9, 10**6):
        corpus = read([text], vocab=900, terms=terms, memory=memory)
        with using_threads(2):
            presence = np.linspace(0.1, 1, 900)
            counts = count_cooccurrences(corpus, 3, NullProgress(), memory // 3, presence)
        found.append([corpus.words, corpus.ids, counts.indptr, counts.indices, counts.data])
    np.testing.assert_equal(*found)


@pytest.mark.parametrize("options", [{}, {"cased": True, "pretokenized": True}], ids=str)
def test_numbering_agrees_with_the_token_rule_on_random_text(options):
    rule = TokenRule(**options)
    marks = [*"abAé'-+#,\0猫Σ\u0301\u00a0\x1f\t\r\n", *" " * 4]
    text = "".join(np.random.default_rng(0).choice(np.array(marks, object), 200_000))
    expected = [words for line in text.split("\n") if (words := rule.split(line))]
    assert lines_of(read([text], vocab=10**6, min_count=1, memory=3 * 10**6, **options)) == expected


def test_a_term_is_joined_across_the_end_of_a_segment():
    passages = ["x ", "new ", "york ", "times ", "new ", "york ", "new ", "\n"]
    phrases = [("new", "york"), ("new", "york", "times")]
    segments = joined(numbered(passages, TokenRule(), memory=1), phrases)
    found = [words[at] for words, ids in segments for at in ids if at >= 0]
    assert found == ["x", "new york times", "new york", "new"]


@pytest.mark.slow
def test_one_long_line_of_ever_new_words_keeps_to_the_limit(tmp_path):
    numbers = np.random.default_rng(0).zipf(1.1, 250_000)
    (tmp_path / "line.txt").write_text(" ".join(f"w{number}" for number in numbers.tolist()))

    def peak(source, memory):
        tracemalloc.start()
        with using_threads(2):
            corpus = read(source, vocab=3000, memory=memory)
            count_cooccurrences(corpus, 5, NullProgress(), memory)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak([TEXT], 10**9)  # It loads the kernels.
    assert peak(tmp_path / "line.txt", 10**7) < 10**7 < peak(tmp_path / "line.txt", 10**9) / 2


@pytest.mark.slow
def test_neither_memory_nor_threads_change_the_graph():
    graphs = [
        wordpath.train(NEWS, vocab=800, steps=20, **settings).edges()
        for settings in ({"threads": 2}, {"threads": 1, "memory": "1 MB", "device": "cpu:0"})
    ]
    np.testing.assert_equal(*graphs)


def test_neighbours_are_exact_across_tiles_and_ties(monkeypatch):
    monkeypatch.setattr(knn, "_TILE", 16)
    vectors = unit_rows(np.random.default_rng(0).choice(np.float32([-1, 1]), (70, 16)))
    found = knn.find_neighbors(vectors, np.zeros(70, np.int32), 40, NullProgress())
    cosines = vectors @ vectors.T - 9 * np.eye(70)
    order = np.argsort(-cosines, kind="stable")[:, :40]
    np.testing.assert_equal(found.nearest, order)
    np.testing.assert_equal(found.cosines, np.take_along_axis(cosines, order, 1))


def test_skipgram_gets_no_line_longer_than_gensim_reads(tmp_path):
    corpus = read(["a b " * 6000, "b a"])
    write_tokens(corpus, tmp_path / "tokens")
    lengths = [len(line.split()) for line in (tmp_path / "tokens").read_text().splitlines()]
    assert (max(lengths), sum(lengths), lengths[-1]) == (1000, 12_002, 2)


def test_sizes_and_devices_are_checked_before_the_text_is_read():
    sizes = [Settings(memory=size).memory for size in ("1.5G", "64 mb", "1MiB", 10**6)]
    assert sizes == [15 * 10**8, 64 * 10**6, 2**20, 10**6]
    for bad in ({"memory": "512"}, {"memory": "much"}, {"terms": "a b"}, {"field": ""}):
        with pytest.raises(ArgumentError, match=next(iter(bad))):
            wordpath.train("absent.txt", **bad)
    pytest.importorskip("torch")
    for device in ("cuda:99", "abacus", "meta"):
        with pytest.raises(ArgumentError, match=f"cannot use the device '{device}'"):
            wordpath.train("absent.txt", device=device)
