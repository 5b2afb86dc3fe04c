"""The text of a PDF, with its lines joined into paragraphs and its broken words mended."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from threading import Lock

from wordpath_trainer._text.document import Document, UnreadError, paragraphs
from wordpath_trainer._text.formats.sentences import ends_sentence, joined

_PDFIUM = Lock()  # It may not run in two threads, even on different files.
_WORD = re.compile(r"\w++(?:-\w++)*+")
# PDFium itself joins most words that a hyphen breaks, and leaves one of these marks in its place.
_BROKEN_WORD = re.compile(
    rf"\b(?<!\w-)({_WORD.pattern})(?:[\x02\ufffe]\n?|[-\u2010]\n)({_WORD.pattern})"
)
_NOT_A_LETTER = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff]")
_NUMBER = re.compile(r"\b\d{1,5}\b")
# A margin has up to so many lines.
_MARGIN, _PAGES_OF_A_RUN = 2, 3
# A line that is this near to its page's long lines was broken for lack of room.
_FULL = 0.7


def texts(document: Document) -> Iterator[str]:
    pages = [[*paragraphs(page)] if _is_text(page) else [] for page in _pages(document)]
    if not any(pages):
        kind = "a PDF with no text, such as a scan"
        raise UnreadError(document.name, kind, "Run OCR on it first")
    if blank := pages.count([]):
        document.skipped["PDF pages with no text, such as scans"] += blank
    text, first_pages = _in_paragraphs(_without_margins(pages, document.skipped))
    for page, paragraph in zip(first_pages, _mended(text).split("\n\n"), strict=False):
        document.place = f"page {page}"
        yield joined(paragraph.split("\n"))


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
    """A font that does not say which letters it draws gives control characters or private ones."""
    return len(_WORD.findall(page)) > len(_NOT_A_LETTER.findall(page)) // 2


def _without_margins(pages: list[list[str]], skipped: Counter[str]) -> Iterator[list[str]]:
    """A line that stands at the top or foot of several pages, and seldom elsewhere, is a running
    header or footer. It would cut sentences in two."""
    in_margins, elsewhere = Counter[str](), Counter[str]()
    for number, page in enumerate(pages):
        if body := page[_MARGIN:-_MARGIN]:
            margins = page[:_MARGIN] + page[-_MARGIN:]
            in_margins.update({shape for line in margins for shape in _shapes(line, number)})
            elsewhere.update(body)
    running = {s for s, n in in_margins.items() if n >= max(_PAGES_OF_A_RUN, 2 * elsewhere[s])}
    for number, page in enumerate(pages):
        kept = [
            line
            for at, line in enumerate(page)
            if _MARGIN <= at < len(page) - _MARGIN or running.isdisjoint(_shapes(line, number))
        ]
        if dropped := len(page) - len(kept):
            skipped["running headers, footers and page numbers of PDFs"] += dropped
        yield kept


def _shapes(line: str, page: int) -> list[str]:
    """The line, and the same with each of its numbers counted from the page's own."""
    numbers = _NUMBER.finditer(line)
    return [line, *(f"{line[: n.start()]}\n{int(n[0]) - page}\n{line[n.end() :]}" for n in numbers)]


def _in_paragraphs(pages: Iterable[list[str]]) -> tuple[str, list[int]]:
    """With an empty line between paragraphs. Also return the page on which each starts."""
    pieces, first_pages, goes_on = list[str](), [], False
    for number, page in enumerate(pages, 1):
        full = _FULL * sorted(map(len, page))[len(page) * 2 // 3] if page else 0
        for line in page:
            if is_new := not (pieces and (goes_on or line[0].islower())):
                first_pages.append(number)
            pieces += ["\n\n" if is_new else "\n", line]
            goes_on = len(line) >= full and not ends_sentence(line)
    return "".join(pieces).lstrip(), first_pages


def _mended(text: str) -> str:
    words = Counter(_WORD.findall(_BROKEN_WORD.sub(" ", text).lower()))

    def mended(broken: re.Match[str]) -> str:
        first, second = broken.groups()
        return f"{first}-{second}" if _is_compound(first, second, words) else first + second

    return re.sub("[\x02\ufffe]", "", _BROKEN_WORD.sub(mended, text))


def _is_compound(first: str, second: str, words: Counter[str]) -> bool:
    """Whether a hyphen at the end of a line is the word's own. The other `words` show that best."""
    solid = first + second
    if lead := words[f"{first}-{second}".lower()] - words[solid.lower()]:
        return lead > 0
    are_words = all(len(part) > 2 and words[part.lower()] for part in (first, second))
    return are_words or not (solid.isalpha() and (second.islower() or solid.isupper()))
