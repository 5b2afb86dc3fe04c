"""Filling the page's template. It has no script and loads nothing, so it opens offline."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from wordpath import __version__
from wordpath.internal.arrays import PARTS_OF_SPEECH
from wordpath_analysis._report import drawing
from wordpath_analysis._report.analysis import Analysis
from wordpath_analysis.study import Study

_BINS, _BIN_WIDTH = 20, 0.01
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
    histograms = [*map(_histogram, analyses)]
    graphs = [
        {**vars(analysis), "drawings": drawing.drawings(study), "histogram": histogram}
        for study, analysis, histogram in zip(studies, analyses, histograms, strict=True)
    ]
    levels = [level for each in analyses if each.hierarchy for level in each.hierarchy.levels]
    return templates.get_template("report.html").render(
        graphs=graphs,
        delta_ticks=[(at / _BINS, f"{at * _BIN_WIDTH:.2f}") for at in range(0, _BINS, 4)],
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


def _histogram(analysis: Analysis) -> list[int]:
    """Of the clusters' normalised δ, in the explorer's bins. The last has no upper end."""
    deltas = [each.normalized_delta or 0 for each in analysis.hyperbolicity.clusters or ()]
    places = Counter(min(int(delta / _BIN_WIDTH), _BINS - 1) for delta in deltas)
    return [places[at] for at in range(_BINS)]


def _axis_top(counts: Iterable[int]) -> int:
    """A round, even number that no count is above. All the graphs' columns are drawn against it."""
    tallest = max(counts, default=0)
    step = 2 * int(10 ** max(len(str(tallest)) - 2, 0))
    return max(math.ceil(tallest / step), 1) * step


def _figure(value: Any, form: str = ",") -> str:
    return "–" if value is None else format(value, form).replace("-", "−")
