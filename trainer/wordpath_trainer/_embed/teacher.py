"""The vectors that a graph learns from."""

import math
from typing import NamedTuple

import numpy as np

from wordpath.internal.arrays import Array
from wordpath_trainer import ranks
from wordpath_trainer._counts.cooccurrence import components_of, count_cooccurrences
from wordpath_trainer._embed.blend import blend, joined
from wordpath_trainer._embed.encoder import Encoders
from wordpath_trainer._embed.linalg import centred, unit_rows
from wordpath_trainer._embed.spelling import blend_by_spelling
from wordpath_trainer._embed.svd import factorise, factorise_rows
from wordpath_trainer._stages import Stages

# Words that make up more of the text than this are thinned, as by word2vec's `sample`.
_THINNING = 1e-4
_MIN_DIMENSIONS, _MAX_DIMENSIONS = 32, 768
# The share of a cosine that comes from word order. More would cost relatedness.
_POSITION_SHARE = 0.3


class Teacher(NamedTuple):
    """Unit vectors, and a label for each set of words that shared contexts connect."""

    vectors: Array
    components: Array


def _make_teacher(stages: Stages, window: int, seed: int) -> Teacher:
    corpus, progress = stages.corpus, stages.progress
    tokens = corpus.counts.sum()
    presence = np.minimum(1, np.sqrt(_THINNING * tokens / np.maximum(corpus.counts, 1)))
    counts = count_cooccurrences(corpus, window, progress, stages.memory, presence)
    components = components_of(counts)
    # A small text supports few dimensions: the rest would fit its noise.
    dimensions = int(np.clip(math.sqrt(tokens) / 10, _MIN_DIMENSIONS, _MAX_DIMENSIONS))
    vectors = factorise(counts, dimensions, seed, progress, stages.device)
    del counts  # The largest file of the whole run.
    counts = stages.positions()
    by_position = factorise_rows(counts, dimensions // 3, seed, progress, stages.device)
    parts = (vectors, 1 - _POSITION_SHARE), (by_position, _POSITION_SHARE)
    vectors = np.hstack([math.sqrt(share) * centred(part) for part, share in parts])
    return Teacher(vectors, components)


def text_teacher(stages: Stages, window: int, seed: int) -> Teacher:
    inputs, corpus = ["factorised", window, seed, stages.device], stages.corpus
    made = stages.reused("vectors", inputs, lambda: _make_teacher(stages, window, seed)._asdict())
    vectors = blend_by_spelling(made.pop("vectors"), corpus.words, corpus.counts)
    return Teacher(centred(vectors), made["components"])


def by_word_order(text: Teacher) -> Array:
    """The unit vectors in the text's teacher that come from word order alone: its last quarter."""
    return unit_rows(text.vectors[:, -(text.vectors.shape[1] // 4 or 1) :])


def blended_teacher(stages: Stages, text: Teacher, encoders: Encoders) -> Teacher:
    """The words that an encoder can spell are one component, with all that the text connects to
    any of them."""

    def make() -> Teacher:
        encoded = encoders.encode(stages.corpus.words, stages.cache)
        stages.progress.start("Blending the text with the encoders", None)
        spelt = np.any([vectors.any(axis=1) for vectors in encoded], axis=0)
        is_reached = np.isin(text.components, text.components[spelt])
        vectors = blend(text.vectors, joined(encoded), stages.corpus.counts)
        return Teacher(vectors, np.where(is_reached, 0, text.components + 1))

    return ranks.from_leader(make)
