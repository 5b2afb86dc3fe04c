"""The word embedding association test, WEAT (Caliskan, Bryson and Narayanan, 2017).

Do the targets x lean to the attributes a rather than b, more than the targets y do?
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import comb
from typing import TYPE_CHECKING

import numpy as np
import scipy

from wordpath import ArgumentError, Graph, Result
from wordpath.internal.arrays import Array
from wordpath.internal.queries import Lookup, Unknown

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

MAX_LIST_WORDS = 200
_MAX_SPLITS = 50_000
_PATHS = 10
# The least that each list needs: the targets' spread takes two.
_LEAST_WORDS = {"x": 2, "y": 2, "a": 1, "b": 1}


@dataclass(frozen=True)
class Carrier:
    """A target and an attribute, with their similarity's part in the `statistic`."""

    target: str
    attribute: str
    contribution: float
    path: list[str | None]


@dataclass(frozen=True)
class Association(Result):
    """`leanings` has each target's mean similarity to a, less that to b, and `statistic` is their
    mean over x less their mean over y. `effect_size` is None where all lean alike. `p_value` is
    one-sided; if not `exact`, it comes from a seeded sample of the splits of the targets.
    `unknown` lists the words that were left out."""

    effect_size: float | None
    p_value: float
    exact: bool
    statistic: float
    coverage: float
    unknown: list[str]
    leanings: dict[str, float]
    paths: list[Carrier]


def weat(
    study: "Study",
    x: Iterable[str],
    y: Iterable[str],
    a: Iterable[str],
    b: Iterable[str],
    *,
    unknown: Unknown = "skip",
) -> Association:
    """The word embedding association test: do x lean to a rather than b, more than y do?

    Args:
        x: Target words.
        y: The other target words.
        a: Attribute words that x may lean to.
        b: Attribute words that y may lean to.
        unknown: "error", "guess", or "skip", which leaves an unknown word out.

    Examples:
        >>> found = study.weat(["violin", "flute"], ["oak", "elm"], ["music"], ["tree"])
        >>> found.effect_size > 1
        True
    """
    graph, lookup = study.graph, Lookup(study.graph, unknown)
    lists, missing = _known_words(lookup, {"x": x, "y": y, "a": a, "b": b})
    targets, attributes = lists["x"] + lists["y"], lists["a"] + lists["b"]
    columns = [graph.index(word) for word in attributes]
    similarities = np.exp(-np.array([row[columns] for row in graph.distances(targets)]))
    attribute_weights = _contrast(len(lists["a"]), len(lists["b"]))
    target_weights = _contrast(len(lists["x"]), len(lists["y"]))
    leanings = similarities @ attribute_weights
    test = scipy.stats.permutation_test(
        np.split(leanings, [len(lists["x"])]),
        lambda x, y, axis: x.mean(axis) - y.mean(axis),
        n_resamples=_MAX_SPLITS,
        batch=5000,
        alternative="greater",
        random_state=study.seed,
    )
    statistic, spread = float(test.statistic), float(leanings.std(ddof=1))
    varies = spread > 1e-12 * similarities.max()
    parts = similarities * np.outer(target_weights, attribute_weights)
    return Association(
        effect_size=statistic / spread if varies else None,
        p_value=float(test.pvalue) if varies else 1.0,
        exact=comb(len(targets), len(lists["x"])) <= _MAX_SPLITS,
        statistic=statistic,
        coverage=1 - len(missing) / (len(missing) + len(targets) + len(attributes)),
        unknown=missing,
        leanings=dict(zip(targets, leanings.tolist(), strict=True)),
        paths=_carriers(graph, targets, attributes, parts),
        **lookup.report(),
    )


def _known_words(
    lookup: Lookup, given: dict[str, Iterable[str]]
) -> tuple[dict[str, list[str]], list[str]]:
    """Each list as the graph spells it, each word once; and the words that it does not know."""
    graph, lists, unknown = lookup.graph, {}, []
    for name, words in given.items():
        if isinstance(words, str):
            raise ArgumentError(f"{name} must be a list of words, not one string.")
        typed = list(dict.fromkeys(lookup.respelled(words)))
        if len(typed) > MAX_LIST_WORDS:
            raise ArgumentError(f"{name} has {len(typed):,} words; the limit is {MAX_LIST_WORDS}.")
        missing = [word for word in typed if word not in graph]
        lists[name] = list(dict.fromkeys(graph.words[graph.index(w)] for w in typed if w in graph))
        if len(lists[name]) < _LEAST_WORDS[name]:
            which = f" Not in the graph: {', '.join(map(repr, missing)):.300}." if missing else ""
            raise ArgumentError(f"{name} needs {_LEAST_WORDS[name]} or more known words.{which}")
        unknown += missing
    for first, second in (("x", "y"), ("a", "b")):
        if both := sorted(set(lists[first]) & set(lists[second])):
            raise ArgumentError(f"{both[0]!r} is in both {first} and {second}.")
    return lists, list(dict.fromkeys(unknown))


def _contrast(first: int, second: int) -> Array:
    """Weights that take the mean of the first items less the mean of the rest."""
    return np.repeat([1 / first, -1 / second], [first, second])


def _carriers(
    graph: Graph, targets: list[str], attributes: list[str], parts: Array
) -> list[Carrier]:
    """The pairs that push hardest the way that the whole test goes."""
    pushes = parts * (-1 if parts.sum() < 0 else 1)
    strongest = np.argsort(-pushes, axis=None, kind="stable")[:_PATHS]
    return [
        Carrier(targets[t], attributes[a], float(parts[t, a]), path)
        for t, a in zip(*np.unravel_index(strongest, parts.shape), strict=True)
        if pushes[t, a] > 0 and (path := graph.path(targets[t], attributes[a]))
    ]
