"""Downstream tasks: their files, their models against the definitions, and planted signals."""

import json
import lzma
from itertools import product

import numpy as np
import pytest

pytest.importorskip("torch")

import torch
from scipy.special import expit, softmax
from seqeval.metrics import classification_report
from sklearn.metrics import precision_recall_fscore_support

from helpers import TOPICS, assert_one_error, run_wordpath, topic_vectors
from wordpath import BenchmarkError, vector_file
from wordpath.vector_file import Vectors
from wordpath_analysis import induce
from wordpath_analysis.tasks import TaskFiles, find_files, run_task
from wordpath_analysis.tasks._datasets import (
    ENTAILMENT_LABELS,
    Pair,
    Tagged,
    entities_of,
    read_pairs,
    read_tagged,
)
from wordpath_analysis.tasks._entailment import MemoryReader
from wordpath_analysis.tasks._entities import Crf, entity_figures
from wordpath_analysis.tasks._lookup import Lookup
from wordpath_analysis.tasks._scores import retrieval

VECTORS = topic_vectors(0, noise=0.2)
SHUFFLED = Vectors(VECTORS.words, np.random.default_rng(0).permutation(VECTORS.values))


def item(task, random, words):
    """Its answer lies in the topics of its words."""
    if task == "conll":
        tags = ["B-PET", "O", "B-FOOD", "O"]
        return "".join(f"{words(t)} X {tags[t]}\n" for t in random.integers(4, size=5)) + "\n"
    topic = random.integers(3) if task == "snli" else int(random.random() < 0.6)
    label = [*ENTAILMENT_LABELS][topic] if task == "snli" else topic
    return f"{label}\t{words(3)} {words(3)}\t{words(topic)} {words(topic)}.\n"


def planted(task, folder, size=240):
    """The test file shares no word with the training file, so only the vectors can carry it."""
    random, paths = np.random.default_rng(0), [folder / f"{task}.train", folder / f"{task}.test"]
    for path, half in zip(paths, (slice(8), slice(8, None)), strict=True):
        words = lambda topic, half=half: random.choice(TOPICS[topic][half])  # noqa: E731
        path.write_text("".join(item(task, random, words) for _ in range(size)))
    return TaskFiles(paths[:1], paths[1])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "epochs", "measure"),
    [("conll", 3, "f1"), ("snli", 2, "accuracy"), ("msrpc", None, "accuracy")],
)
def test_a_task_is_solved_through_the_vectors_alone(task, epochs, measure, tmp_path):
    files = planted(task, tmp_path)
    good, again, bad = (
        run_task(task, vectors, files, epochs=epochs, threads=1)[0]
        for vectors in (VECTORS, Vectors(VECTORS.words, VECTORS.values * 64), SHUFFLED)
    )
    assert getattr(good, measure) > 0.9 and getattr(bad, measure) < 0.75
    assert good == again and good.coverage == 1
    assert ("draw no conclusion" in good.training) == (task == "snli")


@pytest.mark.parametrize("length", [1, 4])
def test_the_crf_agrees_with_listing_every_sequence(length):
    torch.manual_seed(0)
    crf, scores = Crf(3).requires_grad_(False), torch.randn(1, length, 3)
    for weights in crf.parameters():
        weights.normal_()
    every = list(product(range(3), repeat=length))
    totals = [
        crf.opening[tags[0]]
        + crf.closing[tags[-1]]
        + sum(scores[0, at, tag] for at, tag in enumerate(tags))
        + sum(crf.moves[tags[at - 1], tags[at]] for at in range(1, length))
        for tags in every
    ]
    chances = (-crf.loss(scores.expand(len(every), -1, -1), torch.tensor(every))).exp()
    np.testing.assert_allclose(chances, softmax(totals), rtol=1e-4)
    assert tuple(crf.best(scores)[0].tolist()) == every[np.argmax(totals)]


def test_the_reader_follows_the_lstmn_equations():
    torch.manual_seed(0)
    reader, words = MemoryReader(3, 4).requires_grad_(False), 3 * torch.randn(2, 5, 3)
    w = {name: weights.numpy() for name, weights in reader.named_parameters()}
    states, cells, summary, memory = [], [], np.zeros(4), np.zeros(4)
    for x in words[1].numpy():
        if states:
            query = w["word_query.weight"] @ x + w["word_query.bias"]
            query = query + w["summary_query.weight"] @ summary
            scores = [
                w["attention.weight"][0] @ np.tanh(w["key.weight"] @ h + query) for h in states
            ]
            summary, memory = softmax(scores) @ states, softmax(scores) @ cells
        gates = w["word_gates.weight"] @ x + w["word_gates.bias"]
        new, let_in, keep, let_out = np.split(gates + w["summary_gates.weight"] @ summary, 4)
        cells.append(expit(keep) * memory + expit(let_in) * np.tanh(new))
        states.append(expit(let_out) * np.tanh(cells[-1]))
    np.testing.assert_allclose(reader(words)[1], states, atol=1e-6)


def test_entities_are_scored_as_seqeval_scores_them():
    tags = ["O", "O", "I-PER", "B-PER", "I-LOC", "B-LOC", "E-LOC", "S-PER"]
    wanted, found = np.random.default_rng(0).choice(tags, (2, 200, 6)).tolist()
    ours = entity_figures([*map(entities_of, found)], [*map(entities_of, wanted)])
    theirs = classification_report(wanted, found, output_dict=True)
    for name, figures in ours.items():
        row = theirs["micro avg" if name == "all" else name]
        assert [figures.precision, figures.recall, figures.f1, figures.total] == pytest.approx(
            [row[key] for key in ("precision", "recall", "f1-score", "support")]
        )
        assert figures.interval[0] < figures.f1 < figures.interval[1]


def test_pairs_are_scored_as_scikit_learn_scores_them():
    wanted, found = np.random.default_rng(0).integers(2, size=(2, 99))
    ours = retrieval(found & wanted, found, wanted)
    theirs = precision_recall_fscore_support(wanted, found, average="binary")
    assert (ours.precision, ours.recall, ours.f1) == pytest.approx(theirs[:3])


def test_a_word_is_found_as_typed_and_then_in_any_case():
    lookup = Lookup(
        Vectors(["Bush", "bush", "pad"], np.diag([1.0, 1, 0])), [["bush", "BUSH", "pad"]]
    )
    assert (lookup.table[lookup.rows(["bush", "BUSH"])] > 0).tolist() == [[0, 1, 0], [1, 0, 0]]
    assert lookup.coverage([["bush", "pad", "."]]) == 0.5


def test_conll_is_read_with_its_document_marks(tmp_path):
    text = (
        "\ufeff-DOCSTART- -X- O\r\n\r\nEU NNP I-ORG\r\nUN\tNNP\tb-org\r\n\r\n\r\n# # O\r\nAl I-PER"
    )
    (tmp_path / "t.xz").write_bytes(lzma.compress(text.encode()))
    assert read_tagged(tmp_path / "t.xz") == [
        Tagged(["EU", "UN"], {("ORG", 0, 1), ("ORG", 1, 2)}),
        Tagged(["#", "Al"], {("PER", 1, 2)}),
    ]


@pytest.mark.parametrize(
    "text",
    [
        'neutral\t"A cat, wet\tIt rains."\n',
        '{"gold_label": "-", "sentence1": "x", "sentence2": "y"}\n\n'
        '{"annotator_labels": ["entailment"], "sentence2": "It rains.", "gold_label": "neutral", '
        '"sentence1": "A cat, wet", "sentence1_parse": "(ROOT)"}\n',
        "gold_label\tparse\tsentence1\tsentence2\tlabel1\tlabel2\n"
        "neutral\t( A )\tA cat, wet\tIt rains.\tentailment\t\n",
        '\ufeffMy pairs\r\nPremise,Hypothesis,Label\r\n"A cat, wet",It rains.,Neutral\r\n,,\r\n',
        "neutral;A cat, wet;It rains.",
    ],
)
def test_pairs_are_read_however_they_were_saved(tmp_path, text):
    (tmp_path / "p").write_bytes(text.encode())
    wanted = [Pair(1, ["A", "cat", "wet"], ["It", "rains"])]
    assert read_pairs(tmp_path / "p", ENTAILMENT_LABELS) == wanted


@pytest.mark.parametrize(
    ("tagged", "text", "message"),
    [
        (True, "a O\nb PERSON\n", "line 2: expected a word"),
        (True, "a O\n" * 501, "line 501: .* limit of 500 words"),
        (True, "\n", "no tagged sentences"),
        (False, "neutral\ta\tb\nmaybe\ta\tb\n", "line 2: expected a label"),
        (
            False,
            "neutral,a,b\nneutral,a, and more,b\nneutral,c,d\n",
            "line 2: there are more cells",
        ),
        (False, '{"gold_label": "neutral"}\n', "line 1: expected a label"),
        (False, '{"gold_label": "neu', "line 1: it is not a JSON object"),
        (False, "neutral\ta\tb\tnote\n", "line 1: .*Name the columns label, premise"),
        (False, "", "no labelled pairs"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_by_line(tmp_path, tagged, text, message):
    (path := tmp_path / "bad").write_text(text)
    with pytest.raises(BenchmarkError, match=message):
        read_tagged(path) if tagged else read_pairs(path, ENTAILMENT_LABELS)


@pytest.mark.parametrize(
    ("task", "names", "train", "test"),
    [
        ("conll", "eng.train eng.testa eng.testb snli-test", "eng.train", "eng.testb"),
        ("conll", "train.txt valid.txt test.txt", "train.txt", "test.txt"),
        ("snli", "snli-train-sample snli-dev snli-test", "snli-train-sample snli-dev", "snli-test"),
        (
            "snli",
            "train.jsonl train.txt dev.jsonl test.jsonl test.txt",
            "train.jsonl",
            "test.jsonl",
        ),
    ],
)
def test_a_tasks_files_are_found_by_name(tmp_path, task, names, train, test):
    for name in names.split():
        (tmp_path / name).touch()
    assert find_files(task, tmp_path) == ([tmp_path / n for n in train.split()], tmp_path / test)


@pytest.mark.slow
def test_the_command_takes_vectors_or_a_graph(tmp_path):
    (train,), test = planted("msrpc", tmp_path)
    vector_file.write(VECTORS, vectors := tmp_path / "v.txt")
    induce(VECTORS).save(graph := tmp_path / "g.wpg")
    result = run_wordpath("evaluate", vectors, "--task", "MSRPC", "--data", tmp_path, "--json")
    scores = {score["name"]: score for score in json.loads(result.stdout)}
    labels = [line[0] == "1" for line in test.read_text().splitlines()]
    assert scores["majority class"]["accuracy"] == pytest.approx(np.mean(labels))
    assert scores["concatenated"]["f1"] == scores["subtracted"]["f1"] == 1
    result = run_wordpath("evaluate", graph, "--task", "msrpc", "--train", train, "--test", test)
    assert "concatenated    100.0" in result.stdout, result.stderr
    assert_one_error(run_wordpath("evaluate", vectors, "--task", "snli"), "--data")
    result = run_wordpath("evaluate", vectors, "--task", "snli", "--data", tmp_path)
    assert_one_error(result, "0 train files for snli")
