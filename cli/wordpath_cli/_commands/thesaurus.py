"""`wordpath thesaurus`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from wordpath import load
from wordpath.internal.formats import locate, read_words
from wordpath.internal.support import counted
from wordpath_cli._shared import options


def thesaurus(
    graph: options.GraphSource,
    output: Annotated[
        Path,
        Option(
            "--output", "-o", help="A table for review (.csv), Solr synonyms (.txt) or SKOS (.ttl)."
        ),
    ],
    words: Annotated[
        Path | None, Option(metavar="FILE", help="The terms, in place of the graph's own.")
    ] = None,
    top: Annotated[int, Option(min=1, help="How many of the graph's own terms to take.")] = 500,
    review: Annotated[
        Path | None, Option(metavar="FILE", help="The table, with its verdicts filled in.")
    ] = None,
) -> None:
    """Propose synonyms, broader terms and related terms, for review and for a search engine."""
    is_table = output.suffix.lower() == ".csv"
    options.check_output(output, locate(graph), words, None if is_table else review)
    if is_table and output.is_file() and output.stat().st_size:
        review = review or output
    found = load(graph).thesaurus(read_words(words) if words else None, top, review=review)
    print(f"Wrote {output}: {counted(found.write(output), 'pair')}.")
    waiting = sum(not each.verdict for each in found.proposals)
    print(
        f"{counted(len(found.terms), 'term')}, and {counted(waiting, 'proposal')} with no verdict."
    )
