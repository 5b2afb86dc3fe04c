"""Some of a graph's words, with the edges among those words alone."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from wordpath._numeric.compiled import Array
from wordpath_analysis._lexical.selection import Choices, Selection
from wordpath_analysis._memoize import memoize
from wordpath_analysis._structure.word_graph import weights_of

if TYPE_CHECKING:
    from wordpath_analysis.study import Study


@dataclass(frozen=True)
class InducedSubgraph:
    """`members` are positions in the whole graph, and `weights` has a row for each."""

    members: Array
    weights: csr_array
    step: float
    seed: int


def subgraph_of(study: "Study", pos: Choices = None, exclude: Choices = None) -> InducedSubgraph:
    selection = Selection.of(pos, exclude)
    # The whole graph's results are kept apart, where no run of selections can push them out.
    return _whole(study) if selection == Selection() else _selected(study, selection)


@memoize
def _whole(study: "Study") -> InducedSubgraph:
    members = np.arange(len(study.graph))
    return InducedSubgraph(members, weights_of(study), study.graph.contents.step, study.seed)


@memoize
def _selected(study: "Study", selection: Selection) -> InducedSubgraph:
    members = selection.members(study.graph)
    weights = weights_of(study)[members][:, members]
    return InducedSubgraph(members, weights, study.graph.contents.step, study.seed)
