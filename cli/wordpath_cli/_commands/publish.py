"""`wordpath publish`, `wordpath graphs` and `wordpath remove`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from wordpath import Graph, load
from wordpath.internal.formats import DEFAULT_GRAPH, SHIPPED_GRAPHS, graph_name
from wordpath_cli._shared import options
from wordpath_cli._shared.printing import print_json, print_table
from wordpath_cli._shared.progress import ProgressBars

if TYPE_CHECKING:
    from wordpath.store import Store


def publish(
    graph: Annotated[
        str | None,
        Argument(help="A graph file, english or paper.", show_default="both; english with --name"),
    ] = None,
    name: Annotated[
        str | None, Option(help="The name to publish under.", show_default="the file's")
    ] = None,
) -> None:
    """Write a graph to the Neo4j of WORDPATH_NEO4J_URI, _USER and _PASSWORD."""
    from wordpath.store import Store

    by_default = SHIPPED_GRAPHS if name is None else (DEFAULT_GRAPH,)
    with Store() as store:
        for source in by_default if graph is None else (graph,):
            publish_graph(store, load(source), graph_name(source) if name is None else name)


def publish_graph(store: "Store", graph: Graph, name: str) -> None:
    with ProgressBars() as progress:
        progress.start(f"Publishing {name}", graph.contents.vertices + len(graph.contents.tails))
        changed = store.publish(graph, name, progress.advance)
    if changed:
        print(f"Published {name}: {len(graph):,} words, {len(graph.contents.tails):,} edges.")
    else:
        print(f"{name} is already published and unchanged.")


def graphs(as_json: options.Json = False) -> None:
    """List the graphs that are published in Neo4j."""
    from wordpath.store import Store

    with Store() as store:
        found = store.graphs()
    if as_json:
        print_json([each._asdict() for each in found])
    elif found:
        rows = [[g.name, f"{g.words:,}", f"{g.edges:,}", g.published[:19]] for g in found]
        print_table(["Name", "Words", "Edges", "Published"], rows)
    else:
        print("No graph is published.")


def remove(name: Annotated[str, Argument(help="A name from `wordpath graphs`.")]) -> None:
    """Delete a published graph from Neo4j. Services stop answering from it."""
    from wordpath.store import Store

    with Store() as store:
        store.remove(name)
    print(f"Removed {name}.")
