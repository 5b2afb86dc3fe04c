"""The standard test sets, and models' scores on them by `wordpath evaluate`."""

import tempfile
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from scipy.stats import spearmanr

import wordpath
from harness import print_table, reply

# Each set's file, and its columns for the two words and the rating.
PAIR_SETS = {
    "SCWS": ("SCWS/ratings.txt", 1, 3, 7),
    "WS353": ("wordsim353/combined.tab", 0, 1, 2),
    "SimLex": ("SimLex-999/SimLex-999.txt", 0, 1, 3),
    "RW": ("rw/rw.txt", 0, 1, 2),
    "SimVerb": ("SimVerb-3500/SimVerb-3500.txt", 0, 1, 3),
}
FOUR_SETS = ("WS353", "SimLex", "RW", "SimVerb")
WITH_GOOGLE = (*FOUR_SETS, "Google")


class Score(NamedTuple):
    value: float
    coverage: float

    def __str__(self) -> str:
        return f"{100 * self.value:.1f}"


def items(data: Path, name: str) -> list[list[str]]:
    """In lower case: two words and a rating, or for Google the four words of an analogy."""
    file, *columns = ("google/questions-words.txt",) if name == "Google" else PAIR_SETS[name]
    lines = (data / "benchmarks" / file).read_text(encoding="utf-8").lower().splitlines()
    if name == "Google":
        return [line.split() for line in lines if not line.startswith(":")]
    rows = [[line.split("\t")[at].strip() for at in columns] for line in lines]
    return rows[1:] if rows[0][0].startswith("word") else rows


def known_items(data: Path, name: str, words: Container[str]) -> list[list[str]]:
    width = 4 if name == "Google" else 2
    return [item for item in items(data, name) if all(word in words for word in item[:width])]


def is_graph(model: Path | str) -> bool:
    return Path(model).suffix != ".bin"


def shared_words(*models: Path | str) -> set[str]:
    opened = (wordpath.load(m) if is_graph(m) else wordpath.vector_file.read(m) for m in models)
    return set.intersection(*(set(model.words) for model in opened))


def evaluate(model: Path | str, data: Path, sets: Sequence[str], words: set[str]) -> list[Score]:
    """On the items that hold only these words. Google, if it is asked, must be the last set."""
    # The default method for analogies also compares spellings, which vectors cannot do.
    options = ["--analogy-method=distance"] if is_graph(model) else []
    if Path(model).stem == "poincare":
        options.append("--geometry=poincare")
    with tempfile.TemporaryDirectory() as folder:
        for name in sets:
            file, rows = Path(folder, f"{name}.tsv"), known_items(data, name, words)
            file.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
            options.append(f"--analogies={file}" if name == "Google" else f"--pairs={file}")
        found = reply("evaluate", model, *options)
    return [
        Score(each.get("spearman", each.get("accuracy")), each["covered"] / len(items(data, name)))
        for name, each in zip(sets, found, strict=True)
    ]


def correlation(measure: Callable[[str, str], float], pairs: list[list[str]]) -> str:
    found = [(measure(first, second), float(rating)) for first, second, rating in pairs]
    return f"{100 * spearmanr(found).statistic:.1f}"


def compare(title: str, models: Mapping[str, Path | str], data: Path, sets: Sequence[str]) -> None:
    """Print a table in which all are asked the same: the items whose words they all know."""
    words = shared_words(*models.values())

    def rows() -> Iterator[Sequence[object]]:
        for label, model in models.items():
            yield [label, *(scores := evaluate(model, data, sets, words))]
        yield ["Coverage", *(f"{score.coverage:.0%}" for score in scores)]

    print_table([title, *sets], rows())
