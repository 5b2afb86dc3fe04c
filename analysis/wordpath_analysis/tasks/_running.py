"""From a task's name and files to its scores."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple, get_args

from wordpath import Progress
from wordpath.errors import ArgumentError, BenchmarkError
from wordpath.internal.arrays import available_cores
from wordpath.internal.settings import RunSettings, option
from wordpath.internal.support import counted, require_torch, require_training_extra
from wordpath.vector_file import Vectors
from wordpath_analysis.tasks._datasets import (
    ENTAILMENT_LABELS,
    PARAPHRASE_LABELS,
    read_pairs,
    read_tagged,
)
from wordpath_analysis.tasks._lookup import Lookup
from wordpath_analysis.tasks._scores import TaskName, TaskScore

EPOCHS = {"conll": 10, "snli": 3}
# Under this many pairs, SNLI's 549,367 have only been sampled.
_SNLI_SAMPLE = 100_000
# What the names of a task's own files hold.
_FILE_MARKS = {"conll": r"conll|^eng\.", "snli": "snli", "msrpc": "msr|mrpc"}


class _TaskSettings(RunSettings):
    epochs: int | None = option(None, "Passes of training.", ge=1, le=1000)


class TaskFiles(NamedTuple):
    """A task's data.

    Attributes:
        train: The files to train on.
        test: The file to score on.
    """

    train: Sequence[Path]
    test: Path


def find_files(task: TaskName, folder: Path) -> TaskFiles:
    """Find a task's training and test files by their names.

    Where SNLI's training file is called a sample, its dev file is added.

    Args:
        task: `conll`, `snli` or `msrpc`.
        folder: The folder that holds them.

    Examples:
        >>> tasks.find_files("msrpc", Path("tasks")).test.name
        'msrpc-test.tsv'
    """
    _check_task(task)
    if not folder.is_dir():
        raise BenchmarkError(f"There is no folder {folder}.")
    files = {path: path.name.lower() for path in sorted(folder.glob("[!.]*")) if path.is_file()}
    marked = {path: name for path, name in files.items() if re.search(_FILE_MARKS[task], name)}
    unmarked = {p: n for p, n in files.items() if not re.search("|".join(_FILE_MARKS.values()), n)}

    def one(split: str) -> Path:
        # CoNLL's testa is its dev set.
        found = [p for p, name in (marked or unmarked).items() if re.search(f"{split}(?!a)", name)]
        found = [path for path in found if ".jsonl" in files[path]] or found
        if len(found) != 1:
            raise BenchmarkError(
                f"{folder} holds {len(found)} {split} files for {task}, and one is needed. "
                "Name them with --train and --test."
            )
        return found[0]

    train = one("train")
    is_sample = task == "snli" and "sample" in files[train]
    return TaskFiles([train, one("dev")] if is_sample else [train], one("test"))


def run_task(
    task: TaskName,
    vectors: Vectors,
    files: TaskFiles,
    *,
    epochs: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
    device: str = "cpu",
) -> list[TaskScore]:
    """Train a task's model on vectors, and score it. This needs the `train` extra.

    Args:
        task: `conll`, `snli` or `msrpc`.
        vectors: The model's input, which stays fixed.
        files: The training files and the test file.
        epochs: Passes of training; by default 10 for `conll` and 3 for `snli`.
        seed: One seed gives one score on the same threads.
        threads: How many to use; by default all cores.
        progress: Is told of each step.
        device: Where torch works.

    Examples:
        >>> files = tasks.find_files("msrpc", Path("tasks"))
        >>> [score.name for score in tasks.run_task("msrpc", vectors, files)]
        ['concatenated', 'subtracted', 'majority class']
    """
    check_choices(task, epochs, seed, threads)
    from wordpath_analysis.tasks._learning import Run

    run = Run(epochs or EPOCHS.get(task, 0), seed, threads or available_cores(), progress, device)
    if task == "conll":
        from wordpath_analysis.tasks._entities import recognise

        known = [sentence for path in files.train for sentence in read_tagged(path)]
        asked = read_tagged(files.test)
        lookup = Lookup(vectors, (sentence.words for sentence in (*known, *asked)))
        coverage = lookup.coverage(sentence.words for sentence in asked)
        figures, size = recognise(lookup, known, asked, run), f"{len(known):,} sentences"
    else:
        from wordpath_analysis.tasks._entailment import entail
        from wordpath_analysis.tasks._paraphrases import detect

        labels = ENTAILMENT_LABELS if task == "snli" else PARAPHRASE_LABELS
        train = [pair for path in files.train for pair in read_pairs(path, labels)]
        test = read_pairs(files.test, labels)
        lookup = Lookup(vectors, (side for pair in (*train, *test) for side in pair[1:]))
        coverage = lookup.coverage(side for pair in test for side in pair[1:])
        figures = (
            entail(lookup, train, test, run) if task == "snli" else detect(lookup, train, test)
        )
        size = f"{len(train):,} pairs"
    training = f"Trained on {' and '.join(path.name for path in files.train)} ({size})"
    training += f", for {counted(run.epochs, 'epoch')}." if run.epochs else "."
    if task == "snli" and len(train) < _SNLI_SAMPLE:
        training += " That is a small part of SNLI, so draw no conclusion from the figure."
    return [
        TaskScore(**asdict(found), task=task, name=name, coverage=coverage, training=training)
        for name, found in figures.items()
    ]


def check_choices(task: TaskName, epochs: int | None, seed: int, threads: int | None) -> None:
    _check_task(task)
    if epochs is not None and task not in EPOCHS:
        raise ArgumentError(f"{task} is fitted exactly, and has no epochs.")
    _TaskSettings(epochs=epochs, seed=seed, threads=threads)
    require_torch("A downstream task")
    require_training_extra("A downstream task", "sklearn")


def _check_task(task: str) -> None:
    if task not in get_args(TaskName):
        raise ArgumentError(f"task must be one of {', '.join(get_args(TaskName))}, not {task!r}.")
