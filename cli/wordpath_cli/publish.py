"""`wordpath publish`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from wordpath import Graph, load
from wordpath.loading import DEFAULT_GRAPH, SHIPPED_GRAPHS, graph_name
from wordpath_cli.progress import ProgressBars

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
