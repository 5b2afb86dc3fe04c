"""Build the shipped graph `english`. It needs the extras train and dev, and nltk's data."""

import argparse
from pathlib import Path

import numpy as np

import wordpath
from english_sources import with_articles
from english_vocabulary import choose, former_words
from wordpath.internal.arrays import MISSPELLINGS_INFO, with_more
from wordpath_cli._shared.progress import ProgressBars
from wordpath_trainer._dictionary.reading import read_dictionary

# The first also reads the definitions.
ENCODERS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/paraphrase-mpnet-base-v2",
]
PARAMS = 35


def with_former_words(graph: wordpath.Graph, misspellings: dict[str, str]) -> wordpath.Graph:
    """`english` never loses a word, even one that the token rule now spells otherwise."""
    lost = sorted(former_words() - {*graph.words, *misspellings})
    now = np.array([graph.index(word) for word in lost], int)
    edges = np.arange(len(lost)) + len(graph), now, np.full(len(lost), 0.1)
    info = {MISSPELLINGS_INFO: misspellings}
    return with_more(graph, lost, np.ones(len(lost), int), edges, info=info)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", nargs="+", type=Path, help="the model card's .txt.xz files")
    parser.add_argument("--dictionary", type=Path, required=True, help="Open English Wordnet")
    parser.add_argument("--output", "-o", type=Path, required=True)
    parser.add_argument("--steps", type=int, help="0 gives the untrained control")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()
    vocabulary = choose(arguments.text, read_dictionary(arguments.dictionary))
    with ProgressBars() as progress:
        graph = wordpath.train(
            arguments.text,
            vocab=2,  # The vocabulary is given whole.
            words=vocabulary.counts,
            terms=vocabulary.terms,
            encoder=ENCODERS,
            dictionary=arguments.dictionary,
            quotes=True,
            params=PARAMS,
            steps=arguments.steps,
            seed=arguments.seed,
            threads=2,
            cache=arguments.cache,
            progress=progress,
        )
    graph = with_articles(graph, arguments.text)
    with_former_words(graph, vocabulary.misspellings).save(arguments.output)


if __name__ == "__main__":
    main()
