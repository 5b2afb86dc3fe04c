"""Text to counts to vectors to a graph. `pipeline` is the place to start reading."""

from wordpath_trainer.progress import Progress, Silence
from wordpath_trainer.settings import DistilSettings, Settings, WalkSettings

__all__ = ["DistilSettings", "Progress", "Settings", "Silence", "WalkSettings"]
