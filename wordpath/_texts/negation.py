"""Which words of an English text deny, and which words they deny."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from wordpath._lookup import english
from wordpath._lookup.affixes import MIN_STEM
from wordpath._paths import bounded
from wordpath._query.links import links
from wordpath._texts.scanning import Token

if TYPE_CHECKING:
    from wordpath.graph import Graph

_NOT = {
    *"""not no never none nobody nothing nowhere noone neither nor without non hardly barely
    scarcely lack lacks lacked lacking dont doesnt didnt isnt arent wasnt werent hasnt havent hadnt
    wont wouldnt shouldnt aint""".split()
}
_CANNOT = {"cannot", "can't", "cant", "couldn't", "couldnt", "unable"}
_FAILING = {"fail", "fails", "failed", "failing", "failure"}
_CANDIDATES = _NOT | _CANNOT | _FAILING
# These two words together deny nothing.
_IDIOMS = {
    tuple(pair.split())
    for pair in """not only, not just, not merely, not least, no doubt, no wonder, no matter,
    no less, nothing but, none other, without doubt, can't wait, cannot wait""".split(",")
}
_NEW_CLAUSE = {
    *"""and but because although though however while whereas unless until when if which
    who""".split()
}
_PRONOUNS = {"i", "you", "he", "she", "it", "we", "they", "there"}
_STOPS = frozenset(".!?")
_PAUSES = _STOPS | frozenset(",;:()[]\u2013\u2014-")
_LONGEST_SCOPE = 12
# "in" and "dis" start many words that deny nothing. "invalid" is within this part of the reach from
# "valid", and "import" is not from "port".
_AFFIX_REACH = 0.5
_PLAINLY_NEGATIVE = ("un", "non", "disapprov", "discontinu", "dislik", "impossib", "inconvenien")


class Affixes:
    """Words that deny another by an affix. Spelling suggests them, and the graph must agree."""

    def __init__(self, graph: "Graph") -> None:
        self._graph, self._known = graph, graph._lexicon.positions
        self._is_english = graph._lexicon.language.is_english
        self._found: dict[str, list[Token]] = {}

    def opposite(self, word: str) -> str | None:
        """For "safe", "unsafe"."""
        words = (prefix + word for prefix in english.DENYING_PREFIXES)
        return next((each for each in words if each in self._known and self.parts(each)), None)

    def parts(self, word: str) -> list[Token]:
        """For "unsafe", a negation and "safe". For most words, nothing."""
        has_affix = word.startswith(english.DENYING_PREFIXES) or word.endswith("less")
        if not (has_affix and self._is_english) or word.startswith(english.FALSE_NEGATIONS):
            return []
        if word not in self._found:
            self._found[word] = self._confirmed(word)
        return self._found[word]

    def _confirmed(self, word: str) -> list[Token]:
        roots = [(f"{each}-", word.removeprefix(each)) for each in english.DENYING_PREFIXES]
        roots += [("-less", word[:-4] + end) for end in ("ful", "") if word.endswith("less")]
        for affix, root in roots:
            if root == word or len(root) < MIN_STEM or root not in self._known:
                continue
            is_coined = affix in ("un-", "non-") and len(root) > MIN_STEM
            if self._are_near(word, root) if word in self._known else is_coined:
                return [Token(affix, "not", "negation"), Token(root, root)]
        return []

    def _are_near(self, word: str, root: str) -> bool:
        graph, a, b = self._graph, np.array([self._known[word]]), np.array([self._known[root]])
        # Training lengthens the edges that it names opposites.
        if graph.reasons and any(link.relation == "opposite" for link in links(graph, a.item(), b)):
            return True
        is_plain = word.startswith(_PLAINLY_NEGATIVE) or word.endswith("less")
        limit = graph._reach if is_plain else int(_AFFIX_REACH * graph._reach)
        return bool(np.isfinite(bounded.distances_within(graph._adjacency, a, b, limit)[0, 0]))


def with_negations(tokens: list[Token]) -> list[Token]:
    """Each word that denies becomes a token of the kind "negation"."""
    keys, marked = [".", *(token.key for token in tokens), ".", "."], [*tokens]
    for at, token in enumerate(tokens):
        is_candidate = token.key in _CANDIDATES or token.key.endswith("n't")
        if is_candidate and (key := _negation(*keys[at : at + 4])):
            marked[at] = token._replace(key=key, kind="negation")
        elif (keys[at], token.word.lower()) == ("no", "one"):  # Together they are "nobody".
            marked[at] = token._replace(kind="mark")
        elif token.gap + token.key == "-free":
            marked[at] = Token("-free", "not", "negation", "")
    return marked


def scopes(tokens: list[Token]) -> Iterator[tuple[int, list[int]]]:
    """Where each negation stands, and where the words that it denies do, the nearest first."""
    for at, token in enumerate(tokens):
        if token.kind != "negation":
            continue
        after = range(at + 1, min(at + 1 + _LONGEST_SCOPE, len(tokens)))
        # An affix denies its own word, and more only as in "unlikely to win".
        is_affix = token.word == "non" or "-" in token.word
        if token.word == "-free":
            after = range(at - 1, at)
        elif is_affix and not any(each.key in ("to", "that") for each in tokens[at + 2 : at + 3]):
            after = after[:1]
        scope = _clause(tokens, after)
        if not scope:  # "It is not, however, safe", or "Safe it is not."
            before = range(at - 1, max(at - 1 - _LONGEST_SCOPE, -1), -1)
            scope = _clause(tokens, after, _STOPS) or _clause(tokens, before, _STOPS)
        yield at, scope


def sentence_numbers(tokens: list[Token]) -> list[int]:
    numbers = [0]
    for token in tokens:
        numbers.append(numbers[-1] + (token.key in _STOPS))
    return numbers[:-1]


def _negation(before: str, word: str, after: str, next_but_one: str) -> str | None:
    if word in _CANNOT or (word == "not" and (before in ("can", "could") or after == "able")):
        key = "cannot"
    elif word not in _FAILING or after == "to":
        key = "not"
    else:
        return None
    is_answer = word == "no" and after in _PAUSES
    is_question_tag = before == "," and after in _PRONOUNS and next_but_one == "?"
    is_open = (before, word) == ("or", "not")
    return None if is_answer or is_question_tag or is_open or (word, after) in _IDIOMS else key


def _clause(tokens: list[Token], span: range, ends: frozenset[str] = _PAUSES) -> list[int]:
    """The words up to a pause, a word that starts a clause, or another negation."""
    found = []
    for at in span:
        token = tokens[at]
        is_new = token.key in _NEW_CLAUSE or (token.kind == "negation" and "-" not in token.word)
        if token.key in ends or (is_new and ends is _PAUSES):
            break
        if token.kind not in ("mark", "negation") and not is_new:
            found.append(at)
    return found
