"""Noticing Chinese, Japanese or Thai text in which whole clauses would become words."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import regex

from wordpath.errors import CorpusError
from wordpath.internal.support import UNSPACED, is_segmented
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


@dataclass
class _Tally:
    """Characters: in all tokens, in the scripts without spaces, and in their long runs."""

    in_all: int = 0
    in_scripts: int = 0
    in_clauses: int = 0

    def add_scripts(self, token: str, count: int) -> None:
        for run in _RUN.findall(token):
            self.in_scripts += len(run) * count
            if _CLAUSE.search(run):
                self.in_clauses += len(run) * count

    def share(self) -> float:
        """It is 0 where these scripts mostly come in short words, as segmented text does."""
        return self.in_scripts / self.in_all if 2 * self.in_clauses > self.in_scripts else 0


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
        text, tally = "".join(sample), _Tally()
        if not text.isascii() and _CLAUSE.search(text):
            for token in rule.split(text):
                tally.in_all += len(token)
                tally.add_scripts(token, 1)
        if tally.share() > _SHARE_TO_REFUSE:
            raise CorpusError(f"The text {_ADVICE}")
    yield from passages


def noting_clauses(counts: Iterable[tuple[str, int]], rule: TokenRule) -> Iterator[tuple[str, int]]:
    """Pass the words' counts on, with a note at the end if a part of the text is clauses."""
    tally, characters = _Tally(), 0
    for entry in counts:
        word, count = entry
        characters += len(word) * count
        if not word.isascii():
            tally.add_scripts(word, count)
        yield entry
    tally.in_all = characters
    if _leaves_clauses(rule) and tally.share() > _SHARE_TO_NOTE:
        warnings.warn(f"{tally.share():.0%} of the text {_ADVICE}", stacklevel=1)


def _leaves_clauses(rule: TokenRule) -> bool:
    return not (rule.pretokenized or rule.pattern or is_segmented(rule.language))
