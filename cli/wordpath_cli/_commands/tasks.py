"""The files and the scores of `wordpath evaluate --task`."""

from pathlib import Path
from typing import TYPE_CHECKING

from wordpath import ArgumentError
from wordpath_cli._shared.printing import print_table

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


def print_scores(scores: "list[TaskScore]") -> None:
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
