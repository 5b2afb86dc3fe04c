"""`wordpath compare`."""

from typing import Annotated, Any

from typer import Argument, Option

from wordpath import load
from wordpath_cli._commands.analyze import distinct_names
from wordpath_cli._shared import options
from wordpath_cli._shared.printing import figure, print_json, print_table


def compare(
    graph: options.GraphSource,
    other: Annotated[str, Argument(help="The graph to set beside it.")],
    top: Annotated[int, Option(min=1, help="How many changed words.")] = 20,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """The words whose neighbourhoods differ most in two graphs, and the graphs' topology."""
    from wordpath_analysis import Study
    from wordpath_analysis._structure.comparison import comparison

    studies = [Study(load(source), seed) for source in (graph, other)]
    found = comparison([*zip(distinct_names([graph, other]), studies, strict=True)], top)
    if as_json:
        print_json(found)
        return
    first, second = found.graphs
    print(f"The graphs share {found.shared_words:,} words.")
    if found.changed:
        print(
            f"Of their {found.neighbors} nearest words, the commonest "
            f"{found.compared_words:,} keep {found.mean_overlap:.0%} on average.\n"
            "Much of this may be chance. `wordpath changes` tests that on the two texts.\n"
        )
        print_table(
            ["Word", "Kept", f"Only in {first.name}", f"Only in {second.name}"],
            [
                [change.word, f"{change.overlap:.0%}"]
                + [", ".join(side[:4]) for side in (change.only_in_graph, change.only_in_other)]
                for change in found.changed
            ],
        )
    print()
    rows = (
        [key.replace("_", " "), _cell(value), _cell(getattr(second, key))]
        for key, value in vars(first).items()
        if key != "name"
    )
    print_table(["name", first.name, second.name], rows)


def _cell(value: Any) -> str:
    if hasattr(value, "normalized_delta"):
        return f"{figure(value.normalized_delta)} normalised"
    return figure(value, "," if type(value) is int else ".3f")
