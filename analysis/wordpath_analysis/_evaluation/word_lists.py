"""The four word lists of an association test, from a JSON file."""

import json
from pathlib import Path

from wordpath.errors import BenchmarkError
from wordpath.internal.formats import read_lines

# Ours, and those of the tests that May et al. (2019) published.
_KEYS = (("x", "targ1"), ("y", "targ2"), ("a", "attr1"), ("b", "attr2"))
_FORM = 'Give {"x": [words], "y": [words], "a": [words], "b": [words]}.'


def read_weat_lists(path: Path) -> list[list[str]]:
    try:
        test = json.loads("\n".join(text for _, text in read_lines(path)))
    except (ValueError, RecursionError) as error:
        raise BenchmarkError(f"{path} is not JSON. {_FORM}") from error
    named = {key.lower(): value for key, value in test.items()} if isinstance(test, dict) else {}
    lists = []
    for ours, theirs in _KEYS:
        entry = named.get(ours, named.get(theirs))
        words = entry.get("examples") if isinstance(entry, dict) else entry
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            raise BenchmarkError(f"{path} has no list of words named {ours} or {theirs}. {_FORM}")
        lists.append(words)
    return lists
