"""Does `train --base` put a domain's senses first, and what does that cost in general English?

A word counts if its first sense has two of its cues, in domain_senses.tsv, among its own words.
"""

from pathlib import Path
from typing import Any

import wordpath
from harness import data_parser, labelled, print_table
from models import first_million_tokens, made
from scoring import FOUR_SETS, correlation, known_items

LEAST_CUES = 2


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("manuals", type=Path, help="a folder of manual pages as plain text")
    parser.add_argument("postgresql", type=Path, help="the folder of PostgreSQL's manual in HTML")
    given, base = parser.parse_args(), wordpath.load()
    texts = {"manuals": given.manuals, "postgresql": given.postgresql}
    texts["wikipedia"] = first_million_tokens(given.data, given.work)
    sets = [known_items(given.data, name, base) for name in FOUR_SETS]
    rows: list[list[object]] = [["english", "", "", "", *scores(base, sets)]]
    for domain, text in texts.items():
        path = made(given.work / f"grown-{domain}.wpg", "train", text, "--base=english")
        grown = wordpath.load(path)
        cues = {w: {*c.split()} for d, w, c in labelled("domain_senses.tsv") if d == domain}
        firsts = [
            sum(len(cues[w] & {*graph.senses(w)[0].words}) >= LEAST_CUES for w in cues)
            for graph in (base, grown)
        ]
        changed = sum(
            base.reasons.senses(at) != grown.reasons.senses(at)
            for at in range(len(base))
            if base.reasons.sense_owner(at) == at
        )
        rows.append([domain, *firsts, changed, *scores(grown, sets)])
        for word in cues:
            first = grown.senses(word)[0]
            print(f"{word} ({first.definition or 'new'}): {', '.join(first.words)}")
    print_table(["Text", "First in english", "First now", "Words changed", *FOUR_SETS], rows)
    print("Pairs scored:", *map(len, sets))


def scores(graph: wordpath.Graph, sets: list[Any]) -> list[str]:
    return [correlation(graph.similarity, pairs) for pairs in sets]


if __name__ == "__main__":
    main()
