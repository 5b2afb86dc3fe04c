"""`wordpath neighborhoods`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from wordpath import ArgumentError, vector_file
from wordpath.internal.queries import as_json
from wordpath.internal.support import require_training_extra
from wordpath_cli._shared import options
from wordpath_cli._shared.printing import figure, print_json, print_table


def neighborhoods(
    vectors: Annotated[list[Path], Argument(help="One or more samples of first-order vectors.")],
    second_order: Annotated[
        Path | None, Option(help="Vectors whose density is set beside the first sample's.")
    ] = None,
    word: Annotated[
        list[str] | None, Option(help="Show this word's neighbours. May be repeated.")
    ] = None,
    k: Annotated[int, Option(min=1, help="Neighbours a word.")] = 10,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Plot the density: .png, .svg or .pdf.")
    ] = None,
    limit: options.Limit = None,
    lenient: options.Lenient = False,
    in_json: options.Json = False,
) -> None:
    """How far samples of vectors agree on neighbours, and how dense neighbourhoods are."""
    from wordpath_analysis import Study, induce
    from wordpath_analysis._knn.density import PLOT_ENDINGS, density_of, plot_density

    if output:
        if output.suffix.lower() not in PLOT_ENDINGS:
            raise ArgumentError(f"The plot's name must end with {', '.join(PLOT_ENDINGS)}.")
        options.check_output(output, *vectors, second_order)
        require_training_extra("A plot", "matplotlib")
    samples = [vector_file.read(path, limit=limit, lenient=lenient) for path in vectors]
    spaces = {"first-order": samples[0]}
    if second_order:
        spaces["second-order"] = vector_file.read(second_order, limit=limit, lenient=lenient)
    study = Study(induce(samples, k=k))
    words = [study.stability(each) for each in word or ()]
    densities = {name: density_of(space, k) for name, space in spaces.items()}
    found = {
        "samples": len(samples),
        # Any word's reply has it.
        "mean_overlap": study.stability(study.graph.words[0]).mean_overlap,
        "density": {name: density.summary() for name, density in densities.items()},
        "words": [
            {**as_json(each), "nearest": {n: d.neighbors(each.word) for n, d in densities.items()}}
            for each in words
        ],
    }
    if output:
        plot_density(densities, output)
    if in_json:
        print_json(found)
    else:
        _print(found)


def _print(found: dict[str, Any]) -> None:
    if found["samples"] > 1:
        print(f"Two samples share {figure(found['mean_overlap'], '.1%')} of a word's neighbours.\n")
    keys = "mean_cosine", "least_cosine", "sparsest_mean_cosine", "densest_mean_cosine"
    print_table(
        ["Cosine to neighbours", "Mean", "Least", "10 sparsest words", "10 densest words"],
        [[name, *(figure(row[key]) for key in keys)] for name, row in found["density"].items()],
    )
    for each in found["words"]:
        print(f"\n{each['word']}")
        lists = {
            "stable": [choice["word"] for choice in each["stable"]],
            "unstable": [
                f"{choice['word']} ({choice['share']:.0%})" for choice in each["unstable"]
            ],
        }
        for name, words in ((lists if found["samples"] > 1 else {}) | each["nearest"]).items():
            print(f"  {name}: {', '.join(words) or 'none'}")
