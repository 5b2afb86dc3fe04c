"""The long stages that graphs and vectors share, each done once and then taken from the cache."""

import hashlib
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from scipy.sparse import csr_array

from wordpath.compiled import Array
from wordpath.threads import available_cores
from wordpath.tokens import TokenRule
from wordpath_trainer.cache import Cache, Entry
from wordpath_trainer.corpus import Corpus, read_corpus
from wordpath_trainer.counting import count_cooccurrences
from wordpath_trainer.progress import Progress
from wordpath_trainer.settings import CorpusSettings
from wordpath_trainer.sources import file_digests, passages


class Stages:
    """`digest` stands for the tokens and the vocabulary, whatever files they came from."""

    def __init__(
        self, source: Any, settings: CorpusSettings, pool: Executor, progress: Progress
    ) -> None:
        self.pool, self.progress = pool, progress
        self.threads = settings.threads or available_cores()
        self.rule = TokenRule(bool(settings.cased), bool(settings.pretokenized))
        self._cache = Cache(None if settings.cache is None else Path(settings.cache), progress)
        self.corpus = self._read(source, settings)
        digest = hashlib.sha256(self.corpus.ids.data)
        digest.update(ascii(self.corpus.words).encode())
        self.digest = digest.hexdigest()

    def counts(self, window: int) -> csr_array:
        def count() -> dict[str, Array]:
            counts = count_cooccurrences(self.corpus, window, self.pool, self.progress)
            return {"values": counts.data, "columns": counts.indices, "starts": counts.indptr}

        arrays, size = self.reused("counts", [window], count), len(self.corpus.words)
        return csr_array((arrays["values"], arrays["columns"], arrays["starts"]), (size, size))

    def reused(
        self, stage: str, inputs: list[Any], make: Callable[[], dict[str, Array]]
    ) -> dict[str, Array]:
        """What `make` gives for this corpus. `inputs` must name all else that it depends on."""
        return self._cache.get(stage, [self.digest, *inputs], lambda: (None, make()))[1]

    def _read(self, source: Any, settings: CorpusSettings) -> Corpus:
        limits = settings.vocab, settings.min_count, sorted(settings.exclude)

        def read() -> Entry:
            corpus = read_corpus(passages(source, self.progress), self.rule, *limits)
            header = {n: getattr(corpus, n) for n in ("words", "tokens_read", "min_count")}
            return header, {"counts": corpus.counts, "ids": corpus.ids}

        if self._cache.folder and (digests := file_digests(source)):
            header, arrays = self._cache.get("tokens", [digests, asdict(self.rule), limits], read)
        else:
            header, arrays = read()
        return Corpus(**header, **arrays)  # type: ignore[arg-type]


@contextmanager
def open_stages(source: Any, settings: CorpusSettings, progress: Progress) -> Iterator[Stages]:
    """Read the corpus."""
    with open_pool(settings.threads or available_cores()) as pool:
        yield Stages(source, settings, pool, progress)


@contextmanager
def open_pool(threads: int) -> Iterator[Executor]:
    """Keep torch and the pool to the threads that were asked for."""
    before = torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        with ThreadPoolExecutor(threads) as pool:
            yield pool
    finally:
        torch.set_num_threads(before)
