"""Optional packages: a missing one is named, with the way to install it, before work starts."""

from importlib.util import find_spec

from wordpath.errors import MissingDependencyError

_PACKAGES = {
    "docx": "python-docx",
    "sentence_transformers": "sentence-transformers",
    "sklearn": "scikit-learn",
    "webvtt": "webvtt-py",
}


def require(work: str, extra: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            package = _PACKAGES.get(module, module)
            extras = extra if extra in ("train", "segment") else f"train,{extra}"
            raise MissingDependencyError(
                f"{work} needs {package}. Install wordpath with its `{extra}` extra: run "
                f"`pip install '.[{extras}]'` in the checkout, or `pip install {package}`."
            )


def require_training_extra(work: str, *modules: str) -> None:
    require(work, "train", *modules)


def require_trainer() -> None:
    require("Training", "train", "threadpoolctl")


def require_torch(work: str) -> None:
    require(work, "torch", "torch")


def require_encoders() -> None:
    require("An encoder", "encoder", "sentence_transformers")
