"""The rule that turns text into words. A graph keeps its rule, so queries follow it too."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import regex

_RUN = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*"
# Zero-width joiners are part of the spelling in Persian and in Indic scripts.
_TOKEN = regex.compile(rf"{_RUN}(?:['\-\u200c\u200d]{_RUN})*(?:(?:\+\+|#)(?![\p{{L}}\p{{N}}]))?")
# Word processors curl apostrophes and insert non-breaking and soft hyphens.
_PLAIN_FORMS = {"’": "'", "\u2010": "-", "\u2011": "-", "\u00ad": ""}


@dataclass(frozen=True)
class TokenRule:
    """`cased` keeps capitals. `pretokenized` splits at white space and nowhere else."""

    cased: bool = False
    pretokenized: bool = False

    @classmethod
    def of_words(cls, words: Iterable[str]) -> "TokenRule":
        """The rule for a vocabulary that was made elsewhere."""
        return cls(cased=any(word != word.lower() for word in words))

    def normalize(self, text: str) -> str:
        """Spell text as the vocabulary does: "O’Clock" -> "o'clock"."""
        if not self.cased:
            text = text.lower()
        if text.isascii():
            return text
        if not self.pretokenized:
            for typeset, plain in _PLAIN_FORMS.items():
                text = text.replace(typeset, plain)
        return unicodedata.normalize("NFC", text)

    def split(self, text: str) -> list[str]:
        """The words of a text: "E-mail me, in C++!" -> ["e-mail", "me", "in", "c++"]."""
        text = self.normalize(text)
        return text.split() if self.pretokenized else _TOKEN.findall(text)
