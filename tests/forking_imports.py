"""What the process of `forking` loads once. Training a little loads the compiled kernels too."""

import gensim.models  # noqa: F401
import nltk  # noqa: F401
import torch  # noqa: F401

import wordpath.store  # noqa: F401
import wordpath_analysis  # noqa: F401
import wordpath_cli._app
import wordpath_cli.main  # noqa: F401
from wordpath._progress import NullProgress
from wordpath_trainer._pipeline import train
from wordpath_trainer.settings import Settings

# On one thread, because OpenMP's threads do not survive a fork.
train(["a b c d e"], Settings(steps=15, threads=1), NullProgress(), None).most_similar("a")
