"""How many of the first 100 proposed synonyms are usable, beside gensim's nearest words.

    python benchmarks/thesaurus.py DOMAIN GRAPH VECTORS

VECTORS are from `wordpath vectors --method skipgram`, with the graph's text and options.
thesaurus.tsv has the model-labelled pairs. Any that it lacks are printed, to be labelled.
"""

import csv
import sys
from collections import Counter
from pathlib import Path

from gensim.models import KeyedVectors

import wordpath
from wordpath import vector_file
from wordpath._thesaurus.proposals import SAFE

SAMPLE = 100


def main(domain: str, graph_path: str, vectors_path: str) -> None:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        rows = csv.reader((line for line in file if line[0] != "#"), delimiter="\t")
        labels = {(word, other): label for name, word, other, label in rows if name == domain}
    graph, read = wordpath.load(graph_path), vector_file.read(Path(vectors_path))
    found, vectors = graph.thesaurus(), KeyedVectors(read.values.shape[1])
    vectors.add_vectors([word.replace("_", " ") for word in read.words], read.values)

    def nearest(word: str) -> tuple[str, str]:
        """Like a proposal, it is no mere form of the word."""
        near = (other for other, _ in vectors.most_similar(word))
        return word, next(other for other in near if not graph._forms.are_forms(word, other))  # noqa: SLF001

    first = [each for each in found.proposals if each.relation == "synonym"][:SAMPLE]
    samples = {
        "wordpath": [(each.word, each.other) for each in first],
        "  safe": [(each.word, each.other) for each in first if each.confidence >= SAFE],
        **{
            f"  {kind}": [(each.word, each.other) for each in first if each.reason.startswith(kind)]
            for kind in ("abbreviation", "spelling", "near", "named")
        },
        "gensim, for the first terms": [*map(nearest, found.terms[:SAMPLE])],
        "gensim, for the same words": [nearest(e.word) for e in first if e.word in vectors],
    }
    for name, pairs in samples.items():
        print(name, len(pairs), dict(Counter(labels.get(pair, "unlabelled") for pair in pairs)))
    for pair in dict.fromkeys(pair for pairs in samples.values() for pair in pairs):
        if pair not in labels:
            print(domain, *pair, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
