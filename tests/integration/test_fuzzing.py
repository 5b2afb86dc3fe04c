"""Each parser that we wrote, on seeded mutations of a good file. It reads, or refuses by name."""

import contextlib
import hashlib
import io
import json
import shutil
import zipfile
from functools import partial
from random import Random

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import wordpath
from helpers import REPOSITORY, every_feature_graph
from wordpath import CheckpointError, GraphFileError, NoEvidenceError, WordpathError, vector_file
from wordpath._formats import graph_file
from wordpath._formats.graph_parts import Stored
from wordpath._formats.word_lists import read_terms, read_words
from wordpath._formats.word_pairs import read_word_pairs
from wordpath._progress import NullProgress
from wordpath_analysis._evaluation.pairs import read_pairs
from wordpath_analysis._evaluation.questions import read_questions
from wordpath_analysis._evaluation.word_lists import read_weat_lists
from wordpath_analysis.exchange import read_edge_list, read_graphml
from wordpath_analysis.tasks import _datasets as datasets
from wordpath_trainer._runtime.archive import ARCHIVE_ERRORS, read_archive, write_archive
from wordpath_trainer._text.reader import Reader

pytestmark = pytest.mark.slow

FIXTURES = REPOSITORY / "tests/fixtures"
ROUNDS = 400
SNIPPETS = [b"\0", b"\xff", b"\r", b"\n", b'"', b",", b";", b"\t", b" ", b"-", b"#", b":", b"/"]
SNIPPETS += [
    b"nan",
    b"1e999",
    b"9" * 5000,
    b"[" * 3000,
    b"null",
    b"{}",
    b"\\ud800",
    b"\xef\xbb\xbf",
]
SNIPPETS += ["²".encode(), "\u2028".encode(), b"&#xFFFFFFFF;", b"&amp;#99999999999999999999;", b"<"]


def text_of(path, field):
    return [*Reader(field, None, False, 10**9, 1, NullProgress()).passages([path])]


READERS = {
    "v.txt": (vector_file.read, b"3 2\ncat 1 0.5\nnew york -1 0\n7 0 1e-3\n"),
    "v.csv": (vector_file.read, b'word;0;1;2\ncat;1,5;0;1\n"a;b";0;1;2\n'),
    "v.bin": (vector_file.read, b"2 1\na \0\0\x80?\nb \0\0\0@\n"),
    "edges.csv": (read_edge_list, b'source,target,weight\na,b,1.5\n"c,d",a,2\nlone\n'),
    "edges.txt": (read_edge_list, b"a b {'weight': 0.5}\nb c {'weight': 2}\n"),
    "g.graphml": (
        read_graphml,
        b'<graphml><key id="w" attr.name="weight"/><graph><node id="a"/><node id="b"/>'
        b'<edge source="a" target="b"><data key="w">2</data></edge></graph></graphml>',
    ),
    "query.csv": (read_word_pairs, b"id,word1,word2\n1,cat,dog\n2,a,b\n"),
    "words.tsv": (partial(read_words, count=2), b"word\tcount\ncat\t9\ndog\t8\n"),
    "edges.tsv": (read_edge_list, b"# made\na\tb\nb\tc\n"),
    "pairs.csv": (read_pairs, b"Word 1,Word 2,Human\ncat,dog,7.5\na,b,1\nc,d,2\n"),
    "questions.txt": (read_questions, b": one\na b c d\n: two\ne f g h\n"),
    "questions.csv": (read_questions, b",type,word1,word2,word3,target\n0,x,a,b,c,d/e\n"),
    "weat.json": (read_weat_lists, b'{"x": ["a"], "y": ["b"], "a": {"examples": []}, "b": ["d"]}'),
    "conll.txt": (datasets.read_tagged, b"-DOCSTART- O\n\nEU NNP B-ORG\nsays VBZ O\n\nA I-PER\n"),
    "snli.jsonl": (
        partial(datasets.read_pairs, labels=datasets.ENTAILMENT_LABELS),
        b'{"gold_label": "neutral", "sentence1": "A b.", "sentence2": "C d."}\n' * 2,
    ),
    "msr.txt": (
        partial(datasets.read_pairs, labels=datasets.PARAPHRASE_LABELS),
        b"Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\n1\t1\t2\tA b.\tC d.\n0\t3\t4\tE\tF\n",
    ),
    "terms.txt": (read_terms, b'new york\n"a, b";c d\n'),
    "stop.txt": (read_words, b"#Stop words\nthe, of\ni | subject\n"),
    "text.csv": (partial(text_of, field="text"), b'id,text\n1,"a, b\nc"\n2,d\n'),
    "text.jsonl": (partial(text_of, field="a.b"), b'{"a": {"b": "x y"}}\n{"a": {"b": ["z"]}}\n'),
    "wiki.xml": (
        partial(text_of, field=None),
        b'<?xml version="1.0" encoding="utf-8"?><mediawiki><page><ns>0</ns><revision><text>A '
        b"[[b|c]] {{d}} and more text of an article</text></revision></page></mediawiki>",
    ),
}


def mutations(data):
    random = Random(hashlib.sha256(data).digest())
    for _ in range(ROUNDS):
        changed = data
        for _ in range(random.randint(1, 3)):
            at, other = (random.randint(0, len(changed)) for _ in range(2))
            put = random.choice([b"", random.choice(SNIPPETS), changed[other : other + 9]])
            put = random.choice([put, put, random.randbytes(1)])
            changed = changed[:at] + put + changed[at + random.choice([0, 0, 1, 1, 5, 10**6]) :]
        yield changed


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", READERS)
def test_a_mutated_file_is_read_or_refused_by_name(name, tmp_path):
    (read, good), path = READERS[name], tmp_path / name
    path.write_bytes(good)
    assert read(path)
    for data in mutations(good):
        path.write_bytes(data)
        try:
            read(path)
        except WordpathError as error:
            assert name in str(error) and "\n" not in str(error) and len(str(error)) < 1500, data


def test_mutated_evidence_is_right_or_withheld(tmp_path):
    graph = shutil.copy(FIXTURES / "format-1.wpg", tmp_path)
    for data in mutations((FIXTURES / "format-1.wpg.contexts").read_bytes()):
        (tmp_path / "format-1.wpg.contexts").write_bytes(data)
        with contextlib.suppress(NoEvidenceError):
            assert wordpath.load(graph).evidence("km/h", "c++") == ["c#", ".."]


def test_a_mutated_archive_gives_no_other_array(tmp_path):
    path, arrays = tmp_path / "a.npz", {"a": np.arange(6.0).reshape(2, 3)}
    write_archive(path, [1], arrays)
    np.testing.assert_equal(np.load(path)["a"], arrays["a"])
    for data in mutations(path.read_bytes()):
        path.write_bytes(data)
        with contextlib.suppress(*ARCHIVE_ERRORS):
            header, found = read_archive(path)
            np.testing.assert_equal((header, found["a"]), ([1], arrays["a"]))


def test_no_field_or_tensor_of_a_graph_file_can_be_made_absurd(tmp_path):
    source, path = FIXTURES / "format-1.wpg", tmp_path / "g.wpg"
    with safe_open(source, framework="numpy") as file:
        header, tensors = json.loads(file.metadata()["wordpath"]), load_file(source)
    values = None, -1, 10**400, 1e308, "x", [], [[1]], {"x": 1}, {"cased": []}, float("nan")
    cases = [({key: value}, {}) for key in header for value in values if key != "version"]
    for name, good in tensors.items():
        wild = np.full(len(good), 2**63, np.uint64), np.full(len(good), np.nan), good[1:]
        wild += good[None], np.array(7), good.astype(np.float32) - 1, np.zeros((0, 10**15), "u1")
        cases += [({}, {name: array}) for array in wild]
    for fields, arrays in [*cases, ({"version": "1"}, {}), ({"version": 10**400}, {})]:
        save_file(tensors | arrays, path, {"wordpath": json.dumps(header | fields)})
        try:
            assert wordpath.load(path) == every_feature_graph()
        except GraphFileError as error:
            assert "g.wpg" in str(error)
    for kind, size in {"BF16": 8, "F8_E4M3": 4, "F4": 2, "C64": 32}.items():
        words = {"dtype": kind, "shape": [4], "data_offsets": [0, size]}
        table = json.dumps(
            {"__metadata__": {"wordpath": json.dumps(header)}, "words": words}
        ).encode()
        path.write_bytes(len(table).to_bytes(8, "little") + table + bytes(size))
        with pytest.raises(GraphFileError, match=r"g\.wpg"):
            wordpath.load(path)


@pytest.mark.parametrize("name", ["heads", "tails", "weights"])
def test_a_right_checksum_does_not_let_a_bad_array_through(name, tmp_path):
    contents = every_feature_graph().contents
    bad = {"heads": contents.heads + 9999, "tails": contents.heads, "weights": contents.weights * 0}
    object.__setattr__(contents, name, bad[name])
    graph_file.write(Stored(contents), tmp_path / "g.wpg")
    with pytest.raises(GraphFileError, match=r"g\.wpg is damaged.*Not a valid graph"):
        wordpath.load(tmp_path / "g.wpg")


def test_a_checkpoint_with_sound_checksums_and_wild_arrays_is_refused(corpus_file, tmp_path):
    (header, good), path = read_archive(FIXTURES / "format-1.checkpoint"), tmp_path / "run"
    run = {"params": 8, "steps": 120, "threads": 2, "objective": "dot", "cache": tmp_path}

    def assert_refused():
        with pytest.raises(CheckpointError, match="run is damaged"):
            wordpath.train(corpus_file, **run, checkpoint=path, resume=True)

    for name, array in [
        ("order", good["order"] * 0),
        ("edge.keys", good["edge.keys"] + 10**9),
        ("edge.keys", good["edge.keys"][::-1]),
        ("edge.moments", good["edge.moments"][1:]),
        ("edge.log_lengths", good["edge.log_lengths"] * np.nan),
        ("objective.biases", np.array(["x"])),
    ]:
        write_archive(path, header, good | {name: array})
        assert_refused()
    write_archive(path, header, good)
    claim = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        claim, {"descr": "<f8", "fortran_order": False, "shape": (10**15,)}
    )
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("huge.npy", claim.getvalue())
    assert_refused()
