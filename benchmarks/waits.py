"""The wait for a first answer in a new process, beside a new process that only imports gensim."""

import argparse
import tempfile

from harness import WORDPATH, Run, beside_peer, machine, print_table, run

SIMILARITY = (*WORDPATH, "query", "similarity", "cat", "dog")
ENGLISH = "import wordpath; g = wordpath.load()"
SMALL_GRAPH = (
    f"{ENGLISH}; a, b, lengths = g.edges(); kept = (a < 5000) & (b < 5000); "
    "g = wordpath.Graph.from_edges(g.words[:5000], a[kept], b[kept], lengths[kept])"
)
PROGRAMS = {
    "`g.analogy`": "g.analogy('man', 'king', 'woman')",
    "`g.wv['cat']`": "g.wv['cat']",
    "Betweenness": "from wordpath_analysis import Study; Study(g).centrality('betweenness')",
    "Closeness": "from wordpath_analysis import Study; Study(g).centrality('closeness')",
}


def row(label: str, rounds: int, *command: str, is_compiled: bool = True) -> list[str]:
    ours: list[Run] = []
    times = []
    for _ in range(rounds):
        # Numba's cache is empty after installing. Nothing may be kept from the round before.
        with tempfile.TemporaryDirectory() as empty:
            ours.append(run(*command, **({} if is_compiled else {"NUMBA_CACHE_DIR": empty})))
        times.append((ours[-1].seconds, run("-c", "import gensim").seconds))
    return [label, *beside_peer(times), f"{max(each.peak_gb for each in ours):.1f} GB"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, help="for the quick answers")
    parser.add_argument("--slow-rounds", type=int, default=3, help="for those from Python")
    arguments = parser.parse_args()
    print(machine())
    # The same programs on a small graph put numba's compiled code on disk.
    run("-c", "; ".join([SMALL_GRAPH, *PROGRAMS.values()]))
    rows = [row("`wordpath query similarity`", arguments.rounds, *SIMILARITY, is_compiled=False)]
    for label, code in PROGRAMS.items():
        command = "-c", f"{ENGLISH}; {code}"
        for name, is_compiled in ((label, True), ("The same, just after installing", False)):
            rows.append(row(name, arguments.slow_rounds, *command, is_compiled=is_compiled))
    print_table(["First answer", "wordpath", "`import gensim`", "Ratio", "Peak memory"], rows)


if __name__ == "__main__":
    main()
