"""The same calls on `g.wv` and on gensim's KeyedVectors.

The words lie on an arc, and each is joined to the next. A path's length and the angle between two
vectors then put words in the same order, so both must give the same words.
"""

import inspect
import pickle

import numpy as np
import pytest
from gensim.models import KeyedVectors

from helpers import graph_of
from wordpath import Graph, LookupWarning
from wordpath._gensim import keyed_vectors
from wordpath_analysis.exchange import graph_vectors

WORDS = "ant bee cat dog eel fox gnu hen".split()
ANGLES = np.array([0, 1, 4, 9, 15, 22, 32, 34]) / 32
COUNTS = np.arange(80, 0, -10)


@pytest.fixture(scope="module")
def graph():
    return Graph.from_edges(WORDS, range(7), range(1, 8), np.diff(ANGLES), counts=COUNTS)


def gensims(values):
    vectors = KeyedVectors(values.shape[1])
    vectors.add_vectors(WORDS, values)
    for word, count in zip(WORDS, COUNTS, strict=True):
        vectors.set_vecattr(word, "count", count)
    return vectors


@pytest.fixture(scope="module")
def arc():
    return gensims(np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]))


def outline(value):
    """All of a result but the values of its scores."""
    if isinstance(value, np.ndarray):
        return value.dtype, np.argsort(value).tolist()
    if isinstance(value, list | tuple):
        return type(value), [*map(outline, value)]
    return type(value) if isinstance(value, float | np.floating) else value


def test_methods_have_gensims_signatures(graph):
    def parameters(method):
        return [(p.name, p.default) for p in inspect.signature(method).parameters.values()]

    methods = {n for n, _ in inspect.getmembers(KeyedVectors, callable) if not n.startswith("_")}
    shared = {name for name in methods if hasattr(graph.wv, name)}
    for name in shared - {"word_vec"}:
        assert parameters(getattr(graph.wv, name)) == parameters(getattr(KeyedVectors(1), name))
    unrelated = {"add_lifecycle_event", "load", "similarity_unseen_docs"}
    unrelated |= {"log_accuracy", "log_evaluate_word_pairs"}
    assert methods - shared == {*keyed_vectors._UNSUPPORTED, *unrelated}


@pytest.mark.filterwarnings("ignore::wordpath.LookupWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize(
    "call",
    [
        "len(wv), wv.index_to_key, wv.key_to_index",
        "'cat' in wv, 'Cat' in wv, 3 in wv, 99 in wv, wv.has_index_for('yak')",
        "wv.get_index('cat'), wv.get_index('yak', -1), wv.get_vecattr('bee', 'count')",
        "wv.similarity('cat', 'fox'), wv.distance(0, 'fox'), wv.rank('dog', 'ant')",
        "wv.most_similar('dog')",
        "wv.most_similar(3, topn=2)",
        "wv.most_similar(['dog'], [], 3)",
        "wv.most_similar('dog', topn=0)",
        "wv.most_similar('dog', topn=None)",
        "wv.most_similar('dog', topn=None, restrict_vocab=5)",
        "wv.most_similar('hen', topn=3, restrict_vocab=4)",
        "wv.most_similar('dog', clip_start=2, clip_end=6)",
        "wv.most_similar(['ant', ('bee', 2.0)], topn=4)",
        "wv.most_similar(['gnu', 'fox'], ['eel'], 1)",
        "wv.most_similar(negative=['ant'], topn=3)",
        "wv.most_similar_cosmul(['gnu', 'fox'], ['eel'], topn=1)",
        "wv.most_similar_cosmul('dog', topn=None).astype('float32')",
        "wv.similar_by_word('eel', 3), wv.similar_by_key('eel', restrict_vocab=3)",
        "wv.most_similar_to_given('dog', ['hen', 'bee', 'eel'])",
        "wv.closer_than('dog', 'ant'), wv.words_closer_than('dog', 'ant')",
        "wv.distances('dog'), wv.distances('dog', ['hen', 'ant'])",
        "wv.doesnt_match(['ant', 'yak', 'bee', 'hen'])",
        "wv.rank_by_centrality(['ant', 'cat', 'hen'])",
        "wv.n_similarity(['ant', 'yak'], ['dog', 'eel'])",
        "wv.relative_cosine_similarity('cat', 'dog', 3)",
    ],
)
def test_questions_about_words_give_the_same_words_and_types(graph, arc, call):
    assert outline(eval(call, {"wv": graph.wv})) == outline(eval(call, {"wv": arc}))


@pytest.mark.parametrize(
    "call",
    [
        "wv['cat']",
        "wv[['cat', 'hen']]",
        "np.array(wv.vector_size)",
        "wv.get_vector(2, norm=True)",
        "wv.get_normed_vectors()",
        "wv.get_mean_vector(['cat', 'dog'], [1, -3])",
        "wv.get_mean_vector(['cat', wv['dog']], post_normalize=True)",
        "wv.distances(wv['cat'], ['dog', 'hen'])",
        "wv.n_similarity([wv['cat'], 'hen'], ['dog'])",
        "wv.n_similarity(wv[['cat', 'hen']], [3 * wv['dog'], wv['ant']])",
        "wv.similar_by_word(wv['cat'], topn=None)",
        "wv.most_similar(wv[['cat', 'hen']], [(wv['dog'], -0.5)], topn=None)",
        "wv.cosine_similarities(wv['cat'], wv.vectors)",
        "wv.similar_by_vector(2 * wv['cat'], topn=None)",
        "wv.most_similar([wv['cat'], 'hen'], ['dog'], topn=None)",
        "wv.most_similar_cosmul([wv['cat'], 'hen'], ['dog'], topn=None)",
    ],
)
def test_questions_about_vectors_give_gensims_numbers_for_the_exported_vectors(graph, call):
    exported = gensims(graph_vectors(graph).values)
    ours, theirs = (eval(call, {"wv": wv, "np": np}) for wv in (graph.wv, exported))
    assert ours.dtype == theirs.dtype
    np.testing.assert_allclose(ours, theirs, rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("wv['yak']", KeyError),
        ("wv.most_similar('yak')", KeyError),
        ("wv.similarity('Cat', 'dog')", KeyError),
        ("wv.get_vecattr('cat', 'colour')", KeyError),
        ("wv.most_similar([])", ValueError),
        ("wv.doesnt_match([])", ValueError),
        ("wv.n_similarity([], ['cat'])", ZeroDivisionError),
    ],
)
def test_the_same_errors(graph, arc, call, error):
    for wv in (graph.wv, arc):
        with pytest.raises(error):
            eval(call, {"wv": wv})


def test_scores_are_the_graphs_own(graph):
    wv, expected = graph.wv, np.exp(-np.abs(ANGLES - ANGLES[3]))
    np.testing.assert_allclose(wv.most_similar("dog", topn=None), expected, 1e-6)
    np.testing.assert_allclose(wv.distances("dog"), 1 - expected, atol=1e-6)
    assert wv.distance("dog", "ant") == pytest.approx(1 - expected[0])
    assert wv.most_similar(["dog", "hen"], ["ant"]) == graph.most_similar(
        ["dog", "hen"], negative=["ant"]
    )
    with pytest.warns(LookupWarning, match="yak"):
        assert wv.n_similarity(["ant", "yak"], ["dog"]) == pytest.approx(expected[0])


@pytest.mark.parametrize("options", [{}, {"dummy4unknown": True}, {"restrict_vocab": 7}])
def test_evaluations_agree(graph, arc, tmp_path, options):
    pairs, questions = tmp_path / "pairs.tsv", tmp_path / "questions.txt"
    pairs.write_text("# a\tb\t1\nAnt\tbee\t9\ncat\tfox\t3\nyak\tcat\t0\ndog\teel\t2\nant\then\t1\n")
    questions.write_text(": one\neel fox gnu hen\nDog cat bee ant\n: two\ndog cat bee fox\na b c d")
    ours, theirs = (wv.evaluate_word_pairs(str(pairs), **options) for wv in (graph.wv, arc))
    assert [*map(type, ours)] == [*map(type, theirs)]
    assert (*ours[1], ours[2]) == pytest.approx((*theirs[1], theirs[2]))
    ours, theirs = (wv.evaluate_word_analogies(str(questions), **options) for wv in (graph.wv, arc))
    assert ours == theirs and 0 < ours[0] < 1


@pytest.mark.parametrize("binary", [False, True])
def test_gensim_reads_what_is_saved(graph, tmp_path, binary):
    files = {"fname": str(tmp_path / "v.txt"), "fvocab": str(tmp_path / "v.vocab")}
    graph.wv.save_word2vec_format(**files, binary=binary)
    loaded = KeyedVectors.load_word2vec_format(**files, binary=binary)
    assert loaded.index_to_key == WORDS and loaded.get_vecattr("bee", "count") == 70
    np.testing.assert_allclose(loaded.vectors, graph.wv.vectors, atol=1e-6)


def test_words_out_of_reach_are_listed_last_and_a_view_can_be_pickled():
    wv = pickle.loads(pickle.dumps(graph_of([("a", "b", 1)], lone=["c"]).wv))
    assert wv.most_similar("a") == [("b", pytest.approx(np.exp(-1))), ("c", 0)]
    with pytest.raises(AttributeError, match="A graph cannot do this"):
        wv.add_vector("d", np.ones(3))
