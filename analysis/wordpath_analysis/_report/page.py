"""Filling the page's template. It has no script and loads nothing, so it opens offline."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from wordpath import __version__
from wordpath.internal.arrays import PARTS_OF_SPEECH
from wordpath_analysis._report import drawing
from wordpath_analysis._report.analysis import Analysis
from wordpath_analysis.study import Study

_BINS = 25
# Tables 5 and 6 of Ryabinin et al. (2020).
_PUBLISHED_CORES = {"Euclidean THR": (275, 198), "Poincaré THR": (235, 156), "Graph": (197, 21)}
_PUBLISHED_CORRELATIONS = {
    "Euclidean THR": (0.016, 0.118),
    "Euclidean KNN": (0.149, 0.539),
    "Poincaré THR": (0.018, 0.122),
    "Poincaré KNN": (0.124, 0.094),
    "Graph": (0.199, 0.650),
}


def render(studies: Sequence[Study], analyses: Sequence[Analysis]) -> str:
    """`analyses` holds that of each study, in the same order."""
    templates = Environment(
        loader=PackageLoader("wordpath_analysis._report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["figure"] = _figure
    edges, histograms = _histograms(analyses)
    graphs = [
        {**vars(analysis), "drawings": drawing.drawings(study), "histogram": histogram}
        for study, analysis, histogram in zip(studies, analyses, histograms, strict=True)
    ]
    levels = [level for each in analyses if each.hierarchy for level in each.hierarchy.levels]
    return templates.get_template("report.html").render(
        graphs=graphs,
        bin_edges=edges,
        most_clusters=_axis_top(count for counts in histograms for count in counts),
        most_nouns=_axis_top(level.size for level in levels),
        reached_levels=1 + max((each.level for each in levels if each.reached), default=0),
        any_unreached=not all(level.reached for level in levels),
        most_drawn=drawing.MOST_WORDS,
        parts=[*PARTS_OF_SPEECH[1:], PARTS_OF_SPEECH[0]],
        frame=(drawing.WIDTH, drawing.HEIGHT),
        published_cores=_PUBLISHED_CORES,
        published_correlations=_PUBLISHED_CORRELATIONS,
        version=__version__,
    )


def _histograms(analyses: Sequence[Analysis]) -> tuple[list[float], list[list[int]]]:
    """Of the clusters' normalised δ, on one axis for all graphs."""
    deltas = [[c.normalized_delta or 0 for c in a.hyperbolicity.clusters or ()] for a in analyses]
    largest = max((delta for each in deltas for delta in each), default=0)
    edges = np.linspace(0, 0.05 * (largest // 0.05 + 1), _BINS + 1)
    return edges.tolist(), [np.histogram(each, edges)[0].tolist() for each in deltas]


def _axis_top(counts: Iterable[int]) -> int:
    """A round, even number that no count is above. All the graphs' columns are drawn against it."""
    tallest = max(counts, default=0)
    step = 2 * int(10 ** max(len(str(tallest)) - 2, 0))
    return max(math.ceil(tallest / step), 1) * step


def _figure(value: Any, form: str = ",") -> str:
    return "–" if value is None else format(value, form).replace("-", "−")
