"""`field` reaches the same texts in JSON, JSON Lines and Parquet, of any size."""

import gzip
import io
import json
import sys
import tracemalloc

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from test_corpus import LINES, TEXT, lines_of, read

from wordpath import CorpusError

pytestmark = pytest.mark.filterwarnings("ignore:Records of")

FIRST, SECOND = TEXT.splitlines()
WRITERS = {
    "a.json": lambda records, path: path.write_text(json.dumps(records)),
    "indented.JSON": lambda records, path: path.write_text(
        json.dumps(records, indent=2), "utf-8-sig"
    ),
    "a.jsonl": lambda records, path: path.write_text("\n".join(map(json.dumps, records))),
    "a.Parquet": lambda records, path: pq.write_table(pa.Table.from_pylist(records), path),
}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    ("field", "records"),
    [
        (None, [{"id": "x", "text": FIRST}, {"id": "y", "text": SECOND}]),
        ("items.body", [{"items": [{"body": FIRST, "by": "x"}, {"body": SECOND}]}]),
        ("A.b.C", [{"a": [{"B": [{"c": FIRST}]}, {"B": [{"c": SECOND}]}]}]),
        ("a.b", [{"a.b": TEXT}]),
        ("html", [{"html": f"<p class=x>{FIRST}</p><div>{SECOND}</div>".replace("é", "&eacute;")}]),
        ("review", [{"review": f"{FIRST}<br /><br />{SECOND}"}]),
        ("tokens", [{"tokens": line} for line in LINES]),
        ("sentences", [{"sentences": LINES}]),
        ("paragraphs", [{"paragraphs": [FIRST, SECOND]}]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_field_reaches_through_lists(tmp_path, monkeypatch, name, field, records):
    WRITERS[name](records, path := tmp_path / name)
    (packed := tmp_path / f"{name}.gz").write_bytes(gzip.compress(path.read_bytes()))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    for source in (path, packed, "-"):
        assert lines_of(read(source, field=field)) == LINES


@pytest.mark.parametrize("name", WRITERS)
def test_other_fields_are_named_and_no_key_becomes_a_word(tmp_path, name):
    records = [{"id": 1, "data": [{"body": FIRST}, {"body": None}, {"body": SECOND}]}]
    WRITERS[name](records, path := tmp_path / name)
    assert read(path, field="data.body").summary.skipped == {"records without 'data.body'": 1}
    with pytest.warns(UserWarning, match="no field 'text'.*'data"):
        assert lines_of(read(path)) == LINES
    with pytest.raises(CorpusError, match=r"no field 'data\.text'. It has 'data\.body'"):
        read(path, field="data.text")
    with pytest.raises(CorpusError, match=r"neither a text.*It holds 'data\.body'"):
        read(path, field="data")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        (
            "a.tsv",
            "id\ttext\n1\tIt reads images, text, and video\n2\tThe cat sat, the dog sat\n",
            "it reads images text and video the cat sat the dog sat",
        ),
        (
            "a.csv",
            'type,text\ntext,"Hi, Ann, how\nare you"\nimage,a cat\n',
            "hi ann how are you a cat",
        ),
        (
            "a.csv",
            "id,type,body\n1,text,first words\n2,text,second words\n",
            "first words second words",
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:.*no column 'text'")
def test_a_row_that_holds_the_word_text_is_no_header(tmp_path, name, text, words):
    (tmp_path / name).write_text(text)
    assert [word for line in lines_of(read(tmp_path / name)) for word in line] == words.split()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", f'Customer ID,Review Text,Stars\nab1,{FIRST},4.5\ncd2,"{SECOND}",five\n'),
        ("titled.csv", f"sep=;\nAll reviews;\n;\nid;Review Text\n1;{FIRST}\n2;{SECOND}\n"),
        ("joined.tsv", f"id\tReview Text\n1\t{FIRST}\nid\tReview Text\n2\t{SECOND}\n"),
        ("headless.tsv", f"ham\t{FIRST}\nspam\t{SECOND}\n"),
        ("two-lines.csv", f'at,post\n2020-01-02 10:00,"{TEXT}"\n'),
        ("one-column.csv", f'Review Text\n{FIRST}\n"{SECOND}"\n'),
        ("a.json", json.dumps([{"url": "http://a.b/c", "title": FIRST, "more": [SECOND]}])),
        ("tokens.json", json.dumps(LINES)),
    ],
    ids=lambda value: value if len(value) < 15 else "",
)
def test_without_a_field_only_prose_is_read(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    with pytest.warns(UserWarning, match="two words or more is read; --field"):
        assert lines_of(read(tmp_path / name)) == LINES


@pytest.mark.filterwarnings("ignore:Files that are not read")
def test_data_with_no_prose_is_refused_with_its_fields_or_named_in_a_folder(tmp_path):
    frame = pd.DataFrame({"region": ["north", "south"], "sales": [1, 2]})
    frame.to_csv(tmp_path / "a.csv", index=False)
    frame.to_json(tmp_path / "a.json", orient="records")
    frame[["sales"]].to_parquet(tmp_path / "a.parquet")
    for path in tmp_path.iterdir():
        with pytest.raises(CorpusError, match=r"no prose.*'sales'.*--field"):
            read(path)
    (tmp_path / "b.txt").write_text(TEXT, "utf-8")
    corpus = read(tmp_path)
    assert lines_of(corpus) == LINES
    assert corpus.summary.unread_files == {"data with no prose": ["a.csv", "a.json", "a.parquet"]}


def test_a_list_of_sentences_without_spaces_is_no_list_of_tokens(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"text": ["我喜欢猫。", "猫喜欢鱼。"]}))
    assert read(tmp_path, language="zh").words == ["喜欢", "猫", "我", "鱼"]


@pytest.mark.parametrize("empty", ["", "[]", '{"data": []}', '{"data": [{"text": null}]}'])
def test_a_shard_with_no_texts_stops_nothing(tmp_path, empty):
    (tmp_path / "a.json").write_text(empty)
    (tmp_path / "b.json").write_text(json.dumps({"data": [{"text": TEXT}]}))
    assert lines_of(read(tmp_path, field="data.text")) == LINES


def test_a_text_that_only_mentions_tags_loses_no_word(tmp_path):
    (tmp_path / "a.csv").write_text("text\nuse <b> or <script> here</b>\n<s> cats </s>\n")
    assert lines_of(read(tmp_path)) == ["use b or script here b".split(), ["s", "cats", "s"]]


def test_the_rest_of_a_broken_row_is_not_taken_for_a_text(tmp_path):
    (tmp_path / "a.tsv").write_text("id\ttext\tlabel\n1\tcats\npurr\tpos\n2\tdogs\tneg\n")
    with pytest.warns(UserWarning, match=r"short rows left out.*1 \(line 3\)"):
        assert read(tmp_path / "a.tsv").words == ["cats", "dogs"]


def test_what_python_and_pandas_write_is_read(tmp_path):
    records = [{"text": FIRST + "\ud83d", "score": float("inf")}, {"text": float("nan")}]
    (tmp_path / "a.json").write_text(json.dumps({"data": [*records, {"text": SECOND}]}))
    assert lines_of(read(tmp_path / "a.json", field="data.text")) == LINES
    frame = pd.DataFrame({"text": pd.Categorical([FIRST, None, SECOND]), "at": pd.Timestamp(0)})
    frame.to_parquet(tmp_path / "a.parquet", compression="zstd")
    pq.write_table(pa.table({"text": [TEXT.encode()]}), tmp_path / "b.parquet")
    assert lines_of(read([tmp_path / "a.parquet", tmp_path / "b.parquet"])) == LINES * 2


@pytest.mark.parametrize("indent", [None, 1])
def test_a_document_larger_than_a_record_gives_what_json_does(tmp_path, indent):
    items = [
        {"n": 1.25e10, "ok": True, "body": f'é\\ "w{at}" {"x " * (at % 9)}'} for at in range(4000)
    ]
    document = {"other": items, "Data": {"items": items, "size": 12345}, "texts": [FIRST] * 4000}
    (path := tmp_path / "a.json").write_text(json.dumps(document, indent=indent))
    expected = lines_of(read([item["body"] for item in items], min_count=1))
    assert lines_of(read(path, field="data.items.body", memory=10**6, min_count=1)) == expected
    assert lines_of(read(path, field="texts", memory=10**6)) == LINES[:1] * 4000
    with pytest.raises(CorpusError, match=r"It has 'data\.items', 'data\.size'"):
        read(path, field="data.text", memory=10**6)
    path.write_text(path.read_text()[:-2])
    with pytest.raises(CorpusError, match="not valid JSON"):
        read(path, field="texts", memory=10**6)


@pytest.mark.parametrize(
    ("name", "data", "fault"),
    [
        ("a.json", b'[\n{"text": "a b"},\n{"text": oops}]', "not valid JSON.*line 3"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.parquet", b"PAR1" + bytes(99), "Cannot read .* as Parquet"),
        ("a.srt", b"cats purr\n", "not valid SubRip at 'cats purr'"),
        ("a.vtt", b"cats purr\n", "not valid WebVTT"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_file_is_named(tmp_path, name, data, fault):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(CorpusError, match=fault):
        read(tmp_path / name)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.json", "a.Parquet"])
def test_a_large_file_is_streamed(tmp_path, name):
    records = [{"text": f"{TEXT}{' ' * 10_000}{at % 1000}"} for at in range(2000)]
    WRITERS[name](records, tmp_path / name)
    read([TEXT])  # It loads the kernels.
    tracemalloc.start()
    corpus = read(tmp_path / name, memory=10**7)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert corpus.summary.records == 2000 and peak < 10**7
