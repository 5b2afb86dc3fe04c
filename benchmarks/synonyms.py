"""How many of a word's ten nearest are its synonyms, and its opposites, in nltk's WordNet."""

import random
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np
from gensim.models import KeyedVectors
from nltk.corpus import wordnet

import wordpath
from harness import data_parser, print_table
from models import spacy_vectors

WORDS, RANKS, TOP = 1000, slice(200, 10_000), 10
MostSimilar = Callable[..., Sequence[tuple[str, float]]]


@cache
def lemmas(word: str) -> frozenset[str]:
    found = (wordnet.morphy(word, part) for part in "nvar")
    return frozenset({word, *filter(None, found)})


def synonyms(word: str) -> set[str]:
    names = (name for synset in wordnet.synsets(word) for name in synset.lemma_names())
    return {name.lower().replace("_", " ") for name in names} - lemmas(word)


def opposites(word: str) -> set[str]:
    senses = (sense for lemma in lemmas(word) for sense in wordnet.lemmas(lemma))
    return {other.name().lower().replace("_", " ") for each in senses for other in each.antonyms()}


def count(word: str, nearest: list[str], wanted: set[str]) -> int:
    """Any form of a wanted word counts, but only once, and a form of the word itself never does."""
    others = [other for other in nearest if lemmas(other).isdisjoint(lemmas(word))]
    return len({min(hits) for other in others if (hits := lemmas(other) & wanted)})


def cells(most_similar: MostSimilar, words: list[str]) -> list[str]:
    lists = {word: [other for other, _ in most_similar(word, topn=TOP)] for word in words}
    return [
        f"{np.mean([count(word, near, wanted(word)) for word, near in lists.items()]):.2f}"
        for wanted in (synonyms, opposites)
    ]


def main() -> None:
    graph, spacy = wordpath.load(), spacy_vectors(data_parser(__doc__).parse_args().work)
    vectors, seeded = KeyedVectors.load_word2vec_format(spacy, binary=True), random.Random(0)
    common = [word for word in graph.words[RANKS] if word in vectors and word.isalpha()]
    words = seeded.sample([word for word in common if synonyms(word)], WORDS)
    models: dict[str, MostSimilar] = {
        "english": graph.most_similar,
        "english, distinct": partial(graph.most_similar, distinct=True),
        "spaCy": vectors.most_similar,
        "Random words": lambda _, topn: [(word, 0.0) for word in seeded.sample(common, topn)],
    }
    rows = ([name, *cells(most_similar, words)] for name, most_similar in models.items())
    print_table(["Among ten nearest", "Synonyms", "Opposites"], rows)


if __name__ == "__main__":
    main()
