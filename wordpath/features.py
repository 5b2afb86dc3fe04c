"""Texts as features for scikit-learn. Only this module imports it, so queries never wait for it."""

import os
from collections.abc import Iterable
from numbers import Integral
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix

from wordpath._dependencies import require_training_extra
from wordpath._loading import load
from wordpath._numeric.compiled import Array
from wordpath._texts.matching import nearness_around
from wordpath._texts.terms import Reader, Reading, UnknownInText
from wordpath.errors import ArgumentError
from wordpath.graph import Graph

require_training_extra("wordpath.features", "sklearn")

from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402
from sklearn.preprocessing import normalize  # noqa: E402
from sklearn.utils.validation import check_is_fitted  # noqa: E402

__all__ = ["GraphVectorizer"]


class GraphVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A bag of words in which each word also counts for the words near it in a graph.

    Use it where you would use `TfidfVectorizer`. Each feature is a word, so a linear model's
    weights can be read, and a text can have a feature without holding that very word. A word
    that a text denies gives a feature such as "not safe". After fitting, `vocabulary_` has each
    feature's column.

    Args:
        graph: A graph, a graph file or a shipped graph's name. By default, `english`.
        max_features: Keep only so many features, those that are strongest in the training texts.
        unknown: What to do with a word that the graph lacks, as for `Graph.text_similarity`.

    Examples:
        >>> from wordpath.features import GraphVectorizer
        >>> vectorizer = GraphVectorizer(g).fit(["a violin", "a volcano"])
        >>> row = vectorizer.transform(["cello"]).toarray()[0]
        >>> features = dict(zip(vectorizer.get_feature_names_out(), row))
        >>> bool(features["violin"] > features["volcano"])
        True
    """

    def __init__(
        self,
        graph: Graph | str | os.PathLike[str] | None = None,
        *,
        max_features: int | None = None,
        unknown: UnknownInText = "keep",
    ) -> None:
        self.graph, self.max_features, self.unknown = graph, max_features, unknown

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        """Choose the features: the texts' words, and the words near them.

        Args:
            X: The training texts.
            y: Not used.
        """
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str], y: object = None) -> csr_matrix:
        """`fit` and `transform` in one pass.

        Args:
            X: The training texts.
            y: Not used.

        Examples:
            >>> from wordpath.features import GraphVectorizer
            >>> GraphVectorizer(g, max_features=5).fit_transform(["a doctor", "a volcano"]).shape
            (2, 5)
        """
        most = self.max_features
        if most is not None and (not isinstance(most, Integral) or most < 1):
            raise ArgumentError(f"max_features must be None or at least 1, not {most!r:.60}.")
        self.graph_ = self.graph if isinstance(self.graph, Graph) else load(self.graph)
        read = self._read(X)
        others = [*dict.fromkeys(n for bag in read for n in bag if n not in self._positions)]
        table = self._spread(read, others)
        totals = np.asarray(table.sum(axis=0)).ravel()
        if not totals.any():
            raise ArgumentError("The training texts hold no words.")
        kept = np.sort(np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)][:most])
        self.columns_, self.unknown_words_ = kept, others
        self.vocabulary_ = {name: at for at, name in enumerate(self.get_feature_names_out())}
        return normalize(table[:, kept])

    def transform(self, X: Iterable[str]) -> csr_matrix:
        """A sparse row of length 1 for each text, or of zeros if it has no feature.

        Args:
            X: Any texts.
        """
        check_is_fitted(self)
        table = self._spread(self._read(X), self.unknown_words_)[:, self.columns_]
        return normalize(table) if table.shape[0] else table

    def get_feature_names_out(self, input_features: object = None) -> Array:
        """The word of each column.

        Args:
            input_features: Not used.
        """
        check_is_fitted(self)
        names: Array = np.array([*self.graph_, *self.unknown_words_], object)[self.columns_]
        return names

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    @property
    def _positions(self) -> dict[str, int]:
        return self.graph_._lexicon.positions

    def _read(self, texts: Iterable[str]) -> list[dict[str, float]]:
        # A data frame would give the names of its columns.
        if isinstance(texts, str) or getattr(texts, "ndim", 1) != 1:
            raise ArgumentError("Give a list of texts, or one column of a data frame.")
        reader = Reader(self.graph_, self.unknown)
        with reader.lookup:
            return [self._bag(reader.read(text)) for text in texts]

    def _bag(self, text: Reading) -> dict[str, float]:
        """The weight of each feature that the text itself has."""
        words, terms = self.graph_.contents.words, text.terms
        names = [term.word if term.position is None else words[term.position] for term in terms]
        names = [name if t.kind == "word" else t.key for name, t in zip(names, terms, strict=True)]
        # A phrase reaches its words as it does its other neighbours.
        bag = {names[use.phrase]: terms[use.phrase].weight for use in text.weights}
        for denial in text.denials:
            weights = [terms[use.term].weight for use in denial.scope]
            first = next(at for at, weight in enumerate(weights) if weight >= max(weights) / 2)
            for at in sorted(text.denied.intersection(denial.scope[first])):
                bag[f"not {names[at]}"] = terms[at].weight
                if at not in text.affirmed:
                    bag.pop(names[at], None)
        return bag

    def _spread(self, texts: list[dict[str, float]], others: list[str]) -> csr_matrix:
        """A column for each word of the graph, and then for each of `others`."""
        later = {name: column for column, name in enumerate(others, len(self.graph_))}
        rows, columns, weights = [], [], []
        for row, bag in enumerate(texts):
            for name, weight in bag.items():
                if (column := self._positions.get(name, later.get(name))) is not None:
                    rows.append(row)
                    columns.append(column)
                    weights.append(weight)
        width = len(self.graph_) + len(later)
        bags = csr_matrix((weights, (rows, columns)), (len(texts), width), dtype=float)
        return bags @ self._nearness(np.unique(bags.indices), width)

    def _nearness(self, used: Array, width: int) -> csr_matrix:
        """(width, width), with rows for the `used` columns only. An unknown word is near only
        itself, and so is a number."""
        words = self.graph_.contents.words
        spreads = np.array([at < len(words) and not words[at].isdecimal() for at in used], bool)
        known, unknown = used[spreads], used[~spreads]
        rows, columns, values = [unknown], [unknown], [np.ones(len(unknown))]
        for word, (near, nearness) in zip(known, nearness_around(self.graph_, known), strict=True):
            rows.append(np.full(len(near), word))
            columns.append(near)
            values.append(nearness)
        places = np.concatenate(rows), np.concatenate(columns)
        return csr_matrix((np.concatenate(values), places), (width, width))
