"""Hand-made graphs whose edges have relations, quotes and senses."""

from typing import NamedTuple

import numpy as np

from helpers import graph_of
from wordpath import Graph
from wordpath.internal.reasons import (
    NAMERS,
    RELATIONS,
    Labels,
    Meaning,
    Quote,
    labels_part,
    quotes_part,
    senses_part,
)


class Link(NamedTuple):
    """The relation reads from a to b, and `senses` are a's and b's."""

    a: str
    b: str
    length: float
    relation: str = "related"
    quote: tuple[str, str] | None = None
    senses: tuple[int, int] = (0, 0)
    namer: str = "dictionary"


def graph_with_reasons(links, senses=None, singulars=None, lone=(), **details):
    """For some words, `senses` has (definition, share) pairs or the word whose senses it shares,
    and `singulars` has the base word."""
    links = [Link(*link) for link in links]
    plain = graph_of([link[:3] for link in links], lone, **details)
    at = {word: position for position, word in enumerate([*plain.words, None])}
    links.sort(key=lambda link: sorted((at[link.a], at[link.b])))
    quotes = [None, *dict.fromkeys(link.quote for link in links if link.quote)]
    rows = [
        (
            RELATIONS.index(link.relation),
            0 if link.relation == "related" else NAMERS.index(link.namer),
            quotes.index(link.quote),
            *link.senses,
        )
        for link in links
    ]
    labels = Labels(*np.array(rows).T).turned(np.array([at[e.a] > at[e.b] for e in links]))
    bases = np.array([at[(singulars or {}).get(word, word)] for word in plain.words])
    listed = [(senses or {}).get(word, ()) for word in plain.words]
    meanings = [at[e] if isinstance(e, str) else [Meaning(*pair) for pair in e] for e in listed]
    parts = labels_part(labels, bases) | quotes_part([Quote(*each) for each in quotes[1:]])
    return Graph(plain.contents, more_parts=parts | senses_part(meanings))


LEASH = "A dog on a leash waited outside.", "Dog walking"
LOAN = "The bank refused the loan.", "Credit"
RIVER = "Willows line the banks of the river.", "Willow"
# A quote is a stranger's text, so it must stay text wherever it is shown.
AWKWARD = '=1+1 <img src=x onerror="alert(1)"> & a "sparrow\'s" nest,\t$build', "<b>notes</b>.txt:7"
SENSES = {
    "bank": [("a firm that keeps money", 0.7), ("the land beside a river", 0.3)],
    "banks": "bank",
    "bird": [("an animal with feathers", 1.0)],
    "birds": "bird",
    "dogs": "dog",
    "dog's": "dog",
    "crane": [("a machine that lifts", 0.6), ("a tall wading bird", 0.3), (None, 0.1)],
    "dog": [("an animal that barks", 1.0)],
}


def little_english():
    """Has every relation and every namer, edges with and without quotes, and a lone word."""
    links = [
        ("bird", "animal", 1, "kind_of"),
        ("dog", "animal", 1, "kind_of"),
        ("sparrow", "bird", 0.75, "kind_of"),
        ("sparrow", "passerine", 0.5, "kind_of"),
        ("passerine", "bird", 0.5, "kind_of"),
        ("wing", "bird", 0.875, "part_of"),
        ("sparrow", "nest", 1, "related", AWKWARD),
        Link("bird", "birds", 0.25, "form", namer="spelling"),
        Link("dog", "dogs", 0.25, "form", namer="spelling"),
        Link("dog", "dog's", 0.375, "form", namer="spelling"),
        Link("cat", "cats", 0.25, "form", namer="spelling"),
        ("dog", "hound", 0.5, "synonym"),
        Link("dog", "cat", 0.75, "sibling", ("Dogs and cats are pets.", "Pet"), namer="text"),
        ("dogs", "cats", 0.375, "sibling"),
        ("dog", "leash", 1, "related", LEASH),
        ("leash", "rope", 1),
        Link("bank", "banks", 0.25, "form", namer="spelling"),
        ("bank", "lender", 0.5, "synonym"),
        ("bank", "loan", 0.75, "related", LOAN),
        ("bank", "firm", 1, "kind_of"),
        ("banks", "money", 0.75),
        ("loan", "money", 0.5),
        ("bank", "shore", 1.25, "synonym", None, (1, 0)),
        ("bank", "river", 1.5, "part_of", RIVER, (1, 0)),
        ("bank", "slope", 1.75, "kind_of", None, (1, 0)),
        ("banks", "shore", 1.25, "related", None, (1, 0)),
        ("river", "water", 0.5),
        ("crane", "machine", 1, "kind_of"),
        ("crane", "bird", 1.5, "kind_of", None, (1, 0)),
        ("crane", "poet", 2, "related", None, (2, 0)),
        ("allow", "prohibit", 0.5, "opposite"),
        ("allow", "permit", 0.75, "synonym"),
        Link("allow", "allowed", 0.25, "form", namer="spelling"),
        ("allow", "the", 2),
    ]
    words = [*dict.fromkeys(word for link in links for word in link[:2]), "island"]
    return graph_with_reasons(
        links,
        SENSES,
        {"birds": "bird", "dogs": "dog", "dog's": "dog", "cats": "cat", "banks": "bank"},
        lone=["island"],
        counts=[1 if word == "passerine" else 1000 for word in words],
        info={"dictionary": "A little wordnet", "misspellings": {"teh": "the", "brid": "bird"}},
    )
