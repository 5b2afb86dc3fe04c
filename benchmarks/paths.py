"""Whether the shipped graph's paths can be read: how long they are, and what supports them."""

from collections.abc import Sequence

import numpy as np

import wordpath
from harness import data_parser, print_table
from scoring import known_items

RELATED, COMMONEST, RANDOM_PAIRS = 7, 20_000, 1000


def cells(graph: wordpath.Graph, pairs: Sequence[Sequence[str]]) -> list[str]:
    found = [graph.explain(first, second) for first, second in pairs if first != second]
    return [
        f"{len(found):,}",
        f"{np.median([len(each.edges) for each in found]):g}",
        f"{np.mean([edge.source == 'text' for each in found for edge in each.edges]):.0%}",
        f"{np.mean([each.no_closer_than_chance for each in found]):.0%}",
    ]


def main() -> None:
    data, graph = data_parser(__doc__).parse_args().data, wordpath.load()
    rated = known_items(data, "WS353", set(graph.words))
    related = [(first, second) for first, second, rating in rated if float(rating) >= RELATED]
    drawn = np.random.default_rng(0).choice(graph.words[:COMMONEST], (RANDOM_PAIRS, 2)).tolist()
    header = ["Pairs", "Number", "Median edges", "Edges with evidence", "No closer than chance"]
    print_table(header, [["Related", *cells(graph, related)], ["Random", *cells(graph, drawn)]])


if __name__ == "__main__":
    main()
