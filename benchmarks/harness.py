"""What the benchmarks share: arguments, running commands, timing beside a peer, and tables.

docs/measurements.md holds what they print, and says how the folder of data is laid out.
"""

import argparse
import json
import os
import platform
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

WORDPATH = ("-m", "wordpath_cli")


class Run(NamedTuple):
    seconds: float
    peak_gb: float


def data_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="holds the folders corpus, benchmarks and tasks")
    parser.add_argument(
        "--work",
        type=Path,
        default=Path(".benchmarks_cache"),
        help="keeps the models between runs; empty it after changing the trainer",
    )
    return parser


def labelled(name: str) -> list[list[str]]:
    """The rows of a table in this folder, below its comment and its header."""
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines[2:]]


def run(*arguments: object, **environment: str) -> Run:
    """Time a new Python process. On Linux its peak memory is never below that of this process."""
    line, start = [sys.executable, *map(str, arguments)], time.perf_counter()
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, env=os.environ | environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {shlex.join(line)}")
    return Run(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e9)


def reply(*arguments: object) -> Any:
    """What a wordpath command prints under --json."""
    line = [sys.executable, *WORDPATH, *map(str, arguments), "--json"]
    return json.loads(subprocess.check_output(line))


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def beside_peer(rounds: Sequence[tuple[float, float]]) -> list[str]:
    """From each round's two times in seconds: their medians, and the median ratio with its range.

    The two take turns in each round, so that a change in the machine's speed affects both.
    """
    times = [median(each) for each in zip(*rounds, strict=True)]
    ratios = [first / second for first, second in rounds]
    return [
        *(f"{each:.3g} s" if each >= 1 else f"{1000 * each:.3g} ms" for each in times),
        f"{median(ratios):.3g} ({min(ratios):.3g} to {max(ratios):.3g})",
    ]


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    cpu = next(line.partition(": ")[2] for line in lines if line.startswith("model name"))
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 1e9
    return f"{cpu}, {os.cpu_count()} cores, {memory:.0f} GB, Python {platform.python_version()}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown. Each row is printed as soon as it is known, because some take minutes."""
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
