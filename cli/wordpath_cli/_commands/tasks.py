"""`wordpath evaluate --task`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from wordpath import ArgumentError, load, vector_file
from wordpath._formats.graph_file import is_graph_file
from wordpath._loading import locate
from wordpath_cli._shared.printing import print_json, print_table
from wordpath_cli._shared.progress import ProgressBars

if TYPE_CHECKING:
    from wordpath_analysis.tasks import TaskFiles, TaskName, TaskScore

_MEASURES = ("precision", "recall", "f1", "accuracy")


def files_of(
    task: "TaskName", data: Path | None, train: list[Path] | None, test: Path | None
) -> "TaskFiles":
    from wordpath_analysis.tasks import TaskFiles, find_files

    if data and not (train or test):
        return find_files(task, data)
    if train and test and not data:
        return TaskFiles(train, test)
    raise ArgumentError("--task needs either --data with a folder, or both --train and --test.")


def evaluate_task(
    task: "TaskName",
    model: str,
    files: "TaskFiles",
    epochs: int | None,
    seed: int,
    threads: int | None,
    limit: int | None,
    lenient: bool,
    as_json: bool,
    device: str,
    words: Path | None,
) -> None:
    """A graph stands for the vectors that `wordpath export` makes of it."""
    from wordpath_analysis._evaluation.models import check_read_whole
    from wordpath_analysis.exchange import graph_vectors
    from wordpath_analysis.tasks._running import check_choices, run_task

    check_choices(task, epochs, seed, threads)
    if is_graph_file(locate(model)):
        check_read_whole(model, limit, words)
        vectors = graph_vectors(load(model))
    else:
        vectors = vector_file.read(model, limit=limit, lenient=lenient, words=words)
    with ProgressBars() as progress:
        scores = run_task(
            task,
            vectors,
            files,
            epochs=epochs,
            seed=seed,
            threads=threads,
            progress=progress,
            device=device,
        )
    if as_json:
        print_json([asdict(score) for score in scores])
    else:
        _print(scores)


def _print(scores: "list[TaskScore]") -> None:
    first = scores[0]
    measures = [name for name in _MEASURES if getattr(first, name) is not None]
    interval = f"95% interval of {'F1' if 'f1' in measures else 'accuracy'}"
    print_table(
        [first.task, *map(str.capitalize, measures), interval, "Of"],
        [
            [
                score.name,
                *(f"{100 * getattr(score, name):.1f}" for name in measures),
                " to ".join(f"{100 * end:.1f}" for end in score.interval),
                f"{score.total:,}",
            ]
            for score in scores
        ],
    )
    print(f"\nThe vectors cover {first.coverage:.1%} of the test set's words. {first.training}")
