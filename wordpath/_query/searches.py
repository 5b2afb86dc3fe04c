"""A search from one word, by all of its edges, or by those of one relation or one sense."""

from collections.abc import Callable
from functools import partial

from wordpath._lookup.resolving import Lookup, Place
from wordpath._query.links import links_with_forms, require_relations
from wordpath._query.ranking import Found, at_ends, nearest, nearest_by
from wordpath._query.senses import Sense, links_of_sense
from wordpath._relations import RELATIONS, Relation
from wordpath.errors import ArgumentError

# Gives so many of the best words, in order.
Search = Callable[[int], list[Found]]


def search_from(
    lookup: Lookup, place: Place, relation: Relation | None, sense: int | Sense | None
) -> Search:
    graph, word = lookup.graph, place.positions[0]
    if relation is None and sense is None:
        return partial(nearest, graph, place)
    if relation is not None:
        if relation not in RELATIONS:
            choices = ", ".join(RELATIONS)
            raise ArgumentError(f"relation must be one of {choices}, not {relation!r:.60}.")
        require_relations(graph)
    lookup.stand_in(place)
    ways = links_with_forms(graph, word) if sense is None else links_of_sense(graph, word, sense)
    if relation is None:
        return partial(nearest_by, graph, word, ways)
    return partial(at_ends, graph, [link for link in ways if link.relation == relation])


def word_and_sense(word: str | Sense, sense: int | Sense | None) -> tuple[str, int | Sense | None]:
    if not isinstance(word, Sense):
        return word, sense
    if sense is not None:
        raise ArgumentError("A sense was given in the word's place, so leave out sense=.")
    return word.word, word
