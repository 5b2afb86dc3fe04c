"""Why an edge is there."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from wordpath._formats.reasons import Quote
from wordpath._lookup.resolving import Lookup, Unknown
from wordpath._query.links import Link, links
from wordpath._query.result import Result
from wordpath._query.sentences import sentence
from wordpath._relations import Namer, Relation
from wordpath.errors import ArgumentError, NoEvidenceError

if TYPE_CHECKING:
    from wordpath.graph import Graph


@dataclass(frozen=True)
class EdgeEvidence(Result):
    """Why an edge is there.

    Attributes:
        contexts: The words that stand beside both of its words, the most telling first.
        source: What supports it, as in a `Step`.
        relation: What a is to b.
        named_by: What gave the relation its name.
        quote: A sentence that holds both words, if the graph has one.
        marks: Where the two words start and stop in the quote, in characters.
        sentence: The relation, for people to read.
    """

    contexts: list[str]
    source: Namer | None
    relation: Relation
    named_by: Namer | None
    quote: Quote | None
    marks: list[tuple[int, int]]
    sentence: str

    def plain(self) -> list[str]:
        return self.contexts


def evidence(graph: "Graph", a: str, b: str, *, unknown: Unknown = "error") -> EdgeEvidence:
    """For an edge, the words that stand beside both of its words most tellingly in the text.

    The route and the command also give its relation and its quote. A graph that has none of these
    refuses this query, with `NoEvidenceError` in Python.

    Args:
        a: One end of an edge.
        b: The other end.
        unknown: "error", "guess", or "skip", which gives no words.

    Examples:
        >>> g.evidence("cat", "dog")
        ['breeds', 'pet', 'puppy']
    """
    lookup = Lookup(graph, unknown)
    ends = [lookup.stand_in(place) for place in lookup.places([a, b])]
    if len(ends) < 2:
        return EdgeEvidence([], None, "related", None, None, [], "", **lookup.report())
    if graph.context_table is None and graph._evidence:
        raise NoEvidenceError(
            "This graph's evidence, or the .contexts file beside it, is damaged or is another "
            "graph's."
        )
    if graph.context_table is None and not graph.reasons:
        raise NoEvidenceError(
            "This graph has no evidence, which comes from training on text. A file of format 1 or "
            "2 needs its .contexts file beside it."
        )
    first, last = map(graph._vocabulary.index, ends)
    if not (joining := links(graph, first, [last])):
        raise ArgumentError(
            f"No edge joins {ends[0]!r} and {ends[1]!r}. Ask about each step of their path."
        )
    return replace(of_link(graph, joining[0]), **lookup.report())


def of_link(graph: "Graph", link: Link) -> EdgeEvidence:
    contexts, quote = shared_contexts(graph, link), graph.reasons.quote(link.edge)
    source = "text" if contexts else link.named_by
    if quote and not source:
        source = "dictionary" if quote.source == graph.contents.info.get("dictionary") else "text"
    marks, said = _marks(graph, quote.text, link) if quote else [], sentence(graph, link, quote)
    return EdgeEvidence(contexts, source, link.relation, link.named_by, quote, marks, said)


def shared_contexts(graph: "Graph", link: Link) -> list[str]:
    if graph.context_table is None:
        return []
    found = [at - 1 for at in graph.context_table[link.edge].tolist() if at]
    return [graph.contents.words[at] for at in found if at not in graph._function_words]


def _marks(graph: "Graph", text: str, link: Link) -> list[tuple[int, int]]:
    """Each word in any of its forms, or where a script has no spaces, as it is spelt."""
    tokens, found = [each.span() for each in re.finditer(r"\w+", text)], set()
    for word in (graph.contents.words[at] for at in link.path):
        length = max(len(re.findall(r"\w+", word)), 1)
        runs = zip(tokens, tokens[length - 1 :], strict=False)
        found |= {(i, j) for (i, _), (_, j) in runs if graph._forms.are_forms(word, text[i:j])} or {
            each.span() for each in re.finditer(re.escape(word), text, re.IGNORECASE)
        }
    return sorted(found)
