"""Graph distance as a torch module."""

import numpy as np
import pytest

pytest.importorskip("torch")

import torch

from helpers import REPOSITORY, graph_of, random_graph, scipy_distances
from wordpath import ArgumentError, Graph
from wordpath_trainer.torch_graph import GraphDistance


@pytest.mark.parametrize("seed", range(3))
def test_distances_equal_scipys(seed):
    graph = random_graph(seed, words=150, edges=300, zero_node=True, longest=40)
    every = torch.arange(len(graph))
    found = GraphDistance(graph)(every[:, None], every).detach()
    np.testing.assert_allclose(found, scipy_distances(graph), rtol=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_gradients_equal_finite_differences(seed):
    random = np.random.default_rng(seed)
    tails = np.repeat(np.arange(20), 2)
    heads = (tails + np.tile([1, 7], 20)) % 20
    graph = Graph.from_edges(list("abcdefghijklmnopqrst"), tails, heads, random.uniform(0.2, 1, 40))
    module, pairs = (
        GraphDistance(graph).double(),
        tuple(torch.tensor(random.integers(20, size=(2, 30)))),
    )

    def distances(log_lengths):
        return torch.func.functional_call(module, {"log_lengths": log_lengths}, pairs)

    assert torch.autograd.gradcheck(distances, module.log_lengths.detach().clone().requires_grad_())


def test_a_loss_of_ones_own_reroutes_a_path():
    graph = graph_of([("a", "b", 1), ("b", "c", 1), ("a", "c", 1.5)], lone=["d"])
    module = GraphDistance(graph)
    optimiser = torch.optim.Adam(module.parameters(), lr=0.05)
    for _ in range(300):
        optimiser.zero_grad()
        ((module(torch.tensor([0, 1]), torch.tensor([1, 2])) - 0.25) ** 2).sum().backward()
        optimiser.step()
    trained = module.to_graph()
    assert (graph.path("a", "c"), trained.path("a", "c")) == (["a", "c"], ["a", "b", "c"])
    assert trained.distance("a", "c") == pytest.approx(0.5, abs=0.01)
    assert GraphDistance(graph).to_graph() == graph


def test_the_example_in_the_docs_moves_its_pairs(english):
    page = (REPOSITORY / "docs/training.md").read_text(encoding="utf-8")
    names = {}
    exec(page.split("```python\n")[-1].split("```")[0], names)
    before, after = (graph.distance("cat", "zoo") for graph in (english, names["tuned"]))
    assert abs(after - 1) < abs(before - 1) / 2


@pytest.mark.parametrize("position", [-1, 2, 0.5])
def test_a_position_outside_the_graph_is_refused(position):
    with pytest.raises(ArgumentError, match="from 0 to 1"):
        GraphDistance(graph_of([("a", "b", 1)]))(torch.tensor(0), torch.tensor(position))
