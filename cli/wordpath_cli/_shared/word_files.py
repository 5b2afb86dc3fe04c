"""The files of --terms and --exclude."""

from pathlib import Path
from typing import Any

from wordpath.internal.formats import read_terms, read_words
from wordpath.tokens import TokenRule


def terms_and_excluded(terms: Path | None, exclude: Path | None, rule: TokenRule) -> dict[str, Any]:
    """The two settings. The excluded words are split as the corpus will be."""
    from wordpath_trainer._text.terms import with_terms  # Other commands need not wait for it.

    listed = read_terms(terms) if terms else []
    if exclude is None:
        return {"terms": listed}
    split = with_terms(rule, listed).split
    excluded = [word for entry in read_words(exclude) for word in split(entry)]
    return {"terms": listed, "exclude": excluded}
