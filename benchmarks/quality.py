"""Word similarity and analogies, beside spaCy's vectors and gensim's skip-gram."""

from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from harness import data_parser, print_table
from models import english_text, first_million_tokens, made, spacy_vectors, trained
from scoring import (
    FOUR_SETS,
    WITH_GOOGLE,
    compare,
    correlation,
    evaluate,
    known_items,
    shared_words,
)
from wordpath import load, vector_file
from wordpath.internal.formats import size_of_distances

GRAPHS = {"Graph": "default.wpg", "Untrained": "untrained.wpg"}


def headline(data: Path, work: Path) -> None:
    models: dict[str, Path | str] = {"english": "english", "spaCy": spacy_vectors(work)}
    models |= {label: trained(name, english_text(data), work) for label, name in GRAPHS.items()}
    compare("The same items", models, data, WITH_GOOGLE)
    words = shared_words(*models.values())
    scores = [correlation(shared_letters, known_items(data, name, words)) for name in FOUR_SETS]
    print_table(["Baseline", *FOUR_SETS], [["Shared letters", *scores]])


def shared_letters(first: str, second: str) -> float:
    return SequenceMatcher(None, first, second).ratio()


def sizes(data: Path, work: Path) -> None:
    rows, file = [], work / "copy.wpg"
    for model in ("english", trained("default.wpg", english_text(data), work), "paper"):
        (graph := load(model)).save(file)
        megabytes = (f"{size / 1e6:.1f}" for size in (size_of_distances(file), file.stat().st_size))
        rows.append([Path(model).stem, f"{len(graph):,}", *megabytes])
    vectors = vector_file.read(spacy_vectors(work))
    rows.append(["spaCy", f"{len(vectors.words):,}", "", f"{vectors.values.nbytes / 1e6:.1f}"])
    print_table(["", "Words", "Distances, MB", "All, MB"], rows)


def all_items(data: Path, work: Path) -> None:
    rows = []
    for model in ("english", spacy_vectors(work)):
        scores = evaluate(model, data, WITH_GOOGLE, shared_words(model))
        rows.append([Path(model).stem, *(f"{each} ({each.coverage:.0%})" for each in scores)])
    print_table(["All known items (coverage)", *WITH_GOOGLE], rows)


def doubts(data: Path, work: Path) -> None:
    """What an analogy's mark of doubt is worth."""
    graph = load()
    questions, rows = known_items(data, "Google", {*graph}), []
    for method in ("distance", "quick"):
        found = graph.analogies([each[:3] for each in questions], 1, method=method)
        is_right = np.array([a[0][0] == q[3] for a, q in zip(found, questions, strict=True)])
        is_sure = np.array([answers.doubt is None for answers in found])
        shares = is_right, is_sure, is_right[is_sure], is_right[~is_sure]
        rows.append([method, *(f"{each.mean():.1%}" for each in shares)])
    print_table(["Google", "Right", "Without doubt", "Right without", "Right with"], rows)


def small(data: Path, work: Path) -> None:
    text = [first_million_tokens(data, work)]
    names = GRAPHS | {"Skip-gram": "skipgram.bin", "With an encoder": "encoder.wpg"}
    models = {label: trained(name, text, work / "small") for label, name in names.items()}
    compare("A million tokens", models, data, FOUR_SETS)


def distilled(data: Path, work: Path) -> None:
    vectors = spacy_vectors(work)
    models = {"spaCy": vectors}
    for params in (10, 20, 50):
        for label, options in (("fitted", []), ("untrained", ["--steps=0"])):
            command = ["distil", vectors, "--limit=20000", f"--params={params}", *options]
            models[f"{params}, {label}"] = made(work / f"distil-{params}-{label}.wpg", *command)
    compare("Parameters a word", models, data, FOUR_SETS)


def main() -> None:
    tables = {t.__name__: t for t in (headline, sizes, all_items, doubts, small, distilled)}
    parser = data_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=tables, default=list(tables))
    arguments = parser.parse_args()
    for name in arguments.only:
        tables[name](arguments.data, arguments.work)


if __name__ == "__main__":
    main()
