"""What a glossary adds to a graph of manual pages.

The glossary is the pages' NAME lines. The answers are their SEE ALSO sections, which are cut from
the text. A page's name is asked for its ten nearest among all pages' names.
"""

import argparse
import csv
import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import mean

import wordpath
from harness import print_table
from models import ENCODER, made

NEAREST = 10
SECTION = r"^{}\n(.*?)(?=^\S|\Z)"


def section(name: str, page: str) -> str:
    found = re.search(SECTION.format(name), page, re.MULTILINE | re.DOTALL)
    return " ".join(found[1].split()) if found else ""


def prepare(pages: Path, work: Path) -> tuple[dict[str, str], dict[str, set[str]]]:
    """Write the text and the glossary. Return each page's definition, and its SEE ALSO."""
    definitions, answers, texts = dict[str, str](), dict[str, set[str]](), []
    with (work / "glossary.csv").open("w", encoding="utf-8", newline="") as file:
        (table := csv.writer(file)).writerow(["term", "definition"])
        for path in sorted(pages.iterdir()):
            page = path.read_text(encoding="utf-8")
            texts.append(re.sub(SECTION.format("SEE ALSO"), "", page, flags=re.M | re.DOTALL))
            names, _, definition = section("NAME", page).partition(" - ")
            if definition:
                table.writerows((name, definition) for name in names.split(", "))
                definitions.setdefault(name := names.split(", ")[0].lower(), definition)
                linked = re.findall(r"([\w.-]+)\(\d\w*\)", section("SEE ALSO", page).lower())
                answers[name] = answers.get(name, set()) | {*linked} - {name}
    (work / "pages.txt").write_text("\n".join(texts), encoding="utf-8")
    return definitions, answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="a folder of manual pages as plain text")
    parser.add_argument("--work", type=Path, default=Path(".benchmarks_cache/manuals"))
    arguments = parser.parse_args()
    (work := arguments.work).mkdir(parents=True, exist_ok=True)
    definitions, answers = prepare(arguments.pages, work)
    command = "train", work / "pages.txt", "--token-pattern=code", "--min-count=2", "--threads=2"
    glossary, encoder = f"--dictionary={work / 'glossary.csv'}", f"--encoder={ENCODER}"
    recipes = {
        "The text alone": [],
        "With the glossary": [glossary],
        "With an encoder": [encoder],
        "With both": [glossary, encoder],
    }
    graphs = {
        label: wordpath.load(made(work / f"{at}.wpg", *command, *options))
        for at, (label, options) in enumerate(recipes.items())
    }
    # All are asked about the same names, and may answer with the same.
    names = sorted(set(definitions).intersection(*(graph.words for graph in graphs.values())))
    asked = {name: linked for name in names if (linked := answers[name].intersection(names))}

    def recall(nearest: Callable[[str], Iterable[str]]) -> str:
        shares = (len(linked.intersection(nearest(n))) / len(linked) for n, linked in asked.items())
        return f"{mean(shares):.1%}"

    def by_graph(graph: wordpath.Graph, name: str) -> list[str]:
        return [word for word, _ in graph.most_similar(name, NEAREST, among=names)]

    def by_overlap(name: str) -> list[str]:
        def overlap(other: str) -> float:
            return len(words[name] & words[other]) / len(words[name] | words[other])

        return sorted((other for other in names if other != name), key=overlap)[-NEAREST:]

    words = {name: {*definitions[name].lower().split()} for name in names}
    rows = [
        [label, recall(partial(by_graph, graph)), sum(name in graph for name in definitions)]
        for label, graph in graphs.items()
    ]
    rows.append(["Baseline: the words that two NAME lines share", recall(by_overlap), ""])
    print_table([f"{len(asked)} pages", "Links found", f"Names known, of {len(definitions)}"], rows)


if __name__ == "__main__":
    main()
