"""`wordpath changes`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import wordpath
from wordpath.internal.queries import cited, one_line
from wordpath.internal.support import counted, require_trainer
from wordpath_cli._shared import options
from wordpath_cli._shared.printing import print_json
from wordpath_cli._shared.progress import ProgressBars
from wordpath_cli._shared.settings_flags import token_rule, with_flags
from wordpath_cli._shared.word_files import terms_and_excluded
from wordpath_trainer.settings import CorpusSettings


@with_flags(CorpusSettings, omit=["cache", "phrases"])
def changes(
    before: Annotated[Path, Argument(help="A file or folder of text, as `train` reads it.")],
    after: Annotated[Path, Argument(help="The text to set beside it.")],
    *,
    top: Annotated[int, Option(min=1, help="How many changed words, at most.")] = 20,
    as_json: options.Json = False,
    **chosen: Any,
) -> None:
    """The words that two texts use differently, beyond chance, with a quote from each."""
    require_trainer()
    chosen |= terms_and_excluded(chosen["terms"], chosen.pop("exclude"), token_rule(chosen))
    summaries: list[wordpath.TextSummary] = []
    with ProgressBars() as progress:
        found = wordpath.changes(
            before, after, progress=progress, on_read=summaries.append, **chosen
        )
    if as_json:
        print_json(replace(found, changed=found.changed[:top]))
    else:
        for change in found.changed[:top]:
            print(f"{one_line(change.word)} ({change.change:.2f})")
            for name, use in (("before", change.before), ("after", change.after)):
                near = one_line(", ".join(use.contexts))
                print(f"  {name}: {use.count:,} times, near {near}")
                if use.quote:
                    print(f"    {one_line(cited(use.quote))}")
            print()
        compared = counted(found.compared_words, "word")
        print(f"Changed beyond chance: {len(found.changed):,} of {compared}.")
    print(*summaries, sep="\n", file=sys.stderr)
