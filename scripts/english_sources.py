"""Name the Wikipedia article of each quote of `english`.

The corpus has no titles, only an empty line after each article. But an article opens with its
subject, which is its title or a name that leads there.
"""

import lzma
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import regex

import wordpath
from wordpath.internal.reasons import Quote, quotes_part
from wordpath_trainer._quotes.marks import is_obscene

_OPENING = regex.compile(
    r"""(?:In\ (?:[^,.]{1,40},\ ){1,3}?(?=an?\ |the\ ))?  # In mathematics,
    (?:(?:An?|The|an?|the)\ )?+
    (?P<subject>[^\s,;:()]+(?:\ [^\s,;:()]+){0,6}?)
    (?=,?\ (?:\(|(?:or|is|was|are|were|refers|may\ refer|can\ refer)\ )|,\ |\ ?;)""",
    regex.VERBOSE,
)
_DEFINES = re.compile(r"\b(?:is|was|are|were|refers?)\b")
# Words that show that an opening is no name.
_NOT_A_NAME = re.compile(
    r"""(?i)^(?:in|on|at|as|this|these|there|it|he|she|they|for|from|with|since|during|although|
    after|according|under|when|while|following|like|most|many|all|one|term|word|name|originally)\b
    |\b(?:has|have|had|that|which|who|can|its|includes?|consists?|began|article|page)\b""",
    re.VERBOSE,
)
_OPENING_WORDS = 8


def subject_of(opening: str) -> str | None:
    """From an article's first paragraph."""
    found = _OPENING.match(opening)
    if found and _DEFINES.search(opening, 0, 300) and not _NOT_A_NAME.search(found["subject"]):
        subject: str = regex.sub(r'^"([^"]*)"$', r"\1", found["subject"])
        return None if subject.count('"') % 2 else subject[0].upper() + subject[1:]
    return None


def articles(files: list[Path]) -> dict[str, list[tuple[int, str | None]]]:
    """For each file's name: each article's first line, and its source if that is fit to show."""
    found = {path.name: [*_openings(path)] for path in files}
    # "Malta is" opens the article on its economy too.
    subjects = Counter(subject for listed in found.values() for _, subject, _ in listed)

    def source(subject: str | None, start: str) -> str | None:
        is_title = subject and subjects[subject] == 1
        text = (
            f"Wikipedia: {subject}"
            if is_title
            else f"Wikipedia, the article that begins “{start} …”"
        )
        return None if any(map(is_obscene, re.findall(r"\w+", text.lower()))) else text

    return {name: [(n, source(a, b)) for n, a, b in listed] for name, listed in found.items()}


def with_articles(graph: wordpath.Graph, files: list[Path]) -> wordpath.Graph:
    """The same graph, whose quotes have an article in place of a file and line."""
    known, quotes = articles(files), []
    for quote in graph.reasons.quotes():
        file, _, line = quote.source.rpartition(", line ")
        source = quote.source
        if listed := known.get(name := Path(file).name):
            at = bisect_right(listed, int(line), key=lambda article: article[0]) - 1
            source = listed[at][1] or f"Wikipedia, line {line} of {name}"
        quotes.append(Quote(quote.text, source))
    parts = {**graph.more_parts, **quotes_part(quotes)}
    return wordpath.Graph(graph.contents, graph.contexts, graph.glosses, more_parts=parts)


def _openings(path: Path) -> Iterator[tuple[int, str | None, str]]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        is_first = True
        for number, line in enumerate(lines, 1):
            if is_first and line.strip():
                yield number, subject_of(line.strip()), " ".join(line.split()[:_OPENING_WORDS])
            is_first = not line.strip()
