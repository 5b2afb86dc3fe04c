"""A graph's senses against those that a person would list.

A sense is found if one of the graph's has some of its cues among its ten nearest words. Each of
the graph's senses can stand for only one, and is spare if it stands for none.
"""

import argparse
import re
from collections import Counter, defaultdict

import numpy as np
from scipy.optimize import linear_sum_assignment

import wordpath
from harness import labelled, print_table

NEAREST = 10


def hits(words: list[str], cues: set[str]) -> int:
    return len(cues & {each for word in words for each in (word, word.removesuffix("s"))})


def print_senses(graph: wordpath.Graph) -> None:
    """The baseline gives each word one sense, with its ten nearest words."""
    listed, tally, missed = defaultdict[str, dict[str, set[str]]](dict), Counter[str](), []
    for word, name, cell in labelled("senses.tsv"):
        listed[word][name] = {*cell.split()}
    for word, wanted in listed.items():
        senses, cues = graph.senses(word), [*wanted.values()]
        table = np.array([[hits(s.words[:NEAREST], each) for s in senses] for each in cues])
        pairs = {a: b for a, b in zip(*linear_sum_assignment(-table), strict=True) if table[a, b]}
        definitions = [re.findall(r"\w+", senses[b].definition or "") for b in pairs.values()]
        nearest = [near for near, _ in graph.most_similar(word, NEAREST)]
        tally["Senses listed"] += len(cues)
        tally["Found"] += len(pairs)
        tally["Found by one list of ten"] += any(hits(nearest, each) for each in cues)
        tally["Found, with a cue in the definition"] += sum(
            hits(words, cues[a]) > 0 for a, words in zip(pairs, definitions, strict=True)
        )
        tally["Found, with another sense's cue among its words"] += sum(
            table[:, b].sum() > table[a, b] for a, b in pairs.items()
        )
        tally["Senses given"] += len(senses)
        tally["Spare"] += len(senses) - len(pairs)
        tally[f"Of {len(listed)} words, the main sense is first"] += pairs.get(0) == 0
        missed += [f"{word} ({name})" for at, name in enumerate(wanted) if at not in pairs]
    print_table(["Model-labelled", "Senses"], tally.items())
    print(f"Not found: {', '.join(missed)}.\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graph", default="english")
    print_senses(wordpath.load(parser.parse_args().graph))


if __name__ == "__main__":
    main()
