"""Second-order vectors beside those that they come from, which are spaCy's, and random ones."""

from pathlib import Path

import numpy as np

from harness import data_parser, print_table, reply
from models import made, spacy_vectors
from wordpath import Vectors, vector_file

WORDS = 20_000
COSINES = ("mean_cosine", "least_cosine")


def named_entities(vectors: Path, data: Path) -> list[str]:
    options = ["--task=conll", f"--data={data / 'tasks'}", "--epochs=1", "--threads=1"]
    score = next(each for each in reply("evaluate", vectors, *options) if each["name"] == "all")
    low, high = (100 * end for end in score["interval"])
    return [f"{100 * score['f1']:.1f}", f"{low:.1f} to {high:.1f}", f"{score['coverage']:.0%}"]


def main() -> None:
    arguments = data_parser(__doc__).parse_args()
    data, work = arguments.data, arguments.work
    first, given = work / "first-order.bin", vector_file.read(spacy_vectors(work), limit=WORDS)
    vector_file.write(given, first)
    second = made(work / "second-order.bin", "second-order", first)

    density = reply("neighborhoods", first, "--second-order", second)["density"]
    cosines = [[key, *(f"{each[key]:.2f}" for each in density.values())] for key in COSINES]
    print_table(["To the 10 nearest", *density], cosines)

    random = work / "random.bin"
    values = np.random.default_rng(0).standard_normal(given.values.shape)
    vector_file.write(Vectors(given.words, values), random)
    models = {"First-order": first, "Second-order": second, "Random": random}
    rows = ([label, *named_entities(path, data)] for label, path in models.items())
    print_table(["Vectors", "CoNLL F1", "95% interval", "Coverage"], rows)


if __name__ == "__main__":
    main()
