"""What a graph's structure says: cores, central words, hierarchy, clusters, δ and associations."""

from wordpath_analysis.hierarchy import NotAnnotatedError
from wordpath_analysis.inducing import induce
from wordpath_analysis.study import Study

__all__ = ["NotAnnotatedError", "Study", "induce"]
