"""Vectors as the input of three downstream models. Running one needs the `train` extra."""

from wordpath_analysis.tasks._running import TaskFiles, find_files, run_task
from wordpath_analysis.tasks._scores import TaskName, TaskScore

__all__ = ["TaskFiles", "TaskName", "TaskScore", "find_files", "run_task"]
