"""Relations and quotes as the columns of text that other programs can hold."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from wordpath import Graph, Quote
from wordpath.internal.arrays import Array
from wordpath.internal.formats import Source
from wordpath.internal.reasons import NAMERS, RELATIONS, Labels, labels_part, quotes_part
from wordpath.internal.support import some_of

COLUMNS = ("relation", "named_by", "quote", "quote_source")


def reason_rows(graph: Graph) -> Iterator[tuple[str, ...]]:
    """`COLUMNS` for each edge, in the graph's order."""
    labels = graph.reasons.labels
    codes = zip(labels.relations.tolist(), labels.namers.tolist(), strict=True)
    for edge, (relation, namer) in enumerate(codes):
        quote = graph.reasons.quote(edge) or Quote("", "")
        yield RELATIONS[relation], NAMERS[namer] or "", quote.text, quote.source


def with_reasons(
    graph: Graph, columns: Mapping[str, Sequence[str]], rows: Array, turned: Array, source: Source
) -> Graph:
    """`rows` has the row of each of the graph's edges, and `turned` whether that gave its head
    first."""
    relations, namers, texts, sources = (
        [columns[name][row] for row in rows.tolist()] if name in columns else [""] * len(rows)
        for name in COLUMNS
    )
    if others := sorted({*relations} - {*RELATIONS, ""}):
        source.note(f"relations that wordpath lacks, which become related: {some_of(others)}")
    quotes = [Quote(*each) if each[0] else None for each in zip(texts, sources, strict=True)]
    listed = [*dict.fromkeys(filter(None, quotes))]
    labels = Labels.blank(len(rows))._replace(
        relations=_codes(relations, RELATIONS),
        namers=_codes(namers, NAMERS),
        quotes=_codes(quotes, [None, *listed]),
    )
    parts = labels_part(labels.turned(turned), np.arange(len(graph))) | quotes_part(listed)
    return Graph(graph.contents, more_parts=parts)


def _codes(values: Sequence[object], names: Sequence[object]) -> Array:
    codes = {name: code for code, name in enumerate(names)}
    return np.array([codes.get(value, 0) for value in values], np.uint32)
