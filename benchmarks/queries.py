"""Queries on the shipped graph, beside gensim's on as many vectors and beside SciPy's Dijkstra.

Words are drawn at random from the whole vocabulary. gensim's time does not depend on what its
vectors hold, so they are random too.
"""

import argparse
from collections.abc import Callable, Iterator

import numpy as np
from gensim.models import KeyedVectors
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

import wordpath
from harness import beside_peer, machine, print_table, seconds

DIMENSIONS, CALLS, SOURCES = 300, 150, 64
RANDOM = np.random.default_rng(0)
Query = Callable[..., object]


def beside_gensim(graph: wordpath.Graph, rounds: int) -> Iterator[list[str]]:
    words, peer = graph.words, KeyedVectors(DIMENSIONS)
    peer.add_vectors(words, RANDOM.standard_normal((len(words), DIMENSIONS), np.float32))

    def median_call(query: Query, arity: int) -> float:
        drawn = RANDOM.integers(len(words), size=(CALLS, arity))
        return float(np.median([seconds(query, *(words[at] for at in each)) for each in drawn]))

    queries: dict[str, tuple[int, Query, Query]] = {
        "`most_similar`": (1, graph.most_similar, peer.most_similar),
        "`analogy`": (3, graph.analogy, lambda a, b, c: peer.most_similar([b, c], [a], 5)),
        "`similarity`": (2, graph.similarity, peer.similarity),
    }
    for name, (arity, ours, theirs) in queries.items():
        times = [(median_call(ours, arity), median_call(theirs, arity)) for _ in range(rounds)]
        yield [name, *beside_peer(times)]


def beside_scipy(graph: wordpath.Graph, rounds: int) -> list[str]:
    tails, heads, lengths = graph.edges()
    half = coo_array((lengths, (tails, heads)), shape=(len(graph),) * 2)
    matrix = (half + half.T).tocsr()

    def ours(sources: list[int]) -> object:
        return graph.distances([graph.words[at] for at in sources], threads=1)

    def theirs(sources: list[int]) -> object:
        return dijkstra(matrix, indices=sources)

    first, *others = RANDOM.integers(len(graph), size=(1 + rounds, SOURCES)).tolist()
    np.testing.assert_array_equal(ours(first), theirs(first))  # This also compiles the search.
    times = [(seconds(theirs, sources), seconds(ours, sources)) for sources in others]
    return [f"{SOURCES} words", *beside_peer(times)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds, graph = parser.parse_args().rounds, wordpath.load()
    print(machine())
    # First, so that the single queries below run as compiled code from their first call.
    print_table(["Distances from", "SciPy", "wordpath", "Ratio"], [beside_scipy(graph, rounds)])
    print_table(["Query", "wordpath", "gensim", "Ratio"], beside_gensim(graph, rounds))


if __name__ == "__main__":
    main()
