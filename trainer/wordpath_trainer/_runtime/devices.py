"""Where large matrix products are taken. The CPU needs no torch, which takes seconds to import."""

import re
import warnings
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wordpath.errors import ArgumentError
from wordpath.internal.arrays import Array
from wordpath.internal.support import first_line, require_torch
from wordpath_trainer._runtime.sparse_product import in_slabs, sparse_product


class Device:
    """The CPU."""

    def put(self, array: Array) -> Any:
        """The array on the device, where it can be sliced and multiplied as in NumPy."""
        return array

    def get(self, array: Any) -> Array:
        return np.asarray(array)

    def put_factor(self, dense: Array) -> Any:
        """The right side of many sparse products."""
        return in_slabs(dense), dense.shape[1]

    def sparse_product(self, block: csr_array, factor: Any) -> Array:
        return sparse_product(block, *factor)


class TorchDevice(Device):
    def __init__(self, name: str) -> None:
        require_torch(f"The device {name!r}")
        import torch

        self._torch, self._name = torch, name

    def put(self, array: Array) -> Any:
        return self._torch.from_numpy(np.ascontiguousarray(array)).to(self._name)

    def get(self, array: Any) -> Array:
        return np.asarray(array.cpu().numpy())

    def put_factor(self, dense: Array) -> Any:
        return self.put(dense)

    def sparse_product(self, block: csr_array, factor: Any) -> Array:
        starts, columns, values = map(self.put, (block.indptr, block.indices, block.data))
        sparse = self._torch.sparse_csr_tensor(
            starts, columns, values, block.shape, check_invariants=False
        )
        return self.get(sparse @ factor)


def open_device(name: str) -> Device:
    return Device() if re.fullmatch(r"cpu(:\d+)?", name) else TorchDevice(name)


def check_device(device: str) -> None:
    """Try what factorising will ask of it, before the corpus is read."""
    one = np.ones((1, 1), np.float32)
    try:
        opened = open_device(device)
        # torch calls its sparse rows a beta, once.
        with warnings.catch_warnings(action="ignore"):
            opened.get(opened.put(one.astype(float)))
            if isinstance(opened, TorchDevice):
                opened.sparse_product(csr_array(one), opened.put_factor(one))
    except (RuntimeError, AssertionError, ImportError, TypeError) as error:
        raise ArgumentError(
            f"torch cannot use the device {device!r}: {first_line(error)}."
        ) from error
