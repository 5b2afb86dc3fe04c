"""An edge as a sentence."""

import re
from textwrap import shorten
from typing import TYPE_CHECKING

from wordpath._formats.reasons import Quote
from wordpath._query.links import Link, definition, links
from wordpath._relations import Namer, Relation

if TYPE_CHECKING:
    from wordpath.graph import Graph

_CLAIMS: dict[Relation, str] = {
    "related": "{a} is related to {b}",
    "form": "{a} and {b} are forms of one word",
    "synonym": "{a} can mean the same as {b}",
    "opposite": "{a} is the opposite of {b}",
    "kind_of": "{a} is a kind of {b}",
    "has_kind": "{b} is a kind of {a}",
    "part_of": "{a} is part of {b}",
    "has_part": "{b} is part of {a}",
    "sibling": "{a} and {b} are of the same kind",
}
_CREDITS: dict[Namer | None, str] = {
    None: "",
    "dictionary": ", says the dictionary",
    "text": ", says the text",
    "spelling": ", by their spelling",
    "review": ", says the review",
}
_LONGEST_DEFINITION = 70


def sentence(graph: "Graph", link: Link, quote: Quote | None) -> str:
    a, b = _named(graph, link.path[0], link.sense), _named(graph, link.other, link.other_sense)
    if link.relation == "related" and not (link.named_by or quote):
        return f"{a} is near {b}, but no relation or quote says why."
    claim = _CLAIMS[link.relation].format(a=a, b=b)
    if link.relation == "sibling" and (kind := _shared_kind(graph, link)):
        claim = f"{a} and {b} are both kinds of {kind}"
    return f"{claim}{_CREDITS[link.named_by]}."


def cited(quote: Quote) -> str:
    return f"“{quote.text}” ({quote.source})"


def one_line(text: str) -> str:
    """A word or a quote may hold what a terminal would take for a command."""
    return "".join(" " if each < " " or "\x7f" <= each < "\xa0" else each for each in text)


def _named(graph: "Graph", word: int, sense: int) -> str:
    """A reader takes a word in its main sense, so any other is spelt out."""
    name, meaning = graph.contents.words[word], sense and definition(graph, word, sense)
    gist = re.sub(r"\s*\([^)]*\)", "", meaning or "").partition(";")[0].strip()
    return f"{name} ({shorten(gist, _LONGEST_DEFINITION, placeholder='…')})" if gist else name


def _shared_kind(graph: "Graph", link: Link) -> str | None:
    def kinds(word: int, sense: int) -> dict[int, int]:
        every = links(graph, word)
        return {e.other: e.steps for e in every if (e.relation, e.sense) == ("kind_of", sense)}

    ours, theirs = kinds(link.path[0], link.sense), kinds(link.other, link.other_sense)
    kind = min(ours.keys() & theirs, key=lambda at: (ours[at] + theirs[at], at), default=None)
    return None if kind is None else graph.contents.words[kind]
