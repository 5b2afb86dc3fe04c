"""Passages become the sentences that could be quoted: short, whole, and prose."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

from wordpath_trainer._text.document import BLOCK
from wordpath_trainer._text.places import Place, Placed

LONGEST, _SHORTEST = 220, 8
# A shorter line was not broken for lack of room, nor was a longer one.
_NARROWEST, _WIDEST = 40, 130
# Text is hard-wrapped if one of so many lines goes on in lower case.
_LINES_FOR_A_WRAP = 12
_WRAP = "\r"  # Stands for a line break inside a paragraph.

_ABBREVIATIONS = """Mr Mrs Ms Dr Prof St Mt Ft Gen Col Lt Capt Sgt Maj Adm Rev Gov Sen Rep Jr Sr
No Nos Vol Fig Op Co Inc Ltd Bros vs cf ca pp al approx viz lit op no vol fig ed spp bzw Nr"""
_SHORTENED = frozenset(_ABBREVIATIONS.split())
_STOP = re.compile(r"""[.!?।؟\u3002\uff01\uff1f]["'”’»)」』]*+(?:\s++|$|(?<=[^ -\u2fff]))""")
# With a capital, a digit, a script without case, or the name of a function.
_opens = re.compile(r"""["'“\u2018«„(*¿¡]*+(?:[^\W_a-z]|\w+\(|`)""").match
_ITEM = re.compile(r"(?:[-*+•·>]|\(?\d{1,2}[.)])\s+")
_is_layout = re.compile(rf"[#|│]|[-=~`]{{3}}|{_ITEM.pattern}").match
_EMPHASIS = re.compile(r"\*\*(.+?)\*\*|\[([^\[\]]+)\]\([^()\s]+\)")
# Tables, code and addresses.
_is_marked_up = re.compile(r"[\x00-\x1f|│{}<>=\[\]\\@#^~\ufffd\ud800-\udfff]").search
# What is left where markup was lost, and the columns of a table.
_has_gap = re.compile(r""" [,;)]| \(\)| \.(?: |$)|\([ ,;]|,[,).]|:[./]|""|    |\.\.|\*\*""").search


class _Style(NamedTuple):
    """A corpus may have been put in lower case, have spaces around its punctuation, or have a
    sentence a line and no full stops."""

    is_lower: bool
    is_spaced: bool
    is_bare: bool
    is_record: bool

    @classmethod
    def of(cls, start: str, place: Place) -> "_Style":
        is_bare = place.kind != "prose" and not _STOP.search(start)
        is_spaced = 2 * start.count(" .") > start.count(".")
        return cls(start.islower(), is_spaced, is_bare, place.kind == "record")


def fit_sentences(passages: Iterable[Placed]) -> Iterator[tuple[str, str, int]]:
    """Each with its source, and its line if the source has lines, or else 0."""
    for place, group in groupby(passages, itemgetter(0)):
        blocks = (text if isinstance(text, str) else " ".join(text) + "\n" for _, text in group)
        style = _Style.of(start := next(blocks), place)
        lines = _lines(chain([start], blocks))
        for line, paragraph in lines if style.is_bare else _paragraphs(lines):
            for breaks, sentence in _sentences(paragraph.strip(), style):
                yield sentence, place.source, line + breaks if place.kind == "lines" else 0


def cited(source: str, line: int) -> str:
    return f"{source}, line {line}" if line else source


def _lines(blocks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """A very long line comes in parts."""
    number, rest = 1, ""
    for block in blocks:
        *lines, rest = (rest + block.replace(_WRAP, "")).split("\n")
        yield from enumerate(lines, number)
        number += len(lines)
        if len(rest) > BLOCK:
            cut = max(rest.rfind(". "), rest.rfind("\u3002")) + 1
            yield number, rest[:cut]
            rest = rest[cut:] if cut else "|"  # What follows is no whole sentence.


def _paragraphs(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. Fenced code is left out."""
    held, first, width, wraps, is_code = list[str](), 0, 0, 0, False
    for count, (number, whole) in enumerate(chain(lines, [(0, "")])):
        line = whole.strip()
        is_code ^= line.startswith("```")
        goes_on = False
        if held and line and width <= _WIDEST and not _is_layout(line):
            is_full, last = width >= _NARROWEST, held[-1][-1]
            goes_on = line[0].islower() and (is_full or last == ",")
            wraps += goes_on
            goes_on |= is_full and wraps * _LINES_FOR_A_WRAP > count and last != ":"
        if goes_on and len(held) * _WIDEST < BLOCK:
            held.append(line)
        else:
            if held:
                yield first, _WRAP.join(held)
            line = line[item.end() :] if (item := _ITEM.match(line)) else line
            held, first = [line] if line and not is_code else [], number
        width = len(whole)


def _sentences(paragraph: str, style: _Style) -> Iterator[tuple[int, str]]:
    """Each with the number of line breaks before it."""
    if "**" in paragraph or "](" in paragraph:  # Markdown's, which a reader does not see.
        paragraph = _EMPHASIS.sub(r"\1\2", paragraph)
    start = breaks = 0
    for end in _ends(paragraph, style):
        sentence, start = paragraph[start:end], end
        wraps = sentence.count(_WRAP)
        if _SHORTEST <= len(sentence) <= LONGEST:
            if wraps:  # Only a typesetter's hyphen is sure not to be the word's own.
                sentence = sentence.replace("\u2010\r", "").replace("-\r", "-").replace(_WRAP, " ")
            sentence = sentence.strip()
            if sentence.rfind('"') == 0:  # The first sentence of a longer quotation.
                sentence = sentence[1:]
            if _is_whole(sentence, style):
                yield breaks, " ".join(sentence.split()) if "  " in sentence else sentence
        breaks += wraps


def _ends(paragraph: str, style: _Style) -> Iterator[int]:
    end = 0
    for stop in _STOP.finditer(paragraph):
        at, after = stop.span()
        if after < len(paragraph) and paragraph[at] in ".!?":
            word = (
                paragraph[max(at - 8, 0) : at].replace(_WRAP, " ").rpartition(" ")[2].lstrip('("')
            )
            is_short = word[-1:].isalpha() and word[-2:-1] in ("", ".")
            # Other languages write "3. Mai" and "im 19. Jahrhundert".
            is_short |= len(word) < 3 and word.isdigit() and " the " not in paragraph
            if is_short or word in _SHORTENED or not (style.is_lower or _opens(paragraph, after)):
                continue
        yield (end := after)
    if (style.is_bare or style.is_record) and end < len(paragraph) and paragraph[-1].isalnum():
        yield len(paragraph)


def _is_whole(sentence: str, style: _Style) -> bool:
    return bool(style.is_lower or style.is_bare or style.is_record or _opens(sentence)) and not (
        sentence.count('"') % 2
        or sentence.count("(") != sentence.count(")")
        or sentence.count("“") > sentence.count("”") + sentence.count("„")
        or _is_marked_up(sentence)
        or (not style.is_spaced and _has_gap(sentence))
    )
