"""Reading text and counting, on files as people really save them."""

import bz2
import gzip
import lzma
from collections import Counter

import numpy as np
import pytest

from helpers import TOPICS, topic_text
from wordpath import CorpusError
from wordpath._progress import NullProgress
from wordpath_trainer._stages import open_stages
from wordpath_trainer._text.token_ids import LINE_END
from wordpath_trainer.settings import Settings

TEXT = "The café's cat sat.\nA cat, a dog!\n"
LINES = [["the", "café's", "cat", "sat"], ["a", "cat", "a", "dog"]]


def stages_of(source, **settings):
    with open_stages(source, Settings(**settings), NullProgress()) as stages:
        return stages


def read(source, **settings):
    return stages_of(source, **settings).corpus


def lines_of(corpus):
    lines = np.split(corpus.ids, np.flatnonzero(corpus.ids == LINE_END) + 1)[:-1]
    return [[corpus.words[word] for word in line[:-1]] for line in lines]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("plain", TEXT.encode()),
        ("windows.txt", TEXT.replace("\n", "\r\n").encode("utf-8-sig")),
        ("old-mac.txt", TEXT.replace("\n", "\r").encode()),
        ("spaced.txt", ("\n\n" + TEXT.replace(" ", " \t\u00a0").replace("\n", "\n \n")).encode()),
        ("typeset.txt", TEXT.upper().replace("É'", "E\u0301’").rstrip().encode()),
        ("a.txt.gz", gzip.compress(TEXT.encode(), mtime=0)),
        ("a.BZ2", bz2.compress(TEXT.encode())),
        ("a.xz", lzma.compress(TEXT.encode())),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_way_of_saving_reads_the_same(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert lines_of(read(tmp_path / name)) == LINES


def test_folders_paths_texts_and_token_lists_read_the_same(tmp_path):
    first, second = tmp_path / "a.txt", tmp_path / "deeper/b.txt"
    second.parent.mkdir()
    for path, line in zip((first, second), TEXT.splitlines(), strict=True):
        path.write_text(line, encoding="utf-8")
    for ignored in (".DS_Store", "earlier.wpg"):
        (tmp_path / ignored).write_bytes(b"\xff\x00")
    for source in (
        tmp_path,
        str(tmp_path),
        [str(first), str(second)],
        iter([first, second]),
        [TEXT],
        iter(TEXT.splitlines()),
        ([word.upper() for word in line] for line in LINES),
    ):
        assert lines_of(read(source)) == LINES


def test_tokens_in_a_list_stay_whole():
    assert read([["New York", "km/h", ""]]).words == ["new york", "km/h"]


def test_a_line_of_several_megabytes_loses_no_word(tmp_path):
    words = np.random.default_rng(0).choice(["äbc", "de", "fghij", "猫"], 700_000).tolist()
    (tmp_path / "line.txt").write_text(" ".join(words), encoding="utf-8")
    assert lines_of(read(tmp_path / "line.txt")) == [words]


def test_the_vocabulary_is_the_commonest_words_that_are_not_excluded():
    text = topic_text(TOPICS, lines=50)
    corpus = read([text], vocab=10, exclude=["The"])
    expected = [pair for pair in Counter(text.split()).most_common() if pair[0] != "the"][:10]
    assert list(zip(corpus.words, corpus.counts, strict=True)) == expected


@pytest.mark.parametrize(
    ("name", "data", "fault"),
    [
        ("empty.txt", b"", "corpus is empty"),
        ("marks.txt", b"... --- !!!\n", "corpus is empty"),
        ("latin.txt", TEXT.encode("latin-1"), "latin.txt is not UTF-8"),
        ("wide.txt", TEXT.encode("utf-16"), "wide.txt is not UTF-8"),
        ("cut.gz", gzip.compress(TEXT.encode(), mtime=0)[:30], "Cannot read .*cut.gz"),
        ("plain.xz", TEXT.encode(), "Cannot read .*plain.xz"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named(tmp_path, name, data, fault):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(CorpusError, match=fault):
        read(tmp_path / name)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("absent.txt", "no file or folder"),
        (["absent.txt"], "no file or folder"),
        ([__file__, "absent"], "no file or folder 'absent'"),
        ([], "corpus is empty"),
        (7, "Cannot train on int"),
        ([[1, 2]], "list of strings"),
    ],
)
def test_a_wrong_source_is_explained(source, fault):
    with pytest.raises(CorpusError, match=fault):
        read(source)
