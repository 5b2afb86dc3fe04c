"""An index of 10,000 sentences beside `rank_texts`: its speed, and whether the two agree."""

import csv
import lzma
import random
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import wordpath
from harness import beside_peer, data_parser, print_table

_TEXTS, _QUERIES = 10_000, 200


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """In CPU seconds, since all of this work takes one thread."""
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def sentences(data: Path) -> list[str]:
    """The captions, news and forum posts of STS-B, and the news of the MSR Paraphrase Corpus."""
    found = []
    for part in ("dev", "test"):
        with (data / f"benchmarks/stsb/stsb-en-{part}.csv").open(encoding="utf-8") as file:
            found += [text for row in csv.reader(file) for text in row[:2]]
    with lzma.open(data / "tasks/msr_paraphrase_train.txt.xz", "rt", encoding="utf-8") as file:
        found += [text for line in list(file)[1:] for text in line.rstrip().split("\t")[3:]]
    return random.Random(0).sample(sorted(set(found)), _TEXTS + _QUERIES)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--graph", default="english")
    parser.add_argument("--compared", type=int, default=20, help="queries also given to rank_texts")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", wordpath.LookupWarning)
    graph, given = wordpath.load(arguments.graph), sentences(arguments.data)
    texts, queries = given[:_TEXTS], given[_TEXTS:]
    graph.rank_texts("cats", texts[:100])  # This loads the kernels.
    index, building = timed(wordpath.TextIndex, graph, texts)
    with tempfile.TemporaryDirectory() as folder:
        index.save(path := Path(folder, "texts.index"))
        (index, opening), size = timed(wordpath.TextIndex.open, path, graph), path.stat().st_size
    words = sum(len(text.split()) for text in texts) / len(texts)
    print(f"{words:.0f} words a text. Built in {building:.1f} s, opened in {opening:.2f} s.")
    print(f"The file has {size / 1e6:.1f} MB.")
    times = sorted(1000 * timed(index.search, query)[1] for query in queries)
    median, tail = times[_QUERIES // 2], times[_QUERIES * 95 // 100]
    print(f"{_QUERIES} queries: median {median:.0f} ms, 95% {tail:.0f}, slowest {times[-1]:.0f}.\n")
    rounds, same = [], 0
    for query in queries[: arguments.compared]:
        ranked, slow = timed(graph.rank_texts, query, texts, 10)
        hits, quick = timed(index.search, query)
        rounds.append((slow, quick))
        same += [(e.index, e.similarity) for e in ranked] == [(e.id, e.similarity) for e in hits]
    header = ["`rank_texts`", "`search`", "Ratio", "Same ten texts and scores"]
    print_table(header, [[*beside_peer(rounds), f"{same} of {len(rounds)}"]])


if __name__ == "__main__":
    main()
