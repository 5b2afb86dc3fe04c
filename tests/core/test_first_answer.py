"""A first answer needs no numba, and is the answer that the compiled code gives."""

import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file

import wordpath
from helpers import random_graph
from wordpath import GraphFileError
from wordpath._numeric import compiled
from wordpath._paths.adjacency import arrange_arcs
from wordpath._query.percentile import WORTH_STORING, Chance


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.filterwarnings("error::RuntimeWarning")  # NumPy's word for an overflow.
def test_plain_python_finds_the_same_paths_even_among_ties(seed, monkeypatch):
    graph = random_graph(
        seed, words=60, edges=130, zero_node=seed % 2, longest=[2.0, 15.0][seed // 2]
    )
    triples = np.random.default_rng(seed).permuted([graph.words] * 3, axis=1).T[:25].tolist()

    def answers():
        return [
            (
                graph.shortest_paths(a, b, 2, avoid={c} - {a, b}),
                graph.path(a, b),
                graph.distance(a, b),
                graph.neighbors(a),
            )
            for a, b, c in triples
        ]

    expected = answers()
    monkeypatch.setattr(compiled._LightKernel, "_is_interpreted", lambda _: True)
    assert answers() == expected


@pytest.mark.parametrize("edges", [1, 40, 400])
def test_a_graph_has_the_kernels_arcs_with_the_shortest_first(edges):
    graph = random_graph(edges, words=30, edges=edges, zero_node=True)
    parts = graph.contents
    ends = parts.tails.astype(np.uint32), parts.heads.astype(np.uint32)
    starts, heads, edge_of = arrange_arcs(parts.vertices, *ends)
    weights = parts.weights[edge_of]
    order = np.lexsort((heads, weights, np.repeat(np.arange(parts.vertices), np.diff(starts))))
    for ours, theirs in zip(graph._adjacency, (starts, heads[order], weights[order]), strict=True):
        np.testing.assert_array_equal(ours, theirs, strict=True)


@pytest.mark.slow
def test_the_command_answers_without_numba(english):
    program = (
        "import contextlib, sys; from wordpath_cli.main import run\n"
        "for query in ('similarity cat dog', 'neighbors cat'):\n"
        "    sys.argv[1:] = ['query', *query.split()]\n"
        "    with contextlib.suppress(SystemExit): run()\n"
        "print('numba' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert all(near.word in printed for near in english.neighbors("cat"))
    assert "percentile" in printed and printed.endswith("False\n")


def test_a_large_graphs_file_holds_its_chance_sample_under_a_checksum(tmp_path, monkeypatch):
    graph, path = random_graph(0, words=WORTH_STORING, edges=WORTH_STORING), tmp_path / "g.wpg"
    graph.save(path)
    distances, pairs = graph.chance.tally()
    assert np.isinf(distances[-1]) and len(distances) > 50
    monkeypatch.delattr(Chance, "__init__")
    np.testing.assert_equal(wordpath.load(path).chance.tally(), (distances, pairs))
    path.write_bytes(path.read_bytes().replace(load_file(path)["chance"][:16].tobytes(), bytes(16)))
    with pytest.raises(GraphFileError, match="'chance' does not match its checksum"):
        wordpath.load(path)


def test_the_shipped_sample_is_the_one_that_would_be_measured(english):
    measured = Chance(english.contents.counts, english._rows.measure)
    np.testing.assert_equal(english.chance.tally(), measured.tally())
