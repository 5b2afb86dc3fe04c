"""What a graph, a path and an alignment look like in a notebook."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from wordpath._notebook import svg
from wordpath._numeric.compiled import Array
from wordpath._wording import counted

if TYPE_CHECKING:
    from wordpath._query.alignment import Alignment
    from wordpath._query.explanation import Explanation
    from wordpath._query.paths import WordPath
    from wordpath._query.subgraph import Subgraph
    from wordpath.graph import Graph

_MOST_WORDS, _SAMPLE_WORDS = 60, 20
_COMMON_WORDS = 2000
_MOST_DENIALS = 3
_ROW, _SMALL, _MARGIN = 24, 11, 12
_NETWORK_WIDTH, _LINK_WIDTH, _SHORTEST_STEP = 560, 220, 90


def graph_html(graph: "Graph") -> str:
    """A small graph whole, and of a large one the words around one well-connected word."""
    size = f"{counted(len(graph), 'word')} and {counted(len(graph.contents.tails), 'edge')}"
    if len(graph) <= _MOST_WORDS:
        return _network(graph.subgraph(graph.words), f"A graph of {size}.")
    word = _sample_word(graph)
    near = [each.word for each in graph.neighbors(word, _SAMPLE_WORDS)]
    caption = f"A graph of {size}. This is the part around “{svg.label(word)}”."
    return _network(graph.subgraph([word, *near]), caption)


def subgraph_html(part: "Subgraph") -> str:
    caption = f"{counted(len(part.words), 'word')} and {counted(len(part.edges), 'edge')}."
    if len(part.words) > _MOST_WORDS:
        return svg.figure(f"{caption} More than {_MOST_WORDS} words are not drawn.")
    return _network(part, caption)


def path_html(found: "WordPath") -> str:
    if found.path is None or found.steps is None:
        return svg.figure("No path joins these words.")
    caption = f"Distance {found.distance:.2f}, similarity {found.similarity:.3f}."
    return _chain(caption, found.path, [[f"{length:.2f}"] for length in found.steps])


def explanation_html(found: "Explanation") -> str:
    if found.path is None:
        return svg.figure(found.text)
    notes = [[step.relation.replace("_", " "), f"{step.length:.2f}"] for step in found.edges]
    return _chain(found.text, found.path, notes)


def alignment_html(found: "Alignment") -> str:
    """The two texts' words in two columns. A line is as thick as its match's weight, and as
    strong as its similarity."""
    caption = f"Similarity {found.similarity:.3f}."
    for match in [each for each in found if each.denies][:_MOST_DENIALS]:
        which, negation = ("first", match.first) if match.first else ("second", match.second)
        denied = ", ".join(f"“{svg.label(word)}”" for word in match.denies[:_MOST_DENIALS])
        caption += f" In the {which} text, “{svg.label(negation)}” denies {denied}."
    columns = found.first[:_MOST_WORDS], found.second[:_MOST_WORDS]
    if columns != (found.first, found.second):
        caption += f" Only the first {_MOST_WORDS} words of each text are drawn."
    heights = [{word: _ROW * (at + 1) for at, word in enumerate(words)} for words in columns]
    widths = [max((svg.width_of(svg.label(w)) for w in words), default=0) for words in columns]
    left = _MARGIN + widths[0]
    right = left + _LINK_WIDTH
    pairs = [each for each in found if each.first in heights[0] and each.second in heights[1]]
    heaviest = max((each.weight for each in pairs), default=1)
    shapes = []
    for match in pairs:
        path = " → ".join(map(svg.label, match.path or ())) or "alike in spelling"
        shapes.append(
            svg.line(
                (left + _MARGIN, heights[0][str(match.first)]),
                (right - _MARGIN, heights[1][str(match.second)]),
                1 + 7 * match.weight / heaviest,
                0.15 + 0.85 * match.similarity,
                f"{path}: similarity {match.similarity:.2f}, weight {match.weight:.2f}",
            )
        )
    lone = (
        {each.first: each for each in found if each.second is None},
        {each.second: each for each in found if each.first is None},
    )
    for side, (x, anchor) in enumerate(((left, "end"), (right, "start"))):
        for word, y in heights[side].items():
            denies = word in lone[side] and lone[side][word].denies
            colour = svg.WARNING if denies else "currentColor"
            opacity = 0.5 if word in lone[side] and not denies else 1
            shapes.append(svg.text((x, y), svg.label(word), anchor, colour=colour, opacity=opacity))
    size = right + widths[1] + _MARGIN, _ROW * (max(map(len, columns)) + 1)
    return svg.figure(caption, shapes, size)


def _chain(caption: str, path: Sequence[str | None], notes: list[list[str]]) -> str:
    """Words in a row, with each edge's notes below it."""
    if len(path) > _MOST_WORDS:
        caption += f" Only the first {_MOST_WORDS} of its {len(path):,} words are drawn."
    labels = [svg.label(word) for word in path[:_MOST_WORDS]]
    x, y, shapes = _MARGIN + svg.width_of(labels[0]) / 2, 1.5 * _ROW, []
    for at, name in enumerate(labels):
        shapes.append(svg.text((x, y - 18), name))
        start = x
        if at + 1 < len(labels):
            room = [svg.width_of(name + labels[at + 1]) / 2, _SHORTEST_STEP]
            x += max(*room, *(svg.width_of(note, _SMALL) for note in notes[at])) + _MARGIN
            shapes.append(svg.line((start, y), (x, y)))
            for row, note in enumerate(notes[at], 1):
                below = (start + x) / 2, y + row * (_SMALL + 4)
                shapes.append(svg.text(below, note, size=_SMALL, opacity=0.75))
        shapes.append(svg.dot((start, y)))
    height = y + (max(map(len, notes), default=0) + 1) * (_SMALL + 4)
    return svg.figure(caption, shapes, (x + svg.width_of(labels[-1]) / 2 + _MARGIN, height))


def _network(part: "Subgraph", caption: str) -> str:
    numbers = {word: number for number, word in enumerate(part.words)}
    ends = [(numbers[edge.a], numbers[edge.b]) for edge in part.edges]
    labels = [svg.label(word) for word in part.words]
    margin = np.array([max(map(svg.width_of, labels)) / 2 + _MARGIN, _ROW])
    inner = _NETWORK_WIDTH * min((len(labels) / _SAMPLE_WORDS) ** 0.5, 1.5) * np.array([1, 0.6])
    points = [(x, y) for x, y in margin + inner * _layout(len(labels), ends)]
    shapes = []
    for (a, b), edge in zip(ends, part.edges, strict=True):
        tip = f"{labels[a]} – {labels[b]}: {edge.relation}, {edge.length:.2f}"
        shapes.append(svg.line(points[a], points[b], 1, 0.35, tip))
    for (x, y), name in zip(points, labels, strict=True):
        shapes += [svg.dot((x, y)), svg.text((x, y - 13), name, size=13)]
    width, height = inner + 2 * margin
    return svg.figure(caption, shapes, (width, height))


def _layout(count: int, ends: list[tuple[int, int]]) -> Array:
    """(count, 2), from 0 to 1. Edges count alike, since short ones would put label upon label."""
    import igraph  # Slow to import.

    network = igraph.Graph(count, ends)
    points = np.array(network.layout_kamada_kawai(seed=network.layout_circle().coords).coords)
    points -= points.min(axis=0)
    scaled: Array = points / points.max(axis=0).clip(1e-9)
    return scaled


def _sample_word(graph: "Graph") -> str:
    common = np.argsort(-graph.contents.counts, kind="stable")[:_COMMON_WORDS].tolist()
    telling = [at for at in common if at not in graph._function_words and graph.words[at].isalpha()]
    degrees = np.diff(graph._adjacency.starts)
    return graph.words[int(max(telling or common, key=lambda at: degrees[at]))]
