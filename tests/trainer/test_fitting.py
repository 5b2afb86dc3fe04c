"""The parts of a training step, each against a slower, plainer answer."""

from itertools import product

import numpy as np
import pytest
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.special import expit

from wordpath._contents import DEFAULT_STEP
from wordpath._paths.bellman_ford import plan_visits, sweep
from wordpath._progress import NullProgress
from wordpath_trainer._embed.knn import find_neighbors
from wordpath_trainer._embed.linalg import unit_rows
from wordpath_trainer._embed.spelling import blend_by_spelling
from wordpath_trainer._embed.svd import factorise, ppmi_vectors
from wordpath_trainer._fit.edges import Edges, NewEdges
from wordpath_trainer._fit.gates import Gates, gate_gradients
from wordpath_trainer._fit.gradients import Pairs, backpropagate, find_parents, new_trees
from wordpath_trainer._fit.initial import choose_edges
from wordpath_trainer._fit.pruning import UsagePruning
from wordpath_trainer._objectives.glove import DistanceObjective, DotObjective


def edges_of(size, tails, heads, lengths):
    return Edges(size, NewEdges(*map(np.asarray, (tails, heads, lengths)), np.zeros(len(tails))))


def totals_of(edges, anchors, lanes, targets, slopes, curvatures):
    arcs, trees, anchors = edges.arcs(), new_trees(edges.vertices), np.int64(anchors)
    graph = arcs.weighted(edges.weights())
    assert sweep(plan_visits(graph), anchors, trees.distances, 1000)
    find_parents(graph, trees)
    totals = np.zeros((len(edges), 2), np.float32)
    pairs = Pairs(
        np.uint8(lanes), np.uint32(targets), np.float32(slopes), np.float32(curvatures), 1.0
    )
    backpropagate(arcs.links, trees, anchors, pairs, totals)
    return totals


def count_components(size, tails, heads):
    matrix = coo_array((np.ones(len(tails)), (tails, heads)), shape=(size, size))
    return connected_components(matrix, directed=False)[0]


@pytest.mark.parametrize("seed", range(3))
def test_gradients_equal_finite_differences(seed):
    random = np.random.default_rng(seed)
    tails = np.repeat(np.arange(30), 3)
    heads = (tails + np.tile([1, 4, 11], 30)) % 30
    edges = edges_of(30, tails, heads, random.uniform(0.2, 1, 90))
    anchors, lanes = random.integers(30, size=64), random.integers(64, size=200)
    targets, slopes = (anchors[lanes] + random.integers(1, 30, 200)) % 30, random.normal(size=200)

    def loss(lengths):
        matrix = coo_array((lengths, edges.ends()), shape=(30, 30))
        return slopes @ dijkstra(matrix, directed=False)[anchors[lanes], targets]

    lengths = edges.weights() * DEFAULT_STEP
    expected = [(loss(lengths + nudge) - loss(lengths)) / 1e-6 for nudge in np.eye(90) * 1e-6]
    found = totals_of(edges, anchors, lanes, targets, slopes, np.zeros(200))[:, 0]
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_the_cost_of_removal_goes_by_the_detour():
    # From 0 to 1 is 1 directly and 1.5 by way of 2. Vertex 3 hangs on 1, so it is no way round.
    edges = edges_of(4, [0, 0, 1, 1], [1, 2, 2, 3], [1, 0.75, 0.75, 0.01])
    totals = totals_of(edges, [0], [0], [1], [2], [5])
    assert totals[0].tolist() == pytest.approx([2, 0.5 * (2 + 5 * 0.5 / 2.5)])
    assert not totals[1:].any()


def test_gradients_find_their_edge_on_a_hub_of_70000():
    spokes = np.arange(1, 70_001)
    edges = edges_of(70_001, np.zeros_like(spokes), spokes, np.ones(70_000))
    totals = totals_of(edges, [69_999], [0], [5], [1], [0])
    assert edges.ends()[1][totals[:, 0].nonzero()].tolist() == [5, 69_999]


@pytest.mark.parametrize("seed", range(5))
def test_pruning_keeps_the_best_edges_and_cuts_nothing_off(seed):
    random = np.random.default_rng(seed)
    tails = random.integers(100, size=400)
    edges = edges_of(100, tails, (tails + random.integers(1, 100, 400)) % 100, np.ones(400))
    costs, pruning = random.random(len(edges), np.float32), UsagePruning(edges, 120, [])
    edges.columns["ages"] += 1
    pruning.observe(costs, 0.5)
    before = count_components(100, *edges.ends())
    best = {tuple(pair) for pair in np.transpose(edges.ends())[np.argsort(costs)[-20:]]}
    pruning.finish()
    assert len(edges) == 120
    assert count_components(100, *edges.ends()) == before
    assert best <= set(zip(*edges.ends(), strict=True))


def test_only_the_new_pairs_of_most_gain_are_added():
    edges = edges_of(5, [0], [1], [1])
    tails, heads, gains = np.array([[1, 2, 4, 3, 0], [0, 3, 1, 2, 4], [9, 5, 1, 5, 3]])
    edges.add(NewEdges(tails, heads, np.full(5, 0.5), gains), limit=2)
    assert np.transpose(edges.ends()).tolist() == [[0, 1], [0, 4], [2, 3]]
    assert (edges.weights() * DEFAULT_STEP).tolist() == [1, 0.5, 0.5]


def test_neighbours_are_exact_and_first_edges_span_each_component():
    vectors = unit_rows(np.random.default_rng(0).normal(size=(60, 8)).astype(np.float32))
    components = np.int32(np.arange(60) % 2)
    found = find_neighbors(vectors, components, 5, NullProgress())
    for word, cosines in enumerate(vectors @ vectors.T):
        others = [
            other for other in np.argsort(-cosines) if other != word and other % 2 == word % 2
        ]
        assert found.nearest[word].tolist() == others[:5]
        assert found.commoner[word].tolist() == ([o for o in others if o < word] + [-1] * 5)[:5]
    tails, heads = choose_edges(found, np.ones(60), budget=58)
    assert (len(tails), count_components(60, tails, heads)) == (58, 2)


def test_the_gate_estimator_is_unbiased():
    """Every graph of five gated edges is listed, so the expected loss is exact."""
    tails, heads, lengths = np.array([0, 0, 1, 1, 2]), np.array([1, 2, 2, 3, 3]), np.arange(1, 6.0)
    graphs = np.array(list(product([False, True], repeat=5)))

    def loss(present):
        matrix = coo_array((lengths[present], (tails[present], heads[present])), shape=(4, 4))
        return np.sum((dijkstra(matrix, directed=False).clip(max=12) - 3) ** 2)

    def chances(logits):
        return np.where(graphs, expit(logits), expit(-logits)).prod(axis=1)

    logits, losses = np.array([2.0, -1, 0.5, 0, 1]), np.array([loss(graph) for graph in graphs])
    expected = [(chances(logits + n) - chances(logits)) @ losses / 1e-7 for n in np.eye(5) * 1e-7]
    costs = [[loss(g & ~edge) - loss(g) for edge in np.eye(5, dtype=bool)] for g in graphs]
    found = chances(logits) @ gate_gradients(graphs, expit(logits), np.array(costs))
    np.testing.assert_allclose(found, expected, rtol=1e-4, atol=1e-4)


def test_lambda_is_steered_until_the_useful_gates_alone_are_open():
    random, steps = np.random.default_rng(0), 300
    tails = random.integers(100, size=1200)
    edges = edges_of(100, tails, (tails + random.integers(1, 100, 1200)) % 100, np.ones(1200))
    useful = random.choice(edges.columns["keys"], 400, replace=False)
    gates, sampled = Gates(edges, 400, steps), []
    for step in range(1, steps + 1):
        present = np.unique(gates.draw(edges.arcs(), random).links[:, 1])
        costs = np.zeros(len(edges), np.float32)
        costs[present] = np.where(np.isin(edges.columns["keys"][present], useful), 1, 0.05)
        gates.observe(costs, step / steps)
        gates.rewire([], step / steps)
        sampled.append(len(present))
    assert sampled[0] > 900
    assert np.mean(sampled[-10:]) == pytest.approx(400, rel=0.03)
    assert np.sum(edges.columns["merits"] > 0) == pytest.approx(400, rel=0.03)
    gates.finish()
    assert (len(edges), count_components(100, *edges.ends())) == (400, 1)
    assert np.isin(edges.columns["keys"], useful).mean() > 0.98


@pytest.mark.parametrize("paper_batches", [False, True])
@pytest.mark.parametrize("kind", [DistanceObjective, DotObjective])
def test_the_papers_losses_and_their_slopes(kind, paper_batches):
    random = np.random.default_rng(0)
    half = np.triu(random.exponential(60, (20, 20)) * (random.random((20, 20)) < 0.7), 1)
    counts, order = np.float32(half + half.T), random.permutation(20)
    objective = kind(csr_array(counts), order, np.eye(20, dtype=np.float32), paper_batches)
    steps = np.uint16(random.integers(1, 20_000, (21, 64)))
    sample = objective.sample(np.array([7]), steps, random)
    row, biases = counts[order[7], order], objective.biases
    weights = np.minimum(row / 100, 1) ** 0.75

    def loss(table):
        between, norms = table[:20, 0], table[:20, 63]
        scores = (norms[7] ** 2 + norms**2 - between**2) / 2 if kind is DotObjective else -between
        errors = biases[7] + biases + scores - np.log(row + (row == 0))
        return np.average(errors**2, weights=weights)

    table = steps * DEFAULT_STEP
    assert sample.loss == pytest.approx(loss(table), rel=1e-4)
    found, expected = np.zeros((2, *table.shape))
    np.add.at(found, (sample.pairs.targets, sample.pairs.lanes), sample.pairs.slopes)
    for cell in product(range(20), (0, 63)):
        nudged = table.copy()
        nudged[cell] += 1e-7
        expected[cell] = loss(nudged) - loss(table)
    np.testing.assert_allclose(*(x / np.linalg.norm(x) for x in (found, expected)), atol=1e-4)


def test_ppmi_vectors_equal_a_dense_svd():
    half = np.random.default_rng(0).poisson(1, (40, 40)).astype(np.float32)
    counts = half + half.T
    contexts = counts.sum(1) ** 0.75 / np.sum(counts.sum(1) ** 0.75)
    left, values, _ = np.linalg.svd(
        np.log(np.maximum(counts / np.outer(counts.sum(1), contexts), 1))
    )
    found = ppmi_vectors(csr_array(counts), 6, 0, NullProgress(), "cpu")
    np.testing.assert_allclose(found @ found.T, left[:, :6] * values[:6] @ left[:, :6].T, atol=1e-3)


def test_factorising_equals_a_dense_svd():
    half = np.random.default_rng(0).poisson(1, (40, 40)).astype(np.float32)
    counts = half + half.T
    contexts = counts.sum(1) ** 0.75 / np.sum(counts.sum(1) ** 0.75)
    left, values, right = np.linalg.svd(np.log1p(counts / np.outer(counts.sum(1), contexts)))
    as_words, as_contexts = (
        unit_rows(side[:, :6] * values[:6] ** 0.25) for side in (left, right.T)
    )
    expected = unit_rows(as_words + as_contexts / 2)
    found = factorise(csr_array(counts), 6, 0, NullProgress(), "cpu")
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-3)


def test_spelling_joins_only_words_that_already_agree():
    words = ["paint", "painter", "brush", "count", "counter"]
    vectors = unit_rows(np.float32([[1, 1, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 1, 0]]))
    blended = blend_by_spelling(vectors, words, np.full(5, 100))
    assert blended[0] @ blended[1] > vectors[0] @ vectors[1] + 0.1
    np.testing.assert_allclose(blended[2:], vectors[2:])
