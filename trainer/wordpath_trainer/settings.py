"""Every option of training, each declared once and checked before any work starts.

A field here is a keyword of `wordpath.train`, `distil` or `node2vec`, a line of that function's
docstring, and a flag of its command.
"""

import os
from collections.abc import Collection, Sequence
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import ByteSize, Field, ValidateAs, field_validator, model_validator

from wordpath.errors import ArgumentError
from wordpath.graph import Graph
from wordpath.internal.arrays import MAX_WORDS
from wordpath.internal.settings import Flag, RunSettings, option
from wordpath.internal.support import require_encoders, require_segmenter
from wordpath.tokens import TokenRule

ObjectiveName = Literal["distil", "distance", "dot"]
PruningName = Literal["coverage", "usage", "gates"]
FilePath = str | os.PathLike[str]
EncoderNames = FilePath | Sequence[FilePath]
# A string is a collection of strings too, but it is refused.
Words = Annotated[Collection[str], ValidateAs(tuple[str, ...] | dict[str, Any], lambda same: same)]
Size = Annotated[int | str, ValidateAs(Annotated[ByteSize, Field(ge=10**6)], int)]

# The groups of `--help`, in their order, after the everyday options.
FILES, WORDS, BORROWING = "Reading files", "Choosing words", "Borrowing from a model or a graph"
RUNNING, METHOD = "Running", "The method, for research"
PANELS = [None, FILES, WORDS, BORROWING, RUNNING, METHOD]

NARROW_WINDOW, WIDE_WINDOW = 5, 10

_LIST = "a list or set of words"
_NAME: dict[str, Any] = {"must_be": "a name", "pattern": r"\S"}


class _MatrixSettings(RunSettings):
    device: str = option(
        "cpu",
        "A torch device for the large matrix products, such as cuda.",
        Flag(RUNNING, "NAME"),
        **_NAME,
    )
    cache: FilePath | None = option(
        None, "A folder that keeps counts and vectors between runs.", must_be="a path"
    )

    @model_validator(mode="after")
    def _check_device(self) -> Self:
        from wordpath_trainer._runtime.devices import check_device  # `--help` need not load numba.

        check_device(self.device)
        return self


class DistilSettings(_MatrixSettings):
    """For fitting a graph."""

    # A tree, the least that keeps words connected, has just under three parameters a word.
    params: float = option(
        20, "The graph's size: (words + 2 × edges) / words, which is at least 3.", ge=3
    )
    encoder: EncoderNames | None = option(
        None,
        "A sentence-transformers model to learn from, or several: a name, name@revision or a "
        "folder. This needs the `encoder` extra.",
        Flag(BORROWING, "MODEL", list[str] | None),
        must_be="a name or folder, or a list of them",
    )
    dictionary: FilePath | None = option(
        None,
        "Definitions and relations to learn from: a wordnet's WN-LMF file, `wordnet` for nltk's, "
        "or a glossary, which is a table with the columns term and definition.",
        Flag(BORROWING, "FILE", str | None),
        must_be="a file, or the word wordnet",
    )
    words: Words = option(
        (),
        "Words for the encoder or the dictionary to place, kept even if no text has them. With no "
        "text, put the commonest first. With a text, a Python dict may give each a count, which "
        "says how common it is.",
        Flag(BORROWING, "FILE", Path | None),
        must_be=_LIST,
    )
    checkpoint: FilePath | None = option(
        None, "A file to which the run is saved as it goes.", must_be="a path"
    )
    resume: bool = option(False, "Go on from the checkpoint of a run that was stopped.")
    steps: int | None = option(
        None,
        "Steps of fitting: by default 180, or 200 and more where lengths are learned. 0 gives the "
        "untrained neighbour graph.",
        Flag(METHOD),
        ge=0,
        le=10**7,
    )
    lr: float | None = option(
        None,
        "The rate at which lengths are learned. Pruning by coverage has none, so giving one "
        "chooses pruning by usage.",
        Flag(METHOD),
        gt=0,
    )
    exact: bool = option(
        False, "Find neighbours exactly even among more than 150,000 words.", Flag(METHOD)
    )

    @model_validator(mode="after")
    def _check_needs(self) -> Self:
        if self.resume and self.checkpoint is None:
            raise ArgumentError("resume needs the checkpoint to go on from.")
        if self.words and not (self.encoder or self.dictionary):
            raise ArgumentError("words needs an encoder or a dictionary, which places them.")
        if self.dictionary and self.lr is not None:
            raise ArgumentError("A dictionary needs pruning by coverage, which takes no lr.")
        if self.encoder:
            require_encoders()
        return self


class CorpusSettings(_MatrixSettings):
    """What graphs and vectors from text have in common."""

    # `Field` itself, because only there do type checkers see `kw_only`.
    vocab: int = Field(
        default=50_000,
        description="Keep this many of the commonest words.",
        ge=2,
        le=MAX_WORDS,
        kw_only=False,
    )
    field: str | None = option(
        None,
        "The column or field that holds the text, in tables, JSON and Parquet; by default `text`. "
        "items.body is the body of each member of items.",
        Flag(FILES, "NAME"),
        **_NAME,
    )
    encoding: str | None = option(
        None,
        "The files' encoding, if it is not UTF-8.",
        Flag(FILES, "NAME"),
        must_be="one that Python knows, such as cp1252 or utf-16",
        min_length=1,
    )
    lenient: bool = option(
        False,
        "Skip bytes that are not in the encoding. Binary files are still refused.",
        Flag(FILES),
    )
    language: str | None = option(
        None,
        "A code such as tr or fr, for that language's letter case, elisions and typography. "
        "Chinese, Japanese and Thai need it, and the `segment` extra.",
        Flag(metavar="CODE"),
        **_NAME,
    )
    phrases: bool = option(False, "Find phrases in the text, and join them.")
    terms: Words = option(
        (),
        "Phrases and spellings, such as new york and node.js, that each stay one word.",
        Flag(None, "FILE", Path | None),
        must_be=_LIST,
    )
    exclude: Words = option(
        (), "Words to leave out.", Flag(WORDS, "FILE", Path | None), must_be=_LIST
    )
    min_count: int | None = option(
        None,
        "Leave out rarer words. By default 5, and less in a text of under 100,000 tokens.",
        Flag(WORDS),
        ge=1,
        le=2**62,
    )
    cased: bool = option(False, "Keep capital letters.", Flag(WORDS))
    pretokenized: bool = option(False, "Split words at white space only.", Flag(WORDS))
    token_pattern: str | None = option(
        None,
        "What one token looks like. `code` keeps identifiers such as fs.readFile whole.",
        Flag(WORDS, "REGEX"),
        must_be="a regular expression",
        pattern=r"\S",
    )
    strip_possessives: bool = option(False, "Take the English 's off each word.", Flag(WORDS))
    memory: Size = option(
        "2GB",
        "The most that reading and counting may use. The rest spills to TMPDIR.",
        Flag(RUNNING, "SIZE", str),
        must_be="a size of 1MB or more, such as 500MB or 4GB",
    )
    window: int | None = option(
        None,
        "Context words on each side: by default 5 or 10, by method.",
        Flag(METHOD),
        ge=1,
        le=100,
    )

    @field_validator("encoding")
    @classmethod
    def _check_encoding(cls, name: str | None) -> str | None:
        try:
            TextIOWrapper(BytesIO(), name or "utf-8")
        except LookupError as error:
            raise ValueError(name) from error
        return name

    @model_validator(mode="after")
    def _check_token_rule(self) -> Self:
        require_segmenter(self.token_rule().language)
        return self

    def token_rule(self) -> TokenRule:
        return TokenRule(
            self.cased, self.pretokenized, self.language, self.token_pattern, self.strip_possessives
        )


class Settings(CorpusSettings, DistilSettings):
    """For a graph from text."""

    base: Graph | FilePath | None = option(
        None,
        "A graph to go on from: its file, english or paper. The result has its words and edges, "
        "and the text's new words.",
        Flag(BORROWING, "GRAPH", str | None),
        must_be="a graph or its file",
    )
    quotes: bool = option(
        False,
        "Keep a sentence of the text for each edge, with its file and line. Whoever has the graph "
        "can then read them.",
    )
    review: FilePath | None = option(
        None,
        "A table of verdicts, as `wordpath thesaurus` writes it. An accepted pair gets its edge "
        "and relation, and a rejected pair has no edge.",
        Flag(None, "FILE", Path | None),
        must_be="a file",
    )
    objective: ObjectiveName | None = option(
        None,
        "`distil`, the default, fits a teacher's cosines. `distance` and `dot` are GraphGlove's "
        "losses.",
        Flag(METHOD),
    )
    pruning: PruningName | None = option(
        None,
        "How edges are chosen. `coverage` is the default for the objective `distil`, and `usage` "
        "for the others. `gates` is GraphGlove's way.",
        Flag(METHOD),
    )
    preset: Literal["paper"] | None = option(
        None, "`paper` runs GraphGlove's whole recipe.", Flag(METHOD)
    )

    @model_validator(mode="after")
    def _check_base(self) -> Self:
        unused = ["encoder", "dictionary", "pruning", "preset", "lr", "steps"]
        given = [name for name in unused if getattr(self, name) is not None]
        if self.objective not in (None, "distil"):
            given.append("objective")
        if self.base is not None and given:
            raise ArgumentError(f"A base is not fitted again, so it does not go with {given[0]}.")
        return self

    @model_validator(mode="after")
    def _check_method(self) -> Self:
        if self.preset and self.objective == "distil":
            raise ArgumentError("The paper preset takes the objective distance or dot.")
        is_distilled = not self.preset and self.objective in (None, "distil")
        if not is_distilled and (self.encoder or self.pruning == "coverage"):
            raise ArgumentError("An encoder, and pruning by coverage, need the objective distil.")
        if self.dictionary and not (is_distilled and self.pruning in (None, "coverage")):
            raise ArgumentError("A dictionary needs the objective distil, and pruning by coverage.")
        if self.pruning == "coverage" and self.lr is not None:
            raise ArgumentError("Pruning by coverage learns no lengths, so it takes no lr.")
        return self


class VectorSettings(CorpusSettings):
    """For vectors from text."""

    method: Literal["svd", "skipgram", "glove", "poincare"] = option(
        "svd", "PPMI-SVD, gensim's skip-gram, GloVe or Poincaré GloVe."
    )
    dim: int = option(100, "How many dimensions.", ge=1, le=4096)
    epochs: int | None = option(
        None,
        "Passes over the data: by default 5 for skip-gram, and 15 for GloVe.",
        Flag(METHOD),
        ge=1,
        le=10_000,
    )
    lr: float | None = option(None, "The learning rate; by default by method.", Flag(METHOD), gt=0)
    link: Literal["cosh2", "d2"] | None = option(
        None, "For poincare, the function of distance: cosh² d, the default, or d².", Flag(METHOD)
    )

    @model_validator(mode="after")
    def _check_link(self) -> Self:
        if self.link is not None and self.method != "poincare":
            raise ArgumentError("link is only for the method poincare.")
        return self


class WalkSettings(RunSettings):
    """For node2vec. Its own defaults are 10 walks of 80 at the rate 0.025: so long a walk leaves
    its word behind in a kNN graph, and mostly visits a few hubs."""

    dim: int = option(100, "How many dimensions.", ge=1, le=4096)
    p: float = option(1, "Under 1, walks tend to step back.", Flag(METHOD), ge=1e-6, le=1e6)
    q: float = option(1, "Under 1, walks tend to move away.", Flag(METHOD), ge=1e-6, le=1e6)
    walks: int = option(20, "How many walks start from each word.", Flag(METHOD), ge=1, le=10_000)
    length: int = option(15, "How many words a walk has.", Flag(METHOD), ge=2, le=1000)
    window: int = option(10, "Context words on each side.", Flag(METHOD), ge=1, le=100)
    epochs: int = option(1, "How many passes over the walks.", Flag(METHOD), ge=1, le=10_000)
    lr: float = option(0.1, "The learning rate.", Flag(METHOD), gt=0)
    weighted: bool = option(True, "Take shorter edges more often.")
