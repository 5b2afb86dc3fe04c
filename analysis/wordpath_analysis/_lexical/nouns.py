"""The nouns of a graph, in levels by their hops from a root, and each one's place in WordNet."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from wordpath import ArgumentError, Graph
from wordpath.internal.arrays import (
    DOWNLOAD_COMMAND,
    PARTS_OF_SPEECH,
    POS_ARRAY,
    TREE_INFO,
    Array,
    require_english,
)
from wordpath.internal.support import counted
from wordpath_analysis._lexical.labels import DEPTH_ARRAY, HYPERNYM_ARRAY, NOT_A_NOUN, SENSES_ARRAY
from wordpath_analysis._lexical.word_kinds import has_part
from wordpath_analysis._memoize import memoize

_EXAMPLES = 10
_NOT_IN_WORDNET = "WordNet lacks this word, so only the graph places it."
_ANNOTATE = f"Run `{DOWNLOAD_COMMAND}` and `wordpath annotate GRAPH.wpg`"


@dataclass(frozen=True)
class Level:
    """The nouns that are `level` hops from the root. A last row that is not `reached` holds those
    with no path from it: they have no level, and the correlations rank them last. `examples` are
    words that are mostly nouns."""

    level: int
    size: int
    reached: bool
    mean_wordnet_level: float
    examples: list[str]


@dataclass(frozen=True)
class WordNetSense:
    """The sense of a noun that best fits its neighbours in the graph. `level` is that sense's
    depth, and `other_senses` is how many more noun senses WordNet has for the word. `synset` and
    `gloss`, its name and its definition, are None if the graph holds no definitions."""

    synset: str | None
    gloss: str | None
    level: int
    other_senses: int


@dataclass(frozen=True)
class Placement:
    """One noun's place. `level` is None if the root cannot reach it. `chain` runs from the root to
    it over words that are mostly nouns, or is None where nothing does. `wordnet_level` is the least
    depth of its senses, and `wordnet_chain` runs from WordNet's own root to `sense`. All three are
    None if WordNet lacks the word, and the last two if the graph holds only depths. `broader` is
    the words of `Study.broader`, and `notes` are sentences to show beside all this."""

    word: str
    level: int | None
    wordnet_level: int | None
    chain: list[str] | None
    wordnet_chain: list[str] | None
    sense: WordNetSense | None
    broader: list[str]
    notes: list[str]


class Nouns:
    """The subgraph of the words that WordNet knows as nouns. A noun's number is its place in
    `members`, and `top` is that of the root."""

    def __init__(self, graph: Graph, weights: csr_array) -> None:
        require_english(graph, DEPTH_ARRAY, "there is no hierarchy to compare with")
        depths = graph.contents.word_arrays[DEPTH_ARRAY]
        self._graph, self._weights = graph, weights
        self.members = np.flatnonzero(depths != NOT_A_NOUN)
        self.depths = depths[self.members]
        self._edges = weights[self.members][:, self.members].astype(np.float64)
        self._is_shown = has_part(graph, "noun", "proper noun")[self.members]
        if POS_ARRAY not in graph.contents.word_arrays:
            self._is_shown[:] = True

    @memoize
    def search(self, top: int) -> tuple[Array, Array]:
        """Each noun's level as the paper counts it, and whether it is reached."""
        hops = dijkstra(self._edges, indices=top, unweighted=True)
        reached = np.isfinite(hops)
        return np.where(reached, hops, hops[reached].max() + 1).astype(np.int64), reached

    @memoize
    def _ways(self, top: int) -> tuple[Array, Array]:
        """The cost of the shortest of each noun's ways with the fewest edges, and the noun before
        it on that way. Only words that are mostly nouns lead on."""
        arcs = self._edges.tocoo()
        kept = self._is_shown[arcs.row] | (arcs.row == top)
        costs = arcs.data[kept] + arcs.data.sum()
        onward = csr_array((costs, (arcs.row[kept], arcs.col[kept])), shape=arcs.shape)
        costs, parents = dijkstra(onward, indices=top, return_predecessors=True)
        return costs, parents

    def _chain(self, noun: int, top: int) -> list[str] | None:
        upwards, (_, parents) = [noun], self._ways(top)
        while parents[upwards[-1]] >= 0:
            upwards.append(parents[upwards[-1]])
        return [self.name(link) for link in reversed(upwards)] if upwards[-1] == top else None

    def level(self, level: int, levels: Array, reached: Array) -> Level:
        nouns = np.flatnonzero(levels == level)
        shown = nouns[self._is_shown[nouns]] if level else nouns
        examples = [self.name(noun) for noun in shown[:_EXAMPLES]]
        depth = float(self.depths[nouns].mean())
        return Level(level, len(nouns), bool(reached[nouns[0]]), depth, examples)

    def place(self, word: str, top: int) -> Placement:
        graph, position = self._graph, self._graph.index(word)
        # WordNet gives "selfie" no part of speech, and so does not say that it is no noun.
        if position not in self.members and has_part(graph, "other")[position]:
            return self._place_by_neighbors(position, top)
        noun, senses = self.position(word), graph.contents.word_arrays.get(SENSES_ARRAY)
        # WordNet knows "or" and "was" as nouns only by an accident of spelling.
        if senses is not None and not senses[position]:
            raise ArgumentError(f"{word!r} is not used as a noun, so it is in no hierarchy.")
        levels, reached = self.search(top)
        wordnet_chain, sense = _wordnet_chain(graph, position), None
        if wordnet_chain and senses is not None:
            synset, gloss = (graph.glosses and graph.glosses.of_word(position)) or (None, None)
            sense = WordNetSense(synset, gloss, len(wordnet_chain) - 1, int(senses[position]) - 1)
        notes = _notes(sense)
        if not self._is_shown[noun]:
            part = PARTS_OF_SPEECH[graph.contents.word_arrays[POS_ARRAY][position]]
            notes.insert(0, f"This word is seldom a noun. Its usual part of speech is: {part}.")
        return Placement(
            word=self.name(noun),
            level=int(levels[noun]) if reached[noun] else None,
            wordnet_level=int(self.depths[noun]),
            chain=self._chain(noun, top),
            wordnet_chain=wordnet_chain,
            sense=sense,
            broader=[],
            notes=notes,
        )

    def _place_by_neighbors(self, position: int, top: int) -> Placement:
        """Where the word would stand if it were among the nouns."""
        word, edges = (
            self._graph.contents.words[position],
            self._weights[[position]][:, self.members],
        )
        (levels, reached), near = self.search(top), edges.indices
        above = levels[near[reached[near]]]
        leads_on = self._is_shown[near] | (near == top)
        costs = self._ways(top)[0][near[leads_on]] + edges.data[leads_on]
        chain = self._chain(near[leads_on][costs.argmin()], top) if len(costs) else None
        level = int(above.min()) + 1 if len(above) else None
        chain = [*chain, word] if chain else None
        return Placement(word, level, None, chain, None, None, [], [_NOT_IN_WORDNET])

    def position(self, word: str) -> int:
        found = np.flatnonzero(self.members == self._graph.index(word))
        if not len(found):
            raise ArgumentError(f"{word!r} is not a noun in WordNet, so it is in no hierarchy.")
        return int(found[0])

    def name(self, noun: int) -> str:
        return self._graph.contents.words[int(self.members[noun])]


def _wordnet_chain(graph: Graph, position: int) -> list[str] | None:
    """From WordNet's root to the word. None if the graph holds only depths."""
    tree, arrays = graph.contents.info.get(TREE_INFO), graph.contents.word_arrays
    if tree is None or HYPERNYM_ARRAY not in arrays:
        return None
    upwards, synset = [graph.contents.words[position]], arrays[HYPERNYM_ARRAY][position]
    # The bound ends the walk in a damaged tree too.
    while synset >= 0 and len(upwards) <= len(tree["names"]):
        upwards.append(tree["names"][synset])
        synset = tree["parents"][synset]
    return upwards[::-1]


def _notes(sense: WordNetSense | None) -> list[str]:
    if sense is None:
        return [
            "This graph's annotations do not say which sense fits a word, so WordNet's chain is "
            f"that of the shallowest. {_ANNOTATE} to annotate it again."
        ]
    notes = []
    if sense.other_senses:
        others = counted(sense.other_senses, "other noun sense")
        notes.append(f"WordNet has {others} of this word. This one fits its neighbours best.")
    if sense.gloss is None:
        notes.append(
            "This graph holds no definitions, as happens when an older graph is copied without its "
            f".glosses file. {_ANNOTATE} to add them."
        )
    return notes
