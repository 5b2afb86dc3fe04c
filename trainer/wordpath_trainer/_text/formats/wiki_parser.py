"""mwparserfromhell's parse of a page, turned into text from the innermost element outwards.

Its own tree of nodes takes three times as long to build as the parse, so we read its tokens.
"""

from collections.abc import Callable

from mwparserfromhell.parser import CTokenizer, tokens  # type: ignore[attr-defined]
from mwparserfromhell.parser.tokenizer import Tokenizer

# An element's texts, each with the kind of token before it. [[a|b]] has the parts
# (WikilinkOpen, "a") and (WikilinkSeparator, "b").
Parts = list[tuple[type, str]]

_OPENING = {
    tokens.ArgumentOpen,
    tokens.CommentStart,
    tokens.ExternalLinkOpen,
    tokens.HeadingStart,
    tokens.HTMLEntityStart,
    tokens.TagOpenOpen,
    tokens.TemplateOpen,
    tokens.WikilinkOpen,
}
_CLOSING = {
    tokens.ArgumentClose,
    tokens.CommentEnd,
    tokens.ExternalLinkClose,
    tokens.HeadingEnd,
    tokens.HTMLEntityEnd,
    tokens.TagCloseClose,
    tokens.TagCloseSelfclose,
    tokens.TemplateClose,
    tokens.WikilinkClose,
}


def rendered(markup: str, render: Callable[[Parts], str]) -> str:
    """`render` gives the text of each link, tag, template and so on. The quotes of bold and italics
    stay: they need not be closed, and the parser would give up on all around such a one."""
    outer: list[tuple[Parts, type, list[str]]] = []
    parts: Parts = []
    before: type = tokens.Text
    pieces: list[str] = []
    for token in (CTokenizer or Tokenizer)().tokenize(markup, 0, True):
        kind = type(token)
        if kind is tokens.Text:
            pieces.append(token["text"])
        elif kind in _OPENING:
            outer.append((parts, before, pieces))
            parts, before, pieces = [], kind, []
        elif kind in _CLOSING:
            text = render([*parts, (before, "".join(pieces))])
            parts, before, pieces = outer.pop()
            pieces.append(text)
        else:
            parts.append((before, "".join(pieces)))
            before, pieces = kind, []
    return "".join(pieces)
