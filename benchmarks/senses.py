"""Whether `senses` parts a word's neighbours as WordNet does, beside a random split, and how
often `explain` is right that a path changes sense."""

import argparse
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from nltk.corpus import wordnet
from sklearn.metrics import adjusted_rand_score

import wordpath
from harness import print_table

COMMONEST = 10_000


def relatives(synset: Any) -> set[str]:
    """The names of a sense, and of the senses that are one link from it or share its parent."""
    parents = synset.hypernyms() + synset.instance_hypernyms()
    linked = [synset, *parents, *synset.hyponyms(), *synset.similar_tos(), *synset.topic_domains()]
    linked += synset.part_meronyms() + synset.part_holonyms() + synset.member_holonyms()
    linked += [sibling for parent in parents for sibling in parent.hyponyms()]
    return {name.lower().replace("_", " ") for each in linked for name in each.lemma_names()}


def wordnet_labels(word: str, neighbours: list[str]) -> dict[str, str]:
    """The neighbours that belong to just one of the word's noun senses. WordNet's senses are very
    fine, so those of one class, such as noun.animal or noun.artifact, count as one."""
    classes: dict[str, set[str]] = {}
    for synset in wordnet.synsets(word, "n"):
        classes.setdefault(synset.lexname(), set()).update(relatives(synset))
    labels = {}
    for neighbour in neighbours:
        base = wordnet.morphy(neighbour, "n") or neighbour
        fitting = [name for name, words in classes.items() if base in words]
        if len(fitting) == 1:
            labels[neighbour] = fitting[0]
    return labels


def nouns(graph: wordpath.Graph, part: str) -> list[str]:
    """Half of the common nouns. The method's constants were chosen on the development half."""
    words = [word for word in graph.words[:COMMONEST] if len(word) > 2]
    half = [word for word in words if zlib.crc32(word.encode()) % 2 == (part == "test")]
    return [word for word in half if wordnet.morphy(word, "n") == word]


def print_agreement(graph: wordpath.Graph, words: list[str]) -> None:
    random, scores = np.random.default_rng(0), []
    for word in words:
        group = {near: at for at, sense in enumerate(graph.senses(word)) for near in sense.words}
        labels = wordnet_labels(word, list(group))
        if sum(count > 1 for count in Counter(labels.values()).values()) > 1:
            truth, ours = list(labels.values()), [group[near] for near in labels]
            scores.append([adjusted_rand_score(truth, g) for g in (ours, random.permutation(ours))])
    row = [f"{len(scores):,} of {len(words):,}", *(f"{s:.2f}" for s in np.mean(scores, axis=0))]
    print_table(["Nouns with two senses", "Adjusted Rand index", "Shuffled"], [row])


def print_marks(graph: wordpath.Graph) -> None:
    """A labelled step counts only if it is still the shortest path between its ends."""
    lines = Path(__file__).with_name("sense_changes.tsv").read_text(encoding="utf-8").splitlines()
    labels: dict[bool, list[bool]] = {True: [], False: []}
    for before, word, after, label in (line.split("\t") for line in lines[2:]):
        found = graph.explain(before, after, unknown="skip")
        if word in (found.path or ()):
            labels[word in found.sense_changes].append(label == "yes")
    rows = [[is_marked, f"{sum(each)} of {len(each)}"] for is_marked, each in labels.items()]
    print_table(["Marked", "Model-labelled as a change of sense"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=["dev", "test"], default="test")
    part, graph = parser.parse_args().part, wordpath.load()
    print_agreement(graph, nouns(graph, part))
    print_marks(graph)


if __name__ == "__main__":
    main()
