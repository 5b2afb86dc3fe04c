"""The formats that are read, those that are refused, and how a file's format is told."""

import codecs
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from wordpath.internal.formats import inner_suffix
from wordpath.internal.support import require
from wordpath_trainer._text.document import UTF16_MARKS, Document, Passage, UnreadError, is_binary
from wordpath_trainer._text.formats import (
    json_records,
    parquet,
    pdf,
    subtitles,
    tables,
    web_pages,
    wikipedia,
    word,
)

HEAD = 2**13


class Format(NamedTuple):
    """`read` gives a file's records. Plain text has none, and is read in blocks."""

    name: str
    read: Callable[[Document], Iterable[Passage]] | None
    extra: str = "train"
    modules: tuple[str, ...] = ()


TEXT = Format("text", None)
TABLE = Format("a table", tables.texts)
JSON = Format("JSON", json_records.texts)
PARQUET = Format("Parquet", parquet.texts, "parquet", ("pyarrow",))
HTML = Format("HTML", web_pages.texts, "train", ("selectolax", "w3lib"))
SUBRIP = Format("SubRip subtitles", subtitles.subrip, "train", ("srt",))
WEBVTT = Format("WebVTT subtitles", subtitles.webvtt, "train", ("webvtt",))
PDF = Format("PDF", pdf.texts, "documents", ("pypdfium2",))
WORD = Format("Word files", word.texts, "documents", ("docx",))
DUMP = Format("a MediaWiki dump", wikipedia.texts, "train", ("mwparserfromhell", "loky"))
WITH_FIELDS = (TABLE, JSON, PARQUET)

BY_SUFFIX = {
    **dict.fromkeys([".csv", ".tsv"], TABLE),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], JSON),
    **dict.fromkeys([".parquet", ".pq"], PARQUET),
    **dict.fromkeys([".html", ".htm", ".xhtml"], HTML),
    ".srt": SUBRIP,
    ".vtt": WEBVTT,
    ".pdf": PDF,
    **dict.fromkeys([".docx", ".docm", ".dotx"], WORD),
}
_REFUSED = {
    "an old Word file (.doc)": "doc",
    "an Excel workbook": "xls xlsx xlsm xlsb",
    "a PowerPoint presentation": "ppt pptx",
    "an OpenDocument file": "odt ods odp fodt",
    "an RTF document": "rtf",
    "an EPUB book": "epub",
    "an e-book": "mobi azw3 fb2",
    "a CoNLL-U treebank": "conllu",
    "a CoNLL file": "conll conllx",
    "XML": "xml tei tmx xlf xliff rss graphml ttml",
    "mail or a web archive": "eml mbox msg mht mhtml warc",
    "a subtitle file other than SubRip or WebVTT": "ass ssa sbv",
    "a Jupyter notebook": "ipynb",
    "PostScript": "ps eps",
    "an archive": "zip tar tgz 7z rar zst",
    "an image": "png jpg jpeg gif webp tif tiff bmp heic svg",
}
_REFUSED_BY_SUFFIX = {f".{end}": kind for kind, ends in _REFUSED.items() for end in ends.split()}

# How each format starts, after any white space. The first that matches holds.
_SIGNATURES: dict[bytes, Format | str] = {
    rb"(<\?xml[^>]*>\s*)?<mediawiki\b": DUMP,
    rb"(<\?xml[^>]*>\s*)?(<!--(?s:.*?)-->\s*)*+<(?i:!doctype\s+html|html|head|body)[\s>]": HTML,
    rb"WEBVTT\s": WEBVTT,
    rb"\d+\s+\d+:\d\d:\d\d[,.]\d+ *--> *\d": SUBRIP,
    rb'[\[\s]*+\{\s*"[^"\n]*"\s*:|\[[\[\s]*+"([^"\\\n]|\\.)*+"\s*[,\]]': JSON,
    rb"(#.*\n\s*)*+1(-\d)?(\t[^\t\n]+){2}\t[A-Z_]+(\t[^\t\n]+){2}\t[\d_]+(\t[^\t\n]+){3}\n": (
        "a CoNLL-U treebank"
    ),
    rb"-DOCSTART- ": "a CoNLL file",
    rb"\{\\rtf": "an RTF document",
    rb"%!PS": "PostScript",
    rb"WARC/\d|MIME-Version:": "mail or a web archive",
    rb"\[Script Info\]": "a subtitle file other than SubRip or WebVTT",
    rb"<\?xml\s|<!DOCTYPE\s": "XML",
}
_STARTS = [(re.compile(signature).match, found) for signature, found in _SIGNATURES.items()]
# Markup that does not announce itself. Corpora of plain text have <s>, <unk> and <doc id=…> too.
_starts_as_html = re.compile(
    rb"(?i)<(p|div|h[1-6]|table|[ou]l|title|meta|article|section)[\s>]"
).match
_starts_as_xml = re.compile(
    rb"(?s)(?!<s>|<doc )(<\w[^<>]*+>\s*+){0,3}<([\w:.-]++)(\s[^<>]*+)?>.*?</\2>"
).match
# A pickle or a NumPy array, whose first byte starts no UTF-8 character, or a tar archive.
_starts_as_binary = re.compile(rb"(?s)[\x80-\xbf].{0,63}\x00|.{256}\x00ustar").match
_MAY_START_WITH_TAGS = (".md", ".markdown", ".mdx")
_NOT_CHARACTERS = re.compile("[\ue000-\uf8ff\ufffd]")


def identify(path: Path, document: Document) -> Format:
    """The file's format, once its library is known to be there."""
    name, head = document.name, document.head
    encoding = document.encoding or ("utf-16" if head.startswith(UTF16_MARKS) else None)
    found = _format_of(inner_suffix(path), head, encoding) if head else TEXT
    if isinstance(found, str):
        raise UnreadError(name, found)
    require(f"Reading {found.name} ({name})", found.extra, *found.modules)
    return TABLE if found is TEXT and document.field and head else found


def _format_of(suffix: str, head: bytes, encoding: str | None) -> Format | str:
    """A format, or the name of one that is refused."""
    if head.startswith(b"%PDF-"):
        return PDF
    start = _as_utf8(head, encoding)
    if is_binary(start) or _starts_as_binary(start):
        return _binary_format_of(suffix, head)
    start = start.lstrip().replace(b"\r\n", b"\n")
    signed = next((found for starts, found in _STARTS if starts(start)), None)
    if signed is not DUMP and suffix in _REFUSED_BY_SUFFIX:
        return _REFUSED_BY_SUFFIX[suffix]
    named = BY_SUFFIX.get(suffix)
    if named is HTML and signed == "XML":
        return HTML
    if found := signed or named:
        return found
    if suffix in _MAY_START_WITH_TAGS:
        return TEXT
    return HTML if _starts_as_html(start) else "XML" if _starts_as_xml(start) else TEXT


def _as_utf8(head: bytes, encoding: str | None) -> bytes:
    if encoding and b"\0" in "a".encode(encoding):
        # In UTF-16 nearly any two bytes are a character, so these are what shows binary data.
        head = _NOT_CHARACTERS.sub("\0", head.decode(encoding, "replace")).encode(errors="replace")
    return head.removeprefix(codecs.BOM_UTF8)


def _binary_format_of(suffix: str, head: bytes) -> Format | str:
    """Magic numbers only name what is known to be binary: text may start with "BM" or "MZ"."""
    if head.startswith(b"PAR1"):
        return PARQUET
    if suffix in _REFUSED_BY_SUFFIX:
        return _REFUSED_BY_SUFFIX[suffix]
    require("Naming a binary file", "train", "filetype")
    import filetype

    kind = filetype.guess_extension(head)
    for found in (BY_SUFFIX.get(f".{kind}"), BY_SUFFIX.get(suffix)):
        if found in (PARQUET, PDF, WORD):
            return found
    binary = f"binary data ({kind})" if kind else "binary data"
    return _REFUSED_BY_SUFFIX.get(f".{kind}", binary)
