"""A word's edges, each as it reads from that word: its relation, and the senses that it joins."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordpath._contents import TEXT_COUNTS_ARRAY
from wordpath._numeric.compiled import Array
from wordpath._relations import NAMERS, RELATIONS, Namer, Relation
from wordpath.errors import NoEvidenceError

if TYPE_CHECKING:
    from wordpath.graph import Graph

# Rarer words tell a reader little.
_FAMILIAR_WORDS, _FAMILIAR_IN_TEXT = 25_000, 10
# The synonyms of a rarer sense look wrong: "chase" for "dog".
LEAST_SHARE = 0.25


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
    edges = edges_between(graph, word, others)
    labels = graph.reasons.labels.subset(edges).turned(others < word)
    rows = np.column_stack([others, weights[arcs], edges, *labels]).tolist()
    return [
        Link((word, other), steps, edge, RELATIONS[relation], NAMERS[namer], *senses)
        for other, steps, edge, relation, namer, _, *senses in rows
    ]


def edges_between(graph: "Graph", ours: Array | int, theirs: Array) -> Array:
    """The number of the edge that joins each two neighbours."""
    low, high = np.minimum(ours, theirs, dtype=np.int64), np.maximum(ours, theirs, dtype=np.int64)
    edges: Array = graph._edge_keys.searchsorted(low * graph.contents.vertices + high)
    return edges


def links_with_forms(graph: "Graph", word: int) -> list[Link]:
    """Its edges and those of its base word, so that "cars" has the kinds of "car". The main sense
    comes first, and within a sense the familiar words, and of those the nearest."""
    own, owner = links(graph, word), graph.reasons.sense_owner(word)
    # "running" has senses of its own, which those of "run" must follow.
    later = len(graph.reasons.senses(word)) if owner == word else 0
    borrowed = [
        link._replace(
            path=(word, *link.path), steps=form.steps + link.steps, sense=later + link.sense
        )
        for form in own
        if form.relation == "form" and (form.other == owner or _lends(graph, form))
        for link in links(graph, form.other)
        if link.other != word
    ]
    is_familiar = familiar_to(graph, word)

    def rank(link: Link) -> tuple[int, bool, bool, int]:
        # A dictionary says more of the base word than of a mere form.
        is_slight = link.path[-2] != owner and link.relation != "form"
        return link.sense, is_slight, not is_familiar(link.other), link.steps

    return sorted(own + borrowed, key=rank)


def familiar_to(graph: "Graph", word: int) -> Callable[[int], bool]:
    """Whether those who know this word know another too. They know the words of their own text."""
    counts, falling = graph.contents.counts, graph._falling_counts
    if len(counts) <= _FAMILIAR_WORDS:
        return lambda _: True
    least = min(falling[_FAMILIAR_WORDS - 1], counts[word] // 2)
    is_familiar = counts >= least
    if (in_text := graph.contents.word_arrays.get(TEXT_COUNTS_ARRAY)) is not None:
        is_familiar |= in_text >= _FAMILIAR_IN_TEXT
    return lambda other: other < len(counts) and is_familiar.item(other)


def definition(graph: "Graph", word: int, sense: int) -> str | None:
    meanings = graph.reasons.senses(word)
    return meanings[sense].definition if sense < len(meanings) else None


def share(graph: "Graph", word: int, sense: int) -> float:
    """Of the word's use. A word that no dictionary taught has one sense."""
    meanings = graph.reasons.senses(word)
    return meanings[sense].share if sense < len(meanings) else float(not meanings)


def _lends(graph: "Graph", form: Link) -> bool:
    """A base word lends its edges. Without a dictionary so does a plural, since a text says "birds
    such as sparrows"."""
    (word, other), reasons, words = form.path, graph.reasons, graph.contents.words
    if form.named_by == "dictionary" or reasons.sense_owner(word) != word:
        return False
    is_plural = reasons.singulars[other] == word and not reasons.senses(word)
    is_base = other == reasons.singulars[word] or words[other] in graph._forms.lemmas(words[word])
    return bool(is_plural or is_base)
