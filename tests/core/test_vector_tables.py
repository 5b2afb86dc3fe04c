"""Vectors from tables, from a matrix with a file of words, and from Python's containers."""

import gzip
import io

import numpy as np
import pandas as pd
import pytest
from safetensors.numpy import save

from helpers import GENSIM_DATA, every_feature_graph
from wordpath import ArgumentError, VectorFileError, Vectors, vector_file
from wordpath_analysis import induce

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WORDS = ["cat", '"', "# a", "new york", "a,b", "nan", "7", "word"]
VALUES = np.random.default_rng(0).normal(size=(8, 3)).astype(np.float32)
FRAME = pd.DataFrame(VALUES, index=WORDS)


def saved(tmp_path, name, data):
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return tmp_path / name


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def assert_same(found, words=WORDS, values=VALUES):
    assert found.words == words and np.array_equal(found.values, values)


@pytest.mark.parametrize("options", [{}, {"sep": "\t"}, {"sep": ";", "decimal": ","}, {"sep": "|"}])
def test_what_pandas_writes_comes_back_equal(tmp_path, options):
    for seed in range(10):
        random = np.random.default_rng(seed)
        words = random.permutation(WORDS).tolist()
        values = random.normal(size=(8, random.integers(2, 30))).astype(np.float32)
        frame = pd.DataFrame(values, index=words)
        for text in (
            frame.to_csv(**options),
            frame.to_csv(header=False, **options),
            frame.to_csv(index_label="word", **options),
            frame.reset_index(names="token").to_csv(**options),
            frame.reset_index().to_csv(header=False, **options),
            frame.add_prefix("d").assign(id=range(8), word=words).to_csv(index=False, **options),
        ):
            assert_same(vector_file.read(saved(tmp_path, "v.txt", text)), words, values)


@pytest.mark.parametrize(
    "text",
    [
        "word\t0\t1\t2\ncat\t1\t0\t1\ndog\t0\t1\t1\n",
        "word\tdim 1\tdim 2\tdim 3\ncat\t1\t0\t1\ndog\t0\t1\t1\n",
        "17 cat 1 0 1\n4 dog 0 1 1\n",
        "word 1 2 3\ncat 1 0 1\ndog 0 1 1\n",
        "id word x y z\n5 cat 1 0 1\n9 dog 0 1 1\n",
        "1\tcat\t1\t0\t1\n2\tdog\t0\t1\t1\n",
        "word,pos,count,x,y,z\ncat,N,90,1,0,1\ndog,N,80,0,1,1\n",
        '"x","y","z"\n"cat",1,0,1\n"dog",0,1,1\n',
        "```csv\nword,x,y,z,id\n,-,-,-,-\ncat,1,0,1,7\ndog,0,1,1,9\n```\n",
        "| word | x | y | z |\n|---|---|---|---|\n| cat | 1 | 0 | 1 |\n| dog | 0 | 1 | 1 |\n",
        "2 3\ncat\t1 0 1\ndog\t0 1 1\n",
    ],
)
def test_headers_and_ids_are_not_words_or_dimensions(tmp_path, text):
    assert_same(
        vector_file.read(saved(tmp_path, "v.txt", text)), ["cat", "dog"], [[1, 0, 1], [0, 1, 1]]
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("0.5\t1.0\t0.1\n0.25\t0.1\t1.0\n", "no column of words.*--words"),
        ("x,y,z\n0.5,1.0,0.1\n0.25,0.1,1.0\n", "no column of words.*--words"),
        ('a,"1,250",1\nb,900,2\n', "line 1: '1,250' is ambiguous"),
        ("a\t1\t0\nb\t1\t0\t1\nc\t1\t1\n", "line 2 is not a word and 2"),
        ("word,count\na,9\nb,8\n", "line 2 has no column that is read as a dimension"),
        ("".join(f"w{n},{n},0.5\n" for n in range(10)), "column 2 counts the rows"),
        ("word,vector\ncat,0.5 1\ndog,1 0\n", "line 2 mixes separators"),
        (npy(VALUES), "NumPy array.*--words"),
        (save({"embeddings": VALUES}), "safetensors.*--words"),
        ((GENSIM_DATA / "lee_fasttext.bin").read_bytes()[:999], r"fastText model.*\.vec"),
    ],
    ids=range(10),
)
def test_a_file_that_is_not_words_and_vectors_is_named_with_the_way_in(tmp_path, data, message):
    with pytest.raises(VectorFileError, match=message):
        vector_file.read(saved(tmp_path, "v.bin", data), limit=1 if "ambig" in message else None)


def test_a_graph_file_is_not_taken_for_a_models_weights(tmp_path):
    every_feature_graph().save(tmp_path / "g")
    with pytest.raises(VectorFileError, match="a graph file"):
        vector_file.read(tmp_path / "g")


MATRICES = {
    "v.npy": npy(VALUES),
    "fortran.npy.gz": gzip.compress(npy(np.asfortranarray(VALUES, ">f8"))),
    "tensor.tsv": FRAME.to_csv(sep="\t", header=False, index=False),
    "spaces.txt": FRAME.to_csv(sep=" ", header=False, index=False),
    "pandas.csv": pd.DataFrame(VALUES).to_csv(),
    "header.csv": pd.DataFrame(VALUES).to_csv(index=False),
}
WORD_FILES = {
    "metadata.tsv": "\ufeff" + "\r\n".join(WORDS) + "\r\n\r\n",
    "columns.tsv": "Count\tWord\n" + "".join(f"9\t{word}\n" for word in WORDS),
    "unnamed.tsv": "Lemma\tCount\n" + "".join(f"{word}\t9\n" for word in WORDS),
    "titled.txt": "My words\nword;count\n" + "".join(f"{word};9\n" for word in WORDS),
    "counts.vocab": "".join(f"{word}\t9\n" for word in WORDS),
    "series.csv": pd.Series(WORDS).to_csv(),
    "bare series.csv": pd.Series(WORDS).to_csv(index=False),
    "column.csv": pd.Series(WORDS, name="word").to_csv(index=False),
}


@pytest.mark.parametrize("matrix", MATRICES)
def test_a_matrix_takes_its_words_from_another_file(tmp_path, matrix):
    path = saved(tmp_path, matrix, MATRICES[matrix])
    for name, text in WORD_FILES.items():
        assert_same(vector_file.read(path, words=saved(tmp_path, name, text)))
    assert_same(vector_file.read(path, words=tmp_path / name, limit=2), WORDS[:2], VALUES[:2])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (npy(VALUES[:5]), "5 rows of 3 numbers, and .*w.txt has 2 words"),
        (npy(VALUES[0]), r"shape \(3,\)"),
        (npy(np.array([{}, {}])), "not an array of plain numbers"),
        (npy(VALUES[:2])[:-4], "damaged"),
        (npy([[1, 0], [np.nan, 1]]), "row 2 .* not finite, for 'b'"),
        ("a 1 0\nb 0 1\n", "no words of its own"),
    ],
    ids=range(6),
)
def test_a_matrix_that_does_not_fit_its_words_is_refused(tmp_path, data, message):
    with pytest.raises(VectorFileError, match=message):
        vector_file.read(saved(tmp_path, "v.npy", data), words=saved(tmp_path, "w.txt", "a\nb\n"))


@pytest.mark.parametrize("label", ["cluster", "topic"])
def test_a_label_is_no_dimension_and_the_columns_are_named(tmp_path, label):
    path = saved(tmp_path, "v.csv", f"word,x,y,{label}\ncat,0.5,1,3\ndog,0.25,0,1\n")
    with pytest.warns(UserWarning, match=rf"dimensions: 2 \('x', 'y'\). Not read: 1 \('{label}'"):
        assert_same(vector_file.read(path), ["cat", "dog"], [[0.5, 1], [0.25, 0]])


def test_total_is_a_word_unless_its_row_is_the_sum(tmp_path):
    rows = "word,x,y\ncat,0.5,1\ndog,0.25,0\nTotal,{},1\n"
    assert vector_file.read(saved(tmp_path, "v.csv", rows.format(0.75))).words == ["cat", "dog"]
    assert vector_file.read(saved(tmp_path, "v.csv", rows.format(0.1))).words[-1] == "Total"


@pytest.mark.parametrize(
    "given",
    [
        (WORDS, VALUES),
        (np.array(WORDS), VALUES.tolist()),
        ({word: WORDS.index(word) for word in sorted(WORDS)}, VALUES),
        dict(zip(WORDS, VALUES, strict=True)),
        FRAME,
        pd.Series(list(VALUES), index=WORDS),
    ],
    ids=range(6),
)
def test_pythons_containers_give_the_same_vectors_and_graph(given):
    assert_same(vector_file.as_vectors(given))
    assert induce(given, k=2) == induce(Vectors(WORDS, VALUES), k=2)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (VALUES, r"\(words, array\)"),
        ((set(WORDS), VALUES), r"\(words, array\)"),
        ((WORDS, VALUES.T), r"8 words, .* shape \(3, 8\)"),
        ((["a", "a"], VALUES[:2]), r"twice. Repeated: 1 \('a'\)"),
        ({"a": [1, 0], "b": [1]}, "all of one length"),
        ({"a": [1, 0], "b": [1, None]}, "not finite, for 'b'"),
        (FRAME.reset_index(names="word"), "set_index"),
        (FRAME.assign(id=range(8)), "'id' is no dimension"),
        (FRAME.assign(pos="N"), "rows of numbers"),
    ],
    ids=range(9),
)
def test_a_container_that_is_not_vectors_is_explained(given, message):
    with pytest.raises(ArgumentError, match=message):
        vector_file.as_vectors(given)
