"""A text's tokens, with the numbers and punctuation that a graph's token rule cuts up or drops."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import filterfalse
from typing import Literal, NamedTuple

from wordpath._languages import UNSPACED, compiled, plain_typography
from wordpath._lookup import english
from wordpath._texts import numbers
from wordpath.tokens import TokenRule

Kind = Literal["word", "number", "currency", "negation", "mark"]

# A blank line ends a sentence, and a single line break does not.
_RUNS = re.compile(r"\S+|\n\s*\n")
_PIECES = rf"[^\W{UNSPACED}]+|."
_MOST_PIECES = 9
_REMEMBERED, _SHORT_RUN = 50_000, 40
_INITIALS = r"(?<![\w.])\p{L}(?:\.\p{L})+(?!\w)\.?"
_MARKS = r"[\p{P}\p{S}]"
_JOINERS = r"(?<=\w)([-_]+)(?=\w)"


class Token(NamedTuple):
    """Two spellings of one thing have the same `key`. `gap` is what joins it to the last token."""

    word: str
    key: str
    kind: Kind = "word"
    gap: str = " "


class Scanner:
    def __init__(self, rule: TokenRule, known: Collection[str], is_english: bool) -> None:
        self._rule, self._known, self._is_english = rule, known, is_english
        self._terms = {*filter(self._is_term, filterfalse(str.isalnum, known)), *rule.terms}
        self._term_marks = {mark for term in self._terms for mark in compiled(_MARKS).findall(term)}
        self._remembered = lru_cache(_REMEMBERED)(self._tokens)

    def scan(self, text: str) -> list[Token]:
        tokens: list[Token] = []
        for run in _RUNS.findall(text):
            tokens += self._remembered(run) if len(run) <= _SHORT_RUN else self._tokens(run)
        return _whole_numbers(tokens, self._is_english)

    def _tokens(self, run: str) -> list[Token]:
        """Of what stands between two spaces."""
        tokens, gap = list[Token](), " "
        for word, kind in self._parts(run):
            if kind == "mark" and word in ("-", "_") and not gap:
                gap = word
            elif not (word == "." and tokens and self._is_shortened(tokens[-1])):
                tokens.append(Token(word, self._key(word, kind), kind, gap))
                gap = ""
        return [*tokens, Token(gap, gap, "mark")] if gap in ("-", "_") else tokens

    def _is_term(self, word: str) -> bool:
        """As "node.js" is: a word that would be lost if it were split at its marks."""
        if " " in word or word.replace("-", "").isalnum() or not any(map(str.isalpha, word)):
            return False
        # Some vocabularies have "end." beside "end".
        if word.rstrip(".,;:!?") != word and word[:-1] in self._known:
            return False
        return bool(compiled(_MARKS).search(compiled(r"(?<=\w)[-_']+(?=\w)").sub("", word)))

    def _is_shortened(self, token: Token) -> bool:
        """Then the full stop after it does not end a sentence."""
        is_initial = len(token.key) == 1 and token.key.isascii() and token.key.isalpha()
        return is_initial or (self._is_english and token.key in english.TITLES)

    def _key(self, word: str, kind: Kind) -> str:
        if kind == "number":
            return numbers.value(word, self._rule.language)
        return english.CURRENCIES.get(word, word.lower()) if self._is_english else word.lower()

    def _parts(self, run: str) -> Iterator[tuple[str, Kind]]:
        if run.isspace():
            yield ".", "mark"
            return
        # A graph that was trained on ligatures has them.
        words = () if run.isascii() else re.findall(r"\w+", self._rule.normalize(run))
        if not (run.isascii() or any(w in self._known and not w.isascii() for w in words)):
            run = plain_typography(run)
        run = self._rule.normalize(run)
        if run.isalpha():
            yield from ((word, "word") for word in self._rule.split(run))
            return
        for before, term in self._around_terms(run):
            rest = compiled(_INITIALS).sub(lambda found: found[0].replace(".", ""), before)
            for at, part in enumerate(compiled(numbers.PATTERN).split(rest)):
                yield from _number(part) if at % 2 else self._words(part)
            if term:
                yield term, "word"

    def _around_terms(self, run: str) -> Iterator[tuple[str, str]]:
        """Each term with what stands before it, and then the rest."""
        pieces = [run] if self._term_marks.isdisjoint(run) else compiled(_PIECES).findall(run)
        done = 0
        for start in range(len(pieces)):
            for stop in range(min(start + _MOST_PIECES, len(pieces)), start, -1):
                if start >= done and (term := "".join(pieces[start:stop])) in self._terms:
                    yield "".join(pieces[done:start]), term
                    done = stop
        yield "".join(pieces[done:]), ""

    def _words(self, text: str) -> Iterator[tuple[str, Kind]]:
        text, done = re.sub(r"^'s\b", "", text), 0  # The possessive of a number or a term.
        for word in self._rule.split(text):
            start = max(text.find(word, done), done)
            yield from _marks(text[done:start])
            done = start + len(word)
            if word not in self._known:
                word = word.removesuffix("'s") or word
            for at, part in enumerate(compiled(_JOINERS).split(word)):
                if at % 2 or compiled(rf"{_MARKS}+").fullmatch(part):
                    yield from _marks(part)
                else:
                    yield part, "word"
        yield from _marks(text[done:])


def _number(text: str) -> Iterator[tuple[str, Kind]]:
    """A currency may stand between a sign and its digits."""
    yield from ((symbol, "currency") for symbol in compiled(r"\p{Sc}").findall(text))
    yield compiled(r"\p{Sc}").sub("", text), "number"


def _marks(text: str) -> Iterator[tuple[str, Kind]]:
    for mark in compiled(_MARKS).findall(text):
        yield mark, "currency" if compiled(r"\p{Sc}").match(mark) else "mark"


def _whole_numbers(tokens: list[Token], is_english: bool) -> list[Token]:
    """With one token for each number of several: "twenty-one", "1.5 million", "5 %"."""
    keys, found, done = [token.key for token in tokens], [], 0
    for at, token in enumerate(tokens):
        if at >= done and (token.key in numbers.FIRST_WORDS or not token.key.isalpha()):
            value, stop = numbers.read(keys, at, is_english)
            if at and keys[at - 1] in numbers.VERSION_WORDS and token.word.startswith(f"{value}0"):
                value = token.word  # Version 3.10 is not 3.1.
            if stop > at:
                number = Token(spelling(tokens[at:stop]), value, "number", token.gap)
                found += [*tokens[done:at], number]
                done = stop
    return found + tokens[done:]


def spelling(tokens: list[Token]) -> str:
    return tokens[0].word + "".join(token.gap + token.word for token in tokens[1:])
