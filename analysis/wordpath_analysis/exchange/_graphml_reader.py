"""Reading GraphML: our own whole, and the words and lengths of any other program's."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from xml.parsers import expat

import numpy as np

from wordpath import Graph, GraphFileError
from wordpath.internal.arrays import BACKWARD, FORWARD, Array
from wordpath.internal.formats import READ_ERRORS, Source, find_columns, reason, unpacked
from wordpath.internal.support import some_of
from wordpath.tokens import TokenRule
from wordpath_analysis.exchange._graphml import INSTRUCTION, node_ids
from wordpath_analysis.exchange._importing import (
    LENGTH_NAMES,
    NO_LENGTHS,
    ZERO_VERTEX,
    EdgeCollector,
)
from wordpath_analysis.exchange._names import ZERO_NODE
from wordpath_analysis.exchange._reasons import COLUMNS

_WORD_NAMES = ("word", "name")
# These may as well say what kind of thing a node is, so they stand in only for ids such as "n0".
_LABEL_NAMES = ("label", "term", "lemma", "title", "text", "id")
# Where yEd and yEd Live keep the text that a node shows.
_SHOWN_TEXTS = ("NodeLabel", "Label.Text")


class _Elements:
    """All nodes or all edges, as columns: for each attribute, its text by the element's place."""

    def __init__(self) -> None:
        self.lines: list[int] = []
        self.ids: list[tuple[str, ...]] = []
        self.data: dict[str, dict[int, str]] = defaultdict(dict)
        self.defaults: dict[str, str] = {}

    @property
    def names(self) -> list[str]:
        return list({**self.data, **self.defaults})

    def column(self, name: str) -> list[str]:
        given, default = self.data.get(name, {}), self.defaults.get(name, "")
        return [given.get(at, default) for at in range(len(self.lines))]

    def array(self, name: str, dtype: str) -> Array:
        texts = [{"true": "1", "false": "0"}.get(text, text) for text in self.column(name)]
        return np.array(texts, "int8" if dtype == "bool" else dtype).astype(dtype)


class _Key(NamedTuple):
    name: str
    owner: str


class _Document:
    """What a file holds, gathered as it streams by."""

    def __init__(self, path: Path) -> None:
        self.source = Source(path, GraphFileError)
        self.elements = {"node": _Elements(), "edge": _Elements()}
        self.stored = ""
        self._keys: dict[str, _Key] = {}
        self._open: list[str] = []
        self._key, self._text, self._graphs = _Key("", ""), list[str](), 0
        self._parser = parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text.append
        parser.ProcessingInstructionHandler = self._instruction
        parser.EntityDeclHandler = self._refuse_entity
        try:
            with path.open("rb") as raw:
                parser.ParseFile(unpacked(path, raw))
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise GraphFileError(f"{path} is not GraphML, or is cut short: {error}.") from error
        except READ_ERRORS as error:
            raise GraphFileError(f"Cannot read {path}: {reason(error)}.") from error

    def _error(self, fault: str) -> Exception:
        return self.source.error(self._parser.CurrentLineNumber, fault)

    def _refuse_entity(self, *_: object) -> None:
        raise self._error("it declares an XML entity, which is never expanded")

    def _instruction(self, target: str, text: str) -> None:
        if target == INSTRUCTION:
            self.stored = text

    def _start(self, name: str, given: dict[str, str]) -> None:
        tag = name.rpartition(" ")[2]
        if not self._open and tag != "graphml":
            raise self._error(f"it is XML, but <{tag[:40]}> is not GraphML")
        self._graphs += tag == "graph"
        if tag == "hyperedge" or self._graphs > 1:
            raise self._error("only one plain graph can be read, without groups or hyperedges")
        if tag == "key":
            key = given.get("id", "")
            self._key = self._keys[key] = _Key(given.get("attr.name", key), given.get("for", "all"))
        elif tag == "data":
            key = given.get("key", "")
            self._key = self._keys.get(key, _Key(key, "all"))
        elif tag in self.elements:
            wanted = ("id",) if tag == "node" else ("source", "target")
            if not all(map(given.get, wanted)):
                raise self._error(f"the {tag} has no {' or '.join(wanted)}")
            self.elements[tag].lines.append(self._parser.CurrentLineNumber)
            self.elements[tag].ids.append(tuple(given[each] for each in wanted))
        elif tag == "Label":
            self._see_label(given.get("Text", ""))
        if self._open and self._open[-1] in _SHOWN_TEXTS:  # The text, and then how it is placed.
            self._see_label("".join(self._text))
        self._open.append(tag)
        self._text.clear()

    def _end(self, _: str) -> None:
        tag, text = self._open.pop(), "".join(self._text)
        self._text.clear()
        if tag == "data" and self._open[-1] in self.elements and text:
            owner = self.elements[self._open[-1]]
            owner.data[self._key.name][len(owner.lines) - 1] = text
        elif tag in _SHOWN_TEXTS:
            self._see_label(text)
        elif tag == "default":
            for kind, owner in self.elements.items():
                if self._key.owner in (kind, "all"):
                    owner.defaults[self._key.name] = text

    def _see_label(self, text: str) -> None:
        if "node" in self._open and text.strip():
            nodes = self.elements["node"]
            nodes.data["label"].setdefault(len(nodes.lines) - 1, " ".join(text.split()))


def read_graphml(path: str | os.PathLike[str], *, allow_rounding: bool = False) -> Graph:
    """Make a graph from GraphML.

    A file from `write_graphml` comes back whole, apart from its evidence, its senses and its list
    of plurals. In any other, a node's word is its `word` or `name`, or else its id. Where the ids
    only number the nodes, as `n0` does, it may also be its `label`. An edge's length is its
    `length`, `cost`, `distance` or `weight`, or else 1. Only its `relation` has a direction.

    Args:
        path: The file, which may be compressed.
        allow_rounding: Accept lengths so far apart that a graph must round the short ones badly.

    Examples:
        >>> pets = wordpath_analysis.induce(vectors)
        >>> exchange.write_graphml(pets, "pets.graphml")
        >>> exchange.read_graphml("pets.graphml") == pets
        True
    """
    document = _Document(Path(path))
    source, nodes, edges = document.source, document.elements["node"], document.elements["edge"]
    try:
        stored = json.loads(document.stored or "{}")
        names = _node_names(nodes, source)
        is_word = np.array(
            [n != ZERO_NODE or not stored.get("zero_node", True) for n in names], bool
        )
        details = _stored_details(stored, nodes, edges, is_word) if stored else {}
        length = stored.get("length") or _named(edges, LENGTH_NAMES)
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
        raise GraphFileError(
            f"{path} no longer fits its line <?{INSTRUCTION} …?>. Remove that line to import only "
            "the words and lengths."
        ) from error
    places = np.where(is_word, np.cumsum(is_word) - 1, ZERO_VERTEX).tolist()
    vertices = {ids[0]: place for ids, place in zip(nodes.ids, places, strict=True)}
    collector, lengths = EdgeCollector(source), edges.column(length or "")
    for line, ends, text in zip(edges.lines, edges.ids, lengths, strict=True):
        if unknown := [end for end in ends if end not in vertices]:
            raise source.error(line, f"there is no node {unknown[0][:40]!r}")
        collector.add(line, vertices[ends[0]], vertices[ends[1]], text.strip())
    if stored.get("directed"):
        details["edge_arrays"] = _shares(edges, vertices, source)
    has_reasons = stored.get("reasons") if stored else "relation" in edges.names
    reasons = {name: edges.column(name) for name in COLUMNS if has_reasons}
    if not stored:
        _note_unread(document, names, length, reasons)
    words = [name for name, kept in zip(names, is_word, strict=True) if kept]
    return collector.graph(words, allow_rounding, reasons=reasons, **details)


def _named(elements: _Elements, names: tuple[str, ...]) -> str | None:
    return next((elements.names[at] for at in find_columns(elements.names, [names])), None)


def _node_names(nodes: _Elements, source: Source) -> list[str]:
    ids = [each[0] for each in nodes.ids]
    if len(set(ids)) < len(ids):
        raise GraphFileError(f"{source.name} has two nodes with one id.")
    are_words = not all(re.search(r"\d|^[a-zA-Z]$", id_) for id_ in ids)
    for wanted in _WORD_NAMES if are_words else (*_WORD_NAMES, *_LABEL_NAMES):
        if name := _named(nodes, (wanted,)):
            words = [text or id_ for text, id_ in zip(nodes.column(name), ids, strict=True)]
            if len(set(words)) < len(words):
                source.note(
                    f"several nodes have the same {name}, so it is not taken for their word"
                )
                continue
            if are_words and ids not in (words, node_ids(words)):
                source.note(f"the words are taken from each node's {name}, and not from its id")
            return words
    return ids


def _stored_details(
    stored: Mapping[str, Any], nodes: _Elements, edges: _Elements, is_word: Array
) -> dict[str, Any]:
    """All that `write_graphml` wrote beside the words and lengths."""
    for name in ("count", *stored["word_arrays"]):
        nodes.data[name].update(dict.fromkeys(np.flatnonzero(~is_word).tolist(), "0"))
    return {
        "step": float(stored["step"]),
        "rule": TokenRule(**stored["rule"]),
        "info": dict(stored["info"]),
        "counts": nodes.array("count", "int64")[is_word],
        "word_arrays": {n: nodes.array(n, t)[is_word] for n, t in stored["word_arrays"].items()},
        "edge_arrays": {n: edges.array(n, t) for n, t in stored["edge_arrays"].items()},
    }


def _shares(edges: _Elements, vertices: Mapping[str, int], source: Source) -> dict[str, Array]:
    """For each arc of a kNN graph, the shares of its edge in both directions."""
    arcs = [(vertices[chooser], vertices[chosen]) for chooser, chosen in edges.ids]
    try:
        share = dict(zip(arcs, edges.array("share", "float32"), strict=True))
    except ValueError as error:
        raise GraphFileError(f"{source.name} has an arc whose share is not a number.") from error
    return {
        FORWARD: np.array([share.get((min(arc), max(arc)), 0) for arc in arcs], np.float32),
        BACKWARD: np.array([share.get((max(arc), min(arc)), 0) for arc in arcs], np.float32),
    }


def _note_unread(
    document: _Document, words: list[str], length: str | None, read: Iterable[str]
) -> None:
    nodes, edges = document.elements["node"], document.elements["edge"]
    unread = {
        name for name in edges.names if name != length and "".join(edges.column(name)).strip()
    }.difference(read)
    for name in nodes.names:
        if any(t.strip() and t != word for t, word in zip(nodes.column(name), words, strict=True)):
            unread.add(name)
    if unread:
        document.source.note(f"attributes that are not imported: {some_of(sorted(unread))}")
    if edges.lines and not length:
        document.source.note(NO_LENGTHS)
