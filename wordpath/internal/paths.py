"""Shortest-path searches. None of these loads numba until it runs."""

from wordpath._paths.adjacency import Adjacency, arrange_arcs
from wordpath._paths.dijkstra import nearest
from wordpath._paths.forest import locality_order, spanning_forest
