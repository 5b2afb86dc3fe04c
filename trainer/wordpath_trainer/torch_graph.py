"""Shortest-path distance as a torch module, to train a graph's lengths under any loss."""

from dataclasses import replace

import numpy as np

from wordpath import ArgumentError, Graph, TrainingError
from wordpath.internal.arrays import Array, kernel, quantize
from wordpath.internal.paths import Adjacency, arrange_arcs
from wordpath.internal.simd import LANES, new_table, plan_visits, sweep
from wordpath.internal.support import require_torch

require_torch("GraphDistance")

import torch  # noqa: E402


class GraphDistance(torch.nn.Module):
    """Shortest-path distance as a torch module, to train a graph's lengths under any loss.

    Its one parameter, `log_lengths`, has an entry for each of `graph.edges()`. A distance
    is the sum of the lengths on a shortest path, so its gradient reaches those edges.
    Paths are chosen by the lengths rounded to 16 bits, as a saved graph's are.

    Args:
        graph: The graph to start from. Its set of edges stays.

    Examples:
        >>> GraphDistance(g).log_lengths.requires_grad
        True
    """

    def __init__(self, graph: Graph) -> None:
        super().__init__()
        self._contents, self._reasons = graph.contents, graph.reasons.parts
        tails, heads, lengths = graph.edges()
        self._arcs = arrange_arcs(
            graph.contents.vertices, tails.astype(np.uint32), heads.astype(np.uint32)
        )
        self.log_lengths = torch.nn.Parameter(torch.tensor(np.log(lengths), dtype=torch.float32))

    def forward(self, sources: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
        """The distances between words, or `inf` where there is no path.

        The cost goes by the number of different sources, 64 to a search.

        Args:
            sources: Words' positions in the graph.
            targets: Positions that broadcast against `sources`.

        Examples:
            >>> GraphDistance(g)(torch.tensor([5]), torch.tensor([7, 9])).shape
            torch.Size([2])
        """
        starts, ends = np.broadcast_arrays(self._positions(sources), self._positions(targets))
        pairs, edges, is_apart = (
            torch.from_numpy(array).to(self.log_lengths.device)
            for array in self._paths(starts.flatten(), ends.flatten())
        )
        lengths = self.log_lengths[edges].exp()
        distances = lengths.new_zeros(len(is_apart)).index_add(0, pairs, lengths)
        return distances.masked_fill(is_apart, torch.inf).reshape(starts.shape)

    def to_graph(self) -> Graph:
        """The graph with the lengths as they are now. It keeps its relations, quotes and senses.

        Examples:
            >>> GraphDistance(g).to_graph().words == g.words
            True
        """
        weights, step = self._rounded()
        return Graph(replace(self._contents, weights=weights, step=step), more_parts=self._reasons)

    def _rounded(self) -> tuple[Array, float]:
        lengths = self.log_lengths.detach().cpu().double().exp().numpy()
        if not np.isfinite(lengths).all():
            raise TrainingError("Training diverged: an edge's length is not finite.")
        return quantize(lengths)

    def _positions(self, given: torch.Tensor) -> Array:
        positions, count = torch.as_tensor(given).cpu().numpy(), self._contents.vertices
        if positions.dtype.kind not in "iu" or ((positions < 0) | (positions >= count)).any():
            raise ArgumentError(f"Positions must be whole numbers from 0 to {count - 1:,}.")
        return positions.astype(np.int64)

    def _paths(self, sources: Array, targets: Array) -> tuple[Array, Array, Array]:
        """For each edge of each path, its pair and its number; and which pairs have no path."""
        starts, heads, edge_of = self._arcs
        graph = Adjacency(starts, heads, self._rounded()[0][edge_of])
        visits, table = plan_visits(graph), new_table(graph.vertices, np.uint32)
        anchors, anchor_of = np.unique(sources, return_inverse=True)
        lanes = anchor_of % LANES
        is_apart, found = np.zeros(len(sources), bool), [np.empty((0, 2), np.int64)]
        for first in range(0, len(anchors), LANES):
            sweep(visits, anchors[first : first + LANES], table, graph.vertices + 1)
            pairs = np.flatnonzero(anchor_of // LANES == first // LANES)
            is_apart[pairs] = table[targets[pairs], lanes[pairs]] == np.iinfo(np.uint32).max
            found.append(_walk(graph, table, pairs[~is_apart[pairs]], lanes, targets))
        pairs, arcs = np.concatenate(found).T
        return pairs.copy(), edge_of[arcs].astype(np.int64), is_apart


@kernel
def _walk(graph: Adjacency, table: Array, pairs: Array, lanes: Array, targets: Array) -> Array:
    """Rows of a pair and an arc, from each target back to its lane's source.

    table: (vertices, 64). pairs: (in this batch,), positions in lanes and targets (all
    pairs,).
    """
    starts, heads, weights = graph
    found = []
    for pair in pairs:
        vertex, lane = targets[pair], lanes[pair]
        while table[vertex, lane]:
            arc = np.int64(starts[vertex])
            while np.int64(table[heads[arc], lane]) + weights[arc] != table[vertex, lane]:
                arc += 1
            found.append(pair)
            found.append(arc)
            vertex = np.int64(heads[arc])
    return np.array(found).reshape(-1, 2)
