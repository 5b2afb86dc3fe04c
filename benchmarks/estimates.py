"""What the quick estimates on the shipped graph give up: centrality beside that from a far larger
sample, and the graph's vectors beside the graph."""

from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.stats import spearmanr

import wordpath
from harness import data_parser, print_table
from scoring import PAIR_SETS, correlation, known_items
from wordpath_analysis import Study
from wordpath_analysis._structure import path_centrality

MANY_SOURCES, LEADERS = 8192, (10, 50, 200)


def agreement(graph: wordpath.Graph) -> Iterator[list[object]]:
    for measure in ("closeness", "betweenness"):
        quick = Study(graph).scores(measure)
        with patch.object(path_centrality, f"{measure.upper()}_SOURCES", MANY_SOURCES):
            careful = Study(graph, seed=1).scores(measure)
        ours, theirs = np.argsort(-quick), np.argsort(-careful)
        shared = [len(np.intersect1d(ours[:count], theirs[:count])) for count in LEADERS]
        leaders = ", ".join(graph.words[at] for at in ours[:8])
        yield [measure, *shared, f"{spearmanr(quick, careful).statistic:.3f}", leaders]


def scores(graph: wordpath.Graph, data: Path) -> Iterator[list[str]]:
    def cosine(a: str, b: str) -> float:
        return float(graph.wv[a] @ graph.wv[b])

    sets = [known_items(data, name, set(graph)) for name in PAIR_SETS]
    yield ["The graph", *(correlation(graph.similarity, pairs) for pairs in sets)]
    yield ["`g.wv`", *(correlation(cosine, pairs) for pairs in sets)]


def main() -> None:
    data, graph = data_parser(__doc__).parse_args().data, wordpath.load()
    shared = [f"Of the first {count}" for count in LEADERS]
    print_table(["Measure", *shared, "Spearman, all words", "Leaders"], agreement(graph))
    print_table(["", *PAIR_SETS], scores(graph, data))


if __name__ == "__main__":
    main()
