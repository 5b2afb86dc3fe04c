"""Text to counts to vectors to a graph. `_pipeline` is the place to start reading."""

from wordpath._progress import Progress
from wordpath_trainer.settings import DistilSettings, Settings, WalkSettings

__all__ = ["DistilSettings", "Progress", "Settings", "WalkSettings"]
