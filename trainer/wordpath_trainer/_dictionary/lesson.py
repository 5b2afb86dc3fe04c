"""All that one dictionary teaches about one vocabulary."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordpath import Progress
from wordpath.errors import CorpusError
from wordpath.internal.arrays import Array
from wordpath.internal.reasons import english
from wordpath.internal.support import some_of
from wordpath.tokens import TokenRule
from wordpath_trainer import ranks
from wordpath_trainer._dictionary.entries import Dictionary
from wordpath_trainer._dictionary.reading import read_dictionary
from wordpath_trainer._dictionary.relations import Relations
from wordpath_trainer._dictionary.sense_edges import sense_edges
from wordpath_trainer._dictionary.senses import Senses, merge_senses
from wordpath_trainer._dictionary.teaching import teach
from wordpath_trainer._dictionary.uses import Lexicon
from wordpath_trainer._embed.encoder import Encoders
from wordpath_trainer._embed.teacher import Teacher
from wordpath_trainer._reasons.ties import Ties
from wordpath_trainer._runtime.cache import Cache
from wordpath_trainer.settings import DistilSettings

_ENOUGH_DEFINITIONS = 10_000


class Conclusions(NamedTuple):
    senses: Senses
    named: Ties
    of_senses: Ties
    opposition: csr_array


class Vocabulary(NamedTuple):
    """`counts` says how much text each word's vector rests on, `frequencies` how common it is."""

    words: Sequence[str]
    rule: TokenRule
    counts: Array
    frequencies: Array


class Lesson:
    """`teacher` is the given one with the dictionary in it. `encode` reads definitions."""

    def __init__(
        self,
        dictionary: Dictionary,
        vocabulary: Vocabulary,
        given: Teacher,
        encode: Callable[[list[str]], Array] | None,
    ) -> None:
        words, rule, counts, frequencies = vocabulary
        is_english = english.is_english(rule.language, words)
        self.lexicon = lexicon = Lexicon(dictionary, words, rule, given.vectors, is_english)
        self._mentions, encoded = lexicon.mentions(), None
        if encode:
            used = set(lexicon.uses.synsets.tolist())
            texts = enumerate(synset.definition for synset in dictionary.synsets)
            definitions = [text if at in used else "" for at, text in texts]
            encoded = encode([*definitions, *(words if len(used) < _ENOUGH_DEFINITIONS else ())])
        self.taught = teach(lexicon, self._mentions, given.vectors, counts, frequencies, encoded)
        # Definitions connect their words, and all that was connected to any of them.
        is_placed = np.asarray(self.taught.words.any(axis=1))
        if not is_placed[lexicon.is_headword].any():
            raise CorpusError(f"The dictionary {dictionary.name} has none of the graph's words.")
        defined = np.append(lexicon.uses.words, self._mentions[lexicon.uses.synsets].indices)
        is_reached = np.isin(given.components, given.components[defined]) & is_placed
        self.teacher = Teacher(self.taught.words, np.where(is_reached, 0, given.components + 1))
        if lost := [*compress(words, lexicon.is_headword & ~is_placed)]:
            note = "Terms that get no edge, because their definitions have no known word"
            warnings.warn(f"{note}: {some_of(lost)}.", stacklevel=1)

    def conclusions(self, nearest: Array) -> Conclusions:
        """From each word's nearest words, by `teacher`."""
        senses = merge_senses(self.lexicon, self.taught, nearest)
        relations = Relations(self.lexicon, self.taught, senses)
        of_senses = sense_edges(self.lexicon, self._mentions, senses, self.taught.words)
        return Conclusions(senses, relations.ties(), of_senses, relations.opposition())


def dictionary_of(settings: DistilSettings, progress: Progress) -> Dictionary | None:
    if (source := settings.dictionary) is None:
        return None
    progress.start("Reading the dictionary", None)
    return ranks.from_leader(lambda: read_dictionary(source))


def taught(
    teacher: Teacher,
    dictionary: Dictionary,
    vocabulary: Vocabulary,
    encoders: Encoders | None,
    cache: Cache,
    progress: Progress,
) -> tuple[Teacher, Lesson | None]:
    """Every rank gets the new teacher, and the leader the lesson too."""
    lesson, encode = None, partial(encoders.encode_definitions, cache=cache) if encoders else None

    def learn() -> Teacher:
        nonlocal lesson
        progress.start("Learning from the dictionary", None)
        lesson = Lesson(dictionary, vocabulary, teacher, encode)
        return lesson.teacher

    return ranks.from_leader(learn), lesson
