"""Broader words against nltk's WordNet, and the hypernymy score on HyperLex.

With --fit, it prints the weights instead. They are fitted to half of the nouns, and to the
training and development parts of HyperLex's lexical split. The tables use the rest.
"""

import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.stats import spearmanr
from sklearn.linear_model import LogisticRegression

from harness import data_parser, print_table, reply
from wordpath import Graph, load
from wordpath.internal.arrays import Array
from wordpath_analysis._evaluation.pairs import read_pairs
from wordpath_analysis._lexical import broader, hypernymy
from wordpath_analysis._lexical.cues import Cues, CueTable
from wordpath_analysis._lexical.wordnet import WordNet
from wordpath_analysis._structure.word_graph import weight_matrix

LEXICAL_SPLIT = "benchmarks/hyperlex/splits/lexical/hyperlex_{}_all_lexical.txt"
COMMONEST, NOUNS = 30_000, 1500
RIDGE = 1.0
WORDNET = WordNet()


@cache
def senses(word: str) -> frozenset[str]:
    return frozenset(each for form in WORDNET.lemmas(word, "n") for each in WORDNET.offsets(form))


@cache
def ancestors(offset: str) -> frozenset[str]:
    above = WORDNET.synset(offset).above
    return frozenset(above).union(*map(ancestors, above))


def is_kind_of(word: str, other: str) -> bool:
    """In any of their senses."""
    return any(not senses(other).isdisjoint(ancestors(each)) for each in senses(word))


class Bench:
    def __init__(self, graph: Graph) -> None:
        self.graph, self.words = graph, graph.contents.words
        self.cues = Cues(graph, weight_matrix(graph))
        self.finder = broader.ChainFinder(self.cues)

    def nouns(self, held_out: bool) -> list[int]:
        """Common singular nouns. A word's spelling alone decides which half it is in."""
        common = np.argsort(-self.graph.contents.counts, kind="stable")[:COMMONEST]
        common = common[self.finder.is_noun[common] & (self.cues.singular[common] == common)]
        half = [at for at in common if zlib.crc32(self.words[at].encode()) % 2 == held_out]
        return [int(at) for at in np.random.default_rng(0).permutation(half)[:NOUNS]]

    def nearest_commoner(self, noun: int) -> str:
        """The baseline, among the same candidates: nouns in the singular."""
        found, cues = self.finder.candidates(noun)
        is_commoner = cues["broader: rarity"] < cues["narrower: rarity"]
        if not is_commoner.any():
            return ""
        return self.words[int(found[is_commoner][cues["distance"][is_commoner].argmin()])]


def print_broader(bench: Bench) -> None:
    nouns = bench.nouns(held_out=True)
    chains = {at: bench.finder.chain(bench.words[at]).steps for at in nouns}
    guesses = {
        at: (each[0].word, bench.nearest_commoner(at)) for at, each in chains.items() if each
    }
    right = [[is_kind_of(bench.words[at], word) for word in both] for at, both in guesses.items()]
    row = [f"{len(guesses):,} of {len(nouns):,}", *(f"{s:.0%}" for s in np.mean(right, axis=0))]
    print_table(["Nouns answered", "Broader word", "Nearest commoner noun"], [row])


def print_hyperlex(data: Path) -> None:
    scores = reply("hypernymy", "english", "--pairs", data / LEXICAL_SPLIT.format("test"))
    rows = [[s["name"], f"{100 * s['spearman']:.1f}", f"{s['coverage']:.0%}"] for s in scores]
    print_table(["", "HyperLex", "Coverage"], rows)


def columns(tables: Sequence[CueTable], names: Sequence[str]) -> Array:
    return np.column_stack([np.concatenate([table[name] for table in tables]) for name in names])


def fit_chains(bench: Bench) -> None:
    """The weights give the greatest share, under a softmax, to each noun's true ancestors."""
    words, names, tables, truths = bench.words, list(broader.WEIGHTS), [], []
    for noun in bench.nouns(held_out=False):
        found, cues = bench.finder.candidates(noun)
        if len(found):
            tables.append(cues)
            truths.append(np.array([is_kind_of(words[noun], words[at]) for at in found]))
    solvable = [at for at, truth in enumerate(truths) if truth.any()]
    values = columns([tables[at] for at in solvable], names)
    values -= values.mean(axis=0)
    is_true = np.concatenate([truths[at] for at in solvable])
    nouns = np.repeat(np.arange(len(solvable)), [len(truths[at]) for at in solvable])

    def loss(weights: Array) -> tuple[float, Array]:
        odds = np.exp(values @ weights)
        of_all, of_true = np.bincount(nouns, odds), np.bincount(nouns, odds * is_true)
        slopes = (odds / of_all[nouns] - odds * is_true / of_true[nouns]) @ values
        penalty = RIDGE * weights @ weights
        return np.log(of_all / of_true).sum() + penalty, slopes + 2 * RIDGE * weights

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x.round(2)
    broader.WEIGHTS.update(zip(names, weights.tolist(), strict=True))
    print("broader.py:\nWEIGHTS =", broader.WEIGHTS)


def fit_confidence(bench: Bench) -> None:
    """A later step is right if it is an ancestor of the first word and of the word before."""
    steps: dict[str, list[tuple[Array, bool]]] = {"FIRST_STEP": [], "LATER_STEP": []}
    for noun in bench.nouns(held_out=False):
        passed = [bench.words[noun]]
        for name, (parent, signs) in zip(steps, bench.finder.climb(noun), strict=False):
            steps[name].append((signs, all(is_kind_of(w, bench.words[parent]) for w in passed)))
            passed.append(bench.words[parent])
    for name, found in steps.items():
        table, right = zip(*found, strict=True)
        model = LogisticRegression(C=100, fit_intercept=False).fit(table, right)
        print(f"# {np.mean(right):.1%} right\n{name} =", tuple(model.coef_[0].round(2).tolist()))


def fit_hypernymy(bench: Bench, data: Path) -> None:
    """A logistic regression, in which a rating of 4 out of 6 is two thirds of a yes."""
    graph, names, tables, shares = bench.graph, list(hypernymy.WEIGHTS), [], []
    rated = [
        (a, b, rating)
        for part in (read_pairs(data / LEXICAL_SPLIT.format(name)) for name in ("training", "dev"))
        for (a, b), rating in zip(part.pairs, part.ratings, strict=True)
        if a in graph and b in graph
    ]
    # HyperLex has few pairs that are far apart, so its words are also paired at random.
    draws = np.random.default_rng(0).integers(len(rated), size=(len(rated) // 6, 2))
    for a, b, rating in [*rated, *((rated[i][0], rated[j][1], 0.0) for i, j in draws)]:
        other, distance = np.array([graph.index(b)]), np.array([graph.distance(a, b)])
        tables.append(bench.cues.between(graph.index(a), other, distance))
        shares.append(rating)
    values, yes = columns(tables, names), np.array(shares) / max(shares)
    model = LogisticRegression(C=1 / RIDGE, max_iter=1000)
    model.fit(np.tile(values, (2, 1)), np.repeat([1, 0], len(yes)), np.concatenate([yes, 1 - yes]))
    fitted = spearmanr(values[: len(rated)] @ model.coef_[0], yes[: len(rated)]).statistic
    print(f"hypernymy.py, with {fitted:.3f} on the rated pairs:")
    print("WEIGHTS =", dict(zip(names, model.coef_[0].round(2).tolist(), strict=True)))
    print("CONSTANT =", round(float(model.intercept_[0]), 2))


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--fit", action="store_true", help="fit the weights to `english`")
    arguments, bench = parser.parse_args(), Bench(load())
    if arguments.fit:
        fit_chains(bench)
        fit_confidence(bench)
        fit_hypernymy(bench, arguments.data)
    else:
        print_broader(bench)
        print_hyperlex(arguments.data)


if __name__ == "__main__":
    main()
