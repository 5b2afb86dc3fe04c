"""Which clusters the page draws, and where their words and edges go."""

from dataclasses import dataclass

import igraph
import numpy as np
from scipy.sparse import triu
from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree

from wordpath.internal.arrays import Array
from wordpath_analysis._structure.clusters import Cluster
from wordpath_analysis._structure.word_graph import weights_of
from wordpath_analysis.study import Study

WIDTH, HEIGHT = 420, 340
# Larger clusters are not legible on the page, so only a part of one is drawn.
MOST_WORDS = 30
_LONGEST_LABEL = 16
_LETTER, _LABEL_HEIGHT, _PADDING = 6.4, 17, 8
_NUDGES = 300


@dataclass(frozen=True)
class Drawing:
    """A label is its word, its text, its centre and its width. An edge is its two ends, and
    whether it is in the minimum spanning tree."""

    kind: str
    cluster: Cluster
    labels: list[tuple[str, str, float, float, float]]
    edges: list[tuple[list[float], list[float], bool]]


def drawings(study: Study) -> list[Drawing]:
    return [_draw(study, kind, cluster) for kind, cluster in _examples(study)]


def _examples(study: Study) -> list[tuple[str, Cluster]]:
    """The clusters of least, median and greatest normalised δ, each with its caption."""
    clusters = study.clusters()
    if len(clusters) < 2:
        return [("The only cluster", cluster) for cluster in clusters]
    deltas, found = sorted(map(_delta, clusters)), []
    free = sorted(clusters, key=lambda cluster: _obscurity(study, cluster))
    wanted = {"Most tree-like": 0, "Most tangled": -1, "In between": len(deltas) // 2}
    for kind, rank in list(wanted.items())[: len(clusters)]:
        best = min(free, key=lambda each: abs(_delta(each) - deltas[rank]))
        free.remove(best)
        found.append((kind, best))
    return sorted(found, key=lambda example: _delta(example[1]))


def _delta(cluster: Cluster) -> float:
    # Rounded, so that rounding errors do not decide among trees.
    return round(cluster.delta.normalized_delta or 0, 9)


def _obscurity(study: Study, cluster: Cluster) -> tuple[bool, int]:
    """Least for one that can be drawn whole, and whose words a reader is likeliest to know: a graph
    lists its commonest words first."""
    middle = cluster.words[len(cluster.words) // 2]
    return len(cluster.words) > MOST_WORDS, study.graph.index(middle)


def _draw(study: Study, kind: str, cluster: Cluster) -> Drawing:
    weights = weights_of(study)
    members = np.array([study.graph.index(word) for word in cluster.words])
    edges = weights[members][:, members]
    # Of a cluster that is too large, a connected part around its busiest word.
    around = breadth_first_order(edges, np.diff(edges.indptr).argmax(), return_predecessors=False)
    shown = members[np.sort(around[:MOST_WORDS])]
    inside = triu(weights[shown][:, shown]).astype(float)
    ends = np.column_stack([inside.row, inside.col]).tolist()
    layout = igraph.Graph(len(shown), ends).layout_kamada_kawai(weights=inside.data.tolist())
    words = [study.graph.words[word] for word in shown]
    texts = [w if len(w) <= _LONGEST_LABEL else f"{w[: _LONGEST_LABEL - 1]}…" for w in words]
    sizes = np.array([(_PADDING + _LETTER * len(text), _LABEL_HEIGHT) for text in texts])
    points = _spread(np.array(layout.coords), sizes).round(1).tolist()
    in_tree = minimum_spanning_tree(inside).toarray() > 0
    return Drawing(
        kind,
        cluster,
        [(w, t, x, y, s[0]) for w, t, (x, y), s in zip(words, texts, points, sizes, strict=True)],
        [(points[a], points[b], bool(in_tree[a, b])) for a, b in ends],
    )


def _spread(points: Array, sizes: Array) -> Array:
    """Fit the points to the frame, and nudge apart the labels that cover each other."""
    low, high = sizes / 2 + 2, (WIDTH, HEIGHT) - sizes / 2 - 2
    placed: Array = (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-9)
    placed = low + (high - low) * placed
    # Labels at one spot part in the order of their numbers.
    numbers = np.arange(len(points))
    order = 1e-6 * np.subtract.outer(numbers, numbers)[:, :, None]
    for _ in range(_NUDGES):
        apart = placed[:, None] - placed + order
        overlaps = (sizes[:, None] + sizes) / 2 + 4 - np.abs(apart)
        pushed = (overlaps > 0).all(axis=2, keepdims=True)
        pushed = pushed & (overlaps == overlaps.min(axis=2, keepdims=True))
        placed = (placed + 0.6 * np.sum(np.sign(apart) * overlaps * pushed, axis=1)).clip(low, high)
    return placed
