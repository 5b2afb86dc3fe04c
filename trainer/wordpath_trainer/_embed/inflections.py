"""Which words are forms of others, by English spelling and by a dictionary's own lists.

Spelling only proposes: "seed" is not the past of "see", and the words' vectors tell.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from wordpath.internal.arrays import Array
from wordpath.internal.reasons import english


class Inflection(IntEnum):
    NONE = 0
    PLURAL = 1  # Also a verb's third person.
    POSSESSIVE = 2
    PAST = 3
    GERUND = 4
    COMPARATIVE = 5
    SUPERLATIVE = 6
    OTHER = 7


# The parts of speech that have each, as WordNet's letters.
PARTS = dict(zip(Inflection, ("nvar", "nv", "n", "v", "v", "ar", "ar", "nvar"), strict=True))
# Each ending, and what it replaces.
_ENDINGS = {
    Inflection.POSSESSIVE: "'s:",
    Inflection.PLURAL: "s: ses:s xes:x zes:z ches:ch shes:sh oes:o ies:y men:man ves:f ves:fe",
    Inflection.PAST: "ed:e ed: ied:y",
    Inflection.GERUND: "ing:e ing: ying:ie",
    Inflection.COMPARATIVE: "er:e er: ier:y",
    Inflection.SUPERLATIVE: "est:e est: iest:y",
}
_RULES = [(kind, rule.split(":")) for kind, rules in _ENDINGS.items() for rule in rules.split()]
_SHORTEST_BASE = 3
# A form's least cosine with its base: if a dictionary has the base, if none does, and if the form
# is a headword too. Only from the last on is such a headword just a plural, unlike "arms".
_IF_BASE_IS_KNOWN, _IF_UNKNOWN, _IF_HEADWORD, _IF_MERE_PLURAL = 0.1, 0.25, 0.35, 0.65


class Inflections(NamedTuple):
    """Each array is (words,). A word that is no form is its own base, and its own singular."""

    bases: Array
    kinds: Array
    singulars: Array


def find_inflections(
    words: Sequence[str],
    vectors: Array,
    is_english: bool,
    parts: Mapping[str, set[str]],
    listed: Sequence[tuple[str, str, str]],
) -> Inflections:
    """From a dictionary, `parts` has each headword's parts of speech, and `listed` each irregular
    form with its headword and part."""
    positions, size = {word: at for at, word in enumerate(words)}, len(words)
    irregular = defaultdict[str, list[tuple[str, Inflection]]](list)
    for form, base, part in listed:
        irregular[form].append((base, _kind_of(form, part) if is_english else Inflection.OTHER))
    found = Inflections(np.arange(size), np.zeros(size, np.uint8), np.arange(size))
    for at, word in enumerate(words):
        best = (False, -1.0, at, Inflection.NONE)
        for base, kind in (*irregular.get(word, ()), *(_by_rule(word) if is_english else ())):
            known = parts.get(base, {""}) - {""}
            if base == word or base not in positions or (known and known.isdisjoint(PARTS[kind])):
                continue
            # "teacher" is no comparative, since there is no "teachest". Nor is "heed" from "hee".
            is_doubtful = kind == Inflection.COMPARATIVE and (word in parts or not known)
            if is_doubtful and word[:2] == base[:2] and f"{word[:-1]}st" not in positions:
                continue
            if word in parts and base not in parts:
                continue
            least = _IF_HEADWORD if word in parts else _IF_BASE_IS_KNOWN if known else _IF_UNKNOWN
            cosine = float(vectors[at] @ vectors[positions[base]])
            # A word that nothing has placed yet has only its spelling.
            if cosine >= least or (known and not vectors[at].any()):
                best = max(best, (bool(known), cosine, positions[base], kind))
        _, cosine, found.bases[at], found.kinds[at] = best
        is_plural = best[3] in (Inflection.PLURAL, Inflection.POSSESSIVE)
        if is_plural and (word not in parts or cosine >= _IF_MERE_PLURAL):
            found.singulars[at] = found.bases[at]
    # "children's" leads to "children", and on to "child". Two forms may also list each other.
    for array in (found.bases, found.singulars):
        array[:] = array[array]
        array[:] = np.where(array[array] == array, array, np.arange(size))
    found.kinds[found.bases == np.arange(size)] = Inflection.NONE
    return found


def _by_rule(word: str) -> Iterator[tuple[str, Inflection]]:
    if (base := english.BASE_FORMS.get(word, word)) != word:
        part = "n" if word in english.IRREGULAR_PLURALS else "a" if base in ("good", "bad") else "v"
        yield base, _kind_of(word, part)
    for kind, (ending, replaced) in _RULES:
        if word.endswith(ending) and not word.endswith("ss") and not word[0].isdigit():
            stem = word.removesuffix(ending)
            if len(stem + replaced) >= _SHORTEST_BASE:
                yield stem + replaced, kind
            if kind >= Inflection.PAST and not replaced and stem[-1:] == stem[-2:-1]:
                yield stem[:-1], kind


def _kind_of(form: str, part: str) -> Inflection:
    if part == "n" or form.endswith("s"):
        return Inflection.PLURAL
    if part == "v":
        return Inflection.GERUND if form.endswith("ing") else Inflection.PAST
    return Inflection.SUPERLATIVE if form.endswith("st") else Inflection.COMPARATIVE
