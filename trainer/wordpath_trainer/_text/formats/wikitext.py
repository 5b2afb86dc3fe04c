"""The prose and captions of one page of wikitext, parsed by mwparserfromhell.

Its own tree of nodes takes three times as long to build as the parse, so we read its tokens.
"""

import html
from dataclasses import dataclass

import regex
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

# Tags that hold citations, formulas, programs or data.
_NOT_PROSE = (
    "ref references math chem ce hiero score timeline graph source syntaxhighlight templatedata "
    "templatestyles mapframe maplink inputbox categorytree charinsert dynamicpagelist indicator "
    "includeonly style script rp rt"
).split()
# Tags that may stand inside a word, and those that end a line. Any other is a space.
_INLINE = (
    "a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark noinclude onlyinclude q "
    "rb ruby s samp small span strike strong sub sup time tt u var wbr"
).split()
_BLOCK = (
    "blockquote caption center dd div dl dt h1 h2 h3 h4 h5 h6 hr li ol p poem pre table tbody "
    "thead tr ul"
).split()
_KNOWN_TAGS = "|".join([*_NOT_PROSE, *_INLINE, *_BLOCK, "br|td|th|nowiki|gallery|imagemap|section"])

# MediaWiki sets these aside before it parses, so no bracket inside them pairs with one outside.
_SET_ASIDE = regex.compile(
    r"<!--.*?-->|<nowiki\s*>(?P<literal>.*?)</nowiki\s*>"
    rf"|<(?P<tag>{'|'.join(_NOT_PROSE)})(?:\s[^<>]*?)?"
    r"(?:/>|>(?:[^<]++|<(?!/?(?P=tag)[\s>]))*+</(?P=tag)\s*>)",
    regex.DOTALL | regex.IGNORECASE,
)
_ATTRIBUTE = r"""[\w-]+ *= *(?:"[^"\n]*"|'[^'\n]*'|[^\s|<>]*)"""
# What the parser leaves as text where a page is not well formed, though MediaWiki hides it: a tag
# without its partner, and the rows of a table that a template opened. Also switches and addresses.
_LEFT_OVER = regex.compile(
    rf"</?(?i:{_KNOWN_TAGS})(?:\s+{_ATTRIBUTE};?)*\s*/?\s*>"
    r"|__[\p{Lu}\p{Lo}]+(?:_[\p{Lu}\p{Lo}]+)*__|https?://\S+|\bzh-[a-z]{2,4}:"
)
_TABLE_ROW = regex.compile(r"^[ :]*(?:\{\||[|!]).*", regex.MULTILINE)
_ROW_MARKUP = regex.compile(rf"^[ :]*(?:\{{\||\|-).*|(?<=[|!]\+?) *(?:{_ATTRIBUTE}[ ;]*)++\|(?!\|)")
# A template may bring the bar that ends a cell's attributes.
_CELL_STYLE = regex.compile(
    rf"^(?:(?=(?i:colspan|rowspan|style|class|v?align|bgcolor|width|height|scope|data-[\w-]+) *=)"
    rf"{_ATTRIBUTE}[ ;]*)+"
)
_STYLED_LINE = regex.compile(r"^.*''.*", regex.MULTILINE)
_QUOTES = regex.compile(r"''+")

_MEDIA_FILE = regex.compile(
    r".+\.(?:jpe?g|png|gif|svg|tiff?|webp|xcf|pdf|djvu|og[gav]|webm|mp3|wav|flac|midi?|stl)",
    regex.IGNORECASE,
)
# Every wiki takes these beside its own words for them.
_IMAGE_OPTION = regex.compile(
    r"thumb(?:nail)?|frame(?:d|less)?|border|left|right|cent(?:er|re)|none|baseline|middle|sub"
    r"|super|(?:text-)?(?:top|bottom)|upright[ \d.]*|\d*[x\u0445]?\d+ ?\p{L}{1,8}"
    r"|[\p{Ll}\p{Lo}_]+ ?=.*|",
    regex.DOTALL,
)
# A dump does not list its own words for them, which are short and have no capital.
_LOCAL_IMAGE_OPTION = regex.compile(r"\p{Ll}[\p{Ll}_-]{,13}[ \d.]*|[\p{Lo}\p{Lm}\p{M}]{1,6}")
_LANGUAGE = regex.compile(r"(?!doi|hdl|mw|rfc|voy|wmf)[a-z]{2,3}(?:-[a-z]+)*|simple")
_OTHER_SITE = regex.compile(r"(?:(?:[a-z-]+|Wikt|Wiktionary):)+(?! )")

# Templates that only format their last unnamed parameter, or their first.
_SHOWS_LAST = regex.compile(r"lang|transl|transliteration|script")
_SHOWS_FIRST = regex.compile(
    r"lang-[a-z-]+|nowrap|nobr|small|smaller|big|larger|sic|em|strong|nihongo|vanchor|abbr|ill"
    r"|center|smallcaps|(?:block|c|r|pull )?quote|quotation"
)
_PROSE_PARAMETER = regex.compile(r"(?:\w+[_ ]?)?caption\d*|quote|text|footer")
_HIDDEN_PARAMETER = regex.compile(r"(?:^|[_ ])alt(?:$|[_ \d])|style|css")
_WORDS_IN_PROSE = 6


@dataclass(frozen=True)
class Wiki:
    """A wiki's own names for its namespaces, in lower case. It takes the English ones too."""

    file: str = "file"
    category: str = "category"

    def prose(self, markup: str) -> str:
        """A paragraph, heading, caption, list item or table row on each line."""
        text = self._parsed(_SET_ASIDE.sub(_in_place_of, markup))
        text = _TABLE_ROW.sub(lambda row: _without_row_markup(row[0]), text)
        text = _STYLED_LINE.sub(lambda line: _without_styles(line[0]), text)
        return html.unescape(_LEFT_OVER.sub(" ", text))

    def _parsed(self, markup: str) -> str:
        """From the innermost element outwards. The quotes of bold and italics stay: they need not
        be closed, and the parser would give up on all around such a one."""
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
                text = self._element([*parts, (before, "".join(pieces))])
                parts, before, pieces = outer.pop()
                pieces.append(text)
            else:
                parts.append((before, "".join(pieces)))
                before, pieces = kind, []
        return "".join(pieces)

    def _element(self, parts: Parts) -> str:
        kind, first = parts[0]
        if kind is tokens.TemplateOpen:
            return _template(parts)
        named = dict(parts)
        if kind is tokens.WikilinkOpen:
            return self._link(first.replace("_", " ").strip(), named.get(tokens.WikilinkSeparator))
        if kind is tokens.TagOpenOpen:
            return self._tag(first.strip().lower(), named.get(tokens.TagCloseOpen, ""))
        if kind is tokens.ExternalLinkOpen:
            return named.get(tokens.ExternalLinkSeparator) or " "
        if kind is tokens.HTMLEntityStart:
            # It is decoded last, so that what it stands for is not taken for markup.
            marks = {tokens.HTMLEntityNumeric: "#", tokens.HTMLEntityHex: "x"}
            return f"&{''.join(marks.get(mark, '') + text for mark, text in parts)};"
        return first if kind is tokens.HeadingStart else " "

    def _tag(self, name: str, text: str) -> str:
        if name in _NOT_PROSE:
            return " "
        if name in ("gallery", "imagemap"):
            lines = text.strip().splitlines()
            # An image map's other lines are shapes.
            images = lines if name == "gallery" else lines[:1]
            return "".join(self._caption(self._parsed(line.partition("|")[2])) for line in images)
        if name in _INLINE:
            return text
        if name in ("td", "th"):
            return f" {_CELL_STYLE.sub('', text.strip())} "
        return f"\n{text}\n" if name in _BLOCK else f" {text} "

    def _link(self, title: str, label: str | None) -> str:
        prefix, colon, _ = title.partition(":")
        if colon and prefix:
            namespace = prefix.strip().lower()
            if namespace in (self.file, "file", "image") or (
                namespace != "media" and _MEDIA_FILE.fullmatch(title)
            ):
                return self._caption(label or "")
            is_translation = label is None and _LANGUAGE.fullmatch(prefix)
            if namespace in (self.category, "category") or is_translation:
                return " "
        if label:
            return label
        if not colon:
            return title
        title = title.lstrip(":")
        namespace, _, name = title.partition(":")
        if _MEDIA_FILE.fullmatch(title):
            return " "
        if namespace.lower() in (self.category, "category"):
            return name
        return title[site.end() :] if (site := _OTHER_SITE.match(title)) else title

    def _caption(self, options: str) -> str:
        """The last of an image's options that is no option."""
        for part in reversed(options.split("|")):
            part = part.strip()
            is_local_option = self.file != "file" and _LOCAL_IMAGE_OPTION.fullmatch(part)
            if not (_IMAGE_OPTION.fullmatch(part) or is_local_option):
                return f"\n{part}\n"
        return " "


def _template(parts: Parts) -> str:
    """A dump does not say what a template shows, so keep the parameters that are prose."""
    name = parts[0][1].strip().lower()
    if name.startswith(("cite", "citation")):
        return " "
    parameters: list[tuple[str, str]] = []
    for kind, text in parts[1:]:
        key = parameters.pop()[1].strip().lower() if kind is tokens.TemplateParamEquals else ""
        parameters.append((key, text))
    unnamed = [text for key, text in parameters if not key or key.isdigit()]
    if unnamed and _SHOWS_LAST.fullmatch(name):
        return unnamed[-1]
    if unnamed and _SHOWS_FIRST.fullmatch(name):
        return unnamed[0]
    kept = [text.strip() for key, text in parameters if _is_prose(key, text.strip())]
    return "\n".join(["", *kept, ""]) if kept else " "


def _is_prose(key: str, text: str) -> bool:
    is_long = sum(map(str.isalpha, text.split())) >= _WORDS_IN_PROSE
    if not (is_long or _PROSE_PARAMETER.fullmatch(key)):
        return False
    return not (_HIDDEN_PARAMETER.search(key) or _MEDIA_FILE.fullmatch(text))


def _in_place_of(found: regex.Match) -> str:
    if found["literal"] is not None:
        return str(regex.sub(r"[^\w\s&#;]|_", lambda mark: f"&#{ord(mark[0])};", found["literal"]))
    return " " if found["tag"] else ""


def _without_row_markup(row: str) -> str:
    cells = regex.split(r"[|!]{2}|^[ :]*[|!]\+?", _ROW_MARKUP.sub(" ", row))
    return " ".join(_CELL_STYLE.sub("", cell.strip()) for cell in cells)


def _without_styles(line: str) -> str:
    """Take out the quotes of bold and italics. As in MediaWiki, ''Time'''s keeps an apostrophe."""
    lengths = [len(quotes) for quotes in _QUOTES.findall(line)]
    italics = sum(length == 2 or length >= 5 for length in lengths)
    if italics % 2 and sum(length >= 3 for length in lengths) % 2:
        line = regex.sub(r"(?<=\w)'''(?=\w)", "&#39;", line, count=1)
    return str(_QUOTES.sub(lambda quotes: "'" if len(quotes[0]) == 4 else "", line))
