"""Score graphs (.wpg, english, paper) and word2vec text files on the same pairs and questions.

Similarity is Spearman's correlation x 100, and analogy is accuracy x 100. Pairs and questions with
a word that any of the models lacks are left out, and the last row gives the share that remains.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from scipy.stats import spearmanr

import wordpath
from wordpath.analogy import analogy_scores

# Under the benchmark folder: the tab-separated file, and its columns for two words and a rating.
PAIR_SETS = {
    "WS353": ("wordsim353/combined.tab", 0, 1, 2),
    "SimLex": ("SimLex-999/SimLex-999.txt", 0, 1, 3),
    "RW": ("rw/rw.txt", 0, 1, 2),
    "SimVerb": ("SimVerb-3500/SimVerb-3500.txt", 0, 1, 3),
    "SCWS": ("SCWS/ratings.txt", 1, 3, 7),
}
QUESTIONS = "google/questions-words.txt"


def read_pairs(
    folder: Path, file: str, a: int, b: int, rating: int
) -> list[tuple[str, str, float]]:
    rows = [line.split("\t") for line in (folder / file).read_text("utf-8").lower().splitlines()]
    has_header = rows[0][0].startswith("word")
    return [(row[a], row[b], float(row[rating])) for row in rows[has_header:]]


def read_questions(folder: Path) -> list[list[str]]:
    lines = (folder / QUESTIONS).read_text("utf-8").lower().splitlines()
    return [line.split() for line in lines if not line.startswith(":")]


def graph_answers(graph: wordpath.Graph, questions: Sequence[list[str]]) -> list[str]:
    """As `Graph.analogy` answers, with each word's distances computed only once."""
    asked = sorted({word for question in questions for word in question})
    row_of = dict(zip(asked, graph.distances(asked), strict=True))
    log_counts = np.log1p(graph.contents.counts)
    answers = []
    for question in questions:
        given = np.array([graph.index(word) for word in question])
        distances = np.array([row_of[word] for word in question])
        answers.append(graph.words[analogy_scores(given, distances, log_counts).argmax()])
    return answers


def vector_answers(vectors: Any, questions: Sequence[list[str]]) -> list[str]:
    return [vectors.most_similar([b, c], [a], topn=1)[0][0] for a, b, c in questions]


def analogy_accuracy(model: Any, questions: Sequence[list[str]]) -> float:
    answer = graph_answers if isinstance(model, wordpath.Graph) else vector_answers
    answers = answer(model, [question[:3] for question in questions])
    return float(np.mean(np.array(answers) == [question[3] for question in questions]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="holds the files named in PAIR_SETS and QUESTIONS"
    )
    parser.add_argument("models", nargs="+")
    arguments = parser.parse_args()
    models = {
        name: (KeyedVectors.load_word2vec_format if name.endswith(".txt") else wordpath.load)(name)
        for name in arguments.models
    }

    def known(words: Sequence[str]) -> bool:
        return all(word in model for word in words for model in models.values())

    all_pairs = [read_pairs(arguments.folder, *where) for where in PAIR_SETS.values()]
    all_questions = read_questions(arguments.folder)
    pair_sets = [[pair for pair in pairs if known(pair[:2])] for pairs in all_pairs]
    questions = list(filter(known, all_questions))

    print("| Model |", " | ".join(PAIR_SETS), "| Google |\n|" + "---|" * (len(PAIR_SETS) + 2))
    for name, model in models.items():
        scores = [
            spearmanr([(model.similarity(a, b), rating) for a, b, rating in pairs]).statistic
            for pairs in pair_sets
        ]
        scores.append(analogy_accuracy(model, questions))
        print(f"| {name} |", " | ".join(f"{100 * score:.1f}" for score in scores), "|", flush=True)
    kept = np.divide(
        [*map(len, pair_sets), len(questions)], [*map(len, all_pairs), len(all_questions)]
    )
    print("| Coverage |", " | ".join(f"{share:.0%}" for share in kept), "|")


if __name__ == "__main__":
    main()
