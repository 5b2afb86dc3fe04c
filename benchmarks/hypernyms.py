"""Broader words on the nouns of broader.tsv, and the hypernymy score on HyperLex.

With --fit, it prints the score's weights instead. They are fitted to the training and development
parts of HyperLex's lexical split.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.linear_model import LogisticRegression

from harness import data_parser, labelled, print_table, reply
from wordpath import Graph, load
from wordpath.internal.arrays import Array
from wordpath_analysis import Study
from wordpath_analysis._evaluation.pairs import read_pairs
from wordpath_analysis._lexical import hypernymy
from wordpath_analysis._lexical.cues import CueTable, cues_of

LEXICAL_SPLIT = "benchmarks/hyperlex/splits/lexical/hyperlex_{}_all_lexical.txt"
RIDGE = 1.0


def print_broader(graph: Graph) -> None:
    """Only the first broader word counts. The baseline is the nearest commoner noun."""
    study, counts, rows = Study(graph), graph.contents.counts, []
    for word, listed in labelled("broader.tsv"):
        ours = next((step.word for step in study.broader(word).steps), "")
        nouns = (near for near, _ in graph.most_similar(word, 200, pos="noun"))
        commoner = (near for near in nouns if counts[graph.index(near)] > counts[graph.index(word)])
        kinds = listed.split(", ")
        rows.append((word, ours, ours in kinds, next(commoner, "") in kinds))
    _, answers, right, baseline = zip(*rows, strict=True)
    row = len(rows), sum(map(bool, answers)), sum(right), sum(baseline)
    print_table(["Nouns", "Answered", "Right", "Nearest commoner noun"], [row])
    print_table(["Noun", "Not on its list"], (row[:2] for row in rows if not row[2]))


def print_hyperlex(graph: str, data: Path) -> None:
    scores = reply("hypernymy", graph, "--pairs", data / LEXICAL_SPLIT.format("test"))
    rows = [[s["name"], f"{100 * s['spearman']:.1f}", f"{s['coverage']:.0%}"] for s in scores]
    print_table(["", "HyperLex", "Coverage"], rows)


def columns(tables: Sequence[CueTable], names: Sequence[str]) -> Array:
    return np.column_stack([np.concatenate([table[name] for table in tables]) for name in names])


def fit_hypernymy(graph: Graph, data: Path) -> None:
    """A logistic regression, in which a rating of 4 out of 6 is two thirds of a yes."""
    cues, names, tables, shares = cues_of(Study(graph)), list(hypernymy.WEIGHTS), [], []
    rated = [
        (a, b, rating)
        for part in (read_pairs(data / LEXICAL_SPLIT.format(name)) for name in ("training", "dev"))
        for (a, b), rating in zip(part.pairs, part.ratings, strict=True)
        if a in graph and b in graph
    ]
    # HyperLex has few pairs that are far apart, so its words are also paired at random.
    draws = np.random.default_rng(0).integers(len(rated), size=(len(rated) // 6, 2))
    for a, b, rating in [*rated, *((rated[i][0], rated[j][1], 0.0) for i, j in draws)]:
        other, distance = np.array([graph.index(b)]), np.array([graph.distance(a, b)])
        tables.append(cues.between(graph.index(a), other, distance))
        shares.append(rating)
    values, yes = columns(tables, names), np.array(shares) / max(shares)
    model = LogisticRegression(C=1 / RIDGE, max_iter=1000)
    model.fit(np.tile(values, (2, 1)), np.repeat([1, 0], len(yes)), np.concatenate([yes, 1 - yes]))
    fitted = spearmanr(values[: len(rated)] @ model.coef_[0], yes[: len(rated)]).statistic
    print(f"hypernymy.py, with {fitted:.3f} on the rated pairs:")
    print("WEIGHTS =", dict(zip(names, model.coef_[0].round(2).tolist(), strict=True)))
    print("CONSTANT =", round(float(model.intercept_[0]), 2))


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--graph", default="english")
    parser.add_argument("--fit", action="store_true", help="fit the weights to the graph")
    arguments = parser.parse_args()
    if arguments.fit:
        fit_hypernymy(load(arguments.graph), arguments.data)
    else:
        print_broader(load(arguments.graph))
        print_hyperlex(arguments.graph, arguments.data)


if __name__ == "__main__":
    main()
