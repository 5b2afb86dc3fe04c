"""A graph as the parts of format 3, and back. See docs/formats.md."""

from collections.abc import Callable
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load, save

from wordpath._contents import Contents
from wordpath._formats import parts
from wordpath._formats.evidence import Evidence
from wordpath._formats.glosses import Glosses
from wordpath._formats.parts import Part, Parts
from wordpath._numeric.compiled import Array
from wordpath._query.percentile import Chance

_GLOSSES = "json+bzip2"
# The encodings in which each part can be read. "word." and "edge." stand for the named arrays.
_KNOWN = {
    **dict.fromkeys(("settings", "words"), (parts.JSON,)),
    **dict.fromkeys(("counts", "degrees", "gaps", "weights", "word.", "edge."), (*parts.ARRAYS,)),
    **dict.fromkeys(("evidence", "chance"), (parts.TENSORS,)),
    "glosses": (_GLOSSES,),
}


class Stored(NamedTuple):
    """All that a graph file holds, in the order of `Graph`'s arguments. `more_parts` are
    still packed: the reasons, and any optional parts that a later wordpath wrote."""

    contents: Contents
    contexts: Evidence | None = None
    glosses: Glosses | None = None
    chance: Chance | None = None
    more_parts: Parts = MappingProxyType({})


class RequiredPartError(Exception):
    """A graph cannot be read without a part that a later wordpath wrote."""


def to_parts(stored: Stored) -> dict[str, Part]:
    contents = stored.contents
    is_first_of_tail = np.diff(contents.tails, prepend=-1) > 0
    before = np.where(is_first_of_tail, contents.tails, np.roll(contents.heads, 1))
    arrays = {
        "counts": _narrowed(contents.counts),
        "degrees": _narrowed(np.bincount(contents.tails, minlength=contents.vertices)),
        "gaps": _narrowed(contents.heads - before),
        "weights": _narrowed(contents.weights),
        **{f"word.{name}": array for name, array in contents.word_arrays.items()},
        **{f"edge.{name}": array for name, array in contents.edge_arrays.items()},
    }
    found = {
        **stored.more_parts,
        "settings": parts.of_json(contents.header(), required=True),
        "words": parts.of_json(contents.words, required=True),
        **{name: parts.of_array(array) for name, array in arrays.items()},
    }
    if stored.contexts:
        found["evidence"] = Part(stored.contexts.packed(), parts.TENSORS)
    if stored.glosses:
        found["glosses"] = Part(stored.glosses.data, _GLOSSES)
    if stored.chance:
        distances, pairs = stored.chance.tally()
        tally = save({"distances": distances, "pairs": _narrowed(pairs)})
        found["chance"] = Part(parts.deflate(tally), parts.TENSORS)
    return found


def from_parts(found: Parts) -> Stored:
    """The evidence and the glosses stay packed until they are used."""
    unknown = {name: part for name, part in found.items() if not _is_known(name, part)}
    for name, part in unknown.items():
        if part.required:
            raise RequiredPartError(
                f"the part {name!r:.100} in the encoding {part.encoding!r:.100}"
            )
    known = {name: part for name, part in found.items() if name not in unknown}

    def decoded(name: str, decode: Callable[[Part], Any] = parts.as_array) -> Any:
        if name not in known:
            raise ValueError(f"it lacks the part {name!r}")
        try:
            return decode(known[name])
        except parts.DAMAGE as error:
            raise ValueError(f"its part {name!r} cannot be read: {error}") from error

    settings, degrees, gaps = decoded("settings", parts.as_json), *map(decoded, ("degrees", "gaps"))
    tails = tails_of(degrees, len(gaps))
    contents = Contents.from_header(
        settings,
        words=tuple(decoded("words", parts.as_json)),
        counts=decoded("counts"),
        tails=tails,
        heads=tails + _sums_within_tails(gaps, degrees),
        weights=decoded("weights"),
        word_arrays={name: decoded(f"word.{name}") for name in settings["word_arrays"]},
        edge_arrays={name: decoded(f"edge.{name}") for name in settings["edge_arrays"]},
    )
    return Stored(
        contents,
        Evidence(known["evidence"].data, is_packed=True) if "evidence" in known else None,
        Glosses(known["glosses"].data) if "glosses" in known else None,
        decoded("chance", _as_chance) if "chance" in known else None,
        unknown,
    )


def tails_of(degrees: Array, edges: int) -> Array:
    # Checked first, so that nothing is allocated on a damaged file's word.
    if degrees.max(initial=0) > edges or degrees.sum() != edges:
        raise ValueError("its edge counts do not add up")
    return np.repeat(np.arange(len(degrees), dtype=np.int32), degrees)


def _sums_within_tails(gaps: Array, degrees: Array) -> Array:
    # A sum may wrap around, but a difference of two is still right.
    sums = np.zeros(len(gaps) + 1, np.uint32)
    np.cumsum(gaps, dtype=np.uint32, out=sums[1:])
    within: Array = sums[1:] - np.repeat(sums[np.cumsum(degrees) - degrees], degrees)
    return within.view(np.int32)


def _is_known(name: str, part: Part) -> bool:
    kind, dot, _ = name.partition(".")
    # A named array that is optional is none of those that the graph's checksum covers.
    return part.encoding in _KNOWN.get(kind + dot, ()) and (part.required or not dot)


def _as_chance(part: Part) -> Chance:
    tally = load(parts.inflate(part.data))
    return Chance.of_tally(tally["distances"], tally["pairs"])


def _narrowed(values: Array) -> Array:
    return values.astype(np.min_scalar_type(values.max(initial=0)))
