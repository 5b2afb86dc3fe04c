"""The graph: what it holds, and a line for each query of `_query`."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from wordpath._annotations import PartOfSpeech
from wordpath._contents import (
    ABBREVIATIONS_INFO,
    MISSPELLINGS_INFO,
    REVIEW_INFO,
    TREE_INFO,
    Contents,
    contents_of_edges,
)
from wordpath._formats import graph_file
from wordpath._formats.evidence import Evidence
from wordpath._formats.glosses import Glosses
from wordpath._formats.graph_parts import Stored
from wordpath._formats.parts import Parts
from wordpath._formats.reasons import Reasons
from wordpath._lookup.forms import Forms
from wordpath._lookup.guessing import Guesser
from wordpath._lookup.resolving import Lookup, Unknown, warn_of_changes
from wordpath._notebook import drawings, frames
from wordpath._numeric.compiled import Array
from wordpath._paths.adjacency import SortedAdjacency, sorted_adjacency
from wordpath._paths.bidirectional import pair_distance
from wordpath._paths.forest import components
from wordpath._query.alignment import align
from wordpath._query.analogies import analogies, analogy
from wordpath._query.analogy import Analogist
from wordpath._query.arguments import Default, either_count
from wordpath._query.axis import axis
from wordpath._query.declaring import method
from wordpath._query.distances import distances
from wordpath._query.evidence import evidence
from wordpath._query.explanation import explain
from wordpath._query.function_words import find_function_words
from wordpath._query.most_similar import most_similar
from wordpath._query.neighbors import neighbors
from wordpath._query.paths import shortest_path, shortest_paths
from wordpath._query.percentile import WORTH_STORING, Chance, reach
from wordpath._query.rank import rank
from wordpath._query.senses import senses
from wordpath._query.spelling import Spellings
from wordpath._query.subgraph import connect, subgraph
from wordpath._query.synonyms import synonyms
from wordpath._query.text_similarity import rank_texts, text_similarity
from wordpath._query.wmdistance import wmdistance
from wordpath._query.word_sets import doesnt_match, most_similar_to_given, n_similarity
from wordpath._relations import Namer
from wordpath._texts.lexicon import Lexicon
from wordpath._thesaurus.thesaurus import thesaurus
from wordpath._vocabulary import Vocabulary
from wordpath._word_list import WordList

if TYPE_CHECKING:
    from pandas import DataFrame

    from wordpath._gensim.keyed_vectors import KeyedVectors
    from wordpath._paths.rows import DistanceRows
    from wordpath._paths.walks import Walks


class Graph:
    """A word embedding: two words are as close as the shortest path between them.

    Get one from `load`, `train`, `distil` or `Graph.from_edges`. A graph is a value: it never
    changes, equal graphs compare equal, threads may share one, and it can be pickled. A word is
    looked up as typed, and then as the graph's token rule spells it. A word that the graph does
    not know raises `UnknownWordError`, unless a query's `unknown` says to skip it or to guess it
    from its spelling. A `LookupWarning` names each word that was skipped, guessed or replaced.

    Examples:
        >>> g = wordpath.load()
        >>> len(g), "Cat" in g
        (117841, True)
    """

    def __init__(
        self,
        contents: Contents,
        contexts: Evidence | None = None,
        glosses: Glosses | None = None,
        chance: Chance | None = None,
        more_parts: Parts | None = None,
    ) -> None:
        self._contents, self._evidence, self._stored_chance = contents, contexts, chance
        self._glosses = glosses if glosses and glosses.belongs_to(contents) else None
        self._more_parts = dict(more_parts or {})
        self._words = WordList(contents.words)
        self._vocabulary = Vocabulary(
            contents.words, contents.rule, contents.info.get(MISSPELLINGS_INFO)
        )
        self._adjacency = sorted_adjacency(
            contents.vertices, contents.tails, contents.heads, contents.weights
        )

    @classmethod
    def from_edges(
        cls,
        words: Sequence[str],
        tails: ArrayLike,
        heads: ArrayLike,
        weights: ArrayLike,
        *,
        counts: ArrayLike | None = None,
        edge_arrays: Mapping[str, Array] | None = None,
        **details: Any,
    ) -> "Graph":
        """Build a graph from its edges, each given once, in any order and direction.

        Args:
            words: The vocabulary, best with the commonest word first.
            tails: One end of each edge, as a position in `words`. `len(words)` is the zero node.
            heads: The other end.
            weights: Each edge's length. It is rounded to a step of 1/4096, or a finer one if many
                edges are tiny, or a coarser one if an edge is longer than 16. A warning says when
                that changes lengths by over 1%.
            counts: How often each word occurred.
            edge_arrays: Named arrays with one number for each edge.
            details: `rule` (a `TokenRule`), `info` (JSON values) and `word_arrays`.

        Examples:
            >>> chain = wordpath.Graph.from_edges(["a", "b", "c"], [0, 1], [1, 2], [1.0, 2.0])
            >>> chain.distance("a", "c")
            3.0
        """
        return cls(contents_of_edges(words, tails, heads, weights, counts, edge_arrays, details))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write all of the graph to one file, with its evidence and WordNet's definitions.

        Args:
            path: The file, which by custom ends in `.wpg`. It is replaced whole or not at all, and
                keeps its permissions. If it is a link, the link's target is written.

        Examples:
            >>> g.save("copy.wpg")
            >>> wordpath.load("copy.wpg") == g
            True
        """
        chance = self.chance if len(self) >= WORTH_STORING else None
        graph_file.write(self._stored(chance), Path(path))

    # What it holds.

    @property
    def words(self) -> list[str]:
        """The vocabulary. Changing the list that you were given does not change the graph."""
        if self._words.is_changed:
            self._words = WordList(self._contents.words)
        return self._words

    @property
    def params(self) -> float:
        """The graph's size in parameters a word: (words + 2 × edges) / words."""
        return 1 + 2 * len(self._contents.tails) / len(self)

    @property
    def info(self) -> Mapping[str, Any]:
        """How the graph was made."""
        tables = TREE_INFO, MISSPELLINGS_INFO, ABBREVIATIONS_INFO, REVIEW_INFO
        return deepcopy({k: value for k, value in self._contents.info.items() if k not in tables})

    def index(self, word: str) -> int:
        """The word's position in `words`.

        Args:
            word: A word of the graph.

        Examples:
            >>> g.words[g.index("Cat")]
            'cat'
        """
        with Lookup(self) as lookup:
            return lookup.require(word).positions[0]

    def completions(self, prefix: str, count: int = 10) -> list[str]:
        """The commonest words that start with a prefix.

        Args:
            prefix: The first letters, in any case.
            count: How many words, at most.

        Examples:
            >>> g.completions("vio", 3)
            ['violence', 'violent', 'violation']
        """
        return self._vocabulary.completions(prefix, count)

    def edges(self) -> tuple[Array, Array, Array]:
        """Tails, heads and lengths, with each edge once. The zero node, if any, is `len(g)`.

        Examples:
            >>> tails, heads, lengths = g.edges()
            >>> len(lengths)
            2003281
        """
        contents = self._contents
        return contents.tails.copy(), contents.heads.copy(), contents.weights * contents.step

    def to_frame(self) -> "DataFrame":
        """A pandas data frame with a row for each edge.

        Examples:
            >>> list(g.to_frame())
            ['a', 'b', 'length', 'relation']
        """
        return frames.of_edges(self)

    # The queries. Each one's file has its parameters, its meaning and its result.

    shortest_path = method(shortest_path)
    shortest_paths = method(shortest_paths)
    explain = method(explain)
    evidence = method(evidence)
    connect = method(connect)
    subgraph = method(subgraph)
    distances = method(distances)
    rank = method(rank)
    most_similar = method(most_similar)
    neighbors = method(neighbors)
    senses = method(senses)
    thesaurus = method(thesaurus)
    most_similar_to_given = method(most_similar_to_given)
    doesnt_match = method(doesnt_match)
    n_similarity = method(n_similarity)
    axis = method(axis)
    analogy = method(analogy)
    analogies = method(analogies)
    text_similarity = method(text_similarity)
    align = method(align)
    rank_texts = method(rank_texts)
    wmdistance = method(wmdistance)

    # Short ways to a part of a query's result.

    def similarity(self, a: str, b: str, *, unknown: Unknown = "error") -> float:
        """exp(−distance): 1 for a word and itself, and 0 where no path joins the two.

        Args:
            a: One word.
            b: Another word.
            unknown: "error", "guess", or "skip", which gives NaN.

        Examples:
            >>> g.similarity("cat", "dog") > g.similarity("cat", "piano")
            True
        """
        return math.exp(-self.distance(a, b, unknown=unknown))

    def distance(self, a: str, b: str, *, unknown: Unknown = "error") -> float:
        """The length of the shortest path, or `inf` where there is none.

        Args:
            a: One word.
            b: Another word.
            unknown: "error", "guess", or "skip", which gives NaN.

        Examples:
            >>> round(g.distance("cat", "dog"), 2)
            0.98
        """
        ends = self._vocabulary.exact_positions((a, b)) if unknown == "error" else None
        if ends is None:
            return self.shortest_path(a, b, unknown=unknown).distance
        # A lookup's report and a path's result would cost a fifth as much as the search.
        return pair_distance(self._adjacency, *ends) * self._contents.step

    def percentile(self, a: str, b: str, *, unknown: Unknown = "error") -> float:
        """The percentage of random pairs of common words that are farther apart than these two.

        Under 95, the pair is no closer than chance, and its path means little.

        Args:
            a: One word.
            b: Another word.
            unknown: "error", "guess", or "skip", which gives NaN.

        Examples:
            >>> g.percentile("tiger", "zoo") > 95 > g.percentile("tiger", "algebra")
            True
        """
        return self.chance.percentile(self.distance(a, b, unknown=unknown))

    def edge_source(self, a: str, b: str) -> Namer | None:
        """What supports an edge: "text", "dictionary", "spelling", or None if nothing does.

        Args:
            a: One end of an edge.
            b: The other end.

        Examples:
            >>> g.edge_source("cat", "dog")
            'text'
        """
        found = evidence(self, a, b)
        warn_of_changes(self, found)
        return found.source

    def path(
        self, a: str, b: str, *, avoid: Iterable[str] = (), unknown: Unknown = "error"
    ) -> list[str | None] | None:
        """The words on the shortest path, or None where there is no path.

        Args:
            a: The first word.
            b: The last word.
            avoid: Words that the path must not pass, in any of their forms.
            unknown: "error", "guess", or "skip", which gives None for an unknown end.

        Examples:
            >>> g.path("tiger", "zoo")
            ['tiger', 'lion', 'zoo']
        """
        return self.shortest_path(a, b, avoid=avoid, unknown=unknown).path

    def write_synonyms(
        self,
        words: Iterable[str],
        path: str | os.PathLike[str],
        topn: int = Default(10),
        *,
        k: int | None = None,
        nearest: bool = False,
        distinct: bool = True,
        pos: PartOfSpeech | None = None,
        min_similarity: float | None = None,
        unknown: Unknown = "skip",
    ) -> None:
        """Write each word's synonyms as CSV: word, synonym, similarity, path and note.

        Args:
            words: The words to look up.
            path: The file. It is replaced whole or not at all.
            topn: How many synonyms of each word, at most.
            k: Another name for `topn`.
            nearest: List the nearest words instead, among which are opposites and other words that
                are merely related. A graph without relations can give only these.
            distinct: As for `most_similar`, but on by default.
            pos: As for `most_similar`.
            min_similarity: As for `most_similar`.
            unknown: "error", "guess", or "skip", which gives an unknown word a row that says so.

        Examples:
            >>> g.write_synonyms(["big", "delete"], "synonyms.csv", topn=5)
        """
        found = synonyms(
            self,
            words,
            either_count(topn, k),
            nearest=nearest,
            distinct=distinct,
            pos=pos,
            min_similarity=min_similarity,
            unknown=unknown,
        )
        found.write(Path(path))
        warn_of_changes(self, found)

    @cached_property
    def wv(self) -> "KeyedVectors":
        """The graph with the query methods of gensim's `KeyedVectors`, for scripts that use one."""
        from wordpath._gensim.keyed_vectors import KeyedVectors

        return KeyedVectors(self)

    # As a Python value.

    def __len__(self) -> int:
        return len(self._contents.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self._contents.words)

    def __contains__(self, word: object) -> bool:
        return self._vocabulary.find(word) is not None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Graph) and self._contents.checksum == other._contents.checksum

    def __hash__(self) -> int:
        return hash(self._contents.checksum)

    def __repr__(self) -> str:
        return f"<wordpath.Graph: {len(self):,} words, {len(self._contents.tails):,} edges>"

    def _repr_html_(self) -> str:
        return drawings.graph_html(self)

    def __getstate__(self) -> bytes:
        # A pickle holds the graph's file and names only this class, so it outlives the code.
        return graph_file.encode(self._stored(self._stored_chance))

    def __setstate__(self, state: bytes | dict[str, Any]) -> None:
        if isinstance(state, bytes):
            stored = graph_file.decode(state, "The pickle")
        else:
            # An old pickle leaves arrays writable. `replace` checks and freezes them again.
            stored = Stored(replace(state["contents"]), state["contexts"], state.get("glosses"))
        Graph.__init__(self, *stored)

    # For wordpath's own code. These have no docstrings, which keeps them out of the manual.

    @property
    def contents(self) -> Contents:
        return self._contents

    @property
    def adjacency(self) -> SortedAdjacency:
        return self._adjacency

    @property
    def contexts(self) -> Evidence | None:
        return None if self.context_table is None else self._evidence

    @property
    def glosses(self) -> Glosses | None:
        return self._glosses

    @property
    def more_parts(self) -> Parts:
        return self._more_parts

    @cached_property
    def reasons(self) -> Reasons:
        return Reasons(self._contents, self._more_parts)

    @cached_property
    def context_table(self) -> Array | None:
        return self._evidence.table(self._contents) if self._evidence else None

    @property
    def analogist(self) -> Analogist:
        return Analogist(self)

    @cached_property
    def chance(self) -> Chance:
        return self._stored_chance or Chance(self._contents.counts, self._rows.measure)

    @cached_property
    def _rows(self) -> "DistanceRows":
        from wordpath._paths.rows import DistanceRows  # It loads numba.

        parts = self._contents
        return DistanceRows(parts.vertices, parts.tails, parts.heads, parts.weights, parts.step)

    @cached_property
    def _walks(self) -> "Walks":
        from wordpath._paths.walks import Walks  # It loads numba.

        return Walks(self._adjacency.local[0], self._contents.step)

    @cached_property
    def _components(self) -> Array:
        return components(self._contents.vertices, self._contents.tails, self._contents.heads)

    @cached_property
    def _log_counts(self) -> Array:
        logs: Array = np.log1p(self._contents.counts, dtype=np.float32)
        return logs

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self._contents.words)

    @cached_property
    def _edge_keys(self) -> Array:
        """They rise, so an edge can be found by its ends."""
        contents = self._contents
        return contents.tails.astype(np.int64) * contents.vertices + contents.heads

    @cached_property
    def _falling_counts(self) -> Array:
        return np.sort(self._contents.counts)[::-1]

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self._contents)

    @cached_property
    def _forms(self) -> Forms:
        return Forms(self._contents, self._vocabulary)

    @cached_property
    def _function_words(self) -> frozenset[int]:
        return find_function_words(self._contents, self._adjacency)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._contents)

    @cached_property
    def _reach(self) -> int:
        return reach(self._contents, self.chance)

    def _stored(self, chance: Chance | None) -> Stored:
        return Stored(self._contents, self.contexts, self._glosses, chance, self._more_parts)

    def _names(self, vertices: Iterable[int]) -> list[str | None]:
        words = self._contents.words
        return [words[vertex] if vertex < len(words) else None for vertex in vertices]
