"""Files of vectors, as gensim, fastText, GloVe and people write them."""

import gzip
import pickle

import numpy as np
import pytest
from gensim.models import KeyedVectors

from helpers import GENSIM_DATA
from wordpath import ArgumentError, VectorFileError, vector_file
from wordpath.vector_file import Vectors

SAMPLE = Vectors(
    ["cat", "猫", "10", "no\xa0break"], np.float32([[1, 2], [-3e-9, 4], [5, 6], [0.1, 8]])
)
ROW = np.float32([1, 0]).tobytes()
BAD_BYTES = b"2 2\ncaf\xc3 " + ROW + b"caf\xc4 " + ROW
LONG = gzip.compress(b"".join(b"w%d 1 2\n" % number for number in range(9000)))


@pytest.mark.parametrize(
    ("name", "options"),
    [("v.txt", {}), ("v.txt.gz", {}), ("v.bin", {"binary": True}), ("v", {"write_header": False})],
)
def test_what_gensim_writes_is_read(tmp_path, name, options):
    theirs = KeyedVectors(2)
    theirs.add_vectors(*SAMPLE)
    theirs.save_word2vec_format(str(tmp_path / name), **options)
    words, values = vector_file.read(tmp_path / name)
    assert words == SAMPLE.words and np.array_equal(values, SAMPLE.values)


@pytest.mark.parametrize("name", ["v.txt", "v.txt.gz", "v.bin"])
def test_what_is_written_is_read_back_whatever_its_name(tmp_path, name):
    vector_file.write(SAMPLE, tmp_path / name)
    theirs = KeyedVectors.load_word2vec_format(str(tmp_path / name), binary=name == "v.bin")
    for words, values in (vector_file.read(tmp_path / name), (theirs.index_to_key, theirs.vectors)):
        assert words == SAMPLE.words
        np.testing.assert_allclose(values, SAMPLE.values, rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("v.txt", b"", "no vectors"),
        ("v.txt", b"3 2\na 1 2\n", "promises 3 words"),
        ("v.txt", b"a 1 2\nb 1\n", "line 2"),
        ("v.txt", b"a 1 2\nb 1 nan\n", "line 2 holds a number that is not finite"),
        ("v.txt", b"caf\xe9 1 2\n", "not UTF-8"),
        ("v.txt", b"PK\x03\x04", "zip"),
        ("v.bin", b"2 2\na 12345678b 1", "record 2 of 2"),
        ("v.txt", b"999999999999 2\na 1 0\n", "999,999,999,999 words and it holds 1. .*--limit 1"),
        ("v.bin", b"999999999999 2\na " + ROW, "999,999,999,999 words and it holds 1. .*--limit 1"),
        ("v.bin", b"1 2\na " + ROW + b"b " + ROW, "promises 1 words and it holds 2"),
        ("v.bin", (b"2 2\na " + ROW + b"\nb " + ROW)[:-3], "record 2 of 2, at byte 14, is cut"),
        ("v.bin", b"1 99999999999\na " + ROW, "from 1 to 100,000 dimensions"),
        ("v.bin", BAD_BYTES, "record 1 of 2.* not UTF-8. --lenient"),
        ("v.gz", LONG[: len(LONG) // 2], r"v.gz: it breaks off at record \d,\d+ .* byte \d+,\d+"),
        ("v.txt", b"a 0.1234 0.5\nb 0.1234 0.5 0.7\nc 1 2\n", "line 2 is not a word and 2"),
        ("v.txt", b"4 2\npad 0 0\na 1 0\nb 1 0\nc nan 1\n", "line 5 .* not finite, for 'c'"),
        ("v.txt", b"a 1 x\nb 1 2\n", "line 1 is not a word and 2"),
        ("v.csv", b"a,(1),2\nb,(3),4\n", "line 1 is not a word and 2"),
        ("v.txt", b"a 1 1e99\n", "line 1 .* not finite"),
        ("v.txt", b"x" * 1001 + b" 1 2\n", "1 to 1,000 characters"),
        ("v.txt", b"Some prose, and no more.\n", "Give word2vec"),
        ("v.txt", "a 1 2".encode("utf-16"), "UTF-16"),
        ("v.bin", pickle.dumps({"a": [1.0]}), "a pickle.*Give word2vec"),
        ("v.bin", b"\n<!DOCTYPE html><title>404</title>", "a web page"),
        ("v.bin", (GENSIM_DATA / "lee_fasttext_new.bin").read_bytes()[:99], "fastText model"),
        ("v.bin", LONG, "compressed file without its ending"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_fault(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(VectorFileError, match=message):
        vector_file.read(tmp_path / name)


def read(tmp_path, data, name="v.txt", **options):
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    words, values = vector_file.read(tmp_path / name, **options)
    return dict(zip(words, values.tolist(), strict=True))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("lee_fasttext.vec", {}),
        ("test_glove.txt", {"no_header": True}),
        ("euclidean_vectors.bin", {"binary": True}),
    ],
)
def test_real_files_give_what_gensim_finds(name, options):
    theirs = KeyedVectors.load_word2vec_format(GENSIM_DATA / name, **options)
    for limit in (None, 7):
        words, values = vector_file.read(GENSIM_DATA / name, limit=limit)
        assert words == theirs.index_to_key[:limit]
        assert np.array_equal(values, theirs.vectors[:limit])


@pytest.mark.parametrize(
    "text",
    [
        "2 2\nNew York 1 0.5\n7 0 1\n",
        "New York 1 0.5\n7 0 1",
        "\ufeffNew York 1 0.5 \r\n\r\n7 0 1 \r\n",
        "My vectors\n\n2 2\nNew York\t1\t.5\r7\t0\t1e0\r",
        'word,x,y\n"New York",1,0.5\n,,\n7,0,1\n',
        "New York;1;0,5\n7;0;1\n",
    ],
)
def test_a_file_as_people_save_it_gives_the_same_vectors(tmp_path, text):
    assert read(tmp_path, text) == {"New York": [1, 0.5], "7": [0, 1]}


def test_odd_words_stay_as_they_are(tmp_path):
    words = ["7", ",", '"', "#", ". . .", "web 2.0", "apollo 11", "nan", "<html>", "Cat", "cat"]
    text = "".join(f"{word} 1 0\n" for word in words)
    assert list(read(tmp_path, text)) == words


def test_a_vector_that_counts_is_no_header(tmp_path):
    assert read(tmp_path, "a 0 1 2\nb 1 1 0\n") == {"a": [0, 1, 2], "b": [1, 1, 0]}


def test_the_content_tells_text_from_binary(tmp_path):
    wanted = {"a": [1, 0]}
    assert read(tmp_path, "1 2\na 1.00000 0.00000\n", "text.bin") == wanted
    assert read(tmp_path, b"1 2\na " + ROW, "binary.w2v") == wanted


def test_a_limit_accepts_a_short_file_and_reads_no_further(tmp_path):
    assert list(read(tmp_path, "3 2\na 1 0\nb 0 1\n", limit=2)) == ["a", "b"]
    assert list(read(tmp_path, "a 1 0\nb 0 1\nc nan 1\n", limit=2)) == ["a", "b"]
    assert list(read(tmp_path, "a 1 0\n", limit=9)) == ["a"]
    with pytest.raises(ArgumentError, match="limit"):
        read(tmp_path, "a 1 0\n", limit=0)


def test_lenient_reading_reports_what_collided(tmp_path):
    with pytest.warns(UserWarning) as notes:
        assert list(read(tmp_path, BAD_BYTES, "v.bin", lenient=True)) == ["caf\ufffd"]
    assert "not UTF-8: 2" in str(notes[0].message)
    assert "collided" in str(notes[1].message) and "1 ('caf\ufffd')" in str(notes[1].message)


def test_a_phrase_is_refused_before_writing_or_written_with_underscores(tmp_path):
    phrase, path = Vectors(["new york", "cat"], np.eye(2)), tmp_path / "v.txt"
    with pytest.raises(VectorFileError, match="'new york'"):
        vector_file.write(phrase, path)
    with pytest.raises(VectorFileError, match="another word"):
        vector_file.write(Vectors(["a b", "a_b"], np.eye(2)), path, underscores=True)
    assert not list(tmp_path.iterdir())
    vector_file.write(phrase, path, underscores=True)
    assert KeyedVectors.load_word2vec_format(path).index_to_key == ["new_york", "cat"]


def test_a_damaged_file_is_read_or_refused_and_nothing_else(tmp_path):
    random, refused = np.random.default_rng(0), 0
    for name in ("v.txt", "v.bin", "v.bin.gz"):
        vector_file.write(SAMPLE, tmp_path / name)
        whole = (tmp_path / name).read_bytes()
        for _ in range(200):
            data = bytearray(whole[: random.integers(len(whole) // 2, len(whole) + 9)])
            data[random.integers(len(data))] = random.integers(256)
            try:
                assert np.isfinite(list(read(tmp_path, bytes(data), name).values())).all()
            except VectorFileError:
                refused += 1
    assert 300 < refused < 600
