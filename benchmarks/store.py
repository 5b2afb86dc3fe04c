"""Publishing a graph to Neo4j and loading it back, beside saving and loading its file.

Uses the Neo4j of WORDPATH_NEO4J_URI, and leaves a graph named `benchmark` there.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import wordpath
from wordpath.store import Store

_Result = TypeVar("_Result")


def timed(action: Callable[[], _Result]) -> tuple[float, _Result]:
    start = time.perf_counter()
    result = action()
    return time.perf_counter() - start, result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", nargs="?", help="by default the shipped graph")
    graph = wordpath.load(parser.parse_args().graph)
    with Store() as store, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "graph.wpg")
        store.publish(wordpath.Graph.from_edges(["placeholder"], [], [], []), "benchmark")
        saving, _ = timed(lambda: graph.save(path))
        opening, _ = timed(lambda: wordpath.load(path))
        publishing, _ = timed(lambda: store.publish(graph, "benchmark"))
        loading, loaded = timed(lambda: store.load("benchmark"))
    if loaded != graph:
        raise SystemExit("The graph read back differs from the one published.")
    print(f"{graph}; the graph read back equals the file")
    print(f"publish {publishing:.1f} s, {publishing / saving:.0f}x saving a file ({saving:.2f} s)")
    print(f"load {loading:.1f} s, {loading / opening:.0f}x opening the file ({opening:.2f} s)")


if __name__ == "__main__":
    main()
