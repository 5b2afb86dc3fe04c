"""`import`: edge lists and GraphML as other programs write them, and what rounding may change."""

import warnings

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import wordpath
from helpers import assert_one_error, every_feature_graph, run_wordpath, topic_vectors
from wordpath import Graph, GraphFileError
from wordpath_analysis import induce
from wordpath_analysis.exchange import read_edge_list, read_graphml, write_graphml

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WORDS = ["cat", "nan", "7", "c++", "é", "a,b", 'x"y', "#tag", "source", "weight", "it's", "a;b"]
NAME_THEM = "line 1: .*Name the columns source, target, weight"
FAR_APART = "a b 0.5\nb c 2\na c 10\nc d 1000000\n"


def edges_of(graph):
    return {
        frozenset((graph.words[a], graph.words[b])): d
        for a, b, d in zip(*graph.edges(), strict=True)
    }


def imported(tmp_path, text, read=read_edge_list, **options):
    (tmp_path / "e.txt").write_text(text, encoding="utf-8")
    return read(tmp_path / "e.txt", **options)


def random_network(seed):
    random, network = np.random.default_rng(seed), nx.Graph()
    for _ in range(random.integers(3, 12)):
        a, b = random.choice(WORDS, 2, replace=False).tolist()
        network.add_edge(a, b, weight=int(random.integers(1, 99)) / 8)
    return network


def frame(network):
    return nx.to_pandas_edgelist(network)


WRITERS = {
    "networkx": nx.write_edgelist,
    "networkx with tabs": lambda n, path: nx.write_edgelist(n, path, delimiter="\t"),
    "networkx weighted": nx.write_weighted_edgelist,
    "pandas": lambda n, path: frame(n).to_csv(path),
    "pandas bare": lambda n, path: frame(n).to_csv(path, index=False, header=False, sep="\t"),
    "pandas unnamed": lambda n, path: frame(n).set_axis([0, 1, 2], axis=1).to_csv(path),
    "pandas German": lambda n, path: frame(n).iloc[:, ::-1].to_csv(path, sep=";", decimal=","),
    "graphml networkx": nx.write_graphml,
    "graphml igraph": lambda n, path: igraph.Graph.TupleList(
        n.edges(data="weight"), weights=True
    ).write_graphml(str(path)),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_what_other_programs_write_comes_back_equal_or_is_refused(tmp_path, writer):
    read, equal = read_graphml if "graphml" in writer else read_edge_list, 0
    for seed in range(30):
        WRITERS[writer](network := random_network(seed), tmp_path / "e")
        try:
            graph = read(tmp_path / "e")
        except GraphFileError as error:
            assert "ambiguous" in str(error) and "German" in writer
            continue
        assert edges_of(graph) == {frozenset((a, b)): w for a, b, w in network.edges(data="weight")}
        equal += 1
    assert equal > 25


@pytest.mark.parametrize(
    "text",
    [
        "node1,node2\na,b\nb,c\n",
        "Node A\tNode B\na\tb\nb\tc\n",
        "id,source,target\n1,a,b\n2,b,c\n",
        "Source,Target,Type\na,b,Undirected\nb,c,Undirected\n",
        ",0,1\n0,a,b\n1,b,c\n",
        ",gene,partner\n0,a,b\n1,b,c\n",
        "gene,partner,score\na,b,1\nb,c,1\n",
        "weight,x,y\n1,a,b\n1,b,c\n",
        "gene1,gene2\na,b\nb,c\n",
        "0,1\na,b\nb,c\n",
        "src dst\na b\nsrc dst\nb c\n",
        "a b {}\nb c {}\n",
        "a b {'weight': 1}\nb c {}\n",
        "source,target,weight\na,b,\nb,c,1\n",
        "source,target,year\na,b,1990\nb,c,2001\n",
        "Source,Target,Weight,length\na,b,0.37,1\nb,c,0.37,1\n",
        ":START_ID,:END_ID\na,b\nb,c\n",
        ":TYPE,:END_ID(Word),word:START_ID(Word),weight:float\nNEAR,b,a,1\nNEAR,c,b,1\n",
        "_start,_end,_type\na,b,NEAR\nb,c,NEAR\n",
        "a.name,b.name\na,b\nb,c\n",
        'n.word, m.word, r.weight\n"a", "b", 1.0\n"b", "c", 1.0\n',
        'n.name,m.name,r.cost\n"""a""","""b""",1\n"""b""","""c""",null\n',
        "Edges from source to target\n\na,b\nb,c\n",
        "```csv\nsource,target\na,b\nb,c\n```\n",
        "a b {'color': 'red', 'weight': np.float64(1.0)}\nb c {'weight': 1}\n",
    ],
)
def test_a_header_or_an_index_is_never_an_edge_or_a_length(tmp_path, text):
    graph = imported(tmp_path, text)
    assert len(graph) == 3 and edges_of(graph) == {frozenset("ab"): 1, frozenset("bc"): 1}


def test_nodes_may_be_numbers(tmp_path):
    assert imported(tmp_path, "u,v\n1,2\n2,3\n").words == ["1", "2", "3"]
    assert imported(tmp_path, ",0,1\n0,5,7\n").words == ["5", "7"]
    for text in ("0\t1\n1\t2\n", "source,target\n0,1\n1,2\n", "1,2\n0,1\n"):
        assert imported(tmp_path, text).distance("0", "2") == 2


def test_words_that_look_like_a_header_stay_words(tmp_path):
    assert imported(tmp_path, "node1,node2\nnode2,node3\n").distance("node1", "node3") == 2
    assert len(imported(tmp_path, "node1,node2,weight\nnode1,node3,1\n")) == 2
    assert len(imported(tmp_path, "7 dog\nsource target\noak elm\n")) == 6
    assert imported(tmp_path, "0 1 2\n1 2 1\n").distance("0", "2") == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('a,b,"1,250"\nb,c,900\n', "line 1: '1,250' is ambiguous: it may be 1.25 or 1250"),
        ("a;b;0,5\nb;c;1.250\n", "line 2: '1.250' is ambiguous"),
        ("source,target,weight\na,b,1,250\n", "line 2: there are more cells"),
        ("kind,x,y,weight\nk,a,b,1\n", NAME_THEM),
        ("a\tb\t1\nb\tc\t1\nc d 1\n", "line 3: it does not have the separator"),
        ("new york b {'weight': 1}\n", "line 1: expected two words"),
        ("cat,0.5\ndog,2\n", NAME_THEM),
        ("0,1\n5,7\n", NAME_THEM),
        ("0\t1\n5\t7\n", NAME_THEM),
        ("0,1,2\n5,7,0.5\n", NAME_THEM),
        (FAR_APART, "line 1: the length 0.5 becomes 16.* --allow-rounding"),
        ("a b 1e-9\nb c 2e-9\na c 9e-9\nc d 5\n", "line 1: the length 1e-09 becomes"),
    ],
)
def test_what_could_be_read_two_ways_is_refused(tmp_path, text, message):
    with pytest.raises(GraphFileError, match=message):
        imported(tmp_path, text)


def test_self_loops_are_skipped_and_counted(tmp_path):
    with pytest.warns(UserWarning, match=r"self-loops skipped.*: 2 \(lines 2, 3\)"):
        graph = imported(tmp_path, "a b 1\nc c 1\nc c 2\n")
    assert graph.words == ["a", "b", "c"] and edges_of(graph) == {frozenset("ab"): 1}


@pytest.mark.parametrize("scale", [1e-12, 1e-5, 1, 1e9])
def test_lengths_of_any_scale_keep_their_paths(tmp_path, scale):
    lengths = [0.5 * scale, 2 * scale, 3 * scale]
    built = Graph.from_edges([*"abc"], [0, 1, 0], [1, 2, 2], lengths)
    for graph in (built, imported(tmp_path, "a b {}\nb c {}\na c {}\n".format(*lengths))):
        assert graph.path("a", "c") == ["a", "b", "c"]
        assert graph.distance("a", "c") == pytest.approx(2.5 * scale, rel=1e-4)
        assert (
            edges_of(graph).items()
            <= edges_of(wordpath.add_word(graph, "d", related=["a"])).items()
        )


def test_rounding_is_never_silent_and_ordinary_lengths_keep_the_default_step(tmp_path):
    with pytest.warns(UserWarning, match=r"0\.5 becomes 16"):
        imported(tmp_path, FAR_APART, allow_rounding=True)
    with pytest.warns(UserWarning, match=r"0\.5 becomes 16"):
        Graph.from_edges([*"abc"], [0, 1], [1, 2], [0.5, 1e6])
    with pytest.warns(UserWarning, match="shortest paths may change"):
        induce({"a": [1], "b": [1.5], "c": [1e6]}, geometry="euclidean", k=1)
    with warnings.catch_warnings(action="error"):
        assert Graph.from_edges([*"abc"], [0, 1], [1, 2], [0.3, 0.7]).contents.step == 2**-12


@pytest.mark.parametrize("gephi", [False, True])
def test_our_graphml_comes_back_whole(tmp_path, gephi):
    knn, path = induce([topic_vectors(0), topic_vectors(1)], k=3), tmp_path / "g.graphml.gz"
    marked = Graph.from_edges(["<zero>", " "], [0], [1], [1e-7], info={"note": "?> é"})
    for graph, directed in ((every_feature_graph(), False), (knn, True), (marked, False)):
        write_graphml(graph, path, directed=directed, gephi=gephi)
        assert read_graphml(path).contents.checksum == graph.contents.checksum


def test_gephi_gets_labels_and_strengths_and_its_own_file_is_read(tmp_path):
    write_graphml(graph := induce(topic_vectors(0), k=3), tmp_path / "g.graphml", gephi=True)
    network = nx.read_graphml(tmp_path / "g.graphml")
    assert [label for _, label in network.nodes(data="label")] == graph.words
    for a, b, data in network.edges(data=True):
        assert data["weight"] == pytest.approx(np.exp(-edges_of(graph)[frozenset((a, b))]))
    nx.set_node_attributes(network, 1.5, "x")
    nx.write_graphml(nx.convert_node_labels_to_integers(network), tmp_path / "saved.graphml")
    with pytest.warns(UserWarning, match="not imported"):
        assert edges_of(read_graphml(tmp_path / "saved.graphml")) == edges_of(graph)


@pytest.mark.parametrize(
    "node",
    [
        '<data key="d6"><y:ShapeNode><y:NodeLabel>{}<y:LabelModel><y:SmartNodeLabelModel/>'
        "</y:LabelModel></y:NodeLabel><y:NodeLabel>more</y:NodeLabel></y:ShapeNode></data>",
        '<data key="d6"><y:Label><y:Label.Text><![CDATA[{}]]></y:Label.Text></y:Label></data>',
        '<data key="labels">:Word</data><data key="name">{}</data>',
        '<data key="labels">:Word</data><data key="title">{}</data>',
    ],
    ids=["yEd", "yEd Live", "Neo4j", "Neo4j titles"],
)
def test_numbered_nodes_take_the_words_that_they_show(tmp_path, node):
    nodes = [f'<node id="n{n}">{node.format(word)}</node>' for n, word in enumerate(["cat", "dog"])]
    graph = f'<graph>{"".join(nodes)}<edge source="n0" target="n1"/></graph>'
    text = f'<graphml xmlns:y="http://www.yworks.com/xml/graphml">{graph}</graphml>'
    assert imported(tmp_path, text, read_graphml).words == ["cat", "dog"]


def test_networkx_nodes_keep_their_words_and_a_missing_weight_is_1(tmp_path):
    network = nx.Graph([("cat", "oak", {"weight": 2}), ("oak", "car")])
    nx.set_node_attributes(network, {"cat": "animal", "oak": "plant", "car": "thing"}, "label")
    nx.write_graphml(network, tmp_path / "g")
    with pytest.warns(UserWarning, match="without a length, which get length 1: 1"):
        assert read_graphml(tmp_path / "g").distance("cat", "car") == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<graphml><graph><node id='a'/>", "cut short"),
        ("<gexf/>", "<gexf> is not GraphML"),
        ("<!DOCTYPE g [<!ENTITY a 'b'>]><graphml/>", "entity"),
        (
            "<graphml><graph><node id='a'/>\n<edge source='a' target='b'/></graph></graphml>",
            "line 2: there is no node 'b'",
        ),
        ("<graphml><graph/><graph/></graphml>", "only one"),
        ("<?wordpath {'step'}?><graphml/>", "Remove that line"),
    ],
)
def test_bad_graphml_names_its_fault(tmp_path, text, message):
    with pytest.raises(GraphFileError, match=message):
        imported(tmp_path, text, read_graphml)


@pytest.mark.slow
def test_the_command_imports_graphml_by_content_and_offers_to_round(tmp_path):
    network = nx.from_pandas_edgelist(
        pd.DataFrame({"source": [*"ab"], "target": [*"bc"], "weight": [0.5, 1e6]}), edge_attr=True
    )
    nx.write_graphml(network, tmp_path / "g")
    command = "import", tmp_path / "g", "-o", tmp_path / "g.wpg"
    assert_one_error(run_wordpath(*command), "0.5 becomes 16", "--allow-rounding")
    assert "Note:" in run_wordpath(*command, "--allow-rounding").stderr
    assert wordpath.load(tmp_path / "g.wpg").distance("a", "b") == 16
