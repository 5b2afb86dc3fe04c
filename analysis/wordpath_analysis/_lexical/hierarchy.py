"""How well hop counts from a root noun agree with depth in WordNet (GraphGlove, section 5.2)."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import scipy

from wordpath import ArgumentError, Result
from wordpath.internal.arrays import Array
from wordpath.internal.queries import Lookup, Unknown
from wordpath_analysis._lexical.broader import broader
from wordpath_analysis._lexical.nouns import Level, Nouns, Placement
from wordpath_analysis._lexical.word_kinds import frequency_percentiles, taught_by_wordnet
from wordpath_analysis._memoize import memoize
from wordpath_analysis._structure.word_graph import names, weights_of

if TYPE_CHECKING:
    from wordpath_analysis.study import Study

DEFAULT_ROOT = "entity"
_SHUFFLES = 499
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Shuffled:
    """A correlation when the nouns but the root swap levels at random: its mean, where 95% of
    shuffles fall, and the chance that a shuffle reaches the real one."""

    mean: float
    interval: tuple[float, float]
    p_value: float


@dataclass(frozen=True)
class Hierarchy(Result):
    """A correlation is None where one side does not vary. The level correlation is over
    `level_points` points, one for each of WordNet's levels. `frequency_correlation` is the word
    correlation that ranking the nouns from common to rare would score, and `partial_correlation`
    is what remains of the graph's with frequency held fixed. `word` and `level_words` are None
    unless a word or a level was asked for. With `taught_by_wordnet`, the graph learnt from what it
    is compared with, so the correlations are no test of it."""

    root: str
    nouns: int
    word_correlation: float | None
    level_correlation: float | None
    levels: list[Level]
    level_points: int
    shuffled_word_correlation: Shuffled | None
    shuffled_level_correlation: Shuffled | None
    frequency_correlation: float | None
    partial_correlation: float | None
    taught_by_wordnet: bool
    word: Placement | None = None
    level_words: list[str] | None = None


def hierarchy(
    study: "Study",
    root: str = DEFAULT_ROOT,
    word: str | None = None,
    *,
    level: int | None = None,
    unknown: Unknown = "error",
) -> Hierarchy:
    """Nouns in levels by their hops from a root, and how well that agrees with WordNet.

    A hop may be any edge, so the levels are no taxonomy.
    A graph without English annotations raises `NotAnnotatedError`.

    Args:
        root: The noun at level 0.
        word: A noun whose own place is wanted too.
        level: A row of `levels` whose nouns are all wanted too.
        unknown: With "guess", the known word that its spelling suggests stands for a word.

    Examples:
        >>> study.hierarchy(word="oak").word.chain[0]
        'entity'
    """
    lookup, nouns = Lookup(study.graph, unknown), _nouns(study)
    root = lookup.word(root)
    top, placement = nouns.position(root), None
    if word is not None:
        placement = nouns.place(lookup.word(word), top)
        steps = broader(study, placement.word).steps
        placement = replace(placement, broader=[step.word for step in steps])
    listed = None if level is None else level_words(study, level, root)
    return replace(_agreement(study, top), word=placement, level_words=listed, **lookup.report())


def levels(study: "Study", root: str = DEFAULT_ROOT) -> Array:
    """An array of every word's level in the hierarchy, or -1 for one that has none.

    Only the nouns that the root can reach have a level.

    Args:
        root: The noun at level 0.

    Examples:
        >>> int(study.levels()[g.index("entity")])
        0
    """
    nouns, found = _nouns(study), np.full(len(study.graph), -1)
    hops, reached = nouns.search(nouns.position(root))
    found[nouns.members[reached]] = hops[reached]
    return found


def level_words(study: "Study", level: int, root: str = DEFAULT_ROOT) -> list[str]:
    """All the nouns in one row of the hierarchy's `levels`, in the graph's order.

    Args:
        level: The row's `level`. A last row that is not `reached` has one too.
        root: The noun at level 0.

    Examples:
        >>> len(study.level_words(2)) == study.hierarchy().levels[2].size
        True
    """
    nouns = _nouns(study)
    hops, _ = nouns.search(nouns.position(root))
    if not 0 <= level <= hops.max():
        raise ArgumentError(f"level must be from 0 to {hops.max()}, not {level}.")
    return names(study.graph, nouns.members[hops == level])


@memoize
def _nouns(study: "Study") -> Nouns:
    return Nouns(study.graph, weights_of(study))


@memoize
def _agreement(study: "Study", top: int) -> Hierarchy:
    nouns = _nouns(study)
    levels, reached = nouns.search(top)
    _, groups, sizes = np.unique(nouns.depths, return_inverse=True, return_counts=True)
    depth_ranks, level_ranks = _unit_ranks(nouns.depths), _unit_ranks(levels)

    def correlations(order: Array) -> tuple[float, float]:
        mean_levels = np.bincount(groups, levels[order]) / sizes
        by_level = _unit_ranks(np.arange(len(sizes))) @ _unit_ranks(mean_levels)
        return float(np.sum(depth_ranks * level_ranks[order])), float(by_level)

    random, unshuffled = np.random.default_rng(study.seed), np.arange(len(levels))
    # The root is at level 0 by construction, so a fair baseline gets that point too.
    others = np.delete(unshuffled, top)
    orders = (np.insert(random.permutation(others), top, top) for _ in range(_SHUFFLES))
    real, shuffled = correlations(unshuffled), np.transpose([*map(correlations, orders)])
    by_word, by_level = map(_correlation, real)
    by_frequency, partial = _against_frequency(study, depth_ranks, level_ranks)
    return Hierarchy(
        root=nouns.name(top),
        nouns=len(levels),
        word_correlation=by_word,
        level_correlation=by_level,
        levels=[nouns.level(level, levels, reached) for level in range(levels.max() + 1)],
        level_points=len(sizes),
        shuffled_word_correlation=_baseline(by_word, shuffled[0]),
        shuffled_level_correlation=_baseline(by_level, shuffled[1]),
        frequency_correlation=_correlation(by_frequency),
        partial_correlation=_correlation(partial),
        taught_by_wordnet=taught_by_wordnet(study.graph),
    )


def _against_frequency(study: "Study", depths: Array, levels: Array) -> tuple[float, float]:
    """Of unit ranks: depth's correlation with rarity, and with level once rarity is taken
    out of both."""
    percentiles = frequency_percentiles(study.graph)
    if percentiles is None:
        return np.nan, np.nan
    rarity = _unit_ranks(-percentiles[_nouns(study).members])
    depths_left, levels_left = (each - (each @ rarity) * rarity for each in (depths, levels))
    spread = float(np.linalg.norm(depths_left) * np.linalg.norm(levels_left))
    partial = depths_left @ levels_left / spread if spread > _ROUNDING else np.nan
    return float(depths @ rarity), float(partial)


def _unit_ranks(values: Array) -> Array:
    """The product of two of these is Spearman's correlation. NaN where nothing varies."""
    ranks: Array = scipy.stats.rankdata(values) - (len(values) + 1) / 2
    return ranks / (np.linalg.norm(ranks) or np.nan)


def _correlation(value: float) -> float | None:
    return None if np.isnan(value) else float(np.clip(value, -1, 1))


def _baseline(real: float | None, shuffled: Array) -> Shuffled | None:
    if real is None:
        return None
    shuffled = np.nan_to_num(shuffled)
    low, high = np.percentile(shuffled, (2.5, 97.5)).tolist()
    p_value = (1 + int(np.sum(shuffled >= real - 1e-12))) / (1 + len(shuffled))
    return Shuffled(float(shuffled.mean()), (low, high), p_value)
