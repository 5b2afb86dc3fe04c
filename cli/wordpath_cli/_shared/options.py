"""The options that several commands share. Those of training come from its settings models."""

import sys
from pathlib import Path
from typing import Annotated

from platformdirs import user_cache_path
from typer import Argument, Option

from wordpath import ArgumentError
from wordpath.internal.formats import check_writable
from wordpath.internal.queries import Unknown

Corpus = Annotated[
    list[Path],
    Argument(
        help="Files, folders, or - for standard input: text, HTML, PDF, Word, subtitles, tables, "
        "JSON, Parquet or a Wikipedia dump.",
        allow_dash=True,
    ),
]
Device = Annotated[str, Option(help="A torch device for the matrix work, such as cuda.")]
Seed = Annotated[int, Option(help="Seeds every random choice.")]
Threads = Annotated[int | None, Option(help="Threads to use.", show_default="all cores")]
Cache = Annotated[
    Path | None,
    Option(
        envvar="WORDPATH_CACHE",
        help="The folder that keeps counts and vectors between runs.",
        show_default="your cache folder",
        metavar="FOLDER",
        rich_help_panel="Running",
    ),
]
NoCache = Annotated[
    bool,
    Option(
        "--no-cache", help="Neither reuse nor keep counts and vectors.", rich_help_panel="Running"
    ),
]
GraphSource = Annotated[str, Argument(help="A graph file, english or paper.")]
Limit = Annotated[
    int | None,
    Option(min=1, metavar="N", help="Read only the first N vectors of a file.", show_default="all"),
]
Lenient = Annotated[
    bool, Option("--lenient", help="In the vectors' words, replace bytes that are not UTF-8.")
]
Words = Annotated[
    Path | None,
    Option(
        "--words",
        metavar="FILE",
        help="For vectors without words, such as a .npy: the word of each row, one a line.",
    ),
]
Underscores = Annotated[
    bool, Option("--underscores", help="Write the spaces in a phrase as underscores.")
]
GraphOutput = Annotated[Path, Option("--output", "-o", help="The graph file to write.")]
UnknownWords = Annotated[
    Unknown,
    Option(help="Refuse an unknown word, leave it out, or guess it from its spelling."),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def cache_folder(chosen: Path | None, no_cache: bool) -> Path | None:
    return None if no_cache else chosen or user_cache_path("wordpath", appauthor=False)


def check_not_an_input(output: Path, *inputs: Path | None) -> None:
    if output.exists() and any(path and path.exists() and path.samefile(output) for path in inputs):
        raise ArgumentError(f"{output} is an input. Write to another file.")


def check_output(output: Path, *inputs: Path | None) -> None:
    check_writable(output)
    check_not_an_input(output, *inputs)


def checkpoint_beside(output: Path, resume: bool, *inputs: Path | None) -> Path:
    checkpoint = Path(f"{output}.checkpoint")
    for path in (output, checkpoint):
        check_output(path, *inputs)
    if resume and not checkpoint.exists():
        print(f"There is no {checkpoint}, so fitting starts at its first step.", file=sys.stderr)
    return checkpoint
