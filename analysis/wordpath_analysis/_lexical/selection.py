"""Choosing the words that a question is asked over: a part of speech, or no numbers and names."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args
from unicodedata import category

import numpy as np

from wordpath import ArgumentError, Graph
from wordpath._annotations import PARTS_OF_SPEECH, POS_ARRAY, require_english
from wordpath._numeric.compiled import Array
from wordpath_analysis._lexical.word_kinds import has_part

Exclusion = Literal["numbers", "names"]
Choices = str | Iterable[str] | None


@dataclass(frozen=True)
class Selection:
    """With no `pos`, words of any part of speech are chosen."""

    pos: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()

    @classmethod
    def of(cls, pos: Choices, exclude: Choices) -> "Selection":
        return cls(
            _checked("pos", pos, PARTS_OF_SPEECH), _checked("exclude", exclude, get_args(Exclusion))
        )

    def members(self, graph: Graph) -> Array:
        """The positions of the chosen words. Numbers can be left out of any graph."""
        chosen = np.ones(len(graph), bool)
        if self.pos or "names" in self.exclude:
            require_english(graph, POS_ARRAY, "there are no parts of speech or names to choose by")
        if self.pos:
            chosen &= has_part(graph, *self.pos)
        if "names" in self.exclude:
            # Most words that WordNet lacks are names.
            chosen &= ~has_part(graph, "proper noun", "other")
        if "numbers" in self.exclude:
            chosen &= ~has_part(graph, "number")
            # Not isnumeric, which is true of the letter that starts 一起, "together".
            chosen &= [category(word[0])[0] != "N" for word in graph.contents.words]
        if not chosen.any():
            raise ArgumentError("No word of this graph is left by that choice of pos and exclude.")
        return np.flatnonzero(chosen)


def _checked(name: str, given: Choices, allowed: tuple[str, ...]) -> tuple[str, ...]:
    """In one order, so that equal choices share their results."""
    values = [given] if isinstance(given, str) else list(given or ())
    spelled = [str(value).strip().lower().replace("_", " ").replace("-", " ") for value in values]
    for value, spelling in zip(values, spelled, strict=True):
        if spelling not in allowed:
            raise ArgumentError(f"{name} must be among {', '.join(allowed)}, not {value!r:.100}.")
    return tuple(each for each in allowed if each in spelled)
