"""Part of speech and WordNet depth for each word, so that serving needs no WordNet."""

import warnings
from dataclasses import replace
from functools import cache
from typing import Any

import nltk
import numpy as np
from nltk.corpus.reader import WordNetCorpusReader
from nltk.tag import PerceptronTagger

from wordpath import Graph, MissingDependencyError
from wordpath_analysis.labels import (
    DEPTH_ARRAY,
    DOWNLOAD_COMMAND,
    NOT_A_NOUN,
    PARTS_OF_SPEECH,
    POS_ARRAY,
)

# With the final slash, nltk also finds a folder inside the zip file that its downloader leaves.
_WORDNET, _TAGGER = "corpora/wordnet/", "taggers/averaged_perceptron_tagger_eng/"
_CLOSED_CLASSES = {"IN": "preposition", "TO": "preposition", "CD": "number"} | dict.fromkeys(
    ("CC", "DT", "EX", "MD", "PDT", "PRP", "PRP$", "RP", "WDT", "WP", "WP$", "WRB"), "function word"
)
# WordNet's letter, the start of the Penn tag, and our name.
_OPEN_CLASSES = (
    ("n", "NN", "noun"),
    ("v", "VB", "verb"),
    ("a", "JJ", "adjective"),
    ("r", "RB", "adverb"),
)


class _EnglishWordNet(WordNetCorpusReader):  # type: ignore[misc]
    """nltk's reader, less its table of other WordNet versions, which takes seconds to build."""

    def map_wn(self, version: str = "wordnet") -> None:
        return None


def data_is_installed() -> bool:
    try:
        nltk.data.find(_WORDNET)
        nltk.data.find(_TAGGER)
    except LookupError:
        return False
    return True


def annotate(graph: Graph) -> Graph:
    """The same graph with the word arrays `pos` and `wordnet_depth`."""
    if not data_is_installed():
        raise MissingDependencyError(f"Annotating needs nltk's data. Run `{DOWNLOAD_COMMAND}`.")
    with warnings.catch_warnings(action="ignore"):  # It warns that it knows only English.
        wordnet = _EnglishWordNet(nltk.data.find(_WORDNET), None)
    tagger = PerceptronTagger()

    @cache  # nltk's min_depth climbs to the root anew for every synset.
    def depth(synset: Any) -> int:
        return 1 + min(map(depth, synset.hypernyms() + synset.instance_hypernyms()), default=-1)

    depths, parts = [], []
    for word in graph.words:
        nouns = wordnet.synsets(word, "n")
        depths.append(min(map(depth, nouns), default=NOT_A_NOUN))
        parts.append(PARTS_OF_SPEECH.index(_part_of_speech(word, nouns, tagger, wordnet)))
    arrays = {DEPTH_ARRAY: np.array(depths, np.int8), POS_ARRAY: np.array(parts, np.uint8)}
    return Graph(replace(graph.contents, word_arrays={**graph.contents.word_arrays, **arrays}))


def _part_of_speech(word: str, nouns: list[Any], tagger: Any, wordnet: Any) -> str:
    """With no sentence around a word the tagger mostly guesses "noun", so WordNet checks it."""
    if word.isdecimal():
        return "number"
    tag = tagger.tag([word])[0][1]
    possible = [kind for kind in _OPEN_CLASSES if wordnet.morphy(word.lower(), kind[0])]
    if tag in _CLOSED_CLASSES and (word in tagger.tagdict or not possible):
        return _CLOSED_CLASSES[tag]
    if not possible:
        return "other"
    name = next((kind for kind in possible if tag.startswith(kind[1])), possible[0])[2]
    if name == "noun" and nouns and nouns[0].lemma_names()[0][0].isupper():
        return "proper noun"
    return name
