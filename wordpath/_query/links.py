"""A word's edges, each as it reads from that word: its relation, and the senses that it joins."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordpath._relations import NAMERS, RELATIONS, Namer, Relation
from wordpath.errors import NoEvidenceError

if TYPE_CHECKING:
    from wordpath.graph import Graph


class Link(NamedTuple):
    """`path` holds the vertices from the word on, and is `steps` long. All else is about its last
    edge, but `sense`, which is the word's own."""

    path: tuple[int, ...]
    steps: int
    edge: int
    relation: Relation
    named_by: Namer | None
    sense: int
    other_sense: int

    @property
    def other(self) -> int:
        return self.path[-1]


def require_relations(graph: "Graph", advice: str = "") -> None:
    if not graph.reasons:
        raise NoEvidenceError(
            f"This graph's edges have no relations. Train it again to name them{advice}."
        )


def links(graph: "Graph", word: int, among: ArrayLike | None = None) -> list[Link]:
    """The word's edges, or those of them that lead to `among`."""
    starts, heads, weights = graph._adjacency
    arcs = np.arange(starts[word], starts[word + 1])
    if among is not None:
        arcs = arcs[np.isin(heads[arcs], among)]
    others = heads[arcs].astype(np.int64)
    keys = np.minimum(others, word) * graph.contents.vertices + np.maximum(others, word)
    edges = graph._edge_keys.searchsorted(keys)
    labels = graph.reasons.labels.subset(edges).turned(others < word)
    rows = np.column_stack([others, weights[arcs], edges, *labels]).tolist()
    return [
        Link((word, other), steps, edge, RELATIONS[relation], NAMERS[namer], *senses)
        for other, steps, edge, relation, namer, _, *senses in rows
    ]


def links_with_forms(graph: "Graph", word: int) -> list[Link]:
    """Its edges, and then those of its base word: "cars" has the kinds of "car"."""
    own = links(graph, word)
    borrowed = [
        link._replace(path=(word, *link.path), steps=form.steps + link.steps)
        for form in own
        if form.relation == "form" and _lends(graph, form.other, word)
        for link in links(graph, form.other)
        if link.other != word
    ]
    return _main_sense_first(own) + _main_sense_first(borrowed)


def definition(graph: "Graph", word: int, sense: int) -> str | None:
    meanings = graph.reasons.senses(word)
    return meanings[sense].definition if sense < len(meanings) else None


def share(graph: "Graph", word: int, sense: int) -> float:
    """Of the word's use. A word that no dictionary taught has one sense."""
    meanings = graph.reasons.senses(word)
    return meanings[sense].share if sense < len(meanings) else 1.0


def _lends(graph: "Graph", form: int, word: int) -> bool:
    """A text may say it only of the plural, as in "birds such as sparrows"."""
    reasons, words = graph.reasons, graph.contents.words
    if reasons.senses(word):
        return form == reasons.sense_owner(word)
    return reasons.singulars[word] == reasons.singulars[form] or (
        words[form] in graph._forms.lemmas(words[word])
    )


def _main_sense_first(found: list[Link]) -> list[Link]:
    return sorted(found, key=lambda link: (link.sense, link.steps))
