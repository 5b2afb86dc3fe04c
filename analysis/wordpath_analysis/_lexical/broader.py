"""A chain of ever broader words, along the edges that say "is a kind of"."""

import re
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wordpath import Graph, Result
from wordpath.internal.arrays import Array
from wordpath.internal.queries import Link, Lookup, Unknown, definition, links_with_forms, share
from wordpath_analysis._lexical.word_kinds import has_part
from wordpath_analysis._memoize import memoize

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

MOST_STEPS = 4
# People know a sense that is used as often as one of so many commonest words.
_FAMILIAR_WORDS = 20_000
# In length, what it is worth to start the definition, and to be used e times as often.
_DEFINING, _COMMONER = 2.0, 0.2
# A definition names the kind early, so each later word has this share of the last one's worth.
_LATER = 0.85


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
    passed, confidence, is_alike = {at}, share(graph, at, sense), _of_the_same_part(graph, at)
    own = {link.other for link in _kinds(graph, at, sense)}
    while len(steps) < MOST_STEPS:
        meaning = definition(graph, at, sense)
        defining = _defining_words(meaning or "")
        ways = [way for way in _ways_up(graph, at, sense, passed) if is_alike[way.other]]
        if steps and meaning:
            # A sense merges several uses, so a chain could drift: lake, water, food.
            ways = [way for way in ways if way.other in own or words[way.other] in defining]
        if not ways:
            break
        way = max(ways, key=partial(_merit, study, defining))
        at, sense = way.other, way.other_sense
        passed.update(way.path)
        steps.append(BroaderStep(words[at], confidence, [words[each] for each in way.path]))
    return BroaderWords(word, steps, **lookup.report())


def _kinds(graph: Graph, word: int, sense: int) -> list[Link]:
    every = links_with_forms(graph, word)
    return [link for link in every if (link.relation, link.sense) == ("kind_of", sense)]


def _ways_up(graph: Graph, word: int, sense: int, passed: set[int]) -> list[Link]:
    """Over one edge, or over two."""
    near = [link for link in _kinds(graph, word, sense) if link.other not in passed]
    far = [
        link._replace(path=first.path + link.path[1:], steps=first.steps + link.steps)
        for first in near
        for link in _kinds(graph, first.other, first.other_sense)
    ]
    singulars = graph.reasons.singulars
    named = {*singulars[[*passed]].tolist()}
    return [way for way in near + far if singulars[way.other] not in named]


def _merit(study: "Study", defining: dict[str, float], way: Link) -> tuple[bool, bool, float]:
    graph, word = study.graph, way.other
    use = graph.contents.counts[word] * share(graph, word, way.other_sense)
    worth = defining.get(graph.contents.words[word], 0) + _COMMONER * np.log1p(use)
    is_singular = graph.reasons.singulars[word] == word
    return is_singular, use >= _familiar_use(study), worth - way.steps * graph.contents.step


def _defining_words(text: str) -> dict[str, float]:
    """The worth of each, and of what may be its singular."""
    words = [*enumerate(re.findall(r"\w+", text))][::-1]
    return {w: _DEFINING * _LATER**at for at, word in words for w in (word, word.removesuffix("s"))}


def _of_the_same_part(graph: Graph, word: int) -> Array:
    """A doctor is no kind of "treat", although to doctor is."""
    is_noun = has_part(graph, "noun", "proper noun", "other")
    alike: Array = is_noun == is_noun[word]
    return alike


@memoize
def _familiar_use(study: "Study") -> int:
    """In a small graph, that of the commoner half of its words."""
    counts = np.sort(study.graph.contents.counts)[::-1]
    return int(counts[min(_FAMILIAR_WORDS, len(counts) // 2)])
