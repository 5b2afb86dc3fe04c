"""The user's terms. Each stays as typed, but for letter case.

The token rule keeps a term such as "node.js" whole. A term with spaces is a phrase: its tokens are
joined afterwards, so the rule that a graph stores need not list it.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from wordpath.internal.arrays import MAX_WORD_LENGTH
from wordpath.tokens import TokenRule
from wordpath_trainer._text.phrases import Phrase


def spelt(term: str, rule: TokenRule) -> str:
    return " ".join(rule.normalize(term).split())


def with_terms(rule: TokenRule, terms: Iterable[str]) -> TokenRule:
    """The rule that also keeps whole the terms that it would split or cut."""
    kept = set(rule.terms)
    for term in terms:
        runs = rule.normalize(term).split()
        if len(runs) == 1 or len(rule.split(term)) < 2:
            kept.update(r for r in runs if len(r) <= MAX_WORD_LENGTH and rule.split(r) != [r])
    return replace(rule, terms=tuple(kept))


def for_words(rule: TokenRule, words: Collection[str]) -> TokenRule:
    """The rule without the terms that are not in a vocabulary."""
    return replace(rule, terms=tuple({*rule.terms}.intersection(words)))


def phrase_names(terms: Iterable[str], rule: TokenRule) -> dict[Phrase, str]:
    """From each phrase's tokens to its spelling. Of two with the same tokens, the shorter wins."""
    names = sorted({spelt(term, rule) for term in terms}, key=lambda name: (-len(name), name))
    return {tokens: name for name in names if len(tokens := tuple(rule.split(name))) > 1}


def underscored_phrases(rule: TokenRule) -> dict[str, str]:
    """Lists of phrases often have "new_york" for "new york". From each such term to the phrase."""
    phrases = {term: term.replace("_", " ") for term in rule.terms if "_" in term}
    return {t: phrase for t, phrase in phrases.items() if rule.split(phrase) == t.split("_")}
