"""`wordpath vectors`."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from wordpath import TextSummary
from wordpath.internal.support import require_trainer, require_training_extra
from wordpath_cli._shared import options
from wordpath_cli._shared.progress import ProgressBars
from wordpath_cli._shared.saving import save_vectors
from wordpath_cli._shared.settings_flags import token_rule, with_flags
from wordpath_cli._shared.word_files import terms_and_excluded
from wordpath_trainer.settings import VectorSettings


@with_flags(VectorSettings)
def vectors(
    corpus: options.Corpus,
    output: Annotated[Path, Option("--output", "-o", help="The word2vec text file to write.")],
    *,
    cache: options.Cache = None,
    no_cache: options.NoCache = False,
    **chosen: Any,
) -> None:
    """Train word vectors, as baselines, from the same tokens and counts as a graph."""
    require_trainer()
    if chosen["method"] == "skipgram":
        require_training_extra("Skip-gram", "gensim")
    terms, exclude = chosen.pop("terms"), chosen.pop("exclude")
    options.check_output(output, *corpus, exclude, terms)
    chosen |= terms_and_excluded(terms, exclude, token_rule(chosen))
    settings = VectorSettings(cache=options.cache_folder(cache, no_cache), **chosen)
    from wordpath_trainer._baselines.make import make_vectors

    summaries: list[TextSummary] = []
    with ProgressBars() as progress:
        made = make_vectors(corpus, settings, progress, summaries.append)
    save_vectors(made, output, underscores=True)
    if settings.method == "poincare":
        print("Score them with `wordpath evaluate --geometry poincare`.")
    print(*summaries, file=sys.stderr)
