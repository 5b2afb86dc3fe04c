"""Build the shipped graph `english`. It needs the extras train and dev, and nltk's data."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np

import wordpath
from english_vocabulary import Vocabulary, choose
from wordpath.internal.arrays import with_more
from wordpath.internal.support import NullProgress
from wordpath_cli._shared.progress import ProgressBars
from wordpath_trainer._embed.encoder import Encoders
from wordpath_trainer._embed.teacher import blended_teacher, text_teacher
from wordpath_trainer._stages import open_stages
from wordpath_trainer.settings import NARROW_WINDOW, Settings

ENCODERS = [
    "sentence-transformers/paraphrase-mpnet-base-v2",
    "sentence-transformers/all-mpnet-base-v2",
]


def options(vocabulary: Vocabulary, seed: int, cache: Path | None) -> dict[str, Any]:
    return {
        "vocab": 2,  # The vocabulary is given whole.
        "words": vocabulary.counts,
        "terms": vocabulary.terms,
        "encoder": ENCODERS,
        "seed": seed,
        "threads": 2,
        "cache": cache,
    }


def with_former_words(graph: wordpath.Graph) -> wordpath.Graph:
    """`english` never loses a word, even one that the token rule now spells otherwise."""
    lost = sorted({*wordpath.load().words} - {*graph.words})
    now = np.array([graph.index(word) for word in lost], int)
    edges = np.arange(len(lost)) + len(graph), now, np.full(len(lost), 0.1)
    return with_more(graph, lost, np.ones(len(lost), int), edges, info={})


def teacher(files: list[Path], settings: Settings) -> wordpath.Vectors:
    quiet = NullProgress()
    with open_stages(files, settings, quiet, words=settings.words) as stages:
        text = text_teacher(stages, NARROW_WINDOW, settings.seed)
        blended = blended_teacher(stages, text, Encoders(ENCODERS, settings.device, quiet))
        return wordpath.Vectors(stages.corpus.words, blended.vectors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", nargs="+", type=Path, help="the model card's .txt.xz files")
    parser.add_argument("--output", "-o", type=Path, required=True)
    parser.add_argument("--teacher", type=Path, help="also write the teacher's vectors here")
    parser.add_argument("--steps", type=int, help="0 gives the untrained control")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()
    chosen = options(choose(arguments.text), arguments.seed, arguments.cache)
    with ProgressBars() as progress:
        graph = wordpath.train(arguments.text, steps=arguments.steps, progress=progress, **chosen)
    with_former_words(graph).save(arguments.output)
    if arguments.teacher:
        wordpath.vector_file.write(teacher(arguments.text, Settings(**chosen)), arguments.teacher)


if __name__ == "__main__":
    main()
