"""Sentence similarity on STS-B beside its baselines, and how far a sentence is from its denial."""

import csv
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import wordpath
from harness import data_parser, print_table
from models import spacy_vectors
from scoring import correlation
from wordpath import Graph, vector_file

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


def by_mean_vectors(graph: Graph, weights: dict[str, float], file: Path) -> Measure:
    """The cosine between the weighted means of the texts' vectors."""
    vectors = vector_file.read(file)
    weighted = {w: weights[w] * row for w, row in zip(vectors.words, vectors.values, strict=True)}

    def cosine(first: str, second: str) -> float:
        ours, theirs = (
            np.sum([weighted[w] for w in graph.contents.rule.split(text) if w in weighted], axis=0)
            for text in (first, second)
        )
        lengths = np.linalg.norm(ours) * np.linalg.norm(theirs)
        return float(ours @ theirs / lengths) if lengths else 0

    return cosine


def denials(measure: Measure) -> list[str]:
    lines = Path(__file__).with_name("denials.tsv").read_text(encoding="utf-8").splitlines()
    triples = [line.split("\t") for line in lines[2:]]
    scores = np.array([[measure(text, other) for other in others] for text, *others in triples])
    wins = np.sum(scores[:, 0] > scores[:, 1])
    return [f"{wins} of {len(scores)}", *(f"{mean:.2f}" for mean in scores.mean(axis=0))]


def rated_pairs(data: Path, part: str) -> list[list[str]]:
    with (data / f"benchmarks/stsb/stsb-en-{part}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=["dev", "test"], default=["dev", "test"])
    arguments, graph = parser.parse_args(), wordpath.load()
    tests = [rated_pairs(arguments.data, part) for part in arguments.parts]
    weights, spacy = word_weights(graph), spacy_vectors(arguments.work)
    measures: dict[str, Measure] = {
        "`text_similarity`": graph.text_similarity,
        "The same, with no edges": without_edges(graph).text_similarity,
        "Weighted word overlap": partial(overlap, graph, weights),
        "spaCy's vectors, weighted mean": by_mean_vectors(graph, weights, spacy),
    }
    rows = (
        [name, *(correlation(measure, test) for test in tests), *denials(measure)]
        for name, measure in measures.items()
    )
    print_table(["Measure", *arguments.parts, "Paraphrase wins", "Paraphrase", "Denial"], rows)


if __name__ == "__main__":
    main()
