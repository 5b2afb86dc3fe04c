"""Putting together a sentence that a page or a screen broke into lines."""

from collections.abc import Iterable

import regex

from wordpath.internal.support import UNSPACED

# An ellipsis at the end of a line says that the sentence goes on.
_END = regex.compile(r"(?r)(?<!\.)\p{Sentence_Terminal}[\p{Pe}\p{Pf}\"']*$")
_BREAK_IN_A_WORD = regex.compile(f"(?<=[{UNSPACED}])\n(?=[{UNSPACED}])")


def ends_sentence(line: str) -> bool:
    return bool(_END.match(line))


def joined(lines: Iterable[str]) -> str:
    return str(_BREAK_IN_A_WORD.sub("", "\n".join(lines))).replace("\n", " ")
