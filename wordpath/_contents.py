"""What a graph consists of, checked once so that no kernel ever sees a bad array."""

import hashlib
import json
import math
import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wordpath._limits import MAX_EDGES, MAX_WEIGHT, MAX_WORD_LENGTH, MAX_WORDS
from wordpath._numeric import rounding
from wordpath._numeric.compiled import Array
from wordpath.errors import InvalidGraphError
from wordpath.tokens import TokenRule

DEFAULT_STEP = rounding.DEFAULT_STEP
# The key in `info` of the WordNet synsets that an annotated graph's nouns hang from.
TREE_INFO = "wordnet_tree"
# In `info`: the right word for each common misspelling, which is no vertex.
MISSPELLINGS_INFO = "misspellings"
# In `info`: rows of a short form, its long form, how often the text joins them, a quote and its
# source.
ABBREVIATIONS_INFO = "abbreviations"
# In `info`: rows of a word, another, their relation and the verdict on it.
REVIEW_INFO = "review"
# In `info`: a graph without counts has its commonest words first.
ORDERED_INFO = "commonest_first"
# The fields of a token rule that the first graphs had, and version 1 of the Neo4j layout has.
_FIRST_RULE_FIELDS = ("cased", "pretokenized")
# In `info`: the names of the encoders that taught the graph.
ENCODERS_INFO = "encoders"
# The word array that says how often the texts that a graph was grown from have each word.
TEXT_COUNTS_ARRAY = "text_count"
_SCORING_RULES = ("exp",)
# Arrays become Neo4j properties beside these.
_RESERVED_NAMES = ("build", "id", "name", "count", "cost")
_ARRAY_NAME = re.compile(r"[a-z][a-z0-9_]{0,63}")
ARRAY_TYPES = {"bool", "uint8", "uint16", "uint32", "int8", "int16", "int32", "int64"}
ARRAY_TYPES |= {"float32", "float64"}


@dataclass(frozen=True, eq=False)
class Contents:
    """Edges are sorted by (tail, head) with tail < head; an edge's length is `weight * step`.

    With `zero_node`, the vertex `len(words)` exists and is no word. `scoring` names the rule that
    turns distance into similarity: "exp" is exp(-distance). `info` says how the graph was made.
    Old pickles name this class and its fields.
    """

    words: tuple[str, ...]
    counts: Array
    tails: Array
    heads: Array
    weights: Array
    step: float = DEFAULT_STEP
    zero_node: bool = False
    scoring: str = "exp"
    rule: TokenRule = field(default_factory=TokenRule)
    info: Mapping[str, Any] = field(default_factory=dict)
    word_arrays: Mapping[str, Array] = field(default_factory=dict)
    edge_arrays: Mapping[str, Array] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _check_words(self.words)
        _require(isinstance(self.zero_node, bool), "zero_node must be true or false")
        _require(self.scoring in _SCORING_RULES, f"the scoring rule {self.scoring!r} is unknown")
        _require(
            2.0**-60 <= self.step <= 2.0**60 and math.frexp(self.step)[0] == 0.5,
            "the step must be a power of two, so that sums of lengths are exact",
        )
        edges = len(self.tails)
        _require(edges <= MAX_EDGES, f"there are more than {MAX_EDGES:,} edges")
        for name, length, low, high, dtype in (
            ("counts", len(self.words), 0, 2**63 - 1, np.int64),
            ("tails", edges, 0, self.vertices - 1, np.int32),
            ("heads", edges, 0, self.vertices - 1, np.int32),
            ("weights", edges, 1, MAX_WEIGHT, np.uint16),
        ):
            values = _whole_numbers(name, getattr(self, name), length, low, high)
            object.__setattr__(self, name, _frozen(values.astype(dtype)))
        _require(np.all(self.tails < self.heads), "an edge joins a word to itself or is reversed")
        keys = self.tails.astype(np.int64) * self.vertices + self.heads
        _require(np.all(np.diff(keys) > 0), "an edge is given twice or is out of order")
        object.__setattr__(self, "word_arrays", _named_arrays(self.word_arrays, len(self.words)))
        object.__setattr__(self, "edge_arrays", _named_arrays(self.edge_arrays, edges))
        object.__setattr__(self, "info", _plain_json(self.info))

    @property
    def vertices(self) -> int:
        return len(self.words) + self.zero_node

    @property
    def version(self) -> int:
        """The oldest version of the Neo4j layout that can hold this graph."""
        return 2 if len(_rule_as_json(self.rule)) > len(_FIRST_RULE_FIELDS) else 1

    def header(self) -> dict[str, Any]:
        """Everything but the words and arrays, as JSON values."""
        return {
            "step": float(self.step),
            "zero_node": self.zero_node,
            "scoring": self.scoring,
            "rule": _rule_as_json(self.rule),
            "info": self.info,
            "word_arrays": {name: a.dtype.name for name, a in self.word_arrays.items()},
            "edge_arrays": {name: a.dtype.name for name, a in self.edge_arrays.items()},
        }

    @classmethod
    def from_header(cls, header: Mapping[str, Any], **parts: Any) -> "Contents":
        """The inverse of `header`, given the words and arrays."""
        settings = {name: header[name] for name in ("step", "zero_node", "scoring", "info")}
        return cls(rule=TokenRule(**header["rule"]), **settings, **parts)

    @cached_property
    def checksum(self) -> str:
        """SHA-256 of all of it: the same for a graph in a file, in Neo4j and in memory."""
        digest = hashlib.sha256(json.dumps([self.header(), self.words], sort_keys=True).encode())
        named = (*self.word_arrays.values(), *self.edge_arrays.values())
        for array in (self.counts, self.tails, self.heads, self.weights, *named):
            digest.update(array.astype(array.dtype.newbyteorder("<"), order="C", copy=False).data)
        return digest.hexdigest()


def contents_of_edges(
    words: Sequence[str],
    tails: ArrayLike,
    heads: ArrayLike,
    weights: ArrayLike,
    counts: ArrayLike | None,
    edge_arrays: Mapping[str, Array] | None,
    details: Mapping[str, Any],
) -> Contents:
    """Sort the edges and round their lengths. `Graph.from_edges` describes the arguments."""
    tails, heads, lengths = np.asarray(tails), np.asarray(heads), np.asarray(weights, float)
    edge_arrays = {name: np.asarray(array) for name, array in (edge_arrays or {}).items()}
    shapes = {array.shape for array in (tails, heads, lengths, *edge_arrays.values())}
    _require(shapes == {(lengths.size,)}, "the edges' arrays differ in length")
    low, high = np.minimum(tails, heads), np.maximum(tails, heads)
    order = np.lexsort((high, low))
    details = dict(details)
    chosen = details.pop("step", None)
    steps, step = quantize(lengths[order], chosen)
    if chosen is None and rounding.deserves_warning(lengths, step):
        warnings.warn(f"In rounding, {rounding.describe(lengths, step)}.", stacklevel=3)
    return Contents(
        words=tuple(words),
        counts=np.zeros(len(words), np.int64) if counts is None else np.asarray(counts),
        tails=low[order],
        heads=high[order],
        weights=steps,
        step=step,
        zero_node=bool(np.any(high == len(words))),
        edge_arrays={name: array[order] for name, array in edge_arrays.items()},
        **details,
    )


def quantize(lengths: Array, step: float | None = None) -> tuple[Array, float]:
    """Round lengths to weights of at least one step, which by default is chosen to suit them."""
    _require(
        np.all(np.isfinite(lengths) & (lengths >= 0)), "lengths must be finite and not negative"
    )
    step = rounding.choose_step(lengths) if step is None else step
    _require(step > 0 and lengths.max(initial=0) <= MAX_WEIGHT * step, "the step is too fine")
    return rounding.in_steps(lengths, step).astype(np.uint16), step


def _rule_as_json(rule: TokenRule) -> dict[str, Any]:
    """A later field is left out at its default, so that older graphs keep their checksums."""
    return {
        each.name: getattr(rule, each.name)
        for each in fields(rule)
        if each.name in _FIRST_RULE_FIELDS or getattr(rule, each.name) != each.default
    }


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise InvalidGraphError(f"Not a valid graph: {fault}.")


def _check_words(words: Sequence[str]) -> None:
    _require(0 < len(words) <= MAX_WORDS, f"it must have from 1 to {MAX_WORDS:,} words")
    _require(
        all(isinstance(word, str) and 0 < len(word) <= MAX_WORD_LENGTH for word in words),
        f"each word must be a string of 1 to {MAX_WORD_LENGTH:,} characters",
    )
    _require(not re.search("[\ud800-\udfff]", "".join(words)), "a word is not valid Unicode")
    _require(len(set(words)) == len(words), "a word is given twice")


def _whole_numbers(name: str, values: Any, length: int, low: int, high: int) -> Array:
    array = np.asarray(values)
    _require(array.shape == (length,), f"it needs {length:,} {name}, not {array.size:,}")
    _require(
        not length or (array.dtype.kind in "iu" and array.min() >= low and array.max() <= high),
        f"{name} must be whole numbers from {low:,} to {high:,}",
    )
    return array


def _named_arrays(arrays: Mapping[str, Array], length: int) -> dict[str, Array]:
    checked = {name: _frozen(np.array(arrays[name])) for name in sorted(arrays)}
    for name, array in checked.items():
        _require(
            _ARRAY_NAME.fullmatch(name) and name not in _RESERVED_NAMES,
            f"the array name {name!r} is reserved or is not made of a-z, 0-9 and _",
        )
        _require(
            array.shape == (length,) and array.dtype.name in ARRAY_TYPES,
            f"the array {name} must hold {length:,} numbers",
        )
    return checked


def _plain_json(info: Mapping[str, Any]) -> Any:
    try:
        return json.loads(json.dumps(dict(info), allow_nan=False))
    except (TypeError, ValueError) as error:
        raise InvalidGraphError(f"Not a valid graph: info must be JSON ({error}).") from error


def _frozen(array: Array) -> Array:
    array.flags.writeable = False
    return array
