"""The articles of a MediaWiki dump, such as Wikipedia's `pages-articles.xml.bz2`."""

import gc
import multiprocessing
import re
import signal
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element, ParseError, iterparse

from wordpath.errors import CorpusError, TrainingError
from wordpath_trainer._runtime.parallel import in_order
from wordpath_trainer._text.document import Document

if TYPE_CHECKING:
    from wordpath_trainer._text.formats.wikitext import Wiki

_ARTICLES, _FILES, _CATEGORIES = "0", "6", "14"
_REDIRECT = re.compile(r"\s*#redirect\s*:?\s*\[\[", re.IGNORECASE)
_CHARACTERS_IN_A_BATCH = 2**17
# Starting a process takes about as long as parsing so many batches.
_BATCHES_WORTH_PROCESSES = 16
_BATCHES_AHEAD_OF_EACH = 4
# Workers leave by themselves if the run that started them is killed.
_IDLE_SECONDS = 30

# An article's title and text.
_Page = tuple[str, str]
_Batch = tuple["Wiki", list[_Page]]


def texts(document: Document) -> Iterator[str]:
    """The prose of each article's last revision, in the dump's order."""
    batches = _batches(document)
    first = list(islice(batches, _BATCHES_WORTH_PROCESSES))
    is_small, batches = len(first) < _BATCHES_WORTH_PROCESSES, chain(first, batches)
    # A daemon, such as a worker of multiprocessing.Pool, may not start processes.
    if is_small or document.processes == 1 or multiprocessing.current_process().daemon:
        articles: Iterable[_Page] = chain.from_iterable(map(_prose, batches))
    else:
        articles = _in_processes(batches, document.processes, document.name)
    for title, prose in articles:
        document.place = title
        yield prose


def _in_processes(batches: Iterable[_Batch], processes: int, name: str) -> Iterator[_Page]:
    """Unlike multiprocessing, loky neither forks our threads nor runs the user's script again."""
    from loky import BrokenProcessPool, ProcessPoolExecutor

    try:
        with ProcessPoolExecutor(
            processes, timeout=_IDLE_SECONDS, initializer=_start_worker
        ) as pool:
            for prose in in_order(pool, _prose, batches, _BATCHES_AHEAD_OF_EACH * processes):
                yield from prose
    except BrokenProcessPool as error:
        raise TrainingError(
            f"A process that was parsing {name} stopped, perhaps for lack of memory. "
            "Lower --threads."
        ) from error


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the run itself to answer.
    gc.set_threshold(100_000)  # The parser makes many small objects, and no cycles.


def _prose(batch: _Batch) -> list[_Page]:
    wiki, pages = batch
    return [(title, wiki.prose(markup)) for title, markup in pages]


def _batches(document: Document) -> Iterator[_Batch]:
    from wordpath_trainer._text.formats.wikitext import Wiki  # It needs the `train` extra.

    wiki, pages, length = Wiki(), list[_Page](), 0
    # XML names its own encoding, which is UTF-16 if there are zero bytes.
    is_overruled = document.encoding or (document.lenient and b"\0" not in document.head)
    xml: Any = document if is_overruled else document.data
    try:
        events = iterparse(xml, ("start", "end"))
        _, root = next(events)
        for event, element in events:
            tag = element.tag.rpartition("}")[2] if event == "end" else None
            if tag == "namespaces":
                names = {each.get("key"): (each.text or "").lower() for each in element}
                wiki = Wiki(names.get(_FILES, wiki.file), names.get(_CATEGORIES, wiki.category))
            elif tag == "page":
                if markup := _markup(element, document.skipped):
                    pages.append((element.findtext("{*}title", ""), markup))
                    length += len(markup)
                root.clear()
                if length >= _CHARACTERS_IN_A_BATCH:
                    yield wiki, pages
                    pages, length = [], 0
    except ParseError as error:
        raise CorpusError(
            f"The dump {document.name} is damaged or cut short: {error}. If a byte there is not "
            "UTF-8, --lenient skips it."
        ) from error
    yield wiki, pages


def _markup(page: Element, skipped: Counter[str]) -> str | None:
    markup = next((text.text for text in page.findall("{*}revision/{*}text")[::-1]), None)
    is_wikitext = page.findtext("{*}revision/{*}model", "wikitext") == "wikitext"
    if page.findtext("{*}ns", _ARTICLES) != _ARTICLES or not is_wikitext:
        skipped["pages that are not articles"] += 1
    elif page.find("{*}redirect") is not None or _REDIRECT.match(markup or ""):
        skipped["redirects"] += 1
    elif not markup:
        skipped["empty articles"] += 1
    else:
        return markup
    return None
