"""Noticing Chinese, Japanese or Thai text in which whole clauses would become words."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator

import regex

from wordpath._languages import UNSPACED, is_segmented
from wordpath.errors import CorpusError
from wordpath.tokens import TokenRule
from wordpath_trainer._text.document import Passage

_RUN = regex.compile(f"[{UNSPACED}]+")
# Few words are so long. Katakana spells long loanwords, so it does not count.
_CLAUSE = regex.compile(r"(?:[\p{Han}\p{Hiragana}]\p{Katakana}*){4}|\p{Line_Break=SA}{9}")
_SAMPLE_CHARACTERS = 200_000
_SHARE_TO_REFUSE, _SHARE_TO_NOTE = 0.5, 0.05
_ADVICE = (
    "is written without spaces between words, as Chinese, Japanese and Thai are, so whole clauses "
    "become words. Give --language zh, ja or th, which needs `pip install icu4py`, to find the "
    "words. If spaces already part them, give --pretokenized."
)


def refusing_clauses(passages: Iterable[Passage], rule: TokenRule) -> Iterator[Passage]:
    """Pass the text on, unless most of its start is clauses."""
    passages, sample, length = iter(passages), [], 0
    if _leaves_clauses(rule):
        for passage in passages:
            yield passage
            if isinstance(passage, str):
                sample.append(passage)
            length += len(passage)
            if length >= _SAMPLE_CHARACTERS:
                break
        text = "".join(sample)
        has_clauses = not text.isascii() and _CLAUSE.search(text)
        if has_clauses and _share(Counter(rule.split(text)).items()) > _SHARE_TO_REFUSE:
            raise CorpusError(f"The text {_ADVICE}")
    yield from passages


def note_clauses(counts: Iterable[tuple[str, int]], rule: TokenRule) -> None:
    if _leaves_clauses(rule) and (share := _share(counts)) > _SHARE_TO_NOTE:
        warnings.warn(f"{share:.0%} of the text {_ADVICE}", stacklevel=1)


def _share(counts: Iterable[tuple[str, int]]) -> float:
    """Of the words' characters, those in scripts without spaces. It is 0 where these mostly come in
    short words, as segmented text does."""
    in_all = in_scripts = in_clauses = 0
    for word, count in counts:
        in_all += len(word) * count
        for run in () if word.isascii() else _RUN.findall(word):
            in_scripts += len(run) * count
            if _CLAUSE.search(run):
                in_clauses += len(run) * count
    return in_scripts / in_all if 2 * in_clauses > in_scripts else 0


def _leaves_clauses(rule: TokenRule) -> bool:
    return not (rule.pretokenized or rule.pattern or is_segmented(rule.language))
