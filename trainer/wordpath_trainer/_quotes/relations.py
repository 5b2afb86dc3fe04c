"""The relations that English text states plainly. A wrong name is worse than none."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordpath.internal.arrays import Array
from wordpath.internal.reasons import RELATIONS, Relation, english
from wordpath_trainer import ranks
from wordpath_trainer._quotes import marks as m
from wordpath_trainer._quotes.abbreviations import spells
from wordpath_trainer._quotes.sentences import NO_WORD, Block, Sentences

_NEVER = 2.0


class _Pattern(NamedTuple):
    """Each of the `items` has the relation to the `other`, or else to the next item. The pair's
    cosine must be over `once` if the text says so only once, and else over `often`."""

    relation: Relation
    marks: str
    once: float
    often: float


# In these patterns of marks, a word is s if it is a plural, g if it is another form or an adverb,
# N if it is a name, ? if it is unknown or has an odd capital, and else w.
_ITEM = '[at]?"?[wsN]"?'
_SUBJECT = '\n(?P<items>a?"?[wsN]"?)'
_ITEMS = f"{_ITEM}(?:,{_ITEM})*+"
_STARTS, _ENDS = "(?<=[\n;(opAbc])", "(?=[\n,;)bdvcp])"
# In "properties of particles such as mass", the examples are not of the nearer noun.
_NOT_OF = "(?=s[,(]?S)(?<!o)(?<!o[atwgN])(?<!o[atwgN][wgN])"
_PATTERNS = {
    "such as": _Pattern(
        "kind_of",
        f"{_NOT_OF}(?P<other>s)[,(]?SA(?P<items>{_ITEMS}(?:,?[nr]{_ITEM})?+)(?=[\n;)bdv]|,[bdvc])",
        0.47,
        0.35,
    ),
    "and other": _Pattern(
        "kind_of", f"{_STARTS}(?P<items>{_ITEMS}),?[nr]O(?P<other>s){_ENDS}", _NEVER, 0.35
    ),
    "is a": _Pattern("kind_of", f"{_SUBJECT}baw?(?:Ko)?(?P<other>w)(?=[\ncp])", 0.47, 0.35),
    "also called": _Pattern(
        "synonym",
        f'\n(?P<items>{_ITEM})[,(b]v?Lv?(?:C|WA)[at]?"?(?P<other>[wsN])"?(?=[,)\n])',
        0.4,
        0.3,
    ),
    "abbreviation": _Pattern(
        "synonym", r"(?<![wsgN?])(?P<items>[wsN])\((?P<other>N)\)", 0.25, 0.15
    ),
    "list": _Pattern(
        "sibling", f"{_STARTS}(?P<items>{_ITEM}(?:,{_ITEM})++,?n{_ITEM})(?=[\n;)bdvp])", 0.6, 0.45
    ),
}
_WORD = re.compile("[wsN]")
# The rest of each word, and the least cosine. "in" starts many words that deny nothing, and
# "dis" too many.
_NEGATIONS = {
    re.compile(r"(?:un|non-?)([a-z]{4,})"): 0.3,
    re.compile(
        r"(?:in|im(?=[bmp])|il(?=l)|ir(?=r))([a-z]{3,}(?:ble|al|ent|ect|ous|lar|lete|lid|ite|ity))"
    ): 0.5,
}


class Statement(NamedTuple):
    tail: int
    head: int
    relation: Relation
    pattern: str


def stated_relations(
    sentences: Sentences, bases: Array, vectors: Array
) -> tuple[Array, Array, Array]:
    """Tails, heads and positions in RELATIONS, with each pair once. `vectors` are the text's own
    unit vectors."""
    found = statements(sentences, bases, vectors)
    rows = [(each.tail, each.head, RELATIONS.index(each.relation)) for each in found]
    tails, heads, codes = np.array(rows, np.int64).reshape(-1, 3).T
    return tails, heads, codes.astype(np.uint8)


def statements(sentences: Sentences, bases: Array, vectors: Array) -> list[Statement]:
    if not english.is_english(sentences.rule.language, sentences.words):
        return []
    matches = sum(ranks.gathered(Counter(_matches(sentences, bases))), Counter[Statement]())
    return ranks.from_leader(lambda: _believed(matches, sentences.words, vectors))


def _believed(matches: Counter[Statement], words: list[str], vectors: Array) -> list[Statement]:
    """Of several about one pair, a negation holds, and then the earlier pattern."""
    found = [*_negations(words, vectors)]
    times = Counter[tuple[int, int, Relation]]()
    for each, count in matches.items():
        times[each[:3]] += count
    for each in sorted(matches, key=lambda each: [*_PATTERNS].index(each.pattern)):
        tail, head, relation, name = each
        least = _PATTERNS[name].often if times[tail, head, relation] > 1 else _PATTERNS[name].once
        is_disputed = relation == "kind_of" and times[head, tail, relation]
        if tail != head and not is_disputed and vectors[tail] @ vectors[head] > least:
            found.append(each)
    return sorted({frozenset(each[:2]): each for each in reversed(found)}.values())


def _matches(sentences: Sentences, bases: Array) -> Iterator[Statement]:
    words, shapes = sentences.words, _shapes(sentences, bases)
    for block in sentences.blocks(shared=True):
        ids, letters = np.append(NO_WORD, bases[block.ids]), "\n" + _letters(block, shapes)
        for name, (relation, pattern, _, _) in _PATTERNS.items():
            for found in re.finditer(pattern, letters):
                items = [int(ids[w.start()]) for w in _WORD.finditer(letters, *found.span("items"))]
                if "other" in found.re.groupindex:
                    pairs = [(item, int(ids[found.start("other")])) for item in items]
                else:  # A name is no sibling of a common noun.
                    pairs = [(min(p), max(p)) for p in pairwise(items) if len({*shapes[[*p]]}) == 1]
                for tail, head in pairs:
                    if name != "abbreviation" or spells(words[head], words[tail]):
                        yield Statement(tail, head, relation, name)


def _shapes(sentences: Sentences, bases: Array) -> Array:
    """Each word's letter, and last that of NO_WORD."""

    def shape(word: str, is_base: bool, is_name: bool) -> str:
        if is_base:
            return "N" if is_name else "g" if word.endswith("ly") else "w"
        return "s" if word.endswith("s") and not word.endswith("'s") else "g"

    each = sentences.words, bases == np.arange(len(bases)), sentences.capitalized > 0.5
    return np.frombuffer(("".join(map(shape, *each)) + "?").encode(), np.uint8)


def _letters(block: Block, shapes: Array) -> str:
    marks, shape = block.marks % m.CAPITAL, shapes[block.ids]
    letters = np.where((marks == m.WORD) | (marks == m.GRIM), shape, marks)
    is_inner = np.append(False, block.marks[:-1] != m.END)
    # A sentence that starts in lower case is about a variable or the like.
    letters[(is_inner == (block.marks >= m.CAPITAL)) & (shape != ord("N")) & (marks != m.END)] = (
        ord("?")
    )
    return letters.tobytes().decode()


def _negations(words: list[str], vectors: Array) -> Iterator[Statement]:
    positions = {word: at for at, word in enumerate(words)}
    for pattern, least in _NEGATIONS.items():
        for found in filter(None, map(pattern.fullmatch, words)):
            if found[1] in positions and not found[0].startswith(english.FALSE_NEGATIONS):
                tail, head = positions[found[0]], positions[found[1]]
                if vectors[tail] @ vectors[head] > least:
                    yield Statement(tail, head, "opposite", "prefix")
