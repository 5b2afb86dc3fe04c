"""Words' vectors from a pretrained sentence-transformers model, each word encoded alone.

torch is imported only where it is used, because training from text alone does without it.
"""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wordpath._numeric.compiled import Array
from wordpath._progress import Progress
from wordpath._wording import first_line
from wordpath.errors import ArgumentError
from wordpath_trainer import ranks
from wordpath_trainer._runtime.cache import Cache
from wordpath_trainer._runtime.parallel import threads
from wordpath_trainer.settings import EncoderNames, FilePath

_BATCH = 256
# A run that is stopped has lost no more than so many words' work.
_WORDS_BETWEEN_SAVES = 20_000


class Encoders:
    """A run's encoders. Making this fetches them, so that a wrong name is found before the text
    is read. Only the leading rank has the models, and only it may `encode`."""

    def __init__(self, sources: EncoderNames, device: str, progress: Progress) -> None:
        listed = [sources] if isinstance(sources, str | os.PathLike) else sources
        self._models: list[Encoder] = []

        def load() -> tuple[list[str], list[str]]:
            progress.start("Loading the encoders", None)
            self._models = [Encoder(source, device) for source in listed]
            return [m.name for m in self._models], [m.fingerprint for m in self._models]

        self.names, self.fingerprints = ranks.from_leader(load)

    def encode(self, words: Sequence[str], cache: Cache, progress: Progress) -> list[Array]:
        import torch

        before = torch.get_num_threads()
        torch.set_num_threads(threads())
        try:
            return [model.encode(words, cache, progress) for model in self._models]
        finally:
            torch.set_num_threads(before)


class Encoder:
    def __init__(self, source: FilePath, device: str) -> None:
        self.name = _public_name(os.fspath(source))
        self._model = _load(os.fspath(source), device)
        if device == "cpu" and _has_quick_bfloat16():
            self._model.bfloat16()
        self.fingerprint = _fingerprint(self._model)

    def encode(self, words: Sequence[str], cache: Cache, progress: Progress) -> Array:
        """Words x dimensions. The cache keeps each word, so another vocabulary reuses them too."""
        known: dict[str, Array] = {}
        if saved := cache.read("encodings", self.fingerprint):
            known = dict(zip(saved[0], saved[1]["vectors"], strict=True))
        missing = [word for word in words if word not in known]
        progress.start(f"Encoding with {self.name}", len(missing))
        unsaved = 0
        for batch in self._batches(missing):
            vectors = self._model.encode(
                batch, batch_size=_BATCH, convert_to_tensor=True, show_progress_bar=False
            )
            known.update(zip(batch, vectors.float().cpu().numpy(), strict=True))
            progress.advance(len(batch))
            unsaved += len(batch)
            if unsaved >= _WORDS_BETWEEN_SAVES:
                self._save(known, cache)
                unsaved = 0
        if unsaved:
            self._save(known, cache)
        return np.array([known[word] for word in words])

    def _batches(self, words: list[str]) -> list[list[str]]:
        """Words of as many pieces go together, so that no time goes on padding."""
        ordered = words
        if words and callable(self._model.tokenizer):
            lengths = [len(pieces) for pieces in self._model.tokenizer(words)["input_ids"]]
            ordered = [words[at] for at in np.argsort(lengths, kind="stable")]
        return [ordered[first : first + _BATCH] for first in range(0, len(words), _BATCH)]

    def _save(self, known: dict[str, Array], cache: Cache) -> None:
        if cache.folder:
            entry = list(known), {"vectors": np.array([*known.values()])}
            cache.write("encodings", self.fingerprint, entry)


def _load(source: str, device: str) -> Any:
    from sentence_transformers import SentenceTransformer  # Slow to import.
    from transformers.utils import logging

    # Downloads have bars of their own. The one for reading the weights would break into ours.
    had_bars = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return SentenceTransformer(source, device=device, trust_remote_code=False)
    except Exception as error:  # Each of its libraries has errors of its own.
        raise ArgumentError(
            f"Cannot load the encoder {source[:200]!r} ({first_line(error)}). Give the folder of a "
            "sentence-transformers model, or its name on the model hub, such as "
            "sentence-transformers/all-MiniLM-L6-v2. A model that brings its own code is never run."
        ) from error
    finally:
        if had_bars:
            logging.enable_progress_bar()  # type: ignore[no-untyped-call]


def _public_name(source: str) -> str:
    """A graph records it, and should not give away where its maker keeps files."""
    is_folder = os.path.isdir(source)  # noqa: PTH112 - Path.is_dir raises on an overlong name
    return Path(source).resolve().name if is_folder else source


def _has_quick_bfloat16() -> bool:
    """Such a CPU encodes about three times as fast in 16 bits, and any other more slowly."""
    import torch

    capabilities: dict[str, bool] = getattr(torch.cpu, "get_capabilities", dict)()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


def _fingerprint(model: Any) -> str:
    """Of the weights, the layers and the prompt, since a name may come to mean another model."""
    import torch

    prompt = model.prompts.get(model.default_prompt_name)
    digest = hashlib.sha256(f"{model} {prompt}".encode())
    for weights in model.state_dict().values():
        digest.update(weights.cpu().contiguous().view(-1).view(torch.uint8).numpy().data)
    return digest.hexdigest()
