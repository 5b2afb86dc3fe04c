"""What a graph's structure says: cores, central words, hierarchy, clusters, δ and associations."""

from wordpath.errors import NotAnnotatedError
from wordpath_analysis._knn.induce import induce
from wordpath_analysis.study import Study

__all__ = ["NotAnnotatedError", "Study", "induce"]
