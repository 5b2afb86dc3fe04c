"""How closely a space packs its neighbourhoods (Newman-Griffis and Fosler-Lussier, section 4.4)."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wordpath import ArgumentError
from wordpath.internal.arrays import Array
from wordpath.internal.formats import replacing
from wordpath.vector_file import Vectors
from wordpath_analysis._knn.spaces import Space

PLOT_ENDINGS = (".png", ".svg", ".pdf")
_EXTREME_WORDS = 10
_BINS = 50


@dataclass(frozen=True)
class Density:
    """A row of `cosines` and of `nearest` for each of `words`, which go from the word of lowest
    mean cosine to its neighbours to that of the highest."""

    words: list[str]
    nearest: Array
    cosines: Array

    def neighbors(self, word: str) -> list[str]:
        return self.nearest[self.words.index(word)].tolist() if word in self.words else []

    def summary(self) -> dict[str, float | list[str]]:
        return {
            "mean_cosine": float(self.cosines.mean()),
            "least_cosine": float(self.cosines.min()),
            "sparsest_mean_cosine": float(self.cosines[:_EXTREME_WORDS].mean()),
            "densest_mean_cosine": float(self.cosines[-_EXTREME_WORDS:].mean()),
            "sparsest": self.words[:_EXTREME_WORDS],
            "densest": self.words[::-1][:_EXTREME_WORDS],
        }


def density_of(vectors: Vectors, k: int) -> Density:
    """Vectors of zeros are left out."""
    space = Space(vectors.values, "cosine")
    if len(space) < 2:
        raise ArgumentError("Density needs two vectors that are not zero.")
    nearest, gaps = space.nearest(min(k, len(space) - 1))
    words, order = np.array(vectors.words, object)[space.rows], np.argsort(-gaps.mean(axis=1))
    return Density(words[order].tolist(), words[nearest[order]], (1 - gaps[order] / 2).clip(-1, 1))


def plot_density(spaces: Mapping[str, Density], path: Path) -> None:
    """The paper's figure 2, with all words between its two extremes."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 3), layout="constrained", dpi=110)
    panels = {
        f"The {_EXTREME_WORDS} sparsest words": slice(_EXTREME_WORDS),
        "All words": slice(None),
        f"The {_EXTREME_WORDS} densest words": slice(-_EXTREME_WORDS, None),
    }
    for place, (title, rows) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(1, len(panels), place, title=title)
        parts = {name: found.cosines[rows].ravel() for name, found in spaces.items()}
        bins = np.histogram_bin_edges(np.concatenate([*parts.values()]).round(6), _BINS).tolist()
        for name, cosines in parts.items():
            weights = np.full(len(cosines), 100 / len(cosines))
            axes.hist(cosines.round(6), bins, weights=weights, alpha=0.65, label=name)
        axes.set(xlabel="Cosine to a neighbour", ylabel="% of neighbours" if place == 1 else "")
        axes.spines[["top", "right"]].set_visible(False)
        axes.locator_params(nbins=5)
    figure.axes[1].legend(frameon=False, loc="upper left")
    with replacing(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower())
