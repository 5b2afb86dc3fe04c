"""Graphs, texts and independent answers that tests share."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import networkx as nx
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial.distance import cdist

from forking import CAN_FORK, Forked
from patience import patiently
from wordpath import Graph
from wordpath.tokens import TokenRule
from wordpath.vector_file import Vectors

REPOSITORY = Path(__file__).resolve().parent.parent
GENSIM_DATA = Path(find_spec("gensim").origin).parent / "test/test_data"
WORDPATH = [sys.executable, "-m", "wordpath_cli"]
AWKWARD_WORDS = ["km/h", "c++", "c#", "..", "50%", "</s>", "o'clock", "new york", "a&b=c", "猫"]
AWKWARD_WORDS += ['"}) DETACH DELETE w //', "$build", "back\\slash", "line\nbreak"]
TOPICS = [
    "cat dog horse mouse rabbit goat sheep cow pig wolf fox bear".split(),
    "piano violin guitar drum flute harp cello trumpet organ banjo oboe tuba".split(),
    "apple pear plum cherry grape lemon mango peach melon fig lime berry".split(),
    "river lake ocean sea pond stream creek bay gulf canal marsh lagoon".split(),
]
RECIPE_LIST = [
    {"objective": "distil"},
    {"pruning": "usage"},
    {"objective": "distance"},
    {"objective": "dot"},
    {"pruning": "gates"},
    {"preset": "paper"},
    {"preset": "paper", "objective": "dot"},
]


def random_graph(seed, words, edges, zero_node=False, longest=2.0, **details):
    """Has ties, an edge of length zero, and a last word with no edge."""
    random = np.random.default_rng(seed)
    vertices = [*range(words - 1), *([words] if zero_node else [])]
    ends = np.sort(random.choice(vertices, (edges, 2)), axis=1)
    ends = random.permutation(np.unique(ends[ends[:, 0] != ends[:, 1]], axis=0))
    lengths = random.integers(1, 9, len(ends)) * longest / 8
    lengths[:1] = 0
    names = [f"w{number}" for number in range(words)]
    counts = random.integers(1, 1000, words)
    return Graph.from_edges(names, *ends.T, lengths, counts=counts, **details)


def clustered_graph(seed, prefix="w"):
    """Eight planted clusters of 15 annotated nouns, the first of which is "entity"."""
    random = np.random.default_rng(seed)
    network = nx.relaxed_caveman_graph(8, 15, 0.1, seed=seed)
    ends = np.transpose([(a, b) for a, b in network.edges if a != b])
    words = ["entity", *(f"{prefix}{n}" for n in range(1, 120))]
    arrays = {
        "wordnet_depth": random.integers(0, 9, 120, np.int8),
        "pos": random.integers(1, 5, 120, np.uint8),
    }
    lengths, counts = random.uniform(0.3, 1.5, ends.shape[1]), random.integers(1, 999, 120)
    return Graph.from_edges(words, *ends, lengths, counts=counts, word_arrays=arrays)


def graph_of(edges, lone=(), **details):
    """From (word, word, length) triples; None is the zero node."""
    named = [word for edge in edges for word in edge[:2] if word is not None]
    words = list(dict.fromkeys([*named, *lone]))
    tails, heads = ([[*words, None].index(edge[end]) for edge in edges] for end in (0, 1))
    return Graph.from_edges(words, tails, heads, [edge[2] for edge in edges], **details)


def scipy_distances(graph, sources=None):
    tails, heads, lengths = graph.edges()
    matrix = coo_array((lengths, (tails, heads)), shape=(len(graph) + 1,) * 2).tocsr()
    sources = range(len(graph)) if sources is None else sources
    return dijkstra(matrix, directed=False, indices=list(sources))[:, : len(graph)]


def to_networkx(graph):
    """Without the zero node."""
    network = nx.Graph()
    network.add_nodes_from(graph.words)
    for tail, head, length in zip(*graph.edges(), strict=True):
        if head < len(graph):
            a, b = graph.words[tail], graph.words[head]
            network.add_edge(a, b, length=length, strength=np.exp(-length))
    return network


def topic_text(topics, lines=1200, glue=("the", "and", "of")):
    """Each line keeps to one topic."""
    random = np.random.default_rng(0)
    return "".join(
        " ".join(random.choice([*topics[line % len(topics)], *glue], 12)) + "\n"
        for line in range(lines)
    )


def topic_vectors(seed, topics=TOPICS, noise=0.5):
    """Each topic's words scatter around a point of their own."""
    centres = np.random.default_rng(0).standard_normal((len(topics), 24))
    values = np.repeat(centres, [len(topic) for topic in topics], axis=0)
    values += noise * np.random.default_rng(seed + 1).standard_normal(values.shape)
    return Vectors([word for topic in topics for word in topic], values.astype(np.float32))


# The third lacks a word and has its own order.
SAMPLES = [topic_vectors(0), topic_vectors(1), Vectors(*(part[:0:-1] for part in topic_vectors(2)))]


def nearest_words(vectors, k):
    """By brute force: each word's set of k nearest by cosine."""
    gaps = cdist(vectors.values, vectors.values, "cosine") + np.diag([9] * len(vectors.words))
    rows = zip(vectors.words, np.argsort(gaps)[:, :k], strict=True)
    return {word: {vectors.words[at] for at in row} for word, row in rows}


def assert_topics_are_kept(vectors, k=5):
    nearest = nearest_words(vectors, k)
    assert all(nearest[word] <= {*topic} for topic in TOPICS for word in topic)


def run_wordpath(*arguments, env=None, command=None, cwd=None):
    """Forked, unless the test is about how the program starts."""
    if CAN_FORK and command is None and not any(name.startswith("PYTHON") for name in env or ()):
        return Forked(*arguments, env=env, cwd=cwd).result()
    return subprocess.run(
        [*(command or WORDPATH), *map(str, arguments)],
        env=os.environ | (env or {}),
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=patiently(300),
    )


def assert_one_error(result, *phrases):
    assert result.returncode == 1, result.stderr
    assert "Traceback" not in result.stderr
    (message,) = [line for line in result.stderr.splitlines() if line.startswith("Error: ")]
    assert result.stderr.endswith(message + "\n")
    for phrase in phrases:
        assert phrase in message


def every_feature_graph():
    """What tests/fixtures/format-1.wpg holds, so it must not change."""
    size = len(AWKWARD_WORDS) + 1
    tails, heads = [*range(size - 2), 0, 3], [*range(1, size - 1), size, size]
    return Graph.from_edges(
        [*AWKWARD_WORDS, "Lone"],
        tails,
        heads,
        np.arange(size) * 1.75,
        counts=np.arange(size) * 2**33,
        rule=TokenRule(cased=True, pretokenized=True),
        info={"made": ["by", {"hand": 1.5}]},
        word_arrays={"bias": np.arange(size, dtype=np.float32) / 3, "odd": np.arange(size) % 2 > 0},
        edge_arrays={"share": np.arange(size) / 7},
    )


def version_2_graph():
    """Its token rule has every field that version 1 of the file and the Neo4j layout lacks."""
    rule = TokenRule(language="tr", pattern=r"\w+", strip_possessives=True, terms=("node.js",))
    return Graph.from_edges(["ışık", "node.js", "a_b"], [0, 1], [1, 2], [0.5, 1.0], rule=rule)
