"""Sentence similarity on STS-B beside its baselines, and how far a sentence is from its denial."""

import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

import wordpath
from harness import data_parser, print_table
from wordpath import Graph, Vectors, vector_file
from wordpath_analysis._evaluation.models import CosineModel, GraphModel
from wordpath_analysis._evaluation.pairs import read_pairs
from wordpath_analysis._evaluation.scoring import score_texts

Measure = Callable[[str, str], float]
_HALF_WEIGHT_FREQUENCY = 2e-4


def word_weights(graph: Graph) -> dict[str, float]:
    """Smooth inverse frequency (Arora, Liang and Ma, 2017), for the baselines."""
    counts, half = graph.contents.counts, _HALF_WEIGHT_FREQUENCY
    return dict(zip(graph.words, (half / (half + counts / counts.sum())).tolist(), strict=True))


def overlap(graph: Graph, weights: dict[str, float], first: str, second: str) -> float:
    """Dice's coefficient of the two sets of words. A word with a digit counts twice."""
    ours, theirs = (set(graph.contents.rule.split(text)) for text in (first, second))
    weight = {w: weights.get(w, 1) * (1 + any(map(str.isdigit, w))) for w in ours | theirs}
    shared = sum(weight[word] for word in ours & theirs)
    return 2 * shared / sum(weight[word] for word in [*ours, *theirs])


def without_edges(graph: Graph) -> Graph:
    """What is left of `text_similarity` is its weights and its reading of a text."""
    parts = graph.contents
    return Graph.from_edges(
        parts.words, [], [], [], counts=parts.counts, rule=parts.rule, word_arrays=parts.word_arrays
    )


def measures(graph: Graph, vector_path: Path | None) -> Iterator[tuple[str, Measure]]:
    weights = word_weights(graph)
    yield "`text_similarity`", graph.text_similarity
    yield "The same, with no edges", without_edges(graph).text_similarity
    yield "Weighted word overlap", partial(overlap, graph, weights)
    yield "`wmdistance`", lambda first, second: -graph.wmdistance(first, second)
    if vector_path:
        vectors = vector_file.read(vector_path)
        scales = np.array([[weights.get(word.lower(), 1)] for word in vectors.words], np.float32)
        weighted = Vectors(vectors.words, vectors.values * scales)
        yield "Mean vectors", CosineModel(vectors).text_closeness
        yield "Weighted mean vectors", CosineModel(weighted).text_closeness


def denials(measure: Measure) -> list[str]:
    lines = Path(__file__).with_name("denials.tsv").read_text(encoding="utf-8").splitlines()
    triples = [line.split("\t") for line in lines[2:]]
    scores = np.array([[measure(text, other) for other in others] for text, *others in triples])
    wins = np.sum(scores[:, 0] > scores[:, 1])
    return [f"{wins} of {len(scores)}", *(f"{mean:.2f}" for mean in scores.mean(axis=0))]


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("graph", nargs="?", help="by default the shipped graph")
    parser.add_argument("--vectors", type=Path, help="a word2vec file to compare with")
    parser.add_argument("--parts", nargs="+", choices=["dev", "test"], default=["dev", "test"])
    arguments = parser.parse_args()
    graph, folder = wordpath.load(arguments.graph), arguments.data / "benchmarks/stsb"
    tests = [read_pairs(folder / f"stsb-en-{part}.csv", sentences=True) for part in arguments.parts]

    def row(name: str, measure: Measure) -> list[str]:
        measure("A first pair compiles.", "It also samples distances.")
        start = time.process_time()
        found = [[measure(*pair) for pair in test.pairs] for test in tests]
        each = (time.process_time() - start) / sum(map(len, found))
        scores = [spearmanr(f, test.ratings)[0] for f, test in zip(found, tests, strict=True)]
        return [name, *(f"{100 * score:.1f}" for score in scores), f"{1000 * each:.2f}"]

    rows = (row(*each) for each in measures(graph, arguments.vectors))
    print_table(["Measure", *arguments.parts, "CPU ms a pair"], rows)
    header = ["The paraphrase beats the denial", "Mean with the paraphrase", "With the denial"]
    print_table(header, [denials(graph.text_similarity)])
    score = score_texts(GraphModel(graph), tests[-1])
    interval = " to ".join(f"{100 * end:.1f}" for end in score.interval or ())
    print(f"{score.name}: the graph knows {score.coverage:.1%} of the words; interval {interval}")


if __name__ == "__main__":
    warnings.simplefilter("ignore", wordpath.LookupWarning)
    main()
