"""`wordpath.changes` on two halves of one text, where nothing changed, and with planted changes.

The halves take turns at the documents: the files of a folder, or runs of lines of a file. A change
is planted by writing one word for another in the second half, so that it gains the other's uses.
The baseline ranks words by how much their frequency changed.
"""

import argparse
import random
import re
from collections import Counter
from math import log
from pathlib import Path

import wordpath
from harness import print_table

PLANTED, LINES = 20, 200
# A planted word has between so many uses in each half.
FEWEST, MOST = 30, 300


def documents(path: Path) -> list[str]:
    if path.is_dir():
        return [each.read_text(encoding="utf-8") for each in sorted(path.iterdir())]
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    return ["".join(lines[at : at + LINES]) for at in range(0, len(lines), LINES)]


def counted(texts: list[str]) -> Counter[str]:
    return Counter(re.findall(r"\w+", " ".join(texts).lower()))


def planted(texts: list[str], written_for: dict[str, str]) -> list[str]:
    pattern = re.compile(rf"\b({'|'.join(written_for)})\b", re.IGNORECASE)
    return [pattern.sub(lambda found: written_for[found[0].lower()], text) for text in texts]


def rows(path: Path, chance: random.Random) -> list[list[object]]:
    chance.shuffle(texts := documents(path))
    first, second = texts[::2], texts[1::2]
    same, counts = wordpath.changes(first, second), [counted(first), counted(second)]
    found: list[list[object]] = [
        [f"{path.name}: two halves", same.compared_words, len(same.changed), "", ""]
    ]
    usual = [w for w in counts[0] if w.isalpha() and all(FEWEST <= c[w] <= MOST for c in counts)]
    chosen = chance.sample(usual, 2 * PLANTED)
    words, donors = chosen[:PLANTED], chosen[PLANTED:]
    added = dict(zip(donors, words, strict=True))
    swapped = dict(zip(words, words[1:] + words[:1], strict=True))
    for label, written_for in (("words gain a use", added), ("words trade uses", swapped)):
        result = wordpath.changes(first, changed := planted(second, written_for))
        reported, after = {change.word for change in result.changed}, counted(changed)
        shared = [word for word, count in counts[0].items() if min(count, after[word]) >= FEWEST]
        by_frequency = sorted(shared, key=lambda word: -abs(log(after[word] / counts[0][word])))
        hits = (len({*words} & {*each}) for each in (reported, by_frequency[:PLANTED]))
        found.append([f"{PLANTED} {label}", result.compared_words, len(reported), *hits])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, nargs="+", help="each a folder or file of plain text")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print_table(
        ["", "Compared", "Reported", "Planted among them", f"In the baseline's first {PLANTED}"],
        (row for path in arguments.texts for row in rows(path, random.Random(arguments.seed))),
    )


if __name__ == "__main__":
    main()
