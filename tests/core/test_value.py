"""A graph is a value: nothing that a caller does changes it, and it travels between processes."""

import copy
import pickle
import random

import joblib
import pytest

from helpers import clustered_graph, every_feature_graph
from wordpath_analysis import Study


@pytest.mark.parametrize(
    "change",
    [
        "sort",
        "reverse",
        "pop",
        "clear",
        lambda words: words.append("new"),
        lambda words: words.__delitem__(slice(3)),
        lambda words: words.__iadd__(["new"]),
        random.Random(0).shuffle,
    ],
)
def test_changing_the_list_of_words_changes_only_that_list(change):
    graph = every_feature_graph()
    before, mine = list(graph), graph.words
    getattr(mine, change)() if isinstance(change, str) else change(mine)
    assert mine != before
    assert graph.words == before
    assert graph.words[graph.index("c#")] == "c#"


def test_nothing_else_that_a_graph_hands_out_changes_it(english):
    graph = every_feature_graph()
    graph.info["made"].clear()
    graph.edges()[0][:] = 0
    assert graph.info == every_feature_graph().info and graph == every_feature_graph()
    with pytest.raises(AttributeError):
        graph.words = []
    with pytest.raises(ValueError, match="read-only"):
        english.context_table[0] = 0


def test_a_graph_that_has_answered_pickles_with_its_evidence(english):
    answer = english.analogy("man", "king", "woman")
    english.percentile("cat", "dog")
    again = pickle.loads(pickle.dumps(english))
    assert again == english and again.analogy("man", "king", "woman") == answer
    edges = [near.path[:2] for near in english.neighbors("cat")]
    evidence = [english.evidence(*edge) for edge in edges]
    assert any(evidence) and [again.evidence(*edge) for edge in edges] == evidence
    assert not again.contents.weights.flags.writeable


def test_a_study_that_has_answered_is_copied_with_its_seed():
    study = Study(clustered_graph(0), seed=7)
    found = study.clusters(), study.hierarchy()
    for again in (pickle.loads(pickle.dumps(study)), copy.deepcopy(study)):
        assert (again.seed, again.clusters(), again.hierarchy()) == (7, *found)


def test_other_processes_answer_from_a_graph(small):
    wanted = [small.analogy("w1", "w2", word) for word in ("w3", "w4")]
    jobs = [joblib.delayed(small.analogy)("w1", "w2", word) for word in ("w3", "w4")]
    assert joblib.Parallel(n_jobs=2)(jobs) == wanted
