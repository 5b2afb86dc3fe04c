"""`wordpath weat`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from wordpath import ArgumentError, load
from wordpath.internal.formats import DEFAULT_GRAPH, words_in
from wordpath_cli._shared import options
from wordpath_cli._shared.printing import figure, path_text, print_json, print_lookups, print_table


def weat(
    graph: options.GraphSource = DEFAULT_GRAPH,
    x: Annotated[str, Option(help="Target words, parted by commas or line breaks.")] = "",
    y: Annotated[str, Option(help="The other target words.")] = "",
    a: Annotated[str, Option(help="Attribute words that x may lean to.")] = "",
    b: Annotated[str, Option(help="Attribute words that y may lean to.")] = "",
    lists: Annotated[Path | None, Option(help="A JSON file that holds all four lists.")] = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
    unknown: options.UnknownWords = "skip",
) -> None:
    """Test whether x leans to a rather than b, more than y does, and show the paths."""
    from wordpath_analysis import Study
    from wordpath_analysis._evaluation.word_lists import read_weat_lists
    from wordpath_analysis._lexical.weat import weat

    if any((x, y, a, b)) if lists else not all((x, y, a, b)):
        raise ArgumentError("Give either --lists, or all of --x, --y, --a and --b.")
    typed = map(words_in, (x, y, a, b), ("--x", "--y", "--a", "--b"))
    given = read_weat_lists(lists) if lists else typed
    found = weat(Study(load(graph), seed), *given, unknown=unknown)
    if as_json:
        print_json(found)
        return
    kind = "exact" if found.exact else "sampled"
    print(f"Effect size {figure(found.effect_size, '.2f')}, p = {found.p_value:.2g} ({kind}).")
    missing = f" Not in the graph: {', '.join(found.unknown)}." if found.unknown else ""
    print(f"Coverage {found.coverage:.0%}.{missing}\n")
    print_table(
        ["Contribution", "Path"],
        [[f"{carrier.contribution:+.5f}", path_text(carrier.path)] for carrier in found.paths],
    )
    print_lookups(found.report())
