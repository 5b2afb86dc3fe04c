"""The command, with work that goes on until a test lets it end.

It goes on while the file `hold` is in the working folder: a batch of pairs that starts with "oak",
and every load from Neo4j. Each pair notes its first word in the file `begun`.
"""

import mimetypes
import os
import time
from pathlib import Path

from wordpath._query import batches
from wordpath_cli.main import run


def hold_batches():
    path_between = batches.path_between

    def held(graph, first, last):
        with Path("begun").open("a") as begun:
            print(first.typed, file=begun)
        while first.typed == "oak" and Path("hold").exists():
            path_between(graph, first, last)
            time.sleep(0.01)
        return path_between(graph, first, last)

    batches.path_between = held


def hold_loads():
    from wordpath.store import Store

    load = Store.load

    def held(*arguments):
        while Path("hold").exists():
            time.sleep(0.01)
        return load(*arguments)

    Store.load = held


if __name__ == "__main__":
    hold_loads() if "WORDPATH_NEO4J_URI" in os.environ else hold_batches()
    # As Python reads it from the registry of some Windows machines.
    mimetypes.add_type("text/plain", ".js")
    run()
