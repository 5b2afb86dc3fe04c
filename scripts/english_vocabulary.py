"""The words and phrases of the shipped `english`, chosen by frequency and dictionary lists."""

import lzma
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files as package_files
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import wordfreq
from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS

import wordpath
from wordpath.internal.arrays import MISSPELLINGS_INFO
from wordpath.tokens import TokenRule
from wordpath_trainer._dictionary.entries import Dictionary

RULE = TokenRule()
FROM_TEXT, FROM_WORDFREQ = 62_000, 60_000
# A dictionary's word must be in use: in wordfreq's lists, or this often in the text.
LEAST_WORD_COUNT, LEAST_PHRASE_COUNT = 2, 12
PARTICLES = {"up", "down", "out", "off", "away", "back"}
# Many listed misspellings are names too, such as Pugin and Dota. A true one is so many times rarer
# than its right word, and edited text has it at most so often, or as a slip in so common a word.
TIMES_RARER, MOST_MISSPELT, VERY_COMMON = 3, 2, 10**6
# Where that rule fails, or codespell offers several words.
NOT_MISSPELT = {"bitis", "nwo", "parana", "tigger", "woh", "wth"}
MISSPELT = dict(
    pair.split(":")
    for pair in """alot:lot artic:arctic dependance:dependence dont:don't euclidian:euclidean
    happend:happened heros:heroes hinderance:hindrance inbetween:between lifes:lives
    millenium:millennium noone:nobody publically:publicly realy:really thay:they thei:their
    ther:there thes:these thet:that thos:those ths:this tht:that ukranian:ukrainian
    wich:which""".split()
)


class Vocabulary(NamedTuple):
    """`counts` says how often each entry would occur in everyday English of the text's length.
    `terms` are the phrases to join in the text. `misspellings` are left out of `counts`."""

    counts: dict[str, int]
    terms: list[str]
    misspellings: dict[str, str]


def former_words() -> set[str]:
    """`english` never loses a word."""
    graph = wordpath.load()
    return {*graph.words, *graph.contents.info.get(MISSPELLINGS_INFO, ())}


def choose(files: Sequence[Path], dictionary: Dictionary) -> Vocabulary:
    compounds = {
        phrase
        for phrase in _phrases(dictionary, "n")
        if not {phrase[0], phrase[-1]} & ENGLISH_CONNECTOR_WORDS
    }
    # "set up" is often two words, so a phrasal verb is left to the encoders and not joined.
    verbs = {verb for verb in _phrases(dictionary, "v") if len(verb) == 2 and verb[1] in PARTICLES}
    former = former_words()
    former_phrases = {tuple(word.split()) for word in former if " " in word}
    in_text, phrases = _count(files, compounds | verbs | former_phrases)
    everyday = wordfreq.get_frequency_dict("en", "large")
    headwords = {word.lower() for word in dictionary.headwords()}
    words = {
        *former,
        *(word for word, _ in in_text.most_common(FROM_TEXT)),
        *(w for w in wordfreq.top_n_list("en", FROM_WORDFREQ) if _is_word(w) and w.isascii()),
        *(
            w
            for w in headwords
            if _is_word(w) and (w in everyday or in_text[w] >= LEAST_WORD_COUNT)
        ),
    }
    tokens = in_text.total()
    # wordfreq writes every digit of a longer number as 0, so it says nothing of numbers.
    counts = {w: round(tokens * everyday.get(w, 0)) if _is_word(w) else 0 for w in sorted(words)}
    common = sorted(p for p, n in phrases.items() if n >= LEAST_PHRASE_COUNT or p in former_phrases)
    counts |= {" ".join(phrase): phrases[phrase] for phrase in common}
    terms = [" ".join(p) for p in common if p in compounds or p[-1] not in PARTICLES]
    misspellings = dict(_misspellings(counts, in_text, headwords)) | MISSPELT
    kept = {word: count for word, count in counts.items() if word not in misspellings}
    return Vocabulary(kept, terms, misspellings)


def _misspellings(
    counts: dict[str, int], in_text: Counter[str], headwords: set[str]
) -> Iterator[tuple[str, str]]:
    """From codespell's list, those that can mean only one word."""
    listed = package_files("codespell_lib") / "data" / "dictionary.txt"
    for line in listed.read_text(encoding="utf-8").splitlines():
        wrong, _, corrections = line.partition("->")
        if wrong not in counts or wrong in headwords or wrong in NOT_MISSPELT:
            continue
        meant = [word for word in map(str.strip, corrections.lower().split(",")) if word]
        # "doesnt" can only be "doesn't", whatever else is listed.
        meant = [word for word in meant if word.replace("'", "") == wrong][:1] or meant
        if len(meant) > 1 or counts.get(right := meant[0], 0) < TIMES_RARER * max(counts[wrong], 1):
            continue
        is_slip = sorted(wrong) == sorted(right) and counts[right] >= VERY_COMMON
        if is_slip or "'" in right or in_text[wrong] <= MOST_MISSPELT:
            yield wrong, right


def _is_word(word: str) -> bool:
    return RULE.split(word) == [word] and any(map(str.isalpha, word))


def _phrases(dictionary: Dictionary, part: str) -> Iterator[tuple[str, ...]]:
    for headword, synsets, _ in dictionary.entries:
        words = tuple(headword.lower().split())
        is_phrase = 2 <= len(words) <= 3 and all(map(_is_word, words))
        if is_phrase and dictionary.synsets[synsets[0]].part == part:
            yield words


def _count(
    files: Sequence[Path], wanted: set[tuple[str, ...]]
) -> tuple[Counter[str], Counter[tuple[str, ...]]]:
    words, phrases = Counter[str](), Counter[tuple[str, ...]]()
    openings = {phrase[:2] for phrase in wanted}
    for file in files:
        with lzma.open(file, "rt", encoding="utf-8") as text:
            for tokens in map(RULE.split, text):
                words.update(tokens)
                for at, pair in enumerate(pairwise(tokens)):
                    if pair in openings:
                        phrases.update({pair, tuple(tokens[at : at + 3])} & wanted)
    return words, phrases
