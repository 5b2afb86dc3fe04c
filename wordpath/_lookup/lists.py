"""The words of a list that someone typed or pasted."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wordpath.graph import Graph

# A comma between digits belongs to a number.
_SEPARATOR = r'[\t;|"“”\uff0c\uff1b、•◦▪‣·●]|(?<!\d),|,(?!\d)|\s[/&]\s'
# "-", "[x]", "1.", "(2)", "3:" or "b)", before its entry.
_BULLET = r"(?:[-*+\u2013—]|\[[ x]\])\s"
_NUMBER = r"\(?(?:\d{1,3}[.):]|[a-z]\))(?=\s+\S|[^\d\s.,;])"
_BETWEEN = re.compile(rf"{_SEPARATOR}|(?<![^\s,;])(?:{_BULLET}|{_NUMBER})")
# "1 " and "a. " start entries too, such as "e. coli", so they count only if all lines have one.
_LINE_NUMBER = re.compile(r"\s*(?:\d{1,3}|[a-zA-Z]\.)\s+(?=\S)")
_LONGEST_PHRASE = 8


def listed_words(graph: "Graph", texts: Iterable[str]) -> list[str]:
    """Each once, and as it was typed. Spaces part words too, but not those of a known phrase."""
    found: list[str] = []
    for text in texts:
        if graph._vocabulary.exact_positions([text]):
            found.append(text)
            continue
        lines = [line for line in text.splitlines() if line.strip()]
        if len(lines) > 1 and all(map(_LINE_NUMBER.match, lines)):
            lines = [_LINE_NUMBER.sub("", line, count=1) for line in lines]
        entries = (entry.split() for line in lines for entry in _BETWEEN.split(line))
        words = [run for entry in entries for run in runs(entry, graph.__contains__)]
        # What is only punctuation may be meant as a word.
        found += words or text.split()
    return [*dict.fromkeys(found)]


def runs(parts: list[str], is_known: Callable[[str], bool]) -> Iterator[str]:
    """From the left, the longest known phrase, or else one part."""
    start = 0
    while start < len(parts):
        stops = range(min(start + _LONGEST_PHRASE, len(parts)), start + 1, -1)
        stop = next((at for at in stops if is_known(" ".join(parts[start:at]))), start + 1)
        yield " ".join(parts[start:stop])
        start = stop
