"""Each word's part of speech, and each noun's place in WordNet, so that serving needs neither."""

import re
from dataclasses import replace

import nltk
import numpy as np
from scipy.sparse import csr_array

from wordpath import Graph, MissingDependencyError
from wordpath.internal.arrays import (
    DIGEST_KEY,
    DOWNLOAD_COMMAND,
    PARTS_OF_SPEECH,
    POS_ARRAY,
    TREE_INFO,
    Glosses,
)
from wordpath_analysis._lexical.labels import (
    DEPTH_ARRAY,
    HYPERNYM_ARRAY,
    NO_HYPERNYM,
    NOT_A_NOUN,
    SENSES_ARRAY,
)
from wordpath_analysis._lexical.parts_of_speech import closed_class, odds_of, parts_of_speech
from wordpath_analysis._lexical.sense_choice import SenseChoice, noun_senses
from wordpath_analysis._lexical.wordnet import FOLDER, WordNet
from wordpath_analysis._structure.word_graph import strength_matrix, strongest, weight_matrix

_NEIGHBOURS = 20


def data_is_installed() -> bool:
    try:
        nltk.data.find(FOLDER)
    except LookupError:
        return False
    return True


def annotate_if_possible(graph: Graph) -> Graph:
    """Where nltk's data is not installed, the graph stays as it is."""
    return annotate(graph) if data_is_installed() else graph


def annotate(graph: Graph) -> Graph:
    """The same graph with each word's part of speech, and each noun's least depth and the sense
    that fits its neighbours."""
    if not data_is_installed():
        raise MissingDependencyError(f"Annotating needs nltk's data. Run `{DOWNLOAD_COMMAND}`.")
    return Annotator(graph.contents.words).annotate(graph)


class Annotator:
    """Most of the work needs only the words, so it can be done before they have a graph."""

    def __init__(self, words: tuple[str, ...]) -> None:
        wordnet = self._wordnet = WordNet()
        senses = [{} if _is_grammar(word) else noun_senses(word, wordnet) for word in words]
        self._senses, self._odds = SenseChoice(words, senses, wordnet), odds_of(words, wordnet)
        self._arrays = {
            DEPTH_ARRAY: np.array([_least_depth(word, wordnet) for word in words], np.int8),
            SENSES_ARRAY: np.array([*map(len, senses)], np.uint8),
        }

    def annotate(self, graph: Graph) -> Graph:
        wordnet, words, neighbours = self._wordnet, graph.contents.words, _neighbours(graph)
        chosen = self._senses.chosen(neighbours)
        parts = parts_of_speech(words, neighbours, self._odds)
        for at, offset in enumerate(chosen):
            if parts[at] == "noun" and offset and _is_name(words[at], offset, wordnet):
                parts[at] = "proper noun"
        tree = _Tree(wordnet)
        hypernyms = [tree.number_above(offset) if offset else NO_HYPERNYM for offset in chosen]
        glosses = Glosses.of(
            [(wordnet.name(at), wordnet.synset(at).definition) if at else None for at in chosen]
        )
        arrays = {
            **graph.contents.word_arrays,
            **self._arrays,
            # WordNet has some 17,000 noun synsets with anything under them.
            HYPERNYM_ARRAY: np.array(hypernyms, np.int16),
            POS_ARRAY: np.array([*map(PARTS_OF_SPEECH.index, parts)], np.uint8),
        }
        stored_tree = {"names": tree.names, "parents": tree.parents, DIGEST_KEY: glosses.digest}
        info = {**graph.contents.info, TREE_INFO: stored_tree}
        contents = replace(graph.contents, word_arrays=arrays, info=info)
        return Graph(contents, graph.contexts, glosses, more_parts=graph.more_parts)


class _Tree:
    """The synsets on the shortest chains up to the root, each numbered after its parent."""

    def __init__(self, wordnet: WordNet) -> None:
        self.names: list[str] = []
        self.parents: list[int] = []
        self._wordnet = wordnet
        self._numbers: dict[str, int] = {}

    def number_above(self, offset: str) -> int:
        parent = min(self._wordnet.synset(offset).above, key=self._wordnet.depth, default=None)
        if parent is None:
            return NO_HYPERNYM
        if parent not in self._numbers:
            self.parents.append(self.number_above(parent))
            self._numbers[parent] = len(self.names)
            self.names.append(self._wordnet.synset(parent).lemmas[0].replace("_", " "))
        return self._numbers[parent]


def _neighbours(graph: Graph) -> csr_array:
    return strongest(strength_matrix(weight_matrix(graph), graph.contents.step), _NEIGHBOURS)


def _least_depth(word: str, wordnet: WordNet) -> int:
    offsets = (offset for lemma in wordnet.lemmas(word, "n") for offset in wordnet.offsets(lemma))
    return min(map(wordnet.depth, offsets), default=NOT_A_NOUN)


def _is_grammar(word: str) -> bool:
    """Nobody means Oregon by "or". A will, a mine and a can are nouns all the same."""
    is_also_noun = word.lower() in ("being", "can", "inside", "might", "mine", "outside", "will")
    return closed_class(word) not in (None, "number") and not is_also_noun


def _is_name(word: str, offset: str, wordnet: WordNet) -> bool:
    """Whether WordNet writes the word with a capital in this sense."""
    forms = wordnet.lemmas(word, "n")
    spellings = [lemma for lemma in wordnet.synset(offset).lemmas if lemma.lower() in forms]
    # A phrase goes by its last word: "New_York" is a name, and "T-shirt" is not.
    return not any(re.split("[_-]", lemma)[-1].islower() for lemma in spellings)
