"""A path with all that tells whether to believe it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from wordpath._formats.reasons import Quote
from wordpath._lookup.resolving import Unknown
from wordpath._notebook import drawings, frames
from wordpath._query.evidence import of_link
from wordpath._query.links import links
from wordpath._query.paths import WordPath, shortest_path
from wordpath._query.percentile import CHANCE_PERCENTILE
from wordpath._query.result import Result, Unbounded
from wordpath._query.sentences import cited, one_line
from wordpath._relations import Namer, Relation

if TYPE_CHECKING:
    from pandas import DataFrame

    from wordpath.graph import Graph


@dataclass(frozen=True)
class Step:
    """An edge of a path, and why it is there.

    Attributes:
        a: The word that it leaves, or None for the zero node.
        b: The word that it comes to.
        length: Shorter means more alike.
        evidence: The words that stand beside both in the training text.
        source: What supports the edge: "text", "dictionary", "spelling", or None if nothing does.
            A guessed word's edge has "guess".
        relation: What a is to b: "form", "synonym", "opposite", "kind_of", "has_kind", "part_of",
            "has_part", "sibling", or else "related".
        named_by: What gave the relation its name: "dictionary", "text", "spelling", "review" or
            None.
        quote: A sentence that holds both words, if the graph has one.
        marks: Where the two words start and stop in the quote, in characters.
        sentence: The relation, for people to read.
    """

    a: str | None
    b: str | None
    length: float
    evidence: list[str]
    source: str | None
    relation: Relation
    named_by: Namer | None
    quote: Quote | None
    marks: list[tuple[int, int]] = field(repr=False)
    sentence: str


@dataclass(frozen=True)
class Explanation(Result):
    """Why two words are as close as they are, and how far to trust the reason.

    Attributes:
        similarity: exp(−distance), or 0 where there is no path.
        distance: The path's length, or `inf`.
        path: The words in order, with None for the zero node. None where there is no path.
        percentile: The percentage of random pairs of common words that are farther apart.
        no_closer_than_chance: The percentile is under 95, so the path explains nothing.
        edges: Each edge of the path, with its relation and its quote.
        text: All this in short sentences, which is what `print` shows.
    """

    similarity: Unbounded
    distance: Unbounded
    path: list[str | None] | None
    percentile: Unbounded
    no_closer_than_chance: bool
    edges: list[Step]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def to_frame(self) -> "DataFrame":
        """A pandas data frame with a row for each edge.

        Examples:
            >>> list(g.explain("tiger", "zoo").to_frame())[:3]
            ['a', 'b', 'length']
        """
        return frames.of_rows(Step, self.edges)

    def _repr_html_(self) -> str:
        return drawings.explanation_html(self)


def explain(
    graph: "Graph", a: str, b: str, *, avoid: Iterable[str] = (), unknown: Unknown = "error"
) -> Explanation:
    """The shortest path in sentences: whether it beats chance, and each edge's relation and quote.

    Args:
        a: The first word.
        b: The last word.
        avoid: Words that the path must not pass, in any of their forms.
        unknown: "error", "guess", or "skip", which gives no path for an unknown end.

    Examples:
        >>> g.explain("tiger", "algebra").no_closer_than_chance
        True
    """
    return explained(graph, shortest_path(graph, a, b, avoid=avoid, unknown=unknown))


def explained(graph: "Graph", found: WordPath) -> Explanation:
    percentile, edges = graph.chance.percentile(found.distance), [*_steps(graph, found)]
    return Explanation(
        found.similarity,
        found.distance,
        found.path,
        percentile,
        percentile < CHANCE_PERCENTILE,
        edges,
        "\n".join(map(one_line, _lines(found, percentile, edges))),
        **found.report(),
    )


def _steps(graph: "Graph", found: WordPath) -> Iterator[Step]:
    for (a, b), length in zip(pairwise(found.path or []), found.steps or [], strict=True):
        tail, head = map(graph._vocabulary.find, (a, b))
        if tail is None or head is None:
            source, said = "guess", f"{a} is near {b}, by a guess from their spelling."
            if a is None or b is None:
                source, said = "", f"{a or b} is joined to the zero node, which is no word."
            yield Step(a, b, length, [], source or None, "related", None, None, [], said)
            continue
        [link] = links(graph, tail, [head])
        why = of_link(graph, link)
        reasons = why.relation, why.named_by, why.quote, why.marks, why.sentence
        yield Step(a, b, length, why.contexts, why.source, *reasons)


def _lines(found: WordPath, percentile: float, edges: list[Step]) -> Iterator[str]:
    if found.path is None:
        yield "A word is not in the graph." if found.skipped else "No path joins these words."
        return
    yield " → ".join(word or "(zero node)" for word in found.path)
    for step in edges:
        beside = f"Both stand beside {', '.join(step.evidence)}." if step.evidence else ""
        shown = cited(step.quote) if step.quote else "" if step.named_by else beside
        yield f"{step.sentence} {shown}".rstrip()
    share = f"closer than {math.floor(10 * percentile) / 10}% of random pairs"
    yield f"Their similarity is {found.similarity:.3f}, and they are {share}."
    if percentile < CHANCE_PERCENTILE:
        yield "That is no closer than chance, so the path explains nothing."
