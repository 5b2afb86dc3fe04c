"""The part of speech that a word has most often, judged with no sentence around it."""

import re

import numpy as np
from scipy.sparse import csr_array

from wordpath.internal.arrays import Array
from wordpath_analysis._lexical.wordnet import WordNet

_OPEN_CLASSES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
# WordNet leaves these classes out, and knows "or" only as Oregon and "in" as the inch.
_CLOSED_CLASSES = {
    "preposition": """aboard about above across after against along alongside amid amidst among
        amongst around as at atop before behind below beneath beside besides between beyond by
        despite down during except for from in inside into like near of off on onto out outside
        over per since than through throughout till to toward towards under underneath unlike
        until unto up upon versus via vs with within without""",
    "function word": """a all an another any both each either every neither no some such that the
        these this those and although because but if lest nor or though unless whereas whether
        while whilst anybody anyone anything everybody everyone everything he her hers herself him
        himself his i it its itself me mine my myself nobody none nothing oneself others our ours
        ourselves she somebody someone something thee their theirs them themselves there they thou
        thy us we ye you your yours yourself yourselves how what whatever when whenever where
        whereby wherein wherever which whichever who whoever whom whose why can cannot could may
        might must ought shall should will would""",
    "verb": "am are be been being did do does had has have is was were",
    "number": """zero one two three four five six seven eight nine ten eleven twelve thirteen
        fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty
        seventy eighty ninety hundred thousand million billion trillion""",
}
_LISTED = {word: part for part, words in _CLOSED_CLASSES.items() for word in words.split()}
_CONTRACTION = re.compile(r"\w+n't|(i|you|he|she|it|we|they|that|there|who|what)'(s|m|d|re|ve|ll)")
_NUMERAL = re.compile(r"\d[\d.,:/ -]*('?s|st|nd|rd|th)?|(?=..)x{0,3}(ix|iv|v?i{0,3})")

# Roughly what share of a lemma's uses have its dictionary form, and what share any one other form.
_FORM_SHARES = {"n": (0.75, 0.25), "v": (0.35, 0.2), "a": (0.95, 0.03), "r": (0.95, 0.03)}
# The uses that a sense is granted for being in WordNet at all.
_USES_OF_A_SENSE = 0.3
# Keeps a part of speech possible when no neighbour has it.
_LEAST_VOTE = 0.05


def closed_class(word: str) -> str | None:
    """The part of speech of a number or a word of grammar, and None for any other word."""
    lower = word.lower()
    # In a graph that keeps case, "US" and "WHO" are names.
    if lower in _LISTED and not (word.isupper() and len(word) > 1):
        return _LISTED[lower]
    if _NUMERAL.fullmatch(lower):
        return "number"
    if " " in lower and all(_LISTED.get(piece) == "number" for piece in lower.split()):
        return "number"
    return "function word" if _CONTRACTION.fullmatch(lower) else None


def odds_of(words: tuple[str, ...], wordnet: WordNet) -> Array:
    """For each word and open class, from WordNet's counts of uses."""
    return _shares(np.array([[_uses(w, part, wordnet) for part in _OPEN_CLASSES] for w in words]))


def parts_of_speech(words: tuple[str, ...], neighbours: csr_array, odds: Array) -> list[str]:
    """The odds of a word's neighbours weigh in beside its own."""
    # WordNet's counts are small and old, so the root softens them.
    odds = np.sqrt(odds) * (_shares(neighbours @ odds) + _LEAST_VOTE)
    names = [*_OPEN_CLASSES.values(), "other"]
    likeliest = np.where(odds.any(axis=1), odds.argmax(axis=1), names.index("other"))
    return [closed_class(word) or names[at] for word, at in zip(words, likeliest, strict=True)]


def _uses(word: str, part: str, wordnet: WordNet) -> float:
    total = 0.0
    for lemma in wordnet.lemmas(word, part):
        plain, inflected = _FORM_SHARES[part]
        is_plain = re.split("[_-]", lemma) == re.split("[ _-]", word.lower())
        share = plain if is_plain else inflected
        senses = len(wordnet.offsets(lemma, part))
        total += share * (wordnet.uses(lemma, part).total() + _USES_OF_A_SENSE * senses)
    return total


def _shares(rows: Array) -> Array:
    shares: Array = rows / rows.sum(axis=1, keepdims=True).clip(1e-12)
    return shares
