"""A graph in the forms that other programs read, and back. See docs/vectors.md."""

from wordpath_analysis.exchange._edge_list import read_edge_list, write_edge_list
from wordpath_analysis.exchange._graph_vectors import graph_vectors
from wordpath_analysis.exchange._graphml import write_graphml
from wordpath_analysis.exchange._graphml_reader import read_graphml

__all__ = ["graph_vectors", "read_edge_list", "read_graphml", "write_edge_list", "write_graphml"]
