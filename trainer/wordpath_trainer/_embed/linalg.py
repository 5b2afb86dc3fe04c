"""Small operations on a words x dimensions array."""

import numpy as np

from wordpath.internal.arrays import Array, float_kernel


def unit_rows(vectors: Array) -> Array:
    """Rows of length one. A row of zeros stays so."""
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return scaled


def centred(vectors: Array) -> Array:
    """Unit rows without the direction that all words share."""
    known = vectors.any(axis=1, keepdims=True)
    return unit_rows((vectors - vectors.mean(axis=0)) * known)


@float_kernel
def row_products(vectors: Array, first: Array, second: Array) -> Array:
    """The dot product of rows `first[i]` and `second[i]`, for each i.

    vectors: (words, dimensions). first, second and the result: (pairs,).
    """
    products = np.empty(len(first), vectors.dtype)
    for pair in range(len(first)):
        a, b, total = first[pair], second[pair], vectors.dtype.type(0)
        for k in range(vectors.shape[1]):
            total += vectors[a, k] * vectors[b, k]
        products[pair] = total
    return products
