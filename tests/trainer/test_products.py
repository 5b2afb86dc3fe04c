"""The CPU's matrix products, against SciPy's and torch's."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.sparse import random_array

from wordpath._progress import NullProgress
from wordpath_trainer._embed import knn, svd
from wordpath_trainer._runtime.devices import TorchDevice
from wordpath_trainer._runtime.sparse_product import in_slabs, sparse_product


@pytest.mark.parametrize(("columns", "width"), [(1, 1), (300, 64), (4096, 65), (9000, 150)])
def test_a_sparse_product_is_scipys(columns, width):
    random = np.random.default_rng(columns)
    block = random_array((40, columns), density=0.02, dtype="f4", rng=random).tolil()
    block[3], block[5] = 0, 1
    block, dense = block.tocsr(), random.standard_normal((columns, width), np.float32)
    ours = sparse_product(block, in_slabs(dense), width)
    np.testing.assert_allclose(ours, block @ dense, rtol=1e-4, atol=1e-3)


@pytest.mark.filterwarnings("ignore:Sparse CSR")
def test_torch_gives_the_same_vectors_and_neighbours(monkeypatch):
    pytest.importorskip("torch")
    counts = random_array((150, 150), density=0.2, dtype="f4", rng=0)
    counts = (counts + counts.T).tocsr()

    def taught():
        vectors = svd.factorise(counts, 20, 0, NullProgress(), "cpu")
        return vectors @ vectors.T, knn.find_neighbors(vectors, np.zeros(150), 5, NullProgress())

    cosines, neighbors = taught()
    for module in (svd, knn):
        monkeypatch.setattr(module, "open_device", TorchDevice)
    theirs, their_neighbors = taught()
    np.testing.assert_allclose(theirs, cosines, atol=2e-3)
    np.testing.assert_allclose(their_neighbors.cosines, neighbors.cosines, atol=2e-3)


@pytest.mark.slow
def test_training_on_the_cpu_does_not_import_torch():
    program = "import sys, wordpath; wordpath.train(['a b c d']); print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
