"""What kind of words some words are: their parts of speech, and how common they are."""

import numpy as np

from wordpath import Graph
from wordpath.internal.arrays import ORDERED_INFO, PARTS_OF_SPEECH, POS_ARRAY, Array, is_foreign


def taught_by_wordnet(graph: Graph) -> bool:
    """Then agreement with WordNet is no test of the graph."""
    return graph.contents.info.get("dictionary_kind") == "wordnet"


def has_part(graph: Graph, *parts: str) -> Array:
    """Whether each word is mostly one of these parts of speech. Without annotations, none is."""
    codes = graph.contents.word_arrays.get(POS_ARRAY)
    if codes is None:
        return np.zeros(len(graph), bool)
    return np.isin(codes, [PARTS_OF_SPEECH.index(part) for part in parts])


def frequency_percentiles(graph: Graph) -> Array | None:
    """100 for the commonest word. None if the graph has neither counts nor a frequency order."""
    counts = graph.contents.counts
    if not counts.any() and not graph.info.get(ORDERED_INFO):
        return None
    # These are SciPy's `rankdata`, which takes 0.4 s to import.
    commonness = counts if counts.any() else -np.arange(len(counts))
    _, places, ties = np.unique(commonness, return_inverse=True, return_counts=True)
    percentiles: Array = 100 * (np.cumsum(ties) - (ties - 1) / 2)[places] / len(counts)
    return percentiles


def pos_share(graph: Graph, chosen: Array) -> dict[str, float] | None:
    """None if the graph is not annotated or not English."""
    codes = graph.contents.word_arrays.get(POS_ARRAY)
    if codes is None or is_foreign(graph):
        return None
    found = {name: int(np.sum(codes[chosen] == code)) for code, name in enumerate(PARTS_OF_SPEECH)}
    return {name: count / len(chosen) for name, count in found.items() if count}
