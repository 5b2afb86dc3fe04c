"""A new word in a trained graph, placed by words that it is related to or by its contexts."""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from wordpath._contents import Contents
from wordpath._formats.evidence import Evidence
from wordpath._formats.reasons import Labels, labels_part
from wordpath._limits import MAX_WEIGHT
from wordpath._numeric.compiled import Array
from wordpath._query.arguments import listed
from wordpath._query.links import links
from wordpath._wording import some_of
from wordpath.errors import ArgumentError
from wordpath.graph import Graph
from wordpath.tokens import TokenRule

_EDGES, _EDGES_FROM_EXAMPLES = 3, 6
_WINDOW, _NEAR = 10, 2
_MOST_CONTEXTS = 256
# A word that makes up more of the text than this says little about its neighbours.
_COMMON = 1e-4
# What a word has that annotation has not seen. In any other array it has 0.
_UNANNOTATED = {"wordnet_depth": -1, "wordnet_hypernym": -1}


def add_word(
    graph: Graph, word: str, *, related: Iterable[str] = (), examples: Iterable[str] = ()
) -> Graph:
    """Return a new graph that has one more word, without retraining.

    Its edges are too long to be a short cut, so no distance between other words changes,
    unless no path had joined them.

    Args:
        graph: The graph to add to. It stays as it is.
        word: The new word or phrase.
        related: Known words that it is close to.
        examples: Sentences that use it.

    Examples:
        >>> more = wordpath.add_word(g, "zorblax", related=["violin", "viola"])
        >>> more.doesnt_match(["zorblax", "cello", "bread"])
        'bread'
    """
    name = " ".join(graph.contents.rule.normalize(word).split())
    if not name:
        raise ArgumentError("The new word is empty.")
    if name in graph.words:
        raise ArgumentError(f"{name!r} is already in the graph.")
    anchors = list(dict.fromkeys(graph.index(each) for each in listed(related, least=0)))
    sentences = listed(examples, least=0)
    if not anchors and not sentences:
        raise ArgumentError("Give words that are related to the new one, or sentences that use it.")
    if sentences:
        scores = _example_scores(graph, *_contexts(graph, name, sentences))
        best = np.argsort(-scores, kind="stable")[: _EDGES if anchors else _EDGES_FROM_EXAMPLES]
        anchors = list(dict.fromkeys([*anchors, *best[scores[best] > 0].tolist()]))
    return _with_word(graph, name, np.array(sorted(anchors)))


def _contexts(graph: Graph, name: str, sentences: list[str]) -> tuple[Counter[int], Counter[int]]:
    """How often each known word stands in the new word's window, and right beside it."""
    split, wide, near = graph.contents.rule.split, Counter[int](), Counter[int]()
    parts, is_used = split(name), False
    for tokens in map(split, sentences):
        for at in range(len(tokens)):
            if parts and tokens[at : at + len(parts)] == parts:
                is_used, after = True, at + len(parts)
                for found, reach in ((wide, _WINDOW), (near, _NEAR)):
                    around = tokens[max(at - reach, 0) : at] + tokens[after : after + reach]
                    found.update(graph.index(token) for token in around if token in graph)
    if not is_used:
        raise ArgumentError(f"None of the sentences uses {name!r}.")
    if not wide:
        raise ArgumentError(f"The graph knows none of the words around {name!r}.")
    return wide, near


def _example_scores(graph: Graph, wide: Counter[int], near: Counter[int]) -> Array:
    """A word scores by lying near the contexts, and by having them as its edges' evidence."""
    counts = graph.contents.counts
    shares = counts / counts.sum() if counts.any() else 0.1 / np.arange(1, len(graph) + 1)
    telling = _COMMON / (_COMMON + shares)
    weights = {at: telling[at] * np.sqrt(times) for at, times in wide.items()}
    contexts = sorted(weights, key=lambda at: -weights[at])[:_MOST_CONTEXTS]
    distances = graph.distances([graph.words[at] for at in contexts])
    # Its own closeness of 1 would make each context outscore the words that lie between them.
    closeness = np.exp(-np.maximum(distances, _usual_length(graph)))
    scores: Array = np.array([weights[at] for at in contexts]) @ closeness
    if (table := graph.context_table) is not None and near:
        scores *= 1 + _shared_evidence(graph.contents, table, near)
    return scores


def _shared_evidence(contents: Contents, table: Array, near: Counter[int]) -> Array:
    """For each word, from 0 to 1, how far the evidence for its edges is made of `near`."""
    size = contents.vertices
    weights = np.zeros(size + 1)
    weights[np.add(list(near), 1)] = np.sqrt(list(near.values()))
    weights *= np.log(table.size / np.bincount(table.ravel(), minlength=size + 1).clip(1))
    ends, hits = np.append(contents.tails, contents.heads), np.tile(weights[table].sum(axis=1), 2)
    found: Array = np.sqrt(np.bincount(ends, hits, size) / (np.bincount(ends, minlength=size) + 5))
    return found[: len(contents.words)] / max(float(found.max()), 1e-9)


def _usual_length(graph: Graph) -> float:
    weights = graph.contents.weights
    return float(np.median(weights)) * graph.contents.step if len(weights) else 1.0


def _lengths(graph: Graph, anchors: Sequence[str]) -> Array:
    """As long as each anchor's shortest edge, and at least half the way to any other anchor."""
    apart, step = graph.distances(anchors, anchors), graph.contents.step
    edges = ([link.steps * step for link in links(graph, graph.index(each))] for each in anchors)
    usual = [min(each) if each else _usual_length(graph) for each in edges]
    lengths = np.maximum(usual, np.where(np.isinf(apart), 0, apart).max(axis=1) / 2)
    if lengths.max() > MAX_WEIGHT * step:
        raise ArgumentError(f"These are too far apart for one word to join: {some_of(anchors)}.")
    rounded: Array = np.ceil(lengths / step) * step
    return rounded


def _with_word(graph: Graph, name: str, anchors: Array) -> Graph:
    lengths = _lengths(graph, [graph.words[at] for at in anchors])
    return with_more(
        graph,
        [name],
        graph.contents.counts.min(keepdims=True),
        (anchors, np.full(len(anchors), len(graph)), lengths),
        info={"added_words": [*graph.info.get("added_words", ()), name]},
    )


def with_more(
    graph: Graph,
    words: Sequence[str],
    counts: Array,
    edges: tuple[Array, Array, Array],
    *,
    info: Mapping[str, Any],
    contexts: Array | None = None,
    labels: Labels | None = None,
    rule: TokenRule | None = None,
) -> Graph:
    """The graph with more words, numbered after its own, and more edges: their two ends and their
    lengths. `contexts` is their table of evidence. `labels` read from each first end."""
    if unknown := sorted(graph.more_parts.keys() - graph.reasons.parts.keys()):
        warnings.warn(
            "The new graph lacks the parts that this wordpath cannot extend to more words: "
            f"{some_of(unknown)}. Upgrade wordpath to keep them.",
            stacklevel=2,
        )
    old, size, (tails, heads, lengths) = graph.contents, len(graph), graph.edges()
    added = len(edges[2])
    # The zero node makes room, and stays the last vertex.
    heads = np.append(heads + len(words) * (heads == size), np.maximum(edges[0], edges[1]))
    tails = np.append(tails, np.minimum(edges[0], edges[1]))

    def longer(array: Array, count: int, value: int = 0) -> Array:
        return np.concatenate([array, np.full((count, *array.shape[1:]), value, array.dtype)])

    new = Graph.from_edges(
        [*old.words, *words],
        tails,
        heads,
        np.append(lengths, np.clip(np.ceil(edges[2] / old.step), 1, MAX_WEIGHT) * old.step),
        counts=np.append(old.counts, counts),
        rule=rule or old.rule,
        info={**old.info, **info},
        word_arrays={
            name: longer(array, len(words), _UNANNOTATED.get(name, 0))
            for name, array in old.word_arrays.items()
        },
        edge_arrays={name: longer(array, added) for name, array in old.edge_arrays.items()},
    )
    order, old_contexts, parts = np.lexsort((heads, tails)), graph.context_table, {}
    if graph.reasons or labels:
        labels = (labels or Labels.blank(added)).turned(edges[0] > edges[1])
        singulars = np.append(graph.reasons.singulars, np.arange(size, len(new)))
        every = graph.reasons.labels.followed_by(labels).subset(order)
        parts = graph.reasons.parts | labels_part(every, singulars)
    if old_contexts is None and contexts is None:
        return Graph(new.contents, glosses=graph.glosses, more_parts=parts)
    width = max(part.shape[1] for part in (old_contexts, contexts) if part is not None)
    table = np.zeros((len(tails), width), np.uint32)
    if old_contexts is not None:
        table[: len(lengths), : old_contexts.shape[1]] = old_contexts
    if contexts is not None:
        table[len(lengths) :, : contexts.shape[1]] = contexts
    evidence = Evidence.of(new.contents, table[order])
    return Graph(new.contents, evidence, graph.glosses, more_parts=parts)
