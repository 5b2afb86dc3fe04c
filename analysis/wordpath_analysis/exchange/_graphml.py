"""GraphML in which a node's `name` is its word, and so is its id where XML allows that."""

import json
import os
import re
import warnings
from collections.abc import Collection, Iterator, Mapping
from itertools import repeat
from pathlib import Path
from typing import Any
from xml.parsers import expat
from xml.sax.saxutils import escape

import numpy as np

from wordpath import Graph, GraphFileError
from wordpath.internal.arrays import Array, knn_arcs
from wordpath.internal.support import some_of
from wordpath_analysis.exchange._names import ZERO_NODE, vertex_names, write_text
from wordpath_analysis.exchange._reasons import COLUMNS, reason_rows

# Names the XML processing instruction that holds what GraphML has no place for.
INSTRUCTION = "wordpath"

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# A parser would turn these into spaces.
_ESCAPES = {'"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_TYPES = {"b": "boolean", "i": "long", "u": "long", "f": "double"}
_EDGES_AT_ONCE = 2**16
# Gephi reads a weight as a 32-bit float, in which a very long edge's similarity would be 0.
_WEAKEST = 1e-30


def write_graphml(
    graph: Graph, path: str | os.PathLike[str], *, directed: bool = False, gephi: bool = False
) -> None:
    """Write a graph as GraphML, in which an edge's `weight` is its length.

    A node's `name` is its word. So is its id, except that a character which GraphML forbids in an
    id is written by its code: `new york` has the id `new_x0020_york`. An edge has its `relation`,
    which reads from source to target, `named_by`, `quote` and `quote_source`, where it has them.

    Args:
        graph: Any graph.
        path: The file. It may end in `.gz`, `.bz2` or `.xz`.
        directed: Write a kNN graph's arcs, each with its `share`.
        gephi: Write for Gephi, which shows a node's `label` and takes `weight` for strength. The
            word is then the `label` too, `weight` is the similarity, and `length` the length.

    Examples:
        >>> exchange.write_graphml(wordpath_analysis.induce(vectors), "pets.graphml", gephi=True)
    """
    for word in graph.words:
        if _NOT_XML.search(word) or (word == ZERO_NODE and graph.contents.zero_node):
            raise GraphFileError(f"GraphML cannot hold the word {word!r}.")
    if directed:
        tails, heads, shares, lengths = knn_arcs(graph)
        more: Mapping[str, Array] = {"share": shares}
    else:
        (tails, heads, lengths), more = graph.edges(), graph.contents.edge_arrays
    measures = {"weight": lengths, "similarity": np.exp(-lengths)}
    if gephi:
        measures = {"weight": np.exp(-lengths).clip(_WEAKEST), "length": lengths}
    word_keys = ["name", "label"] if gephi else ["name"]
    word_arrays = _without(graph.contents.word_arrays, word_keys)
    has_reasons = bool(graph.reasons) and not directed
    more = _without(more, [*measures, *COLUMNS] if has_reasons else measures)
    stored = graph.contents.header() | {
        "word_arrays": {name: array.dtype.name for name, array in word_arrays.items()},
        "edge_arrays": {name: array.dtype.name for name, array in more.items()},
        "length": "length" if gephi else "weight",
        "directed": directed,
        "reasons": has_reasons,
    }
    word_data = {"count": graph.contents.counts, **word_arrays}
    lines = _lines(graph, word_keys, word_data, tails, heads, {**more, **measures}, stored)
    write_text(Path(path), (f"{line}\n" for line in lines))


def _without(arrays: Mapping[str, Array], taken: Collection[str]) -> dict[str, Array]:
    if clashes := [name for name in arrays if name in taken]:
        warnings.warn(
            f"Arrays left out, as their names are taken: {some_of(clashes)}.", stacklevel=3
        )
    return {name: array for name, array in arrays.items() if name not in taken}


def node_ids(words: list[str]) -> list[str]:
    """Each an xs:NMTOKEN, as GraphML's schema demands and JGraphT checks."""
    codes = {ord(c): f"_x{ord(c):04X}_" for c in {*"".join(words)} if not _may_be_in_a_name(c)}
    ids, taken = [], {*words}
    for word in words:
        name = word.translate(codes)
        while name != word and name in taken:
            name += "_"
        taken.add(name)
        ids.append(name)
    return ids


def _may_be_in_a_name(character: str) -> bool:
    try:
        expat.ParserCreate().Parse(f"<a{character}a/>", True)
    except (expat.ExpatError, UnicodeError):
        return False
    return True


def _lines(
    graph: Graph,
    word_keys: list[str],
    word_data: Mapping[str, Array],
    tails: Array,
    heads: Array,
    edge_data: Mapping[str, Array],
    stored: Mapping[str, Any],
) -> Iterator[str]:
    names = vertex_names(graph)
    ids = node_ids(names)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    # Other programs pass over an instruction, where Gephi warns of a graph's attributes.
    yield "<?{} {}?>".format(INSTRUCTION, json.dumps(stored).replace(">", "\\u003e"))
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for word_key in word_keys:
        yield f'<key id="{word_key}" for="node" attr.name="{word_key}" attr.type="string"/>'
    for owner, data in (("node", word_data), ("edge", edge_data)):
        for key, (name, array) in enumerate(data.items()):
            kind = _TYPES[array.dtype.kind]
            yield f'<key id="{owner[0]}{key}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>'
    reasons = map(_texts, reason_rows(graph)) if stored["reasons"] else repeat("")
    for name in COLUMNS if stored["reasons"] else ():
        yield f'<key id="{name}" for="edge" attr.name="{name}" attr.type="string"/>'
    yield f'<graph edgedefault="{"directed" if stored["directed"] else "undirected"}">'
    for id_, name, values in zip(
        ids, names, [*_data("n", word_data, slice(None)), ""], strict=False
    ):
        word = "".join(f'<data key="{key}">{escape(name, _ESCAPES)}</data>' for key in word_keys)
        yield f'<node id="{id_}">{word}{values}</node>'
    for first in range(0, len(tails), _EDGES_AT_ONCE):
        part = slice(first, first + _EDGES_AT_ONCE)
        ends = tails[part].tolist(), heads[part].tolist()
        for tail, head, values in zip(*ends, _data("e", edge_data, part), strict=True):
            yield f'<edge source="{ids[tail]}" target="{ids[head]}">{values}{next(reasons)}</edge>'
    yield "</graph></graphml>"


def _texts(reasons: tuple[str, ...]) -> str:
    return "".join(
        f'<data key="{name}">{escape(_NOT_XML.sub(" ", text), _ESCAPES)}</data>'
        for name, text in zip(COLUMNS, reasons, strict=True)
        if text
    )


def _data(prefix: str, arrays: Mapping[str, Array], part: slice) -> Iterator[str]:
    form = "".join(f'<data key="{prefix}{key}">%s</data>' for key in range(len(arrays)))
    columns = [
        (a[part].astype(int) if a.dtype == bool else a[part]).tolist() for a in arrays.values()
    ]
    return (form % row for row in zip(*columns, strict=True))
