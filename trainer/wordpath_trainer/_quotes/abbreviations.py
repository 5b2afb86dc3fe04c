"""Abbreviations that a text spells out, as in "Transport Layer Security (TLS)" or the reverse.

The long form is seldom a word of the graph, so they are kept as a table and not as edges.
"""

import re
from collections.abc import Iterable, Iterator

from wordpath.internal.reasons import english
from wordpath.tokens import TokenRule
from wordpath_trainer._quotes.splitting import cited

_SHORT = r"[A-Z][A-Za-z0-9]{0,6}[A-Z0-9]"
_WORDS = r"[^\W_]+(?:[-/ ][^\W_]+)+"
_SHORT_LAST = re.compile(rf'"? \("?({_SHORT})(s?)"?[),;]')
_SHORT_FIRST = re.compile(rf'(?<![\w-])({_SHORT}) \("?({_WORDS})"?\)')
_GAP = re.compile("[-/ ]")
_LAST_WORDS = re.compile(rf"{_WORDS}$")
_UNSPELT = frozenset("a an and at by for in of on or per the to with".split())
_MOST_KEPT = 10_000

# The short form, the long one, how often the text joins them, and the first sentence that does,
# with its source. Those two are empty unless the text may be quoted.
Row = tuple[str, str, int, str, str]


class Abbreviations:
    def __init__(self, rule: TokenRule, with_text: bool) -> None:
        self._rule, self._with_text = rule, with_text
        self.rows: dict[tuple[str, str], Row] = {}

    def watching(self, found: Iterable[tuple[str, str, int]]) -> Iterator[tuple[str, str, int]]:
        for sentence, source, line in found:
            for short, long in spelt_out(sentence) if " (" in sentence else ():
                quote = (sentence, cited(source, line)) if self._with_text else ("", "")
                _add(
                    self.rows, (self._rule.normalize(short), self._rule.normalize(long), 1, *quote)
                )
            yield sentence, source, line


def commonest(rows: Iterable[Row]) -> list[Row]:
    """The rows of one pair, from several parts of a text, become one."""
    merged: dict[tuple[str, str], Row] = {}
    for row in rows:
        _add(merged, row)
    return sorted(merged.values(), key=lambda row: -row[2])[:_MOST_KEPT]


def _add(rows: dict[tuple[str, str], Row], new: Row) -> None:
    short, long, times, sentence, source = new
    if known := rows.get((short, long)):
        times, sentence, source = times + known[2], known[3], known[4]
    rows[short, long] = short, long, times, sentence, source


def spelt_out(sentence: str) -> Iterator[tuple[str, str]]:
    for found in _SHORT_LAST.finditer(sentence):
        before = _LAST_WORDS.search(sentence, 0, found.start())
        words = before[0].split() if before else []
        longs = (" ".join(words[-count:]) for count in range(1, len(found[1]) + 3))
        spelt = (each for each in longs if _GAP.search(each) and spells(found[1], each))
        if long := next(spelt, None):
            # "Certificate authorities (CAs)" would need its singular.
            is_plain = found[2] and not long.endswith(("ies", "sses", "xes"))
            yield (found[1], long.removesuffix("s")) if is_plain else (found[1] + found[2], long)
    yield from (pair for pair in _SHORT_FIRST.findall(sentence) if spells(*pair))


def spells(short: str, long: str) -> bool:
    """Each word but "of" and its like gives its first letter, and perhaps some later ones. That is
    stricter than the rule of Schwartz and Hearst (2003), which lets whole words go by."""
    words, letters = _GAP.split(long.lower()), short.lower()
    if len(letters) < 2 or letters in words or {words[0], words[-1]} & english.FUNCTION_WORDS:
        return False
    used = {0}  # How many letters the words so far can account for.
    for word in words:
        ends = {at + 1 for at in used if letters[at : at + 1] == word[:1]}
        for letter in word[1:]:
            ends |= {at + 1 for at in ends if letters[at : at + 1] == letter}
        used = ends | used if word in _UNSPELT else ends
    return len(letters) in used
