"""Named parts, each with its encoding and checksum, in a safetensors file. See docs/formats.md."""

import hashlib
import json
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from wordpath._contents import ARRAY_TYPES
from wordpath._numeric.compiled import Array

FORMAT_VERSION = 3
JSON, TENSORS = "json+zlib", "safetensors+zlib"
ARRAYS = {
    f"{name}+planes+zlib": np.dtype(name).newbyteorder("<") for name in (*ARRAY_TYPES, "uint64")
}
# What damaged bytes raise. A type of tensor that NumPy lacks is an AttributeError.
DAMAGE = (
    *(SafetensorError, zlib.error),
    *(LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError),
)

# One key, because safetensors writes several in a random order and files should repeat exactly.
_METADATA_KEY = "wordpath"
# No part unpacks to more than this many times its size, so a small file cannot fill the memory.
_MOST_GROWTH = 16


class Part(NamedTuple):
    """A reader that does not know a part refuses the file if it is `required`."""

    data: bytes
    encoding: str
    required: bool = False


Parts = Mapping[str, Part]


def join(parts: Parts, checksum: str) -> bytes:
    """The bytes of a file. `checksum` is that of the graph to which the parts belong."""
    listed = {
        name: {
            "encoding": part.encoding,
            "required": part.required,
            "sha256": _digest(checksum, name, part),
        }
        for name, part in sorted(parts.items())
    }
    header = {"version": FORMAT_VERSION, "checksum": checksum, "parts": listed}
    tensors = {name: np.frombuffer(part.data, np.uint8) for name, part in parts.items()}
    return save(tensors, {_METADATA_KEY: json.dumps(header)})


def split(data: bytes) -> dict[str, Part]:
    """The inverse of `join`. Every part is checked, and none is unpacked."""
    header, tensors, parts = header_of(data), load(data), {}
    if unmatched := tensors.keys() ^ header["parts"].keys():
        raise ValueError(f"its part {min(unmatched)!r} is missing or is not listed")
    for name, listed in header["parts"].items():
        parts[name] = Part(tensors[name].tobytes(), listed["encoding"], listed["required"])
        if _digest(header["checksum"], name, parts[name]) != listed["sha256"]:
            raise ValueError(f"its part {name!r} does not match its checksum")
    return parts


def header_of(data: bytes) -> Any:
    """safetensors gives the metadata only of a named file, which could change between two reads."""
    table = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])
    return json.loads(table["__metadata__"][_METADATA_KEY])


def of_json(value: Any, required: bool = False) -> Part:
    return Part(deflate(json.dumps(value, separators=(",", ":")).encode()), JSON, required)


def as_json(part: Part) -> Any:
    return json.loads(inflate(part.data))


def of_array(array: Array) -> Part:
    """All first bytes come before all second bytes, and so on, since like bytes pack better."""
    encoding = f"{array.dtype.name}+planes+zlib"
    numbers = np.ascontiguousarray(array, ARRAYS[encoding])
    planes = numbers.view(np.uint8).reshape(-1, array.itemsize).T
    # Looking for longer repeats than runs takes five times as long, and gives no smaller part.
    return Part(deflate(planes.tobytes(), zlib.Z_RLE), encoding, required=True)


def as_array(part: Part) -> Array:
    dtype = ARRAYS[part.encoding]
    planes = np.frombuffer(inflate(part.data), np.uint8).reshape(dtype.itemsize, -1)
    return np.stack(list(planes), axis=1).ravel().view(dtype)


def deflate(data: bytes, strategy: int = zlib.Z_DEFAULT_STRATEGY) -> bytes:
    """Zeros follow a stream that would otherwise grow too much to be read."""
    packer = zlib.compressobj(strategy=strategy)
    return (packer.compress(data) + packer.flush()).ljust(len(data) // _MOST_GROWTH + 1, b"\0")


def inflate(data: bytes) -> bytes:
    unpacker = zlib.decompressobj()
    unpacked = unpacker.decompress(data, _MOST_GROWTH * len(data))
    if not unpacker.eof:
        raise ValueError(f"it is cut short, or unpacks to over {_MOST_GROWTH} times its size")
    return unpacked


def _digest(checksum: str, name: str, part: Part) -> str:
    described = [checksum, name, part.encoding, part.required]
    digest = hashlib.sha256(json.dumps(described, separators=(",", ":")).encode())
    digest.update(part.data)
    return digest.hexdigest()
