"""PecanPy's side of walks.py. PecanPy needs NumPy 1, and so an environment of its own."""

import json
import sys
import time
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba_progress import ProgressBar
from pecanpy import pecanpy


def opened(job: dict[str, Any], mode: str) -> Any:
    graph = getattr(pecanpy, mode)(p=job["p"], q=job["q"], workers=job["threads"], random_state=0)
    graph.read_npz(job["graph"], weighted=True)
    return graph


def walking_seconds(job: dict[str, Any], mode: str) -> float:
    """Its compiled loop alone: without compiling, tables, or turning the walks into strings."""
    graph = opened(job, mode)
    graph.preprocess_transition_probs()
    steps = graph.get_has_nbrs(), graph.get_move_forward()
    sources, times = np.load(job["sources"]).astype(np.uint32), []
    for part in (sources[:10], *[sources] * job["rounds"]):
        with ProgressBar(total=len(part), disable=True) as progress:
            start = time.perf_counter()
            graph._random_walks(len(part), job["length"] - 1, 0, part, *steps, progress)
            times.append(time.perf_counter() - start)
    return float(np.median(times[1:]))


def whole_seconds(job: dict[str, Any], mode: str) -> float:
    start = time.perf_counter()
    np.save(job["vectors"], opened(job, mode).embed(dim=job["dim"]))
    return time.perf_counter() - start


def main() -> None:
    job = json.loads(Path(sys.argv[1]).read_text())
    numba.set_num_threads(job["threads"])
    measure = whole_seconds if "vectors" in job else walking_seconds
    print(json.dumps({mode: measure(job, mode) for mode in job["modes"]}))


if __name__ == "__main__":
    main()
