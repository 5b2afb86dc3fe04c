"""How many edges have a reason: a named relation or a quote."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

import wordpath
from harness import data_parser, labelled, print_table
from scoring import FOUR_SETS, known_items

# A pair is related if its rating, out of 10, is at least this.
RELATED = 6


def on_paths(graph: wordpath.Graph, pairs: Iterable[tuple[str, str]]) -> list[object]:
    paths = [graph.explain(a, b).edges for a, b in pairs]
    steps = [step for path in paths for step in path]
    is_named = np.array([step.relation != "related" for step in steps])
    is_quoted = np.array([step.quote is not None for step in steps])
    return [f"{len(paths):,} pairs", *shares(is_named, is_quoted)]


def shares(is_named: np.ndarray, is_quoted: np.ndarray) -> list[str]:
    found = is_named, is_quoted, is_named | is_quoted
    return [f"{len(is_named):,}", *(f"{each.mean():.1%}" for each in found)]


def padded(graph: wordpath.Graph, pairs: Iterable[tuple[str, str]]) -> str:
    """Paths that step between a word and its plural or possessive, other than from or to one."""
    singulars, count, total = graph.reasons.singulars, 0, 0
    for a, b in pairs:
        path = [graph.index(word) for word in graph.path(a, b) or () if word]
        if all(singulars[end] == end for end in (path[0], path[-1])):
            count += any(singulars[x] == singulars[y] for x, y in pairwise(path))
            total += 1
    return f"{count} of {total:,}"


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--graph", default="english")
    parser.add_argument("--show", action="store_true", help="print the everyday pairs' reasons")
    arguments = parser.parse_args()
    graph, everyday = wordpath.load(arguments.graph), labelled("everyday_pairs.tsv")
    rated = {name: known_items(arguments.data, name, {*graph}) for name in FOUR_SETS}
    related = {
        name: [(a, b) for a, b, rating in rows if float(rating) >= RELATED]
        for name, rows in rated.items()
    }
    related["All four"] = [pair for pairs in related.values() for pair in pairs]
    related["Everyday"] = [(a, b) for a, b, _ in everyday]
    labels = graph.reasons.labels
    rows = [[name, *on_paths(graph, pairs)] for name, pairs in related.items()]
    rows.append(["All edges", "", *shares(labels.relations > 0, labels.quotes > 0)])
    print_table(["On the paths of", "", "Edges", "Named", "Quoted", "Either"], rows)
    print(f"Padded paths: {padded(graph, related['All four'])}.")
    for a, b, _ in everyday if arguments.show else ():
        print(graph.explain(a, b), end="\n\n")
    convincing = sum(verdict == "yes" for *_, verdict in everyday)
    print(f"Everyday pairs that convince (model-labelled): {convincing} of {len(everyday)}.")


if __name__ == "__main__":
    main()
