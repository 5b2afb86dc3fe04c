"""Exported graphs, as igraph, networkx and gensim load them, and imported edge lists."""

import csv
import re

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from scipy.spatial.distance import pdist, squareform
from scipy.stats import spearmanr

import wordpath
from helpers import (
    AWKWARD_WORDS,
    assert_one_error,
    assert_topics_are_kept,
    clustered_graph,
    every_feature_graph,
    graph_of,
    nearest_words,
    random_graph,
    run_wordpath,
    scipy_distances,
    topic_vectors,
)
from reasoned import AWKWARD, little_english
from wordpath import GraphFileError, NotKnnGraphError
from wordpath.vector_file import Vectors
from wordpath_analysis import induce
from wordpath_analysis.exchange import (
    graph_vectors,
    read_edge_list,
    read_graphml,
    write_edge_list,
    write_graphml,
)

ODD_WORDS = [*AWKWARD_WORDS[:-1], '"', '"hi"', 'x"', "#", "# a", ",", ";", "a\tb", "7", "1.5"]
ODD_WORDS += ["=1+1", "'=a", "'s", "-lrb-", "@me", "source", "target", "weight", "```", "sep=;"]


def named_edges(graph):
    names = [*graph.words, "<zero>"]
    return {frozenset((names[a], names[b])): d for a, b, d in zip(*graph.edges(), strict=True)}


def weights_of(network):
    return {frozenset((a, b)): weight for a, b, weight in network.edges(data="weight")}


def with_words(path):
    network = nx.read_graphml(path)
    return nx.relabel_nodes(network, dict(network.nodes(data="name")))


def imported(tmp_path, text):
    (tmp_path / "e.txt").write_bytes(text.encode())
    return read_edge_list(tmp_path / "e.txt")


def test_graphml_loads_in_networkx_and_igraph(tmp_path):
    graph, path = every_feature_graph(), tmp_path / "g.graphml"
    write_graphml(graph, path)
    network = with_words(path)
    assert list(network) == [*graph.words, "<zero>"] and weights_of(network) == named_edges(graph)
    assert network.nodes["c++"] == pytest.approx(
        {"name": "c++", "count": 2**33, "bias": 1 / 3, "odd": True}
    )
    theirs = igraph.Graph.Read_GraphML(str(path))
    assert theirs.vs["name"] == list(network)
    ours = graph.distances(graph.words)
    assert np.array_equal(np.array(theirs.distances(weights="weight"))[:-1, :-1], ours)


def test_graphml_ids_are_name_tokens_and_the_words_survive(tmp_path):
    words = ["café", "猫", "a.b-c", "new york", "new_x0020_york", "c++", "it's", "😀", "µ", "a\tb"]
    graph = wordpath.Graph.from_edges(words, range(9), range(1, 10), [1] * 9)
    write_graphml(graph, path := tmp_path / "g.graphml")
    ids = list(nx.read_graphml(path))
    assert ids[:3] == words[:3] and len(ids) == len(words)
    assert all(re.fullmatch(r"[-.\w]+", id_, re.ASCII) for id_ in ids[3:])
    assert read_graphml(path) == graph
    nx.write_graphml(nx.read_graphml(path), path)
    with pytest.warns(UserWarning, match="not imported"):
        assert read_graphml(path).words == words


def test_directed_graphml_has_each_words_choices(tmp_path, small):
    write_graphml(induce(topic_vectors(0), k=3), path := tmp_path / "g.graphml.gz", directed=True)
    network = nx.read_graphml(path)
    assert {word: {*network[word]} for word in network} == nearest_words(topic_vectors(0), 3)
    assert {share for *_, share in network.edges(data="share")} == {1}
    with pytest.raises(NotKnnGraphError):
        write_graphml(small, path, directed=True)


def test_an_edge_list_loads_in_networkx_and_igraph(tmp_path):
    write_edge_list(graph := clustered_graph(0), path := tmp_path / "g.tsv")
    assert weights_of(nx.read_weighted_edgelist(path)) == named_edges(graph)
    theirs = igraph.Graph.Read_Ncol(str(path), directed=False)
    assert weights_of(theirs.to_networkx(vertex_attr_hashable="name")) == named_edges(graph)


@pytest.mark.parametrize("name", ["g.tsv", "g.csv", "g.csv.gz"])
def test_an_edge_list_comes_back_whole(tmp_path, name):
    for seed in range(12):
        random = np.random.default_rng(seed)
        shape = random_graph(seed, len(ODD_WORDS), random.integers(2, 99), True, 10.0 ** (seed % 3))
        graph = wordpath.Graph.from_edges(random.permutation(ODD_WORDS).tolist(), *shape.edges())
        write_edge_list(graph, tmp_path / name)
        back = read_edge_list(tmp_path / name)
        assert sorted(back) == sorted(graph) and named_edges(back) == named_edges(graph)


def test_no_cell_of_a_csv_is_a_formula(tmp_path):
    write_edge_list(graph_of([("=1+1", "@me", 1), ("+a", "-b", 2)]), tmp_path / "g.csv")
    rows = list(csv.reader((tmp_path / "g.csv").read_text().splitlines()))
    assert rows[1:] == [["'=1+1", "'@me", "1.0"], ["'+a", "'-b", "2.0"]]


def test_a_csv_with_accents_is_marked_as_utf_8_for_excel(tmp_path):
    write_edge_list(graph_of([("café", "thé", 1)]), path := tmp_path / "g.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert pd.read_csv(path).to_dict("records") == [
        {"source": "café", "target": "thé", "weight": 1}
    ]
    assert read_edge_list(path).words == ["café", "thé"]


@pytest.mark.parametrize(
    ("write", "word"),
    [(write_edge_list, "a\nb"), (write_edge_list, "\xa0"), (write_graphml, "bell\x07")],
)
def test_a_word_that_a_format_cannot_hold_is_named_before_writing(tmp_path, write, word):
    with pytest.raises(GraphFileError) as caught:
        write(graph_of([("cat", word, 1)]), tmp_path / "out")
    assert repr(word) in str(caught.value) and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "text",
    [
        "a b 0.5\nb  c   2\n",
        "\ufeffMy graph\r\n\r\nSource;Target;Weight\r\na;b;0,5\r\n;;\r\nb;c;2\r\n",
        "# both ways\na,b,0.5\nb,a,0.5\nb,c,2",
        "id\tcost\tfrom\tto\n1\t.5\ta\tb\n2\t2\tb\tc\n",
        "My graph\na\tb\t.5\nb\tc\t2\n",
        "u|v|length\na|b|5e-1\nb|c|2\n",
    ],
)
@pytest.mark.filterwarnings("ignore:.*taken for a title")
def test_a_list_as_people_save_it_gives_the_same_graph(tmp_path, text):
    assert named_edges(imported(tmp_path, text)) == {frozenset("ab"): 0.5, frozenset("bc"): 2}


def test_a_list_without_lengths_counts_edges(tmp_path):
    assert imported(tmp_path, "new york\tb\nb\tc\n").distance("new york", "c") == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a b 1\nb c -1\n", "line 2: a length must be a number that is not negative"),
        ("a b nan\nb c 1\n", "line 1: it is not clear"),
        ("a b 1\nb c 1\nc d nan\n", "line 3: the weight 'nan' is not a number"),
        ("a b 1\nb c\n", "line 2: its weight is missing"),
        ("a b 1\nnew york 7 1\nb c 1\n", "line 2: there are more cells"),
        ("a b 1\nb c 1\nb a 2\n", "lines 1 and 3: one edge has two lengths"),
        ("\n", "no edges"),
        ("a\0b", "not UTF-8"),
    ],
)
def test_a_bad_list_is_refused_by_line(tmp_path, text, message):
    with pytest.raises(GraphFileError, match=message):
        imported(tmp_path, text)


def test_the_cosines_of_exported_vectors_follow_the_distances():
    graph = induce(Vectors([*map(str, range(300))], np.random.default_rng(0).normal(size=(300, 5))))
    gaps = pdist(graph_vectors(graph, 20).values, "cosine")
    assert spearmanr(gaps, squareform(scipy_distances(graph)))[0] > 0.8


def test_a_tiny_graph_gives_finite_vectors_of_the_size_asked_for():
    for graph in (graph_of([("a", "b", 1)]), graph_of([("a", "b", 1), ("b", None, 1)], ["c"])):
        values = graph_vectors(graph, 7).values
        assert values.shape == (len(graph), 7) and np.allclose(np.linalg.norm(values, axis=1), 1)


@pytest.mark.slow
def test_the_commands_export_each_format_and_import_again(tmp_path):
    given = topic_vectors(0)
    graph = induce(Vectors([*given.words, "New York"], np.vstack([given.values, np.ones(24)])))
    graph.save(source := tmp_path / "g.wpg")
    assert_one_error(run_wordpath("export", source, "-o", tmp_path / "v.txt"), "'New York'")
    assert_one_error(run_wordpath("export", source, "-o", tmp_path / "v.doc"), "--format")
    run_wordpath("export", source, "-o", tmp_path / "v.txt", "--underscores", "--dim", 9)
    made = KeyedVectors.load_word2vec_format(tmp_path / "v.txt")
    assert (made.index_to_key[-1], made.vector_size) == ("New_York", 9)
    assert_topics_are_kept(Vectors(made.index_to_key[:-1], made.vectors[:-1]))
    run_wordpath("export", source, "-o", tmp_path / "g.graphml")
    assert weights_of(with_words(tmp_path / "g.graphml")) == named_edges(graph)
    run_wordpath("export", source, "-o", tmp_path / "e.txt", "--format", "edges")
    result = run_wordpath("import", tmp_path / "e.txt", "-o", tmp_path / "back.wpg")
    assert named_edges(wordpath.load(tmp_path / "back.wpg")) == named_edges(graph), result.stderr


def test_graphml_carries_relations_and_quotes_there_and_back(tmp_path):
    graph = little_english()
    write_graphml(graph, path := tmp_path / "g.graphml")
    edges = nx.read_graphml(path).edges
    assert (edges["bird", "wing"]["relation"], edges["bird", "wing"]["named_by"]) == (
        "has_part",
        "dictionary",
    )
    assert (edges["sparrow", "nest"]["quote"], edges["sparrow", "nest"]["quote_source"]) == AWKWARD
    back = read_graphml(path)
    assert back == graph and back.explain("wing", "nest") == graph.explain("wing", "nest")
    assert back.to_frame().equals(graph.to_frame())


def test_a_csv_of_edges_carries_relations_there_and_back(tmp_path):
    graph = little_english()
    write_edge_list(graph, path := tmp_path / "g.csv")
    assert ["bird", "wing", 0.875, "has_part"] in pd.read_csv(path).to_numpy().tolist()
    assert read_edge_list(path).to_frame().equals(graph.to_frame())
    path.write_text("relation,source,target\nkind_of,oak,tree\nkind_of,elm,tree\nIsA,ash,tree\n")
    with pytest.warns(UserWarning, match="IsA"):
        assert [
            word for word, _ in read_edge_list(path).most_similar("tree", relation="has_kind")
        ] == ["oak", "elm"]
