"""Choosing the words that a question is asked over: a part of speech, or no numbers and names."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args
from unicodedata import category

import numpy as np
from scipy.sparse import csr_array

from wordpath import ArgumentError
from wordpath.internal.arrays import PARTS_OF_SPEECH, POS_ARRAY, Array, require_english
from wordpath_analysis._lexical.word_kinds import has_part
from wordpath_analysis._memoize import memoize
from wordpath_analysis._structure.word_graph import weights_of

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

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

    def __str__(self) -> str:
        """What was given, for a refusal."""
        return " and ".join(f"{name}={','.join(of)}" for name, of in vars(self).items() if of)


@dataclass(frozen=True)
class Subgraph:
    """Some words, with the edges among them alone. `members` are positions in the whole graph, and
    `weights` has a row for each."""

    members: Array
    weights: csr_array
    step: float
    seed: int


def subgraph_of(study: "Study", pos: Choices = None, exclude: Choices = None) -> Subgraph:
    selection = Selection.of(pos, exclude)
    # The whole graph's results are kept apart, where no run of selections can push them out.
    return _whole(study) if selection == Selection() else _selected(study, selection)


@memoize
def _whole(study: "Study") -> Subgraph:
    members = np.arange(len(study.graph))
    return Subgraph(members, weights_of(study), study.graph.contents.step, study.seed)


@memoize
def _selected(study: "Study", selection: Selection) -> Subgraph:
    """Numbers can be left out of any graph."""
    graph, chosen = study.graph, np.ones(len(study.graph), bool)
    if selection.pos:
        require_english(graph, POS_ARRAY, "there are no parts of speech to choose by")
        chosen &= has_part(graph, *selection.pos)
    if "names" in selection.exclude:
        require_english(graph, POS_ARRAY, "names cannot be told from other words")
        # Most words that WordNet lacks are names.
        chosen &= ~has_part(graph, "proper noun", "other")
    if "numbers" in selection.exclude:
        chosen &= ~has_part(graph, "number")
        # Not isnumeric, which is true of the letter that starts 一起, "together".
        chosen &= [category(word[0])[0] != "N" for word in graph.contents.words]
    if not chosen.any():
        raise ArgumentError(f"No word of this graph is left by {selection}.")
    members = np.flatnonzero(chosen)
    return Subgraph(
        members, weights_of(study)[members][:, members], graph.contents.step, study.seed
    )


def _checked(name: str, given: Choices, allowed: tuple[str, ...]) -> tuple[str, ...]:
    """In one order, so that equal choices share their results."""
    values = [given] if isinstance(given, str) else list(given or ())
    spelled = [str(value).strip().lower().replace("_", " ").replace("-", " ") for value in values]
    for value, spelling in zip(values, spelled, strict=True):
        if spelling not in allowed:
            raise ArgumentError(f"{name} must be among {', '.join(allowed)}, not {value!r:.100}.")
    return tuple(each for each in allowed if each in spelled)
