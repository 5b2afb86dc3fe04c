"""The text of a PDF, with its lines joined into paragraphs and its broken words mended."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from threading import Lock

from wordpath_trainer._text.document import Document, UnreadError, is_binary, paragraphs
from wordpath_trainer._text.formats.sentences import ends_sentence, joined

_PDFIUM = Lock()  # It may not run in two threads, even on different files.
# PDFium itself joins most words that a hyphen breaks, and leaves one of these marks in its place.
_BROKEN_WORD = re.compile(r"\b(\w+)(?:[\x02\ufffe]\n?|[-\u2010]\n)(\w+)")
_WORD = re.compile(r"\w+(?:-\w+)*")
_NUMBER = re.compile(r"\d+")
_LINES_OF_A_MARGIN, _PAGES_OF_A_RUN = 2, 3
# A line that is this near to its page's long lines was broken for lack of room.
_FULL = 0.7


def texts(document: Document) -> Iterator[str]:
    pages = _pages(document)
    # A font that does not say which letters it draws gives control characters.
    readable = [[*paragraphs(page)] for page in pages if _WORD.search(page) and _is_text(page)]
    if not readable:
        raise UnreadError(
            document.name, "a PDF with no text, such as a scan", "Run OCR on it first"
        )
    if blank := len(pages) - len(readable):
        document.skipped["PDF pages with no text, such as scans"] += blank
    lines = chain.from_iterable(map(_with_fullness, _without_margins(readable, document.skipped)))
    return map(joined, (part.split("\n") for part in _mended(_in_paragraphs(lines)).split("\n\n")))


def _pages(document: Document) -> list[str]:
    import pypdfium2

    pages, length = [], 0
    try:
        with document.on_disk() as data, _PDFIUM, closing(pypdfium2.PdfDocument(data)) as file:
            for page in file:
                with closing(page):
                    pages.append(page.get_textpage().get_text_range())
                length += len(pages[-1])
                if length > document.longest:
                    raise document.too_long(document.name)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise UnreadError(document.name, "an encrypted PDF", "Remove its password") from error
        raise UnreadError(document.name, "a damaged PDF", "Save it again") from error
    return [re.sub(r"\xad\s*\n", "", page) for page in pages]


def _is_text(page: str) -> bool:
    return not is_binary(page.replace("\x02", "").rjust(len(page) + 64).encode(errors="replace"))


def _without_margins(pages: list[list[str]], skipped: Counter[str]) -> Iterator[list[str]]:
    """A line that stands at the top or foot of many pages, whatever its numbers, and nowhere else,
    is a running header or footer. It would cut sentences in two."""
    shapes = [[_NUMBER.sub("0", line) for line in page] for page in pages]
    inner = [page[_LINES_OF_A_MARGIN:-_LINES_OF_A_MARGIN] for page in shapes]
    times = Counter(
        shape for page, body in zip(shapes, inner, strict=True) if body for shape in {*page}
    )
    least = max(_PAGES_OF_A_RUN, len(pages) // 3)
    running = {shape for shape, count in times.items() if count >= least}.difference(*inner)
    for page, shaped in zip(pages, shapes, strict=True):
        kept = [line for line, shape in zip(page, shaped, strict=True) if shape not in running]
        if dropped := len(page) - len(kept):
            skipped["running headers, footers and page numbers of PDFs"] += dropped
        if kept:
            yield kept


def _with_fullness(page: list[str]) -> list[tuple[str, bool]]:
    usual = sorted(map(len, page))[len(page) * 2 // 3]
    return [(line, len(line) >= _FULL * usual) for line in page]


def _in_paragraphs(lines: Iterator[tuple[str, bool]]) -> str:
    """With an empty line between paragraphs."""
    pieces, goes_on = [], False
    for line, is_full in lines:
        pieces += ["\n" if goes_on or line[0].islower() else "\n\n", line]
        goes_on = is_full and not ends_sentence(line)
    return "".join(pieces).lstrip()


def _mended(text: str) -> str:
    """The document's other words show whether a hyphen at the end of a line is the word's own."""
    words = Counter(_WORD.findall(_BROKEN_WORD.sub(" ", text).lower()))

    def mended(broken: re.Match[str]) -> str:
        first, second = broken.groups()
        solid, hyphenated = first + second, f"{first}-{second}"
        lead = words[hyphenated.lower()] - words[solid.lower()]
        are_words = (
            words[first.lower()] and words[second.lower()] and min(len(first), len(second)) > 2
        )
        is_syllables = solid.isalpha() and (second.islower() or solid.isupper())
        return hyphenated if lead > 0 or (lead == 0 and (are_words or not is_syllables)) else solid

    return re.sub("[\x02\ufffe]", "", _BROKEN_WORD.sub(mended, text))
