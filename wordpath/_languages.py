"""What a language changes about tokens. The rules are Unicode's: its character properties, its
special casing, and the word boundaries of its Annex 29 with the tailorings that the annex names."""

import unicodedata
from functools import cache

import regex

from wordpath._dependencies import require
from wordpath.errors import ArgumentError

# The scripts that put no spaces between words. The second class is Thai, Lao, Khmer and Burmese.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\u30fc\p{Line_Break=Complex_Context}"

_SEGMENTED = ("zh", "ja", "th", "lo", "km", "my")
_TURKIC = ("tr", "az")
_ELIDING = ("fr", "it", "ca", "oc", "co", "wa")
_WITH_INNER_COLON = ("fi", "sv")

# Full and half widths, Arabic presentation forms, and ligatures. The rest of NFKC changes what a
# word says: it would make "java™" into "javatm".
_GLYPHS = (
    r"[\p{dt=wide}\p{dt=narrow}\p{dt=initial}\p{dt=medial}\p{dt=final}\p{dt=isolated}"
    r"\u0132\u0133\u013f\u0140\ufb00-\ufb17]+"
)
# Direction marks and the like, and Arabic's stretching stroke. Zero-width spaces and joiners stay.
_INVISIBLE = r"(?![\u200b-\u200d])[\p{Default_Ignorable_Code_Point}\u0640]"
_APOSTROPHE = r"(?<=\p{L})[\u2018\u02bb\u02bc\u00b4](?=\p{L})|\u05f3"
# After a lone l or d, or before a vowel, a digit or h. "o'hara" and "aujourd'hui" are one word.
_ELISION = r"(?<=\b[ld])'|(?<![aeio])'(?=[aeiouyà-æè-ïò-öù-ýÿœ\d])|(?<![aeio]|\p{L}d)'(?=h)"
_POSSESSIVE = r"(?<=[\w+#.])['’][sS]\b"

# The patterns are compiled at first use, so that a query without a language waits for none.
compiled = cache(regex.compile)


def language_code(code: str) -> str:
    """Without its script and region: "pt-BR" -> "pt"."""
    found = regex.fullmatch(r"([a-z]{2}|und)(?:[-_][a-z0-9]{2,8})*", code.strip().lower())
    if not found:
        raise ArgumentError(
            f"language must be a two-letter code such as fr, tr or zh, not {code!r:.100}. "
            "Give und for a language that has none."
        )
    return str(found[1])


def plain_typography(text: str) -> str:
    """One spelling for characters that only typesetting tells apart."""
    text = compiled(_GLYPHS).sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = compiled(_APOSTROPHE).sub("'", compiled(_INVISIBLE).sub("", text))
    return text.replace("\u05f4", '"')


def lower(text: str, language: str | None) -> str:
    if language in _TURKIC:
        text = unicodedata.normalize("NFC", text).replace("I", "\u0131")
    # Python makes a dotted capital I into an i with a second dot.
    return text.lower().replace("i\u0307", "i")


@cache
def inner_marks(language: str) -> str:
    """A pattern for the marks that are part of a word when they stand between two letters."""
    colon = "" if language in _WITH_INNER_COLON else "(?!:)"
    return (
        rf"(?<=[\p{{L}}\p{{M}}]){colon}\p{{Word_Break=MidLetter}}(?=\p{{L}})"
        r'|(?<=\p{Hebrew})"(?=\p{Word_Break=Hebrew_Letter})'
    )


def with_boundaries(text: str, language: str) -> str:
    """Put spaces where the language parts words without one: "l'eau" -> "l eau"."""
    if language in _SEGMENTED and not text.isascii():
        return str(compiled(f"[{UNSPACED}]+").sub(lambda run: _segmented(run[0], language), text))
    if language in _TURKIC:
        return text.replace("'", " ")  # It parts a name from its endings.
    if language in _ELIDING and "'" in text:
        return str(compiled(_ELISION, regex.IGNORECASE).sub(" ", text))
    return text


def without_possessives(text: str) -> str:
    return str(compiled(_POSSESSIVE).sub("", text))


def is_segmented(language: str | None) -> bool:
    return language in _SEGMENTED


def require_segmenter(language: str | None) -> None:
    if is_segmented(language):
        require(f"Finding the words of the language {language}", "segment", "icu4py")


def _segmented(run: str, language: str) -> str:
    require_segmenter(language)
    from icu4py.breakers import WordBreaker

    return f" {' '.join(WordBreaker(run, language))} "
