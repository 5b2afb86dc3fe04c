"""The long stages that graphs and vectors share, each done once and then taken from the cache."""

import hashlib
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from importlib.metadata import version
from numbers import Integral
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wordpath import Progress, TextSummary
from wordpath.errors import ArgumentError, WordpathError
from wordpath.internal.arrays import MAX_WORD_LENGTH, Array, available_cores
from wordpath.internal.support import is_segmented
from wordpath.tokens import TokenRule
from wordpath_trainer import ranks
from wordpath_trainer._counts.cooccurrence import count_cooccurrences
from wordpath_trainer._counts.positions import count_positions
from wordpath_trainer._quotes.splitting import fit_sentences
from wordpath_trainer._runtime.cache import Cache, Entry
from wordpath_trainer._runtime.parallel import threads, using_threads
from wordpath_trainer._runtime.sparse_rows import from_arrays
from wordpath_trainer._runtime.spool import concatenated, pieces, spooled
from wordpath_trainer._text.corpus import Choice, Corpus, corpus_of
from wordpath_trainer._text.places import Placed, Transcript
from wordpath_trainer._text.reader import Reader
from wordpath_trainer._text.shares import Reading, files_to_read_again
from wordpath_trainer._text.sources import File, file_digests
from wordpath_trainer._text.terms import for_words, spelt, with_terms
from wordpath_trainer.settings import CorpusSettings

# Raise it when the same files and settings give other tokens.
_READER = 5

OnRead = Callable[[TextSummary], object]


class Stages:
    """`digest` stands for the tokens and the vocabulary, whatever files they came from.
    `text_key` stands for the files and how they were read, and is empty if they are not cached.

    `words` are in the vocabulary however seldom the text has them. They may come with counts, and
    `frequencies` then has the greater of each word's two counts. With the rule of a base graph, the
    text is read by that rule, and the phrases among `words` are joined in it. With
    `twice`, `sentences` can go through the text again, even that of a pipe. The ranks then
    read their `own_files`, or if those are None, the leader reads all.
    """

    def __init__(
        self,
        source: Any,
        settings: CorpusSettings,
        progress: Progress,
        words: Collection[str] = (),
        base_rule: TokenRule | None = None,
        twice: bool = False,
    ) -> None:
        self.progress, self.threads = progress, threads()
        self.memory, self.device = int(settings.memory), settings.device
        rule = _token_rule(settings, base_rule)
        self._required = _required(words, rule)
        self._known_phrases = [word for word in words if " " in word] if base_rule else []
        self.cache = Cache(settings.cache)
        self._source, self._transcript = source, Transcript() if twice else None
        self.own_files: list[File] | None = None
        self._sentences: Iterator[tuple[str, str, int]] | None = None
        self._how = settings.field, settings.encoding, settings.lenient, self.memory, self.threads
        self.corpus = self._read(source, settings, rule)
        self.rule = for_words(rule, self.corpus.words)
        given = [self._required.get(word, 0) for word in self.corpus.words]
        self.frequencies: Array = np.maximum(self.corpus.counts, given)
        digest = hashlib.sha256()
        for piece in pieces(self.corpus.ids):
            digest.update(piece.data)
        digest.update(ascii(self.corpus.words).encode())
        self.digest = digest.hexdigest()

    def counts(self, window: int) -> csr_array:
        def count() -> dict[str, Array]:
            counts = count_cooccurrences(self.corpus, window, self.progress, self.memory)
            return {"values": counts.data, "columns": counts.indices, "starts": counts.indptr}

        return from_arrays(**self.reused("counts", [window], count), width=len(self.corpus.words))

    def positions(self) -> csr_array:
        return count_positions(self.corpus, self.progress, self.memory)

    def sentences(self) -> Iterator[tuple[str, str, int]]:
        """This rank's share, once. A later rank has later ones."""
        return self._sentences or fit_sentences(self._text("Finding sentences"))

    def _text(self, stage: str) -> Iterator[Placed]:
        if self._transcript and self._transcript.data is not None:
            yield from self._transcript.replayed(stage, self.progress)
            return
        reader, files = Reader(*self._how, self.progress), self.own_files
        with warnings.catch_warnings(action="ignore"):  # They were given at the first reading.
            if files is None and ranks.is_leader():
                files = reader.files(self._source)
                assert files, "It can be read only once."
            if files:
                self.progress.start(stage, sum(file.size or 0 for file in files))
                yield from reader.placed(files)

    def reused(
        self, stage: str, inputs: list[Any], make: Callable[[], dict[str, Array]]
    ) -> dict[str, Array]:
        """What `make` gives for this corpus. `inputs` must name all else that it depends on."""
        key = [self.digest, *inputs]
        saved = self.cache.read(stage, key)
        # The ranks share the making, so all take part unless all have the result.
        if all(ranks.gathered(bool(saved))) and saved:
            self._say_reused(stage)
            return saved[1]
        arrays = make()
        self.cache.write(stage, key, (None, arrays))
        return arrays

    def _say_reused(self, stage: str) -> None:
        self.progress.start(f"Reusing the {stage} of an earlier run", None)

    def _read(self, source: Any, settings: CorpusSettings, rule: TokenRule) -> Corpus:
        terms = sorted([*settings.terms, *self._known_phrases])
        limits = settings.vocab, settings.min_count, sorted(settings.exclude)
        choice = Choice(*limits, terms, settings.phrases, self._required)
        rule, summary = with_terms(rule, terms), TextSummary()
        reading = Reading(rule, Reader(*self._how, self.progress, summary, self._transcript))
        key = self.text_key = ranks.from_leader(lambda: self._key(source, reading, choice))
        saved = self.cache.read("tokens", key) if key and ranks.is_leader() else None
        if ranks.from_leader(lambda: saved is not None):
            self._say_reused("tokens")
            return _from_leader(lambda: _restored(saved))
        shared = reading.shared_files(source)
        self.own_files = files_to_read_again(shared) if self._transcript else None
        if self.own_files is not None:
            reading = Reading(rule, replace(reading.reader, transcript=None))
        # If the other ranks wait while the leader reads, it may use their cores.
        segments = reading.segments(source, shared, settings.threads or available_cores())
        has_vocabulary = ranks.Flag()
        if self.own_files and not ranks.is_leader():  # It would only wait for the vocabulary.
            with suppress(WordpathError):  # The leader reports it.
                self._sentences = spooled(self.sentences(), has_vocabulary.is_set)

        def finish() -> Corpus:
            corpus = corpus_of(segments, rule, choice, self.memory, self.progress, summary)
            if key:
                self.cache.write("tokens", key, _entry(corpus))
            has_vocabulary.set()
            return corpus

        return _from_leader(finish)

    def _key(self, source: Any, reading: Reading, choice: Choice) -> list[Any]:
        """All that the corpus depends on. Empty if it cannot be kept."""
        passed_over = Counter[str]()
        if not (self.cache.folder and (digests := file_digests(source, passed_over))):
            return []
        reader = reading.reader
        how = asdict(reading.rule), reader.field, reader.encoding, reader.lenient
        segmenter = version("icu4py") if is_segmented(reading.rule.language) else None
        # The phrases that gensim finds depend on the room that it has.
        return [
            _READER,
            digests,
            passed_over,
            how,
            segmenter,
            choice,
            choice.phrases and self.memory,
        ]


def _entry(corpus: Corpus) -> Entry:
    header = {name: getattr(corpus, name) for name in ("words", "tokens_read", "min_count")}
    return {**header, "summary": vars(corpus.summary)}, {"counts": corpus.counts, "ids": corpus.ids}


def _restored(entry: Entry | None) -> Corpus:
    assert entry
    header, arrays = entry
    summary = TextSummary(**header.pop("summary"))
    summary.skipped = Counter(summary.skipped)
    return Corpus(**header, **arrays, summary=summary)  # type: ignore[arg-type]


def _token_rule(settings: CorpusSettings, base: TokenRule | None) -> TokenRule:
    rule = settings.token_rule()
    if base is not None:
        for name, value in asdict(rule).items():
            if value and value != getattr(base, name):
                raise ArgumentError(
                    f"The text is read by the base's token rule, whose {name} is "
                    f"{getattr(base, name)!r}. Leave that option out."
                )
    return with_terms(base or rule, settings.terms)


def _required(words: Collection[str], rule: TokenRule) -> dict[str, int]:
    """Each word as the vocabulary spells it, with a count of at least 1."""
    counts = words if isinstance(words, Mapping) else dict.fromkeys(words, 0)
    required = {}
    for word, count in counts.items():
        if not 0 < len(name := spelt(word, rule)) <= MAX_WORD_LENGTH:
            raise ArgumentError(f"words holds {word[:100]!r}, which is empty or too long.")
        if not isinstance(count, Integral) or not 0 <= int(count) < 2**62:
            raise ArgumentError(f"words gives {word!r} the count {count!r}, not a whole number.")
        required[name] = max(int(count), 1)
    return required


def _from_leader(read: Callable[[], Corpus]) -> Corpus:
    """Only the leader chooses the vocabulary."""
    none = ids = np.empty(0, np.int32)

    def without_ids() -> Corpus:
        nonlocal ids
        ids = (corpus := read()).ids
        return replace(corpus, ids=none)

    return replace(ranks.from_leader(without_ids), ids=concatenated(ids))


@contextmanager
def open_stages(
    source: Any,
    settings: CorpusSettings,
    progress: Progress,
    on_read: OnRead | None = None,
    words: Collection[str] = (),
    base_rule: TokenRule | None = None,
    twice: bool = False,
) -> Iterator[Stages]:
    """Read the corpus, and tell `on_read` what it held."""
    with using_threads(settings.threads):
        stages = Stages(source, settings, progress, words, base_rule, twice)
        if on_read is not None:
            on_read(stages.corpus.summary)
        yield stages
