"""A word's senses: those that a dictionary taught, or else the groups among its neighbours."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING

from wordpath._lookup.resolving import Lookup, Unknown
from wordpath._query.evidence import shared_contexts
from wordpath._query.filters import distinct, unpadded
from wordpath._query.links import Link, familiar_to, links, links_with_forms
from wordpath._query.ranking import Found, nearest_by
from wordpath._query.result import Result
from wordpath._query.sense_groups import groups_of
from wordpath._wording import counted
from wordpath.errors import ArgumentError

if TYPE_CHECKING:
    from wordpath.graph import Graph

_WORDS, _SEARCHED = 10, 60
_EVIDENCE_WORDS = 3


@dataclass(frozen=True)
class Sense:
    """One meaning of a word. `most_similar` and `neighbors` take it in the word's place.

    Attributes:
        words: Its own nearest words.
        share: How much of the word's use is in this sense. For a group, its part of the neighbours.
        evidence: The commonest evidence for the edges among its words, if the graph has any.
        definition: None where no dictionary taught this sense.
        word: The word whose sense it is.
        position: Its place among the word's senses, from 0.
    """

    words: list[str]
    share: float
    evidence: list[str]
    definition: str | None
    word: str
    position: int


@dataclass(frozen=True)
class Senses(Result):
    """The commonest sense first, or without a dictionary, the nearest."""

    senses: list[Sense]

    def plain(self) -> list[Sense]:
        return self.senses


def senses(graph: "Graph", word: str, *, unknown: Unknown = "error") -> Senses:
    """The word's senses, the commonest first, each with its definition and its own nearest words.

    Where no dictionary taught the word, they are groups of its neighbours, with no definition.

    Args:
        word: The word.
        unknown: "error", "guess", or "skip", which gives no senses.

    Examples:
        >>> [animal] = [sense for sense in g.senses("mouse") if "rat" in sense.words]
        >>> "keyboard" in animal.words
        False
    """
    lookup = Lookup(graph, unknown)
    if (place := lookup.place(word)) is None:
        return Senses([], **lookup.report())
    name, at = lookup.stand_in(place), place.positions[0]
    if meanings := graph.reasons.senses(at):
        groups = _own_words(graph, graph.reasons.sense_owner(at), len(meanings))
        described = [(each.share, each.definition) for each in meanings]
    else:
        groups = groups_of(graph, at)
        described = [(len(group) / sum(map(len, groups)), None) for group in groups]
    words, found = graph.contents.words, list[Sense]()
    for group, (share, definition) in zip(groups, described, strict=True):
        near, contexts = [words[each] for each in group], _evidence(graph, name, group)
        found.append(Sense(near, share, contexts, definition, name, len(found)))
    return Senses(found, **lookup.report())


def links_of_sense(graph: "Graph", word: int, sense: int | Sense) -> list[Link]:
    """The word's edges in one sense, and then those of its base word."""
    name, meanings = graph.contents.words[word], graph.reasons.senses(word)
    groups = [] if meanings else groups_of(graph, word)
    definitions = [each.definition for each in meanings] or [None] * len(groups)
    at = sense.position if isinstance(sense, Sense) else sense
    if isinstance(at, bool) or not isinstance(at, Integral) or not 0 <= at < len(definitions):
        has = counted(len(definitions), "sense")
        raise ArgumentError(f"sense counts from 0, and {name!r} has {has}, so not {at!r:.60}.")
    if isinstance(sense, Sense) and (sense.word, sense.definition) != (name, definitions[at]):
        raise ArgumentError(f"That is no sense of {name!r} in this graph.")
    every = links_with_forms(graph, word)
    return [link for link in every if (link.sense == at if meanings else link.other in groups[at])]


def _own_words(graph: "Graph", word: int, count: int) -> list[list[int]]:
    """For each sense, its nearest words that are not rather another's. The familiar ones come
    first, and of those the ones that it has an edge to."""
    ways = [links_of_sense(graph, word, sense) for sense in range(count)]
    around = [nearest_by(graph, word, each, _SEARCHED) for each in ways]
    # A word belongs to the sense that has an edge to it, or else to the one that is nearest.
    claims = sorted(
        (len(each.path()), each.distance, sense, each.vertex)
        for sense, found in enumerate(around)
        for each in found
    )
    singulars, owners = graph.reasons.singulars, dict[int, int]()
    for *_, sense, vertex in claims:
        owners.setdefault(singulars[vertex], sense)
    is_familiar = familiar_to(graph, word)

    def chosen(sense: int, found: list[Found]) -> list[int]:
        own = (each for each in found if owners[singulars[each.vertex]] == sense)
        ranked = sorted(
            unpadded(graph, word, own),
            key=lambda each: (not is_familiar(each.vertex), len(each.path())),
        )
        return [each.vertex for each in islice(distinct(graph, [], ranked), _WORDS)]

    return [chosen(sense, found) for sense, found in enumerate(around)]


def _evidence(graph: "Graph", word: str, group: list[int]) -> list[str]:
    found = Counter(
        context
        for at in group
        for link in links(graph, at, [other for other in group if other > at])
        for context in shared_contexts(graph, link)
        if not graph._forms.are_forms(word, context)
    )
    return [context for context, _ in found.most_common(_EVIDENCE_WORDS)]
