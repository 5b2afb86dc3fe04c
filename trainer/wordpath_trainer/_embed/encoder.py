"""Words' vectors from a pretrained sentence-transformers model, each word encoded alone.

torch is imported only where it is used, because training from text alone does without it.
"""

import hashlib
import os
import warnings
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from wordpath import Progress
from wordpath.internal.arrays import ENCODERS_INFO, Array
from wordpath.internal.support import some_of
from wordpath_trainer import ranks
from wordpath_trainer._embed.pretrained import open_pretrained
from wordpath_trainer._runtime.cache import Cache
from wordpath_trainer._runtime.parallel import threads
from wordpath_trainer.settings import EncoderNames

_BATCH = 256
# A run that is stopped has lost no more than so many batches' work.
_BATCHES_BETWEEN_SAVES = 80


class Encoders:
    """A run's encoders. Making this fetches them, so that a wrong name is found before the text
    is read. Only the leading rank has the models, and only it may `encode`. `info` is what a graph
    records of them."""

    def __init__(self, sources: EncoderNames, device: str, progress: Progress) -> None:
        listed = [sources] if isinstance(sources, str | os.PathLike) else sources
        self._models: list[Encoder] = []
        self._progress = progress

        def load() -> tuple[dict[str, Any], str]:
            progress.start("Loading the encoders", None)
            self._models = [Encoder(os.fspath(source), device) for source in listed]
            info = {
                ENCODERS_INFO: [each.name for each in self._models],
                "encoder_revisions": [each.revision for each in self._models],
                "encoder_prompts": [each.prompt for each in self._models],
            }
            return info, "".join(each.fingerprint for each in self._models)

        self.info, self.fingerprint = ranks.from_leader(load)

    def can_spell(self, words: Sequence[str]) -> Array:
        """Encoders x words."""
        return ranks.from_leader(
            lambda: np.array([m.piece_counts(words) > 0 for m in self._models])
        )

    def encode(self, words: Sequence[str], cache: Cache) -> list[Array]:
        """For each encoder, words x dimensions, with zeros for a word that it cannot spell."""
        found = []
        for model in self._models:
            counts = model.piece_counts(words)
            if unspelt := [*compress(words, counts == 0)]:
                note = f"Words that {model.name} cannot spell, and so does not place"
                warnings.warn(f"{note}: {some_of(unspelt)}.", stacklevel=1)
            found.append(model.encode(words, counts, cache, self._progress))
        return found

    def encode_definitions(self, texts: Sequence[str], cache: Cache) -> Array:
        """By the first encoder alone, since they take several times as long as words. An empty
        text gets zeros."""
        model = self._models[0]
        return model.encode(
            texts, model.piece_counts(texts, unknown_ok=True), cache, self._progress
        )


class Encoder:
    def __init__(self, source: str, device: str) -> None:
        self._model, self.name, self.revision, self.prompt = open_pretrained(source, device)
        if device == "cpu" and _has_quick_bfloat16():
            self._model.bfloat16()
        self.fingerprint = _fingerprint(self._model, self.prompt)
        # Two revisions may have the same weights and different tokenizers.
        self._key = [self.fingerprint, self.revision]

    def encode(
        self, texts: Sequence[str], lengths: Array, cache: Cache, progress: Progress
    ) -> Array:
        """A text of length 0 gets zeros. The cache keeps each text, so that another vocabulary
        reuses them too."""
        known: dict[str, Array] = {}
        if saved := cache.read("encodings", self._key):
            known = dict(zip(saved[0], saved[1]["vectors"], strict=True))
        # Texts of one length go together, so that no time goes on padding.
        wanted = dict.fromkeys(
            texts[at] for at in np.argsort(lengths, kind="stable") if lengths[at]
        )
        missing = [text for text in wanted if text not in known]
        progress.start(f"Encoding with {self.name}", len(missing))
        firsts = range(0, len(missing), _BATCH)
        for done, first in enumerate(firsts, 1):
            batch = missing[first : first + _BATCH]
            known.update(zip(batch, self._vectors(batch), strict=True))
            progress.advance(len(batch))
            if cache.folder and (done % _BATCHES_BETWEEN_SAVES == 0 or done == len(firsts)):
                vectors = np.array([*known.values()])
                cache.write("encodings", self._key, (list(known), {"vectors": vectors}))
        zeros = np.zeros_like(self._vectors(["a"])[0])
        return np.array([known.get(text, zeros) for text in texts])

    def piece_counts(self, words: Sequence[str], unknown_ok: bool = False) -> Array:
        """How many tokens each word has, or 0 if any is the unknown token. The model would give
        all such words one vector, as it would those of which its tokenizer leaves nothing."""
        from tokenizers import Tokenizer
        from transformers import PreTrainedTokenizerFast

        tokenizer = self._model.tokenizer
        if isinstance(tokenizer, Tokenizer):  # That of a static model.
            unknown = getattr(tokenizer.model, "unk_token", "<unk>")
            tokenizer = PreTrainedTokenizerFast(tokenizer_object=tokenizer, unk_token=unknown)  # type: ignore[no-untyped-call]
        if not callable(tokenizer):  # That of a table of whole words.
            return np.array([len(tokenizer.tokenize(word)) for word in words])
        rows = tokenizer(list(words), add_special_tokens=False)["input_ids"]
        unknown_id = None if unknown_ok else tokenizer.unk_token_id
        return np.array([0 if unknown_id in row else len(row) for row in rows])

    def _vectors(self, texts: list[str]) -> Array:
        import torch

        before = torch.get_num_threads()
        torch.set_num_threads(threads())
        try:
            vectors = self._model.encode(
                texts,
                prompt=self.prompt,
                batch_size=_BATCH,
                convert_to_tensor=True,
                show_progress_bar=False,
            )
        finally:
            torch.set_num_threads(before)
        return np.asarray(vectors.float().cpu().numpy())


def _has_quick_bfloat16() -> bool:
    """Such a CPU encodes about three times as fast in 16 bits, and any other more slowly."""
    import torch

    capabilities: dict[str, bool] = getattr(torch.cpu, "get_capabilities", dict)()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


def _fingerprint(model: Any, prompt: str | None) -> str:
    """Of the weights, the layers and the prompt, since a name may come to mean another model."""
    import torch

    digest = hashlib.sha256(f"{model} {prompt}".encode())
    for weights in model.state_dict().values():
        digest.update(weights.cpu().contiguous().view(-1).view(torch.uint8).numpy().data)
    return digest.hexdigest()
