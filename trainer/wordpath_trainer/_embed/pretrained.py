"""Opening a sentence-transformers model, ready to encode single words.

Its libraries are slow to import, and training from text alone does without them.
"""

import os
import re
from pathlib import Path
from typing import Any

from wordpath.errors import ArgumentError
from wordpath.internal.support import first_line

# What models call their prompt for comparing two texts of one kind, the most fitting first.
_PROMPT_NAMES = ("sts", "sts_query", "sentence similarity", "similarity", "clustering", "query")
# These declare no prompt, but their model cards ask for this one in every symmetric task.
_E5, _E5_PROMPT = re.compile(r"\be5-(small|base|large)\b(?!-instruct)", re.IGNORECASE), "query: "


def open_pretrained(source: str, device: str) -> tuple[Any, str, str | None, str | None]:
    """From a folder, a name on the model hub, or name@revision: the model, its name, its commit on
    the hub and its prompt. A graph records the name, so a folder's leaves out where it is kept."""
    is_folder = os.path.isdir(source)  # noqa: PTH112 - Path.is_dir raises on an overlong name
    name, _, revision = (source, "", "") if is_folder else source.partition("@")
    try:
        model = _load(name, revision or None, device)
        model.encode(["a", "a b"], show_progress_bar=False)  # Better to fail now than after hours.
    except Exception as error:  # Each of its libraries has errors of its own.
        raise ArgumentError(
            f"Cannot load the encoder {source[:200]!r} ({first_line(error)}). Give the folder of a "
            "sentence-transformers model, or its name on the model hub, such as "
            "sentence-transformers/all-MiniLM-L6-v2. A model that brings its own code is never run."
        ) from error
    if is_folder:
        folder = Path(source).resolve()
        return model, folder.name, None, _prompt(model, str(folder))
    return model, name, _commit(name, revision or None), _prompt(model, name)


def _load(name: str, revision: str | None, device: str) -> Any:
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    if not name:
        raise ValueError("The name is empty")
    # Downloads have bars of their own. The one for reading the weights would break into ours.
    had_bars = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        model = SentenceTransformer(name, revision=revision, device=device, trust_remote_code=False)
    finally:
        if had_bars:
            logging.enable_progress_bar()  # type: ignore[no-untyped-call]
    tokenizer = model.tokenizer
    if getattr(tokenizer, "pad_token", "") is None:  # Padding is masked, so any token will do.
        tokenizer.pad_token = tokenizer.eos_token or tokenizer.unk_token
    return model


def _prompt(model: Any, name: str) -> str | None:
    declared = {key.lower(): prompt for key, prompt in model.prompts.items() if prompt}
    if model.default_prompt_name is not None:
        return declared.get(model.default_prompt_name.lower())
    fitting = [declared[key] for key in _PROMPT_NAMES if key in declared]
    return fitting[0] if fitting else _E5_PROMPT if _E5.search(name) else None


def _commit(name: str, revision: str | None) -> str | None:
    """The hub's cache keeps a model's files in a folder that is named after their commit."""
    from huggingface_hub import try_to_load_from_cache

    cache = os.environ.get("SENTENCE_TRANSFORMERS_HOME")
    for repository in [name] if "/" in name else [f"sentence-transformers/{name}", name]:
        for file in ("modules.json", "config.json"):
            if isinstance(path := try_to_load_from_cache(repository, file, cache, revision), str):
                return Path(path).parent.name
    return revision
