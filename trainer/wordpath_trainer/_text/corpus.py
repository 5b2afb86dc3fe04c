"""Passages become a vocabulary and one array of word numbers."""

import re
import sqlite3
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wordpath import Progress, TextSummary
from wordpath.errors import CorpusError
from wordpath.internal.arrays import MAX_WORD_LENGTH, Array
from wordpath.internal.support import some_of
from wordpath.tokens import TokenRule
from wordpath_trainer._runtime.spool import Spool, pieces, spill_error
from wordpath_trainer._text.phrases import find_phrases, joined
from wordpath_trainer._text.segments import Segment, StoredSegments
from wordpath_trainer._text.terms import phrase_names, spelt, underscored_phrases
from wordpath_trainer._text.token_ids import LINE_END
from wordpath_trainer._text.unspaced import noting_clauses

_DROPPED = -2
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Corpus:
    """`ids`, which is on disk, holds positions in `words`, commonest first, with LINE_END after
    each line."""

    words: list[str]
    counts: Array
    ids: Array
    tokens_read: int
    min_count: int
    summary: TextSummary = field(default_factory=TextSummary)


class Choice(NamedTuple):
    """Which words a corpus has: the `vocab` commonest, and the `required` ones. Each of those
    stands in the vocabulary as if it occurred at least so many times."""

    vocab: int
    min_count: int | None
    exclude: Collection[str]
    terms: Collection[str]
    phrases: bool
    required: Mapping[str, int]


def corpus_of(
    segments: Iterable[Segment],
    rule: TokenRule,
    choice: Choice,
    memory: int,
    progress: Progress,
    summary: TextSummary,
) -> Corpus:
    """Words that are not chosen leave no gap in the text. `summary` is told how many tokens were
    kept, and why the others were not."""
    vocab, min_count, exclude, terms, phrases, required = choice
    stored, listed = _with_terms_joined(segments, terms, rule)
    unread = "; ".join(f"{kind}, {some_of(names)}" for kind, names in summary.unread_files.items())
    note = unread and f"Files that are not read: {unread}."
    if not stored.tokens:
        raise CorpusError(f"The corpus is empty: it holds no words. {note}".strip())
    if note:
        warnings.warn(note, stacklevel=1)
    if phrases:
        progress.start("Finding phrases", None)
        stored = StoredSegments(joined(stored, find_phrases(stored, memory)))
    if min_count is None:
        min_count = 5 if stored.tokens >= 100_000 else 2 if stored.tokens >= 10_000 else 1
    excluded = {spelt(word, rule) for word in exclude}
    allowed = _allowed(noting_clauses(stored.counts(), rule), excluded, summary.skipped)
    counts = _commonest(allowed, vocab, min_count, memory, summary.skipped, required)
    if len(counts) < 2:
        raise CorpusError(
            f"Too few words to train on: {len(counts)} occur at least {min_count} times and are "
            "not excluded. Lower --min-count or add text."
        )
    if absent := sorted(listed - counts.keys()):
        warnings.warn(f"Terms too rare for the vocabulary: {some_of(absent)}.", stacklevel=1)
    ids = _in_vocabulary(stored, {word: number for number, word in enumerate(counts)})
    summary.tokens, summary.words = stored.tokens, len(counts)
    summary.kept_tokens = sum(counts.values())
    return Corpus(
        list(counts), np.array([*counts.values()]), ids, stored.tokens, min_count, summary
    )


def _with_terms_joined(
    segments: Iterable[Segment], terms: Collection[str], rule: TokenRule
) -> tuple[StoredSegments, set[str]]:
    """Also return the word that each term has become."""
    listed = {spelt(term, rule) for term in terms} - {""}
    if unseen := underscored_phrases(rule):
        # "new_york" stands for "new york" only where the text never has it as typed.
        segments = StoredSegments(segments)
        for word, _ in segments.counts():
            unseen.pop(word, None)
        listed = {unseen.get(term, term) for term in listed}
    if names := phrase_names(listed, rule):
        segments = joined(segments, list(names), list(names.values()))
    listed = {names.get(tuple(rule.split(term)), term) for term in listed}
    return StoredSegments(segments), listed


def _allowed(
    counts: Iterable[tuple[str, int]], excluded: set[str], skipped: Counter[str]
) -> Iterator[tuple[str, int]]:
    for word, count in counts:
        if word in excluded:
            skipped["tokens of excluded words (--exclude)"] += count
        elif len(word) > MAX_WORD_LENGTH:
            skipped[f"tokens of over {MAX_WORD_LENGTH:,} characters"] += count
        elif _SURROGATE.search(word):
            skipped["tokens that are not valid Unicode"] += count
        else:
            yield word, count


def _commonest(
    counts: Iterable[tuple[str, int]],
    vocab: int,
    min_count: int,
    memory: int,
    skipped: Counter[str],
    required: Mapping[str, int],
) -> dict[str, int]:
    """Among equals, the first seen. There may be more different words than memory holds, and an
    SQLite database without a name spills them."""
    try:
        with closing(sqlite3.connect("")) as census:
            census.execute(f"PRAGMA cache_size = -{memory // 4 // 1024}")
            census.execute("CREATE TABLE words (word TEXT UNIQUE, n INTEGER)")
            census.executemany(
                "INSERT INTO words VALUES (?, ?) "
                "ON CONFLICT (word) DO UPDATE SET n = n + excluded.n",
                counts,
            )
            chosen = "SELECT word, n FROM words WHERE n >= ? ORDER BY n DESC, rowid LIMIT ?"
            kept = dict(census.execute(chosen, (min_count, vocab)))
            count_of = "SELECT coalesce(sum(n), 0) FROM words WHERE word = ?"
            for word in required:
                (kept[word],) = census.execute(count_of, (word,)).fetchone()
            sums = "SELECT coalesce(sum(n * (n < ?)), 0), coalesce(sum(n), 0) FROM words"
            rare, total = census.execute(sums, (min_count,)).fetchone()
    except sqlite3.OperationalError as error:
        raise spill_error(error) from error
    rare -= sum(count for count in kept.values() if count < min_count)
    if rare:
        skipped[f"tokens of words that occur under {min_count:,} times (--min-count)"] += rare
    if beyond := total - rare - sum(kept.values()):
        skipped[f"tokens of words beyond the {vocab:,} commonest (--vocab)"] += beyond
    return dict(sorted(kept.items(), key=lambda item: -max(item[1], required.get(item[0], 0))))


def _in_vocabulary(stored: StoredSegments, numbers: dict[str, int]) -> Array:
    """The text in the vocabulary's numbers, without other words and empty lines."""
    whole, last = Spool(np.int32), [LINE_END]
    for words, ids in stored:
        # LINE_END is -1, so it finds itself at the end.
        position = np.array([*(numbers.get(word, _DROPPED) for word in words), LINE_END], np.int32)
        for piece in pieces(ids):
            kept = position[piece]
            kept = np.concatenate([last, kept[kept != _DROPPED]], dtype=np.int32)
            is_word, last = kept != LINE_END, kept[-1:].tolist()
            whole.append(kept[1:][is_word[1:] | is_word[:-1]])
    return whole.array()
