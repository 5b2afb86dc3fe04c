"""The k-cores: the most tightly knit parts of a graph."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordpath import ArgumentError, Result
from wordpath.internal.arrays import Array, kernel
from wordpath.internal.queries import Lookup, Unknown
from wordpath_analysis._lexical.selection import Choices, Selection, Subgraph, subgraph_of
from wordpath_analysis._lexical.word_kinds import pos_share
from wordpath_analysis._memoize import memoize, shared
from wordpath_analysis._structure.word_graph import names

if TYPE_CHECKING:
    from wordpath_analysis.study import Study


@dataclass(frozen=True)
class Core(Result):
    """A k-core of `size` words. `pos_share` gives the share of its words in each part of speech,
    and is None for a graph without English annotations."""

    k: int
    size: int
    words: list[str]
    pos_share: dict[str, float] | None


def core(
    study: "Study",
    k: int | None = None,
    *,
    word: str | None = None,
    pos: Choices = None,
    exclude: Choices = None,
    unknown: Unknown = "error",
) -> Core:
    """The k-core: the largest subgraph in which each word has at least k neighbours.

    Args:
        k: By default the largest for which a core exists, which gives the main core.
        word: In place of k, take the deepest core that holds this word.
        pos: Use only the words of this part of speech, such as `"noun"`, or of several.
        exclude: Leave out `"numbers"`, `"names"` or both.
        unknown: With "guess", the known word that its spelling suggests stands for a word.

    Examples:
        >>> len(study.core(5).words) > len(study.core().words)
        True
        >>> study.core(pos="verb").pos_share
        {'verb': 1.0}
    """
    graph, lookup = study.graph, Lookup(study.graph, unknown)
    if word is not None:
        if k is not None:
            raise ArgumentError("Give k or word, not both.")
        k = core_number(study, lookup.word(word), pos=pos, exclude=exclude)
    part = subgraph_of(study, pos, exclude)
    if k is None:
        k = int(_numbers(part).max())
    elif k < 0:
        raise ArgumentError(f"k must be 0 or more, not {k}.")
    members = part.members[_numbers(part) >= k]
    words, shares = names(graph, members), pos_share(graph, members)
    return Core(k, len(words), words, shares, **lookup.report())


def core_number(
    study: "Study",
    word: str,
    *,
    pos: Choices = None,
    exclude: Choices = None,
    unknown: Unknown = "error",
) -> int:
    """The largest k for which the word is in the k-core.

    Args:
        word: A word of the graph.
        pos: Use only the words of this part of speech, such as `"noun"`, or of several.
        exclude: Leave out `"numbers"`, `"names"` or both.
        unknown: With "guess", the known word that its spelling suggests stands for a word.

    Examples:
        >>> "cat" in study.core(study.core_number("cat")).words
        True
    """
    with Lookup(study.graph, unknown) as lookup:
        word = lookup.word(word)
    part = subgraph_of(study, pos, exclude)
    numbers = _numbers(part)[part.members == study.graph.index(word)]
    if not len(numbers):
        raise ArgumentError(f"{word!r} is left out by {Selection.of(pos, exclude)}.")
    return int(numbers[0])


def core_numbers(study: "Study") -> Array:
    """An array of every word's core number.

    Examples:
        >>> int(study.core_numbers().max()) == study.core().k
        True
    """
    return _numbers(subgraph_of(study))


@memoize
def _numbers(part: Subgraph) -> Array:
    """Words are peeled off in the order of their degree (Batagelj and Zaversnik). igraph gives the
    same, but loading it and copying a large graph into it takes seconds of a publish."""
    weights = part.weights
    degrees = np.diff(weights.indptr).astype(np.int64)
    order = np.argsort(degrees, kind="stable")
    firsts = np.searchsorted(degrees[order], np.arange(degrees.max(initial=0) + 1))
    _peel(weights.indptr, weights.indices, degrees, order, np.argsort(order), firsts)
    return shared(degrees)


@kernel
def _peel(
    starts: Array, heads: Array, degrees: Array, order: Array, places: Array, firsts: Array
) -> None:
    """Lower `degrees` in place to core numbers. `order` stays sorted by them, `places` is its
    inverse, and `firsts` says where each degree begins in it.

    starts: (words + 1,). heads: (arcs,). degrees, order, places: (words,). firsts: (degrees,).
    """
    for at in range(len(order)):
        word = order[at]
        for other in heads[starts[word] : starts[word + 1]]:
            degree = degrees[other]
            if degree > degrees[word]:
                place, front = places[other], firsts[degree]
                order[place], places[order[front]] = order[front], place
                order[front], places[other] = other, front
                firsts[degree] += 1
                degrees[other] -= 1
