"""Runs of tokens such as "new york" become one word."""

from collections.abc import Iterable, Iterator

import numpy as np

from wordpath.internal.arrays import Array, kernel
from wordpath.internal.reasons import english
from wordpath_trainer._runtime.spool import pieces
from wordpath_trainer._text.segments import Segment
from wordpath_trainer._text.token_ids import LINE_END

Phrase = tuple[str, ...]

# Unlike gensim's default score, NPMI does not drift with the size of the corpus.
_LEAST_NPMI, _LEAST_COUNT = 0.5, 5
# Half of the memory is for gensim's counts, at this size each.
_BYTES_PER_COUNT = 130
# gensim trims its counts only between sentences.
_LONGEST_SENTENCE = 10_000
# White space, so no token of a text holds it.
_JOINT = "\x1f"
_NONE = -1


def find_phrases(segments: Iterable[Segment], memory: int) -> list[Phrase]:
    """Two words that belong together, perhaps with "of", "the" and the like between them."""
    from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases  # Slow to import.

    found = Phrases(
        _sentences(segments),
        min_count=_LEAST_COUNT,
        threshold=_LEAST_NPMI,
        scoring="npmi",
        max_vocab_size=memory // 2 // _BYTES_PER_COUNT,
        delimiter=_JOINT,
        connector_words=ENGLISH_CONNECTOR_WORDS,
    )
    phrases = (tuple(phrase.split(_JOINT)) for phrase in found.export_phrases())
    return [each for each in phrases if not (_is_grammar(each[0]) or _is_grammar(each[-1]))]


def _is_grammar(token: str) -> bool:
    """As in "can be" and "The following", but not in "IT department"."""
    return token[0].lower() + token[1:] in english.FUNCTION_WORDS


class Joiner:
    """Of phrases that overlap, the one that starts first is taken, and then the longest."""

    def __init__(self, phrases: list[Phrase]) -> None:
        self._tokens: dict[str, int] = {}
        # A trie: an arc is a node and a token in one number, and leads to a node.
        arcs: dict[int, int] = {}
        phrase_at: dict[int, int] = {}
        for number, phrase in enumerate(phrases):
            node = 0
            for token in phrase:
                arc = node << 32 | self._tokens.setdefault(token, len(self._tokens))
                node = arcs.setdefault(arc, len(arcs) + 1)
            phrase_at[node] = number
        trie = [(arc, node, phrase_at.get(node, _NONE)) for arc, node in sorted(arcs.items())]
        self._trie = np.array(trie, np.int64).reshape(-1, 3).T.copy()

    def number(self, token: str) -> int:
        return self._tokens.get(token, _NONE)

    def join(self, ids: Array, numbers: Array) -> tuple[int, int]:
        """As `_join`. `numbers` has the `number` of each word that `ids` refers to."""
        return _join(ids, numbers, *self._trie)


def joined(
    segments: Iterable[Segment], phrases: list[Phrase], names: list[str] | None = None
) -> Iterator[Segment]:
    """Unless `names` spells the phrases, they are spelt with spaces."""
    joiner, names = Joiner(phrases), names or [" ".join(phrase) for phrase in phrases]
    undecided: list[str] = []
    for segment in segments:
        words = segment.words + undecided
        ids = np.concatenate([np.arange(len(segment.words), len(words), dtype="i4"), segment.ids])
        written, read = joiner.join(ids, np.array([*map(joiner.number, words)], np.int64))
        undecided = [words[word] for word in ids[read:]]
        yield Segment(words + names, ids[:written])


def _sentences(segments: Iterable[Segment]) -> Iterator[list[str]]:
    sentence: list[str] = []
    for words, ids in segments:
        for piece in pieces(ids):
            for word in piece.tolist():
                if word != LINE_END:
                    sentence.append(words[word])
                if word == LINE_END or len(sentence) == _LONGEST_SENTENCE:
                    yield sentence
                    sentence = []


@kernel
def _join(ids: Array, tokens: Array, keys: Array, nodes: Array, endings: Array) -> tuple[int, int]:
    """Rewrite `ids` in place, with phrase p as the word `len(tokens) + p`. Stop before a phrase
    that may go on past the end. Return how many were written, and how many read.

    ids: (tokens,). tokens: (the segment's words,). keys, nodes, endings: (the trie's arcs,).
    """
    written = read = 0
    while read < len(ids):
        word, length, node = np.int64(ids[read]), 1, 0
        for at in range(read, len(ids) + 1):
            if at == len(ids):
                return written, read
            if ids[at] == LINE_END or tokens[ids[at]] == _NONE:
                break
            key = node << 32 | tokens[ids[at]]
            arc = np.searchsorted(keys, key)
            if arc == len(keys) or keys[arc] != key:
                break
            node = nodes[arc]
            if endings[arc] != _NONE:
                word, length = len(tokens) + endings[arc], at - read + 1
        ids[written] = word
        written, read = written + 1, read + length
    return written, read
