"""One teacher from the text's vectors and the encoders'.

Each side corrects the other before they are joined. A word that the text seldom uses takes its text
vector from the encoders. A word that the text often uses in a sense of its own, as manual pages use
"kill", takes its encoder vector from the text.
"""

import math
from collections.abc import Sequence

import numpy as np

from wordpath.internal.arrays import Array
from wordpath_trainer._embed.linalg import unit_rows

_TEXT_SHARE = 0.3
_COUNT_TRUSTED_HALF = 30
# An encoder's first axes say little but what kind of word it is, so they are toned down.
_WHITENING = 0.25
_RIDGE = 1.0
# At these shares of the usual agreement with the encoders, a word's sense is all its own, and none.
_OWN_SENSE = (0.3, 0.7)
_ENCODER_DIMENSIONS, _DIMENSIONS = 640, 768
# So many of the commonest words are enough to find axes and regressions from.
_SAMPLE = 30_000


def trust(counts: Array) -> Array:
    """From 0 to 1: how far each word's text vector can be relied on."""
    trusted: Array = (counts / (counts + _COUNT_TRUSTED_HALF)).astype(np.float32)
    return trusted


def joined(encoded: Sequence[Array]) -> Array:
    """Unit vectors in which each encoder has an equal share. Rows of zeros stay so."""
    parts = [np.zeros_like(vectors) for vectors in encoded]
    for part, vectors in zip(parts, encoded, strict=True):
        if (spelt := vectors.any(axis=1)).any():
            part[spelt] = _whitened(unit_rows(vectors[spelt]))
    return _reduced(np.hstack(parts), _ENCODER_DIMENSIONS)


def blend(text: Array, encoded: Array, counts: Array) -> Array:
    """Both are unit vectors, commonest word first. A word that one side lacks has zeros there."""
    trusted, spelt = trust(counts) * text.any(axis=1), encoded.any(axis=1)
    paired = trusted * spelt
    guessed = predicted(text, encoded, paired)
    from_text = unit_rows(guessed)
    own = _own_sense(np.einsum("ij,ij->i", from_text, encoded), paired)
    from_encoders = predicted(encoded, text, paired * (1 - own))
    text = unit_rows(_between(from_encoders, text, trusted))
    encoded = unit_rows(_between(encoded, from_text, own))
    # Not scaled up, so that a prediction from few words counts for little.
    encoded[~spelt] = guessed[~spelt]
    both = np.hstack([math.sqrt(_TEXT_SHARE) * text, math.sqrt(1 - _TEXT_SHARE) * encoded])
    return _reduced(both, _DIMENSIONS)


def _own_sense(agreements: Array, trusted: Array) -> Array:
    """From 0 to 1: how surely the text uses each word otherwise than the encoders expect."""
    usual = max(float(agreements @ trusted**2 / max(np.sum(trusted**2), 1e-9)), 1e-9)
    own: Array = np.interp(agreements / usual, _OWN_SENSE, (1, 0)) * trusted**2
    return own.astype(np.float32)


def _between(first: Array, second: Array, shares: Array) -> Array:
    mixed: Array = first + shares[:, None] * (second - first)
    return mixed


def predicted(given: Array, wanted: Array, weights: Array, others: Array | None = None) -> Array:
    """By ridge regression, for the rows of `others` or else of `given`. No word's own row then
    helps to predict it, which matters among few words."""
    sample, weights = given[:_SAMPLE], weights[:_SAMPLE]
    weighted = sample.T * weights
    inverse = np.linalg.inv(weighted @ sample + _RIDGE * np.eye(given.shape[1], dtype=np.float32))
    found: Array = (given if others is None else others) @ (inverse @ (weighted @ wanted[:_SAMPLE]))
    if others is None:
        leverages = (weights * np.einsum("ij,ij->i", sample @ inverse, sample))[:, None]
        found[:_SAMPLE] = (found[:_SAMPLE] - leverages * wanted[:_SAMPLE]) / (1 - leverages)
    return found


def _whitened(vectors: Array) -> Array:
    centred = vectors - vectors[:_SAMPLE].mean(axis=0)
    variances, axes = principal_axes(centred)
    # A few words do not show which axes are faint in general, so they are then hardly rescaled.
    variances = variances + variances.mean() * (1e-3 + 3 * len(variances) / len(vectors)) + 1e-12
    return unit_rows(centred @ (axes * variances**-_WHITENING))


def _reduced(vectors: Array, dimensions: int) -> Array:
    """Finding neighbours takes time by the dimensions, and the last ones hold little."""
    if vectors.shape[1] > dimensions:
        vectors = vectors @ principal_axes(vectors)[1][:, :dimensions]
    return unit_rows(vectors)


def principal_axes(vectors: Array) -> tuple[Array, Array]:
    """Variances and a column for each axis, the greatest first."""
    sample = vectors[:: len(vectors) // _SAMPLE + 1]
    variances, axes = np.linalg.eigh(sample.T @ sample / len(sample))
    return variances[::-1].clip(min=0), np.ascontiguousarray(axes[:, ::-1])
