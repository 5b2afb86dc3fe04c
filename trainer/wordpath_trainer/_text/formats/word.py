"""The text of a Word file as it reads with its tracked changes accepted.

python-docx opens the file, but its `paragraphs` lack text boxes, notes and inserted text, so the
paragraphs are taken from its XML.
"""

import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any
from zipfile import BadZipFile, ZipFile

from wordpath.errors import CorpusError
from wordpath_trainer._text.document import Document, UnreadError, paragraphs

# By the ends of their content types, in the order in which they are read.
_PARTS = ("main", "footnotes", "endnotes", "diagramData", "header", "footer")
_MARKS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# A fallback is a text box once more, for older programs. Moved text also stands where it went to.
_NOT_TEXT = ("Fallback", "moveFrom", "rt", "pPr", "rPr")
_LEFT_OUT = {
    "del": "tracked deletions in Word files",
    "oMath": "formulas in Word files",
    "commentReference": "comments in Word files",
    "altChunk": "files embedded in Word files",
    "OLEObject": "files embedded in Word files",
}
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def texts(document: Document) -> Iterator[str]:
    if document.head.startswith(_COMPOUND_FILE):
        kind = "an encrypted or old Word file"
        raise UnreadError(document.name, kind, "Save it as .docx without a password")
    for part in _parts(document):
        boxes: list[str] = []
        text = _text(part, boxes, document.skipped)
        yield from paragraphs("\n".join([text, *boxes]))


def _parts(document: Document) -> list[Any]:
    from docx.opc.package import OpcPackage
    from docx.oxml import parse_xml

    try:
        with document.on_disk() as data:
            if sum(member.file_size for member in ZipFile(data).infolist()) > document.longest:
                raise document.too_long(f"{document.name}, unpacked,")
            parts = OpcPackage.open(data).parts
        kinds = [(part.content_type.removesuffix("+xml").split(".")[-1], part) for part in parts]
        if not any(kind == "main" and "word" in part.content_type for kind, part in kinds):
            raise ValueError
        return [parse_xml(part.blob) for wanted in _PARTS for kind, part in kinds if kind == wanted]
    except CorpusError:
        raise
    except (BadZipFile, zlib.error, LookupError, ValueError, SyntaxError, RuntimeError) as error:
        raise UnreadError(document.name, "a damaged Word file", "Save it again") from error


def _text(element: Any, boxes: list[str], skipped: Counter[str]) -> str:
    """A text box is anchored in the middle of a sentence, so its text goes to `boxes` instead."""
    tag = str(element.tag).rpartition("}")[2]
    if tag == "t":
        return str(element.text or "")
    if tag in _MARKS or tag in _NOT_TEXT:
        return _MARKS.get(tag, "")
    if tag in _LEFT_OUT:
        skipped[_LEFT_OUT[tag]] += 1
        return "" if tag in ("del", "commentReference") else " "
    text = "".join(_text(child, boxes, skipped) for child in element)
    if tag == "txbxContent":
        boxes.append(text)
        return ""
    if tag == "r" and text and _setting(element, "vanish") in ("", "1", "true", "on"):
        skipped["hidden runs of text in Word files"] += 1
        return ""
    if tag == "r" and text[:1].isdigit() and _setting(element, "vertAlign") == "superscript":
        return f" {text} "
    return f"{text}\n" if tag == "p" else text


def _setting(run: Any, name: str) -> str | None:
    found = run.find(f"{{*}}rPr/{{*}}{name}")
    return None if found is None else "".join(found.values())
