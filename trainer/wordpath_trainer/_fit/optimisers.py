"""Gradient steps, in place, on the entries that have a gradient.

`moments[i]` is entry i's mean gradient, mean squared gradient and number of updates.
"""

from collections.abc import Callable

import numpy as np

from wordpath.internal.arrays import Array, kernel

Optimiser = Callable[[Array, Array, Array, float], None]

_RMS_DECAY = 0.98
# Keeps an entry's first update small when it rests on one faint gradient.
_FIRST_SQUARED_GRADIENT = 0.05
_BETA_1, _BETA_2, _EPSILON = 0.9, 0.999, 1e-8


def new_moments(size: int) -> Array:
    return np.zeros((size, 3), np.float32)


@kernel
def rms_step(values: Array, moments: Array, gradients: Array, rate: float) -> None:
    """RMSProp. values, gradients: (entries,). moments: (entries, 3)."""
    for at, gradient in enumerate(gradients):
        if gradient:
            if moments[at, 1]:
                moments[at, 1] += (1 - _RMS_DECAY) * (gradient * gradient - moments[at, 1])
            else:
                moments[at, 1] = gradient * gradient + _FIRST_SQUARED_GRADIENT
            values[at] -= rate * gradient / np.sqrt(moments[at, 1])


@kernel
def adam_step(values: Array, moments: Array, gradients: Array, rate: float) -> None:
    """Adam. values, gradients: (entries,). moments: (entries, 3)."""
    for at, gradient in enumerate(gradients):
        if gradient:
            moments[at, 0] += (1 - _BETA_1) * (gradient - moments[at, 0])
            moments[at, 1] += (1 - _BETA_2) * (gradient * gradient - moments[at, 1])
            moments[at, 2] += 1
            mean = moments[at, 0] / (1 - np.exp(moments[at, 2] * np.log(_BETA_1)))
            square = moments[at, 1] / (1 - np.exp(moments[at, 2] * np.log(_BETA_2)))
            values[at] -= rate * mean / (np.sqrt(square) + _EPSILON)
