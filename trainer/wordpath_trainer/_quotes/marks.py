"""A byte for each token and punctuation mark, which says what it does in an English sentence.

The bytes are letters, so that a pattern of words is a regular expression. In another language
nearly every token is a plain WORD, and only punctuation, capitals and distance count.
"""

import re
from functools import lru_cache

from wordpath.tokens import TokenRule

WORD, NUMBER, END = b"w0\n"
ARTICLE, DETERMINER, OF, PREPOSITION, AND, OR, BE, PAST = b"atopnrbd"
AUXILIARY, CLAUSE, PRONOUN, POINTER = b"vcih"
COMMA, BREAK, OPEN, CLOSE, QUOTE = b',;()"'
OBSCENE, GRIM = b"Xx"
# Added to the mark of a token that starts with a capital.
CAPITAL = 128

_GRAMMAR = {
    "a": "a an",
    "t": "the its their each every any some many most several all both",
    "o": "of",
    "p": "in on at to for with from by into onto over under through between among against without "
    "within about around across during via per upon inside near than",
    "n": "and",
    "r": "or",
    "b": "is are",
    "d": "was were had did",
    "v": "be been being has have can may must will would could should might do does not often "
    "usually typically commonly generally sometimes normally",
    "c": "but while whereas although though because when where if unless until since after before "
    "which that who whose whom so",
    "i": "he she him her his i me my we us our",
    # These lean on the sentence before.
    "h": "it they them this these those however thus therefore then instead there here latter "
    "former another furthermore moreover nevertheless hence consequently meanwhile",
    # What the patterns of relations need.
    "S": "such",
    "A": "as",
    "O": "other",
    "K": "kind type species genus breed",
    "L": "also",
    "C": "called",
    "W": "known",
}
_MARKS = {word: ord(mark) for mark, words in _GRAMMAR.items() for word in words.split()}
_MARKS |= dict.fromkeys(";:—–", BREAK) | dict.fromkeys('"“”„«»', QUOTE)
_MARKS |= {",": COMMA, "(": OPEN, ")": CLOSE}

# The packaged lists are for chat, and ban "pot", "screw", "slope" and "gay".
is_obscene = re.compile(
    r"""\w*(?:fuck|shit(?!e|ake)|porn|erotic|fetish|masturbat|orgasm|p[ae]+dophil)\w*
    |(?:sex(?:ual|y|ed|es|\b)|genital|vagin|vulva|clitor|penis|penile|testic|scrot|phall[iu]|ejacul
      |copulat|fellat|cunnil|sodom[iy]|incest|prostitut|brothel|whore|slut|bitch|cunt|dildo|condoms?\b
      |molest|bestiality|nigg[ae]r?s?\b|negro|faggot|wank|asshole|arsehole|retarded|f[ae]+c(?:es|al)
      |excrement|defecat|castrat|mutilat|disembowel|dismember|decapitat|behead|tortur|lynch(?:ed|ing)
      |cannibal|suicid|genocid|bastard|piss|circumcis|pederast|necrophil|erections?\b)\w*
    |rap(?:e|es|ed|ing|ists?)|an(?:al|us)|semen|intercourse|nud(?:e|es|ity)|naked|org(?:y|ies)|tits
    |nipples?|fags?|kikes?|gooks?|japs?|spics?|wops?|coons?|chinks?|pussy|ass|arse|bdsm|bondage
    |yaoi|hentai|labia|glans|hymen|pubic|panties|pimps?|milf|crap|squaw|mulatto|viagra|morons?
    |(?:sado)?masochis\w+|sadis\w+|goddamn""",
    re.VERBOSE,
).fullmatch
_is_grim = re.compile(
    r"""(?:kill|murder|massacr|slaughter|assassin|corpse|strangl|stabb|terroris|nazi|hitler|holocaust
      |slave|abus|racis|vomit|urin|diarrh|bomb|wound|drown|hanged|bloody|breasts|heroin\b|cocaine)\w*
    |dead|deaths?|died|shot|executed|slain|crucified|impaled|klan|kkk|adultery|lust|sperm|testes
    |buttocks|rect(?:um|al)|herpes|menstrua\w+|abortions?|cocks?|damn|stupid|midget|retard|harem""",
    re.VERBOSE,
).fullmatch
_EDGES = re.compile(r"(\W*)(.*?)(\W*)", re.DOTALL)


def marked(run: str, rule: TokenRule) -> list[tuple[str, int]]:
    """The tokens and punctuation of a run of text without spaces. Punctuation is spelt ""."""
    if run.isalnum():
        before, inner, after = "", run, ""
    else:  # The brackets of `open()` are part of its name.
        before, inner, after = _EDGES.fullmatch(run.replace("()", "")).groups()  # type: ignore[union-attr]
    capital = CAPITAL * inner[:1].isupper()
    tokens = [(token, _mark(token.lower()) | capital) for token in rule.split(run)]
    if not (before or after) or (tokens and not inner):  # A rule may keep "," as a token.
        return tokens
    return [*_punctuation(before), *tokens, *_punctuation(after)]


def can_join(phrase: tuple[str, ...]) -> bool:
    """Not "such as", whose words the patterns need."""
    return not all(token in _MARKS for token in phrase)


def _punctuation(text: str) -> list[tuple[str, int]]:
    return [("", _MARKS[each]) for each in text if each in _MARKS]


@lru_cache(2**16)
def _mark(token: str) -> int:
    if token[0].isdigit():
        return NUMBER
    if token in _MARKS:
        return _MARKS[token]
    parts = token.removesuffix("'s").split("-")
    return OBSCENE if any(map(is_obscene, parts)) else GRIM if any(map(_is_grim, parts)) else WORD
