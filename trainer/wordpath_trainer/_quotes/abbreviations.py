"""Abbreviations that a text spells out, as in "Transport Layer Security (TLS)" or the reverse.

The long form is seldom a word of the graph, so they are kept as a table and not as edges.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from wordpath.internal.reasons import english
from wordpath.tokens import TokenRule
from wordpath_trainer._quotes.splitting import cited

_SHORT = r"[A-Z][A-Za-z0-9]{0,6}[A-Z0-9]"
_WORDS = r"[^\W_]+(?:[-/ ][^\W_]+)+"
_SHORT_LAST = re.compile(rf'"? \("?({_SHORT})(s?)"?[),;]')
_SHORT_FIRST = re.compile(rf'(?<![\w-])({_SHORT}) \("?({_WORDS})"?\)')
_LAST_WORDS = re.compile(rf"{_WORDS}$")
_UNSPELT = frozenset("a an and at by for in of on or per the to with".split())
_MOST_KEPT = 10_000


class Abbreviations:
    """`rows` are the short form, the long one, how often the text joins them, and the first
    sentence that does, with its source. Those two are empty unless the text may be quoted."""

    def __init__(self, rule: TokenRule, with_text: bool) -> None:
        self._rule, self._with_text = rule, with_text
        self._times = Counter[tuple[str, str]]()
        self._quotes: dict[tuple[str, str], tuple[str, str]] = {}

    def watching(self, found: Iterable[tuple[str, str, int]]) -> Iterator[tuple[str, str, int]]:
        for sentence, source, line in found:
            for short, long in spelt_out(sentence) if " (" in sentence else ():
                pair = self._rule.normalize(short), self._rule.normalize(long)
                self._times[pair] += 1
                if self._with_text and pair not in self._quotes:
                    self._quotes[pair] = sentence, cited(source, line)
            yield sentence, source, line

    def rows(self) -> list[tuple[str, str, int, str, str]]:
        commonest = self._times.most_common(_MOST_KEPT)
        return [(*pair, times, *self._quotes.get(pair, ("", ""))) for pair, times in commonest]


def spelt_out(sentence: str) -> Iterator[tuple[str, str]]:
    for found in _SHORT_LAST.finditer(sentence):
        before = _LAST_WORDS.search(sentence, 0, found.start())
        words = before[0].split() if before else []
        longs = (" ".join(words[-count:]) for count in range(1, len(found[1]) + 3))
        if long := next((each for each in longs if _spells(found[1], each)), None):
            # "Certificate authorities (CAs)" would need its singular.
            is_plain = found[2] and not long.endswith(("ies", "sses", "xes"))
            yield (found[1], long.removesuffix("s")) if is_plain else (found[1] + found[2], long)
    yield from (pair for pair in _SHORT_FIRST.findall(sentence) if _spells(*pair))


def _spells(short: str, long: str) -> bool:
    """Each word but "of" and its like gives its first letter, and perhaps some later ones. That is
    stricter than the rule of Schwartz and Hearst (2003), which lets whole words go by."""
    words, letters = re.split("[-/ ]", long.lower()), short.lower()
    if len(words) < 2 or letters in words or {words[0], words[-1]} & english.FUNCTION_WORDS:
        return False
    used = {0}  # How many letters the words so far can account for.
    for word in words:
        ends = {at + 1 for at in used if letters[at : at + 1] == word[0]}
        for letter in word[1:]:
            ends |= {at + 1 for at in ends if letters[at : at + 1] == letter}
        used = ends | used if word in _UNSPELT else ends
    return len(letters) in used
