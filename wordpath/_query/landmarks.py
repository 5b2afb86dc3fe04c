"""Vectors from a graph: each word's closeness to landmark words, on its principal components."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from wordpath._numeric.compiled import Array
from wordpath._numeric.threads import available_cores
from wordpath.graph import Graph

_LANDMARKS, _LANDMARKS_A_DIMENSION = 1024, 3
# Closeness falls by e over this many times the median length of an edge.
_REACH = 1.5
# The components are those of about so many words.
_SAMPLE = 12_000
_WORDS_AT_ONCE = 1024


def landmark_vectors(graph: Graph, dim: int, seed: int, landmarks: int = _LANDMARKS) -> Array:
    """Words x dim. A row has length 1, or 0 for a word that reaches no landmark."""
    rows, weights = graph._rows, graph.contents.weights
    chosen = rows.evenly_spaced(max(landmarks, _LANDMARKS_A_DIMENSION * dim), seed)
    chosen = chosen[chosen < len(graph)]
    # Kept in steps, these mostly take half the memory that closeness would.
    tables = [*rows.in_batches(lambda batch, table: table[:, : len(chosen[batch])], chosen)]
    decay = np.float32(-1 / _REACH / (np.median(weights) if len(weights) else 1))

    def closeness(numbers: slice) -> Array:
        parts = [table[numbers] for table in tables]
        exponents = np.hstack(parts, dtype=np.float32, casting="unsafe")
        exponents[np.hstack([part == np.iinfo(part.dtype).max for part in parts])] = np.inf
        exponents *= decay
        return np.exp(exponents, out=exponents)

    sample = _normalised(closeness(slice(None, None, len(graph) // _SAMPLE or 1)))
    # Two words would be left with one dimension between them, and so as opposites.
    mean = sample.mean(axis=0) * (len(graph) > 2)
    sample -= mean
    squares, axes = np.linalg.eigh(sample.T @ sample)
    # Each component is weighted by the root of its singular value.
    axes = axes[:, ::-1][:, :dim] / squares[::-1][:dim].clip(1e-6) ** 0.25
    values, centre = np.zeros((len(rows.numbers), dim), np.float32), mean @ axes
    vertices = np.argsort(rows.numbers)

    def project(first: int) -> None:
        near = closeness(block := slice(first, first + _WORDS_AT_ONCE))
        # Scaling the centre gives the directions that normalising the far wider rows would.
        found = _normalised(near @ axes - _lengths(near) * centre)
        values[vertices[block], : len(centre)] = found

    with ThreadPoolExecutor(available_cores()) as pool:
        list(pool.map(project, range(0, len(vertices), _WORDS_AT_ONCE)))
    return values[: len(graph)]


def _normalised(rows: Array) -> Array:
    """In place. A row of zeros stays so."""
    lengths = _lengths(rows)
    rows /= np.where(lengths, lengths, 1)
    return rows


def _lengths(rows: Array) -> Array:
    lengths: Array = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return lengths[:, None]
