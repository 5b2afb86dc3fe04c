"""Gathering what the text and a dictionary say, before the edges are chosen and after."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wordpath import Graph, Progress
from wordpath.internal.arrays import Array, Evidence, quantize
from wordpath.internal.reasons import (
    Labels,
    Meaning,
    english,
    labels_part,
    quotes_part,
    senses_part,
)
from wordpath_trainer import ranks
from wordpath_trainer._dictionary.lesson import Conclusions, Lesson
from wordpath_trainer._dictionary.senses import Senses
from wordpath_trainer._embed.inflections import Inflections, find_inflections
from wordpath_trainer._embed.lookalikes import Lookalikes
from wordpath_trainer._fit.initial import Start
from wordpath_trainer._quotes.choosing import choose_quotes, support
from wordpath_trainer._quotes.definitions import mentions
from wordpath_trainer._quotes.relations import stated_relations
from wordpath_trainer._quotes.sentences import Sentences
from wordpath_trainer._reasons.bridges import without_bridges
from wordpath_trainer._reasons.guide import Guide
from wordpath_trainer._reasons.labelling import label_edges
from wordpath_trainer._reasons.padding import without_padding
from wordpath_trainer._reasons.ties import Ties

MOST_QUOTE_BYTES = 11_500_000
# It costs no quality, and a length takes half a byte less than at the usual step.
_COARSE_STEP = 2**-8
# A relation that the text states asks for an edge, however weak.
_STATED = 0.02


class Text(NamedTuple):
    """The words' unit vectors from the text alone, their counts there, and its sentences."""

    vectors: Array
    counts: Array
    sentences: Sentences


class Reasoning:
    """Every rank makes one, but only the leader has the `lesson`."""

    def __init__(
        self, start: Start, text: Text, lesson: Lesson | None, is_encoded: bool, progress: Progress
    ) -> None:
        progress.start("Finding senses and relations", None)
        self._vectors, self._text, self._progress = start.teacher.vectors, text, progress
        self.inflections, self._taught, defined = ranks.from_leader(
            lambda: self._conclude(lesson, start.neighbors.nearest)
        )
        self._senses = self._taught.senses.table if self._taught else None
        words, bases = text.sentences.words, self.inflections.bases
        self._mentions = mentions(self._senses, text.sentences, bases) if self._senses else None
        self._lookalikes = Lookalikes(words, *text[:2], defined) if is_encoded else None

    def guide(self, more: Sequence[Ties] = ()) -> Guide:
        """`more` ask for edges that have no name."""
        sentences, bases, taught = self._text.sentences, self.inflections.bases, self._taught
        ties = [Ties.of(*stated_relations(sentences, bases, self._text.vectors), "text", _STATED)]

        def is_quoted(tails: Array, heads: Array) -> Array:
            return support(sentences, bases, tails, heads, self._mentions)

        return Guide(
            self.inflections,
            [taught.named, *ties, taught.of_senses, *more] if taught else [*ties, *more],
            self._text.counts,
            is_quoted if len(sentences) else None,
            self._lookalikes,
            taught.opposition if taught else None,
        )

    def with_reasons(self, graph: Graph, guide: Guide, evidence: Evidence | None) -> Graph:
        self._progress.start("Naming and quoting the edges", None)
        contents, (bases, _, singulars) = graph.contents, self.inflections
        between_words = np.flatnonzero(contents.heads < len(graph))
        tails, heads, lengths = (array[between_words] for array in graph.edges())
        labels = label_edges(guide.ties_of(tails, heads), self._vectors, self._senses)
        is_named, together = labels.relations > 0, guide.go_together(tails, heads)
        together &= ~is_named & (labels.tail_senses == 0) & (labels.head_senses == 0)
        # Paths mostly run over short edges between common words, and a name is already a reason.
        priority = -np.log(heads + 1000.0) - 2 * lengths - 1.5 * is_named + together
        edges = self._text.sentences, bases, tails, heads, labels, self._vectors, self._mentions
        numbers, quotes = choose_quotes(*edges, priority, MOST_QUOTE_BYTES, together)
        labels = labels._replace(quotes=numbers)
        if contents.info["pruning"] == "coverage":  # Lengths that were learned stay as they are.
            weights, step = self._final_weights(graph, guide, labels)
            contents = replace(contents, weights=weights, step=step)
        every = Labels.blank(len(contents.tails))
        for whole, part in zip(every, labels, strict=True):
            whole[between_words] = part
        parts = labels_part(every, singulars) | quotes_part(quotes)
        if self._taught:
            parts |= senses_part(_listed(self._taught.senses))
        return Graph(contents, evidence, more_parts=parts)

    def _final_weights(self, graph: Graph, guide: Guide, labels: Labels) -> tuple[Array, float]:
        tails, heads, lengths = graph.edges()
        if self._taught:
            senses, chance = self._taught.senses, graph.chance.threshold
            lengths = without_bridges(tails, heads, lengths, labels, senses, chance)
            if len(self._text.sentences.text):
                is_bare = (labels.relations == 0) & (labels.quotes == 0)
                lengths += is_bare * guide.bare_tolls(tails, heads)
        lengths = without_padding(tails, heads, lengths, self.inflections.singulars)
        return quantize(lengths, _COARSE_STEP if self._taught else None)

    def _conclude(
        self, lesson: Lesson | None, nearest: Array
    ) -> tuple[Inflections, Conclusions | None, Array | None]:
        if lesson:
            return lesson.lexicon.inflections, lesson.conclusions(nearest), lesson.taught.defined
        words, rule = self._text.sentences.words, self._text.sentences.rule
        is_english = english.is_english(rule.language, words)
        return find_inflections(words, self._vectors, is_english, {}, []), None, None


def _listed(senses: Senses) -> list[list[Meaning] | int]:
    starts, _, shares, definitions, _ = senses.table
    meanings = [
        Meaning((merged and merged[0][1]) or None, share)
        for merged, share in zip(definitions, shares.tolist(), strict=True)
    ]
    own = (meanings[starts[word] : starts[word + 1]] for word in range(len(senses.owners)))
    return [
        owner if listed and owner != word else listed
        for (word, owner), listed in zip(enumerate(senses.owners.tolist()), own, strict=True)
    ]
