"""`wordpath hypernymy`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from wordpath import ArgumentError, load
from wordpath.internal.formats import DEFAULT_GRAPH
from wordpath.internal.queries import Unknown
from wordpath_cli._commands.evaluate import print_scores
from wordpath_cli._shared import options
from wordpath_cli._shared.printing import figure, path_text, print_json, print_lookups, print_table

if TYPE_CHECKING:
    from wordpath_analysis import Study


def hypernymy(
    graph: options.GraphSource = DEFAULT_GRAPH,
    a: Annotated[str | None, Option(help="Is this word…")] = None,
    b: Annotated[str | None, Option(help="…a kind of this one?")] = None,
    pairs: Annotated[
        Path | None, Option(help="Rated pairs, such as HyperLex, to measure the score on.")
    ] = None,
    as_json: options.Json = False,
    unknown: options.UnknownWords = "error",
    broader: Annotated[
        str | None, Option(metavar="WORD", help="List what this word is a kind of.")
    ] = None,
) -> None:
    """Score "a is a kind of b", measure that score, or list a word's broader words."""
    from wordpath_analysis import Study
    from wordpath_analysis._evaluation.hypernyms import score_hypernymy
    from wordpath_analysis._evaluation.pairs import read_pairs
    from wordpath_analysis._lexical.word_kinds import taught_by_wordnet

    ways = sum(each is not None for each in (a, pairs, broader))
    if ways != 1 or (a is None) != (b is None):
        raise ArgumentError("Give either --broader, or --pairs, or both --a and --b.")
    if pairs and unknown != "error":
        raise ArgumentError("--unknown is for single words. --pairs always skips unknown words.")
    study = Study(load(graph))
    if pairs:
        show = print_json if as_json else print_scores
        show(score_hypernymy(study, read_pairs(pairs)))
        if taught_by_wordnet(study.graph):
            print(
                "A wordnet taught this graph, so pairs from WordNet are no test.", file=sys.stderr
            )
    elif broader is not None:
        _print_broader(study, broader, unknown, as_json)
    elif a is not None and b is not None:
        _print_pair(study, a, b, unknown, as_json)


def _print_pair(study: "Study", a: str, b: str, unknown: Unknown, as_json: bool) -> None:
    from wordpath_analysis._lexical.hypernymy import hypernymy

    found = hypernymy(study, a, b, unknown=unknown)
    if as_json:
        print_json(found)
        return
    rows = [
        [f"{a} is a kind of {b}", figure(found.score)],
        [f"{b} is a kind of {a}", figure(found.reverse_score)],
    ]
    print_table(["Statement", "Score"], rows)
    print(f"Path: {path_text(found.path)}")
    print_lookups(found.report())


def _print_broader(study: "Study", word: str, unknown: Unknown, as_json: bool) -> None:
    from wordpath_analysis._lexical.broader import broader

    found = broader(study, word, unknown=unknown)
    if as_json:
        print_json(found)
        return
    if found.steps:
        rows = [[step.word, figure(step.confidence), path_text(step.path)] for step in found.steps]
        print_table(["Broader word", "Confidence", "Path"], rows)
    else:
        print(f"No edge of this graph says what {found.word} is a kind of.")
    print_lookups(found.report())
