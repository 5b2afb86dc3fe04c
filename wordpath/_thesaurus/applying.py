"""A graph whose edges follow a review."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from wordpath._contents import ABBREVIATIONS_INFO, REVIEW_INFO
from wordpath._formats.evidence import Evidence
from wordpath._formats.reasons import Labels, labels_part
from wordpath._numeric.compiled import Array
from wordpath._query.add_word import with_more
from wordpath._query.links import links
from wordpath._relations import NAMERS, RELATIONS
from wordpath._thesaurus.review import Verdict, verdicts_for
from wordpath.graph import Graph


def reviewed(graph: Graph, review: Iterable[Verdict]) -> Graph:
    """The graph keeps the verdicts, so that they hold in its thesaurus and in graphs that go on
    from it. An accepted abbreviation or long form becomes a word if it is none."""
    if not (verdicts := verdicts_for(graph, review)):
        return graph
    at = {word: position for position, word in enumerate(graph.contents.words)}
    spelt_out = {
        word for row in graph.contents.info.get(ABBREVIATIONS_INFO, ()) for word in row[:2]
    }
    accepted = {
        each.pair: each
        for each in verdicts
        if each.verdict == "accept" and sum(w in at or w in spelt_out for w in each.pair) == 2
    }
    new = sorted({word for pair in accepted for word in pair if word not in at})
    at |= {word: position for position, word in enumerate(new, len(at))}
    is_kept = ~_is_rejected(graph, verdicts, at)

    ends = np.array([(at[each.word], at[each.other]) for each in accepted.values()], int)
    lengths, labels = np.zeros(len(ends)), Labels.blank(len(ends))
    labels.relations[:] = [RELATIONS.index(each.relation) for each in accepted.values()]
    labels.namers[:] = NAMERS.index("review")
    table = graph.context_table
    contexts = None if table is None else np.zeros((len(ends), table.shape[1]), table.dtype)
    for row, (word, other) in enumerate(ends.tolist()):
        # A new edge is as short as the shortest that the lonelier of its words has.
        own = (links(graph, end) for end in (word, other) if end < len(graph))
        nearest = [min(link.steps for link in each) for each in own if each]
        lengths[row] = max(nearest) * graph.contents.step if nearest else 1
        for link in links(graph, word, [other]) if max(word, other) < len(graph) else ():
            is_kept[link.edge], lengths[row] = False, link.steps * graph.contents.step
            labels.quotes[row] = graph.reasons.labels.quotes[link.edge]
            labels.tail_senses[row], labels.head_senses[row] = link.sense, link.other_sense
            if table is not None and contexts is not None:
                contexts[row] = table[link.edge]
    tails, heads = ends.reshape(-1, 2).T
    return with_more(
        _with_edges(graph, is_kept),
        new,
        np.full(len(new), graph.contents.counts.min()),
        (tails, heads, lengths),
        info={REVIEW_INFO: verdicts},
        contexts=contexts,
        labels=labels,
    )


def _is_rejected(graph: Graph, verdicts: list[Verdict], at: dict[str, int]) -> Array:
    """For each edge. A verdict on two different words holds for their plurals too."""
    contents, size = graph.contents, len(graph)
    rejected = [each for each in verdicts if each.verdict == "reject"]
    pairs = np.array([[at.get(word, size) for word in each[:2]] for each in rejected], int)
    pairs = pairs.reshape(-1, 2)[pairs.reshape(-1, 2).max(axis=1) < size]
    singulars = np.append(graph.reasons.singulars, size)

    def keys(ends: Array) -> Array:
        plain = singulars[ends]
        chosen = np.sort(np.where(plain[:, :1] == plain[:, 1:], ends, plain), axis=1)
        found: Array = chosen[:, 0] * (size + 1) + chosen[:, 1]
        return found

    return np.isin(keys(np.column_stack([contents.tails, contents.heads])), keys(pairs))


def _with_edges(graph: Graph, is_kept: Array) -> Graph:
    old, reasons, table = graph.contents, graph.reasons, graph.context_table
    arrays = {name: array[is_kept] for name, array in old.edge_arrays.items()}
    tails, heads, weights = old.tails[is_kept], old.heads[is_kept], old.weights[is_kept]
    contents = replace(old, tails=tails, heads=heads, weights=weights, edge_arrays=arrays)
    evidence = None if table is None else Evidence.of(contents, table[is_kept])
    labels = labels_part(reasons.labels.subset(is_kept), reasons.singulars)
    return Graph(contents, evidence, graph.glosses, more_parts={**graph.more_parts, **labels})
