"""A chain of ever broader words, along the edges that say "is a kind of"."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordpath import Graph, Result
from wordpath.internal.queries import Link, Lookup, Unknown, links_with_forms, share
from wordpath_analysis._memoize import memoize

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

MOST_STEPS = 4
# People know a sense that is used as often as one of so many commonest words.
_FAMILIAR_WORDS = 15_000
_MOST_EDGES_A_STEP = 3


@dataclass(frozen=True)
class BroaderStep:
    """`path` leads from the word before, over kind-of edges. `confidence` is the share of the first
    word's use that is in the sense followed, or 1 where the graph has no senses."""

    word: str
    confidence: float
    path: list[str | None]


@dataclass(frozen=True)
class BroaderWords(Result):
    """The narrowest step comes first. There is none if no edge says what the word is a kind of."""

    word: str
    steps: list[BroaderStep]


def broader(study: "Study", word: str, *, unknown: Unknown = "error") -> BroaderWords:
    """What a word, in its main sense, is a kind of, and what that is a kind of, and so on.

    It passes over words that few people know, unless there are no others.

    Args:
        word: The narrowest word.
        unknown: With "guess", the known word that its spelling suggests stands for a word.

    Examples:
        >>> study.broader("Violin").word
        'violin'
    """
    graph, lookup = study.graph, Lookup(study.graph, unknown)
    word, words = lookup.word(word), graph.contents.words
    at, sense, steps = graph.index(word), 0, list[BroaderStep]()
    passed, confidence = {at}, share(graph, at, sense)
    while len(steps) < MOST_STEPS and (ways := _ways_up(graph, at, sense, passed)):
        known = (way for way in ways if _use(graph, way) >= _familiar_use(study))
        way = next(known, ways[0])
        at, sense = way.other, way.other_sense
        passed.update(way.path)
        steps.append(BroaderStep(words[at], confidence, [words[each] for each in way.path]))
    return BroaderWords(word, steps, **lookup.report())


def _ways_up(graph: Graph, word: int, sense: int, passed: set[int]) -> list[Link]:
    """Those with the fewest edges first, and of those the shortest."""
    found: list[Link] = []
    ends, seen = [Link((word,), 0, 0, "kind_of", None, sense, sense)], set(passed)
    for _ in range(_MOST_EDGES_A_STEP):
        ends = [
            link._replace(path=end.path + link.path[1:], steps=end.steps + link.steps)
            for end in ends
            for link in links_with_forms(graph, end.other)
            if (link.relation, link.sense) == ("kind_of", end.other_sense)
            and link.other not in seen
        ]
        seen.update(end.other for end in ends)
        found += sorted(ends, key=lambda end: end.steps)
    return found


def _use(graph: Graph, way: Link) -> float:
    return float(graph.contents.counts[way.other]) * share(graph, way.other, way.other_sense)


@memoize
def _familiar_use(study: "Study") -> int:
    """In a small graph, that of the commoner half of its words."""
    counts = np.sort(study.graph.contents.counts)[::-1]
    return int(counts[min(_FAMILIAR_WORDS, len(counts) // 2)])
