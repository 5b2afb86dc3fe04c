"""Files that are read side by side give the corpus that one reader gives."""

import gzip
import json
from collections import Counter

import numpy as np
import pytest

from helpers import GENSIM_DATA
from wordpath import CorpusError
from wordpath._progress import NullProgress
from wordpath_trainer._stages import open_stages
from wordpath_trainer._text import shares
from wordpath_trainer._text.sources import files_in
from wordpath_trainer.settings import Settings

pytestmark = pytest.mark.filterwarnings("ignore:Records of")

LINES = (GENSIM_DATA / "lee_background.cor").read_text().splitlines()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(shares, "_LEAST_SHARE", 1000)
    (tmp_path / "a.txt").write_text("\n".join(LINES[:60]))
    (tmp_path / "b.txt.gz").write_bytes(gzip.compress("\n".join(LINES[60:200]).encode()))
    (tmp_path / "c.txt").touch()
    records = [{"text": line} for line in LINES[200:]] + [{"text": None}]
    (tmp_path / "d.jsonl").write_text("\n".join(map(json.dumps, records)))
    (tmp_path / ".hidden").touch()
    return tmp_path


def read(folder, **settings):
    with open_stages(folder, Settings(**settings), NullProgress()) as stages:
        return {**vars(stages.corpus), "summary": str(stages.corpus.summary)}


@pytest.mark.parametrize("options", [{}, {"phrases": True, "terms": ["new south wales"]}], ids=str)
def test_threads_give_one_readers_words_order_and_summary(folder, options):
    assert len(shares._runs(files_in(folder, Counter()), 3)) == 3
    np.testing.assert_equal(read(folder, threads=3, **options), read(folder, threads=1, **options))


def test_the_first_bad_file_is_the_one_named(folder):
    for name in ("a.txt", "d.jsonl"):
        with (folder / name).open("ab") as file:
            file.write(b"\n\xff")
    with pytest.raises(CorpusError, match=r"a\.txt is not UTF-8 text at line 61"):
        read(folder, threads=3)
