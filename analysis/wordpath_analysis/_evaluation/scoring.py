"""A model's score on a test set, with its coverage and a bootstrap interval."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from statistics import median_low
from typing import Literal

import numpy as np
from scipy.stats import rankdata

from wordpath.internal.arrays import Array
from wordpath_analysis._bootstrap import bootstrap_interval
from wordpath_analysis._evaluation.models import Model
from wordpath_analysis._evaluation.pairs import PairSet
from wordpath_analysis._evaluation.questions import QuestionSet

Unknown = Literal["skip", "infer", "guess"]
Interval = tuple[float, float]


@dataclass(frozen=True)
class PairScore:
    """`spearman` is None where it is undefined: with under two pairs, or where all tie."""

    name: str
    spearman: float | None
    interval: Interval | None
    coverage: float
    covered: int
    total: int


@dataclass(frozen=True)
class AnalogyScore:
    """`accuracy` is None where no question could be asked.

    Each answer was chosen among `candidates` words, less the three of its question.
    """

    name: str
    accuracy: float | None
    interval: Interval | None
    coverage: float
    covered: int
    total: int
    candidates: int | None = None


def score_pairs(model: Model, test: PairSet, unknown: Unknown = "skip") -> PairScore:
    """With `infer`, an unknown word is at its partner's mean distance from all words, and two
    unknown words are infinitely far apart. With `guess`, a pair that is placed by spelling is
    covered, and any other takes the median of the covered pairs, so that every pair counts."""
    mean_closeness = cache(model.mean_closeness)
    found, unplaced, covered = [], [], 0
    for pair, rating in zip(test.pairs, test.ratings, strict=True):
        known = [position for word in pair if (position := model.find(word)) is not None]
        if len(known) == 2:
            found.append((model.closeness(*known), rating))
            covered += 1
        elif unknown == "infer":
            found.append((mean_closeness(*known) if known else -np.inf, rating))
        elif unknown == "guess" and (guessed := model.guessed_closeness(*pair)) is not None:
            found.append((guessed, rating))
            covered += 1
        elif unknown == "guess":
            unplaced.append(rating)
    if found and unplaced:
        median = median_low(closeness for closeness, _ in found)
        found += [(median, rating) for rating in unplaced]
    sample = np.array(found).reshape(-1, 2)
    total = len(test.pairs)
    return PairScore(test.name, *_estimate(_spearman, sample), covered / total, covered, total)


def score_texts(model: Model, test: PairSet) -> PairScore:
    """Every pair is scored. The coverage is that of the texts' words."""
    found = [model.text_closeness(*pair) for pair in test.pairs]
    words = [word for pair in test.pairs for text in pair for word in model.words_of(text)]
    covered = sum(model.find(word) is not None for word in words)
    estimate = _estimate(_spearman, np.column_stack([found, test.ratings]))
    return PairScore(test.name, *estimate, covered / max(len(words), 1), covered, len(words))


def score_analogies(
    model: Model, tests: list[QuestionSet], unknown: Unknown = "skip"
) -> list[AnalogyScore]:
    """With `infer`, a question with an unknown word is wrong. So it is with `guess`, unless the
    word is a given one that its spelling places. The sets share their searches."""
    find = cache(model.guessed_position if unknown == "guess" else model.find)
    spellings = cache(model.spellings)
    asked = [
        question
        for question in dict.fromkeys(q for test in tests for q in test.questions)
        if None not in map(find, question.given) and any(map(spellings, question.answers))
    ]
    given = np.array([list(map(find, question.given)) for question in asked], int).reshape(-1, 3)
    is_right = {}
    for question, scores in zip(asked, model.analogy_scores(given), strict=True):
        scores[[at for word in question.given for at in spellings(word)]] = -np.inf
        best = int(scores.argmax())
        wanted = any(best in spellings(answer) for answer in question.answers)
        is_right[question] = wanted and scores[best] > -np.inf

    def score(test: QuestionSet) -> AnalogyScore:
        # Questions that ask for the same word stand or fall together, so are resampled together.
        outcomes: dict[tuple[str, ...], list[bool]] = {}
        for question in test.questions:
            if question in is_right or unknown != "skip":
                target = question.given[2], *question.answers
                outcomes.setdefault(target, []).append(is_right.get(question, False))
        sample = np.array([(sum(group), len(group)) for group in outcomes.values()]).reshape(-1, 2)
        covered, total = sum(q in is_right for q in test.questions), len(test.questions)
        estimate = _estimate(_share_right, sample)
        return AnalogyScore(test.name, *estimate, covered / total, covered, total, len(model.words))

    return [score(test) for test in tests]


def _spearman(sample: Array) -> float:
    ranks = rankdata(sample, axis=0)
    if not np.ptp(ranks, axis=0).all():
        return np.nan
    return float(np.corrcoef(ranks.T)[0, 1])


def _share_right(sample: Array) -> float:
    right, asked = sample.sum(axis=0)
    return float(right / asked)


def _estimate(
    statistic: Callable[[Array], float], sample: Array
) -> tuple[float | None, Interval | None]:
    """The statistic, and its 95% percentile interval over resampled rows."""
    if not len(sample) or np.isnan(value := statistic(sample)):
        return None, None
    return value, bootstrap_interval(statistic, sample)
