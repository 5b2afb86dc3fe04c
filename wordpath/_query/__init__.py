"""The queries. Each is one typed function of a graph, beside the one result that it returns.

`Graph`, the service and the command line each declare a query in one line, and take its parameters
from its signature and their meanings from its docstring. `rank.py` is the shortest example.
"""
