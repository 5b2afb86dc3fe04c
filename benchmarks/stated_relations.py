"""How many of the relations that a text states are right, by the labels in stated_relations.tsv.

With --draw, print a new random sample of them to label.
"""

import argparse
import csv
import random
from collections import Counter
from pathlib import Path

from harness import print_table
from wordpath.internal.support import NullProgress
from wordpath_trainer._embed.inflections import find_inflections
from wordpath_trainer._embed.teacher import text_teacher
from wordpath_trainer._quotes.relations import statements
from wordpath_trainer._quotes.sentences import read_sentences
from wordpath_trainer._stages import open_stages
from wordpath_trainer.settings import NARROW_WINDOW, Settings


def stated(text: Path) -> dict[tuple[str, str, str], str]:
    """From each word, relation and other word to its pattern."""
    with open_stages(text, Settings(), NullProgress(), twice=True) as stages:
        sentences, words = read_sentences(stages, with_text=False), stages.corpus.words
        vectors = text_teacher(stages, NARROW_WINDOW, 0).vectors
    found = statements(sentences, find_inflections(words, vectors, True, {}, []).bases, vectors)
    return {(words[s.tail], s.relation, words[s.head]): s.pattern for s in found}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=["wikipedia", "manuals"])
    parser.add_argument("text", type=Path, help="enwiki-04.txt.xz, or a folder of manual pages")
    parser.add_argument("--draw", type=int)
    arguments = parser.parse_args()
    found = stated(arguments.text)
    if arguments.draw:
        for each in random.Random(0).sample(sorted(found), min(arguments.draw, len(found))):
            print(arguments.name, *each, found[each], sep="\t")
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    read, right = Counter[str](), Counter[str]()
    for name, word, relation, other, _, label in csv.reader(lines[2:], delimiter="\t"):
        if name == arguments.name and (pattern := found.get((word, relation, other))):
            read.update([pattern, "all"])
            right.update([pattern, "all"] * (label == "yes"))
    counts = Counter(found.values()) + Counter(all=len(found))
    rows = [[name, count, f"{right[name]} of {read[name]}"] for name, count in counts.most_common()]
    print_table(["Pattern", "Pairs named", "Model-labelled as right"], rows)


if __name__ == "__main__":
    main()
