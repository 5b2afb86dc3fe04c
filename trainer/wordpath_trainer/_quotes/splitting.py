"""Passages become the sentences that could be quoted: short, whole, and prose."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from wordpath_trainer._text.document import BLOCK
from wordpath_trainer._text.places import Placed

LONGEST = 220
_SHORTEST = 12
# A shorter line was not broken for lack of room, nor was a longer one.
_NARROWEST, _WIDEST = 40, 130
# Text is hard-wrapped if one of so many lines goes on in lower case.
_LINES_FOR_A_WRAP = 12
_WRAP = "\r"  # Stands for a line break inside a paragraph.

_ABBREVIATIONS = """Mr Mrs Ms Dr Prof St Mt Ft Gen Col Lt Capt Sgt Maj Adm Rev Gov Sen Rep Jr Sr
No Nos Vol Fig Op Co Inc Ltd Bros vs cf ca pp al approx viz lit op no vol fig ed spp bzw Nr"""
_SHORTENED = frozenset(_ABBREVIATIONS.split())
_STOP = re.compile(r"""[.!?।؟]["'”’»)]*+(?:\s++|$)|[\u3002\uff01\uff1f]["”」』)]*+\s*+""")
_starts_a_sentence = re.compile(r"""["'“\u2018«„(`*¿¡]*+(?:[^\W_a-z]|\w+\()""").match
_ITEM = re.compile(r"(?:[-*+•·>]|\(?\d{1,2}[.)])\s+")
_is_layout = re.compile(r"[#|│]|[-=~`]{3}|[-*+•·>]\s|\(?\d{1,2}[.)]\s").match
# The gaps that lost markup leaves, the columns of a table, code and addresses.
_is_flawed = re.compile(
    r"""[ ,;(](?:[,;:.]\s|[,;).]$|(?<!\()\)|(?<= )\(\)|(?<=\()[ ,;]|(?<= )(?:\ \ \ |""))"""
    r"|[\x00-\x1f|│{}<>=\[\]\\@#^~\ufffd\ud800-\udfff]|://|\.\.|\*\*"
).search


def fit_sentences(passages: Iterable[Placed]) -> Iterator[tuple[str, str, int]]:
    """Each with its source, and its line if the source has lines, or else 0."""
    for place, group in groupby(passages, itemgetter(0)):
        blocks = (text if isinstance(text, str) else " ".join(text) + "\n" for _, text in group)
        for line, paragraph in _paragraphs(_lines(blocks)):
            for breaks, sentence in _sentences(paragraph, place.kind == "record"):
                yield sentence, place.source, line + breaks if place.kind == "lines" else 0


def _lines(blocks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """A very long line comes in parts."""
    number, rest = 1, ""
    for block in blocks:
        *lines, rest = (rest + block.replace(_WRAP, "")).split("\n")
        yield from enumerate(lines, number)
        number += len(lines)
        if len(rest) > BLOCK:
            cut = max(rest.rfind(". "), rest.rfind("。")) + 1
            yield number, rest[:cut]
            rest = rest[cut:] if cut else "|"  # What follows is no whole sentence.


def _paragraphs(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """With the number of its first line. Headings and fenced code are left out."""
    held, first, width, is_code = list[str](), 0, 0, False
    wraps = 0
    for count, (number, whole) in enumerate(lines):
        line = whole.strip()
        if line.startswith("```"):
            is_code = not is_code
        if held and line and width <= _WIDEST and not _is_layout(line):
            is_full = width >= _NARROWEST
            is_wrapped = line[0].islower() and (is_full or held[-1][-1] == ",")
            wraps += is_wrapped
            is_likely = is_full and wraps * _LINES_FOR_A_WRAP > count and held[-1][-1] != ":"
            if (is_wrapped or is_likely) and len(held) * _WIDEST < BLOCK:
                held.append(line)
                width = len(whole)
                continue
        if held:
            yield first, _WRAP.join(held)
        if item := _ITEM.match(line):
            line = line[item.end() :]
        held, first, width = [line] if line and not is_code else [], number, len(whole)
    if held:
        yield first, _WRAP.join(held)


def _sentences(paragraph: str, may_lack_stop: bool) -> Iterator[tuple[int, str]]:
    """Each with the number of line breaks before it."""
    start = breaks = 0
    for end in _ends(paragraph, may_lack_stop):
        sentence, start = paragraph[start:end], end
        wraps = sentence.count(_WRAP)
        if _SHORTEST <= len(sentence) <= LONGEST:
            if wraps:  # Only a typesetter's hyphen is sure not to be the word's own.
                sentence = sentence.replace("\u2010\r", "").replace("-\r", "-").replace(_WRAP, " ")
            if _is_whole(sentence := sentence.strip()):
                yield breaks, " ".join(sentence.split()) if "  " in sentence else sentence
        breaks += wraps


def _ends(paragraph: str, may_lack_stop: bool) -> Iterator[int]:
    end = 0
    for stop in _STOP.finditer(paragraph):
        at, after = stop.span()
        if after < len(paragraph) and paragraph[at] in ".!?":
            word = (
                paragraph[max(at - 8, 0) : at].replace(_WRAP, " ").rpartition(" ")[2].lstrip('("')
            )
            is_initial = word[-1:].isalpha() and word[-2:-1] in ("", ".")
            if is_initial or word in _SHORTENED or not _starts_a_sentence(paragraph, after):
                continue
        yield (end := after)
    if may_lack_stop and end < len(paragraph) and paragraph[-1].isalnum():
        yield len(paragraph)


def _is_whole(sentence: str) -> bool:
    return not (
        sentence.count('"') % 2
        or sentence.count("(") != sentence.count(")")
        or sentence.count("“") > sentence.count("”") + sentence.count("„")
        or _is_flawed(sentence)
    )
