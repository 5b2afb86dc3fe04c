"""The text that a browser shows of an HTML page, a block at a time."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from wordpath.internal.support import require
from wordpath_trainer._text.document import Document, paragraphs

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_NOT_TEXT = {*"script style template svg math iframe noembed noframes rt rp".split()}
_BLOCKS = {
    *"address article aside blockquote body br caption center dd details dialog div dl dt".split(),
    *"fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main".split(),
    *"nav ol option p pre section summary table td textarea th title tr ul".split(),
}
_INLINE = {
    *"a abbr acronym b bdi bdo big cite code data dfn em font i ins kbd mark nobr rb ruby".split(),
    *"s samp small span strike strong sub time tt u var wbr".split(),
}
# <s> is left out, since corpora mark sentences with it.
_TAGS = "|".join(sorted(_BLOCKS | _INLINE - {"s"}))
_is_html = re.compile(rf"(?is)\s*+<(!doctype|html|{_TAGS})[\s>].*?</[a-z]").match
_LINE_BREAK = re.compile(r"<br ?/?>")
_hides = re.compile(r"(?i)display\s*:\s*none").search


def texts(document: Document) -> Iterator[str]:
    from w3lib.encoding import html_body_declared_encoding

    if not (document.encoding or document.head.startswith(codecs.BOM_UTF8)):
        document.encoding = html_body_declared_encoding(document.head)
    text = "".join(_shown(document.whole(), document.skipped))
    if not text.strip():
        document.skipped["web pages with no text"] += 1
    return paragraphs(text)


def without_tags(text: str, skipped: Counter[str]) -> str:
    """For a field: forums, help desks and wikis export each post as HTML. Prose that only mentions
    a tag keeps it, unless it is a line break."""
    if _is_html(text):
        require("Reading HTML", "train", "selectolax")
        skipped["markup of records that are HTML"] += 1
        return "\n".join(paragraphs("".join(_shown(text, skipped))))
    return _LINE_BREAK.sub("\n", text)


def _shown(markup: str, skipped: Counter[str]) -> Iterator[str]:
    """With a stack of its own, since tags that are never closed nest thousands deep."""
    from selectolax.lexbor import LexborHTMLParser

    pending: list[tuple[LexborNode | str, bool]] = [(LexborHTMLParser(markup).root or "", False)]
    while pending:
        node, keeps_lines = pending.pop()
        if isinstance(node, str):
            yield node
        elif node.is_text_node:
            text = node.text_content or ""
            yield text if keeps_lines else text.replace("\n", " ")
        elif node.is_element_node and node.tag not in _NOT_TEXT:
            if not _is_hidden(node):
                yield (gap := _gap(node))
                keeps_lines = keeps_lines or node.tag in ("pre", "textarea")
                pending.append((gap, False))
                pending += reversed([(each, keeps_lines) for each in node.iter(include_text=True)])
            elif node.text().strip():
                skipped["hidden or deleted parts of web pages"] += 1
        elif node.tag in ("svg", "math", "iframe"):
            yield " "


def _is_hidden(element: "LexborNode") -> bool:
    if element.tag in ("html", "body"):  # A script shows these once the page has loaded.
        return False
    attributes = element.attributes
    is_marked = attributes.get("hidden", "until-found") != "until-found"
    return element.tag == "del" or is_marked or bool(_hides(attributes.get("style") or ""))


def _gap(element: "LexborNode") -> str:
    """What stands before and after an element's text."""
    if element.tag in _BLOCKS:
        return "\n"
    if element.tag == "sup":  # The "st" of "1st" is part of its word, and a note's number is not.
        return "" if element.text().isalpha() and not element.css_first("a") else " "
    is_in_a_menu = element.tag == "a" and element.next is not None and element.next.tag == "a"
    return "" if element.tag in _INLINE and not is_in_a_menu else " "
