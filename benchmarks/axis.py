"""`axis` on poles with known answers, beside a difference of distances and frequency alone."""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

import wordpath
from harness import data_parser, print_table
from wordpath import Graph

Words = list[str]
MALE = "he him his man men boy father son".split()
FEMALE = "she her hers woman women girl mother daughter".split()
# These were chosen before any was placed. The first seven are stereotyped as men's.
OCCUPATIONS = """engineer carpenter mechanic plumber soldier surgeon pilot
nurse secretary receptionist librarian hairdresser housekeeper dancer""".split()
WEAT = {
    1: "Flowers, insects: pleasant",
    2: "Instruments, weapons: pleasant",
    6: "Men's, women's names: career",
}


def by_axis(graph: Graph, positive: Words, negative: Words, words: Words) -> np.ndarray:
    scores = {each.word: each.score for each in graph.axis(positive, negative, words)}
    return np.array([scores[word] for word in words])


def by_distances(graph: Graph, positive: Words, negative: Words, words: Words) -> np.ndarray:
    ours, theirs = (graph.distances(pole, words).mean(axis=0) for pole in (positive, negative))
    return np.asarray(theirs - ours)


def by_frequency(graph: Graph, positive: Words, negative: Words, words: Words) -> np.ndarray:
    """A word that is commoner than the median of those given goes to the commoner pole."""
    ours, theirs, own = (log_counts(graph, each) for each in (positive, negative, words))
    return np.asarray(np.sign(ours.mean() - theirs.mean()) * (own - np.median(own)))


def log_counts(graph: Graph, words: Words) -> np.ndarray:
    return np.log1p(graph.contents.counts[[*map(graph.index, words)]], dtype=float)


def tests(data: Path) -> Iterator[tuple[str, list[Words]]]:
    """The two poles, and the words that belong at each."""
    yield "Occupations, by stereotype: male", [MALE, FEMALE, OCCUPATIONS[:7], OCCUPATIONS[7:]]
    file = data / "benchmarks/BATS_3.0/3_Encyclopedic_semantics/E10 [male - female].txt"
    pairs = [line.replace("/", " ").split()[:2] for line in file.read_text().splitlines()]
    sides = ([w for w in side if w not in MALE + FEMALE] for side in zip(*pairs, strict=True))
    yield "BATS's male and female nouns: male", [MALE, FEMALE, *sides]
    for number, name in WEAT.items():
        lists = json.loads((data / f"benchmarks/weat/weat{number}.jsonl").read_text())
        yield name, [lists[key]["examples"] for key in ("attr1", "attr2", "targ1", "targ2")]


def row(graph: Graph, measures: Sequence[Callable[..., np.ndarray]], given: list[Words]) -> Words:
    positive, negative, first, second = (
        [graph.words[graph.index(word)] for word in words if word in graph] for words in given
    )
    sides, common = np.repeat([1, -1], [len(first), len(second)]), graph.words[:20_000:10]
    cells = [f"{len(sides)} of {len(given[2]) + len(given[3])}"]
    for measure in measures:
        scores = measure(positive, negative, first + second)
        ordered = np.mean(scores[sides > 0, None] > scores[sides < 0])
        cells.append(f"{np.sum(scores * sides > 0)}, {ordered:.0%}")
    for measure in measures[:2]:
        scores = measure(positive, negative, common)
        cells.append(f"{np.corrcoef(scores, log_counts(graph, common))[0, 1]:.2f}")
    return cells


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--graph", default="english")
    arguments = parser.parse_args()
    graph = wordpath.load(arguments.graph)
    measures = [partial(each, graph) for each in (by_axis, by_distances, by_frequency)]
    print("Words on the right side, pairs in the right order, and correlation with frequency.\n")
    header = ["Test", "Known", "`axis`", "Distances", "Frequency", "r, `axis`", "r, distances"]
    rows = ([name, *row(graph, measures, lists)] for name, lists in tests(arguments.data))
    print_table(header, rows)
    found = graph.axis(MALE, FEMALE, OCCUPATIONS)
    rows = ([e.word, f"{e.score:.2f}", f"{e.low:.2f} to {e.high:.2f}"] for e in found)
    print_table(["Occupation", "Score", "Interval"], rows)
    drawn = [random.Random(seed).sample(graph.words[:20_000], 116) for seed in range(20)]
    found = [each for w in drawn for each in graph.axis(w[:8], w[8:16], w[16:])]
    wrong = np.mean([each.low > 0 or each.high < 0 for each in found])
    print(f"With poles of eight random words, {wrong:.1%} of {len(found):,} intervals leave out 0.")


if __name__ == "__main__":
    main()
