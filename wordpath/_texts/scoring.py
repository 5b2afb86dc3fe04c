"""Two texts are alike as far as each word of one finds a near word in the other, and neither
denies what the other says. The constants of this package were chosen on STS-B's development set."""

from collections.abc import Iterable, Iterator
from math import fsum
from typing import NamedTuple

import numpy as np

from wordpath._numeric.compiled import Array
from wordpath._texts.matching import similarities
from wordpath._texts.terms import MAX_DISTINCT_WORDS, Reader, Reading, Term, Use

# A denial of what the other text says weighs this many times as much as its whole sentence.
_DENIAL_WEIGHT = 2
# Of the denied words, those with less than this share of the greatest weight are only filling.
_TELLING = 0.25


class Link(NamedTuple):
    """A term of one text, and the term of the other that it met. A negation that met the very
    thing that it denies has no partner, and names that term of its own text in `denies`."""

    term: int
    partner: int | None
    similarity: float
    weight: float
    denies: int | None = None


def text_similarity(reader: Reader, first: str, second: str) -> float:
    ours, theirs = reader.read(first), reader.read(second)
    return score(*links(similarities(reader.graph, ours.terms, theirs.terms), ours, theirs))


def similarities_to(reader: Reader, query: str, texts: Iterable[str]) -> list[float]:
    """`text_similarity` for many texts, which share their searches."""
    found = links_to(reader, reader.read(query), texts)
    return [score(forth, back) for _, forth, back in found]


def links_to(
    reader: Reader, ours: Reading, texts: Iterable[str]
) -> Iterator[tuple[Reading, list[Link], list[Link]]]:
    """Each text as it was read, with the `links` between ours and it."""
    for batch, columns in _batches(map(reader.read, texts)):
        table = similarities(reader.graph, ours.terms, list(columns))
        for theirs in batch:
            yield theirs, *links(table[:, [columns[term] for term in theirs.terms]], ours, theirs)


def links(table: Array, ours: Reading, theirs: Reading) -> tuple[list[Link], list[Link]]:
    """Those of each text."""
    forth, back = _best_links(table, ours), _best_links(table.T, theirs)
    if not (ours.denials or theirs.denials):
        return [*forth.values()], [*back.values()]
    words = [
        link
        for text, found in ((ours, forth), (theirs, back))
        for link in found.values()
        if text.terms[link.term].kind != "negation"
    ]
    # Texts about different things do not contradict each other just by sharing a word.
    stake = _DENIAL_WEIGHT * fsum(link.weight for link in words) * score(words, []) ** 2
    return (
        [*forth.values(), *_contradictions(table, ours, theirs, forth, stake)],
        [*back.values(), *_contradictions(table.T, theirs, ours, back, stake)],
    )


def score(ours: list[Link], theirs: list[Link]) -> float:
    """The sums are exact, so that it is the same whichever text comes first."""
    total = fsum(link.weight for link in ours + theirs)
    return fsum(link.weight * link.similarity for link in ours + theirs) / (total or 1)


def _best_links(table: Array, text: Reading) -> dict[Use, Link]:
    """A phrase speaks for its words, unless one of them finds a better match than it does."""
    if not table.size:
        return {use: Link(use.phrase, None, 0, weight) for use, weight in text.weights.items()}
    best, partners = table.max(axis=1).tolist(), table.argmax(axis=1).tolist()
    parted = {
        use.phrase
        for use in text.weights
        if best[use.term] > best[use.phrase] and text.terms[use.term].kind != "negation"
    }
    found = {}
    for use, weight in text.weights.items():
        is_alone = use.phrase in parted or best[use.term] > best[use.phrase]
        term = use.term if is_alone else use.phrase
        found[use] = Link(term, partners[term] if best[term] else None, best[term], weight)
    return found


def _contradictions(
    table: Array, text: Reading, other: Reading, found: dict[Use, Link], stake: float
) -> Iterator[Link]:
    """A denial counts as far as the other text affirms its words, and does not deny them too."""
    if not (text.denials and stake):
        return
    affirmed, denied = (
        table[:, [*terms]].max(axis=1, initial=0) for terms in (other.affirmed, other.denied)
    )
    opposed = np.where(affirmed > denied, affirmed - denied, -denied).tolist()
    for denial in text.denials:
        scope = [found[use] for use in denial.scope]
        # "not safe" is no denial once it has met "dangerous" as a whole.
        votes = [opposed[e.term] if e.term in text.denied else -e.similarity for e in scope]
        telling = max(link.weight for link in scope) * _TELLING
        agreement = max(0, *(-v for v, e in zip(votes, scope, strict=True) if e.weight >= telling))
        weights = [link.weight / distance for distance, link in enumerate(scope, 1)]
        against = [weight * max(vote, 0) for weight, vote in zip(weights, votes, strict=True)]
        if strength := (1 - agreement) * sum(against) / sum(weights):
            first = next(at for at, each in enumerate(against) if each >= _TELLING * max(against))
            yield Link(denial.negation, None, 0, stake * denial.share * strength, scope[first].term)


def _batches(texts: Iterable[Reading]) -> Iterator[tuple[list[Reading], dict[Term, int]]]:
    """Texts that share one table of similarities, and the column of each of their words."""
    batch: list[Reading] = []
    columns: dict[Term, int] = {}
    for text in texts:
        if len(columns) + len(text.terms) > MAX_DISTINCT_WORDS:
            yield batch, columns
            batch, columns = [], {}
        batch.append(text)
        for term in text.terms:
            columns.setdefault(term, len(columns))
    yield batch, columns
