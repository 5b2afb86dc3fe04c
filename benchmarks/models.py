"""The models that the benchmarks compare. Each is made once, and kept in the work folder."""

import lzma
from pathlib import Path

import numpy as np

import wordpath
from harness import WORDPATH, run

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
# The command that makes each model from a text.
RECIPES = {
    "default.wpg": "train",
    "untrained.wpg": "train --steps 0",
    "encoder.wpg": f"train --encoder {ENCODER}",
    "dot.wpg": "train --objective dot",
    "skipgram.bin": "vectors --method skipgram --dim 100",
    "glove.bin": "vectors --method glove --dim 20",
    "poincare.bin": "vectors --method poincare --dim 20",
}


def english_text(data: Path) -> list[Path]:
    files = sorted(data.glob("corpus/enwiki-*"))
    if not files:
        raise SystemExit(f"{data / 'corpus'} has no file whose name starts with enwiki-.")
    return files


def first_million_tokens(data: Path, work: Path) -> Path:
    path, lines, tokens = work / "million.txt", [], 0
    with lzma.open(english_text(data)[0], "rt", encoding="utf-8") as text:
        while tokens < 1_000_000 and (line := text.readline()):
            lines.append(line)
            tokens += len(line.split())
    work.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines), encoding="utf-8")
    return path


def made(path: Path, *command: object) -> Path:
    """The output of a wordpath command, which is run only if the file is not there yet."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        run(*WORDPATH, *command, "-o", path, WORDPATH_CACHE=str(path.parent / "cache"))
    return path


def trained(name: str, text: list[Path], work: Path) -> Path:
    return made(work / name, *RECIPES[name].split(), *text, "--threads=2")


def spacy_vectors(work: Path) -> Path:
    """en_core_web_lg's vectors for the words of `english`, as a word2vec file.

    A word that spaCy lacks in lower case takes the vector of its capitalised spelling.
    """
    path = work / "spacy.bin"
    if not path.exists():
        import spacy

        vocab, found = spacy.load("en_core_web_lg").vocab, {}
        for word in wordpath.load().words:
            if spellings := list(filter(vocab.has_vector, (word, word.title(), word.upper()))):
                found[word] = vocab.get_vector(spellings[0])
        work.mkdir(parents=True, exist_ok=True)
        wordpath.vector_file.write(wordpath.Vectors([*found], np.array([*found.values()])), path)
    return path
