"""Named entities, by the BiLSTM-CRF with character features of Lample et al. (2016).

It keeps their sizes, dropout and IOBES tags. To suit a CPU it trains by Adam on batches, and the
word vectors stay fixed, so that the score is theirs.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from wordpath.internal.arrays import Array
from wordpath_analysis.tasks._datasets import Entity, Tagged, entities_of
from wordpath_analysis.tasks._learning import Run, batches_of, padded
from wordpath_analysis.tasks._lookup import Lookup
from wordpath_analysis.tasks._scores import Figures, retrieval

_CHARACTER_SIZE, _HIDDEN_SIZE, _DROPOUT = 25, 100, 0.5
_BATCH, _RATE = 32, 0.008
_LONGEST_SPELLING = 20


class Crf(nn.Module):
    """A linear-chain conditional random field, for batches of sentences of one length. `scores` are
    sentences x words x tags. `moves[a, b]` scores tag b just after tag a."""

    def __init__(self, tags: int) -> None:
        super().__init__()
        self.moves = nn.Parameter(torch.zeros(tags, tags))
        self.opening = nn.Parameter(torch.zeros(tags))
        self.closing = nn.Parameter(torch.zeros(tags))

    def loss(self, scores: Tensor, tags: Tensor) -> Tensor:
        """Minus the log of each sentence's probability."""
        given = scores.gather(2, tags[..., None]).sum((1, 2))
        given = given + self.moves[tags[:, :-1], tags[:, 1:]].sum(1)
        given = given + self.opening[tags[:, 0]] + self.closing[tags[:, -1]]
        first, *rest = scores.unbind(1)
        totals = self.opening + first
        for word in rest:
            totals = (totals[..., None] + self.moves).logsumexp(1) + word
        return (totals + self.closing).logsumexp(1) - given

    def best(self, scores: Tensor) -> Tensor:
        """Viterbi."""
        first, *rest = scores.unbind(1)
        totals, parents = self.opening + first, []
        for word in rest:
            totals, parent = (totals[..., None] + self.moves).max(1)
            totals = totals + word
            parents.append(parent)
        tags = [(totals + self.closing).argmax(1, keepdim=True)]
        for parent in reversed(parents):
            tags.append(parent.gather(1, tags[-1]))
        return torch.cat(tags[::-1], 1)


class _Tagger(nn.Module):
    def __init__(self, lookup: Lookup, letters: Sequence[str], tags: int) -> None:
        super().__init__()
        self._lookup, self._table = lookup, torch.as_tensor(lookup.table)
        self._letters = {letter: number for number, letter in enumerate(letters, 1)}
        self._spellings: dict[str, Array] = {}
        self.characters = nn.Embedding(len(letters) + 1, _CHARACTER_SIZE, padding_idx=0)
        self.spellers = nn.ModuleList(
            nn.LSTM(_CHARACTER_SIZE, _CHARACTER_SIZE, batch_first=True) for _ in range(2)
        )
        self.dropout = nn.Dropout(_DROPOUT)
        width = lookup.table.shape[1] + 2 * _CHARACTER_SIZE
        self.reader = nn.LSTM(width, _HIDDEN_SIZE, batch_first=True, bidirectional=True)
        self.scorer = nn.Sequential(
            nn.Linear(2 * _HIDDEN_SIZE, _HIDDEN_SIZE), nn.Tanh(), nn.Linear(_HIDDEN_SIZE, tags)
        )
        self.crf = Crf(tags)

    def forward(self, sentences: Sequence[list[str]]) -> Tensor:
        """Each word's score for each tag. The sentences are of one length."""
        words: dict[str, int] = {}
        places = torch.tensor([[words.setdefault(w, len(words)) for w in s] for s in sentences])
        spellings = [self._spelling(word) for word in words]
        ends = torch.arange(len(words)), torch.tensor([len(s) - 1 for s in spellings])
        features = [self._table[self._lookup.rows(words)]]
        for speller, direction in zip(self.spellers, (1, -1), strict=True):
            letters = padded([spelling[::direction] for spelling in spellings])
            features.append(speller(self.characters(letters))[0][ends])
        inputs = nn.functional.embedding(places, torch.cat(features, 1))
        scores: Tensor = self.scorer(self.reader(self.dropout(inputs))[0])
        return scores

    def _spelling(self, word: str) -> Array:
        if word not in self._spellings:
            letters = _plain_digits(word[:_LONGEST_SPELLING])
            self._spellings[word] = np.array([self._letters.get(letter, 0) for letter in letters])
        return self._spellings[word]


def recognise(
    lookup: Lookup, train: Sequence[Tagged], test: Sequence[Tagged], run: Run
) -> dict[str, Figures]:
    """For all entities, and then for each kind. One counts only if its ends and kind are right."""
    kinds = sorted({kind for sentence in train for kind, _, _ in sentence.entities})
    names = ["O", *(f"{mark}-{kind}" for kind in kinds for mark in "BIES")]
    tags = [np.array([names.index(tag) for tag in _iobes(sentence)]) for sentence in train]
    letters = sorted({*_plain_digits("".join(w for sentence in train for w in sentence.words))})
    found: list[set[Entity]] = [set() for _ in test]
    with run.settings():
        tagger = _Tagger(lookup, letters, len(names))

        def loss_of(batch: Array) -> Tensor:
            scores = tagger([train[at].words for at in batch])
            return tagger.crf.loss(scores, padded([tags[at] for at in batch])).sum() / _BATCH

        run.fit(tagger, _by_length(train), _BATCH, loss_of, _RATE)
        with torch.no_grad():
            for batch in batches_of(_by_length(test), _BATCH):
                best = tagger.crf.best(tagger([test[at].words for at in batch]))
                for at, row in zip(batch, best.tolist(), strict=True):
                    found[at] = entities_of([names[tag] for tag in row])
    return entity_figures(found, [sentence.entities for sentence in test])


def entity_figures(
    found: Sequence[set[Entity]], wanted: Sequence[set[Entity]]
) -> dict[str, Figures]:
    hits = [ours & theirs for ours, theirs in zip(found, wanted, strict=True)]
    kinds = sorted({kind for entities in (*found, *wanted) for kind, _, _ in entities})
    figures = {}
    for name in ("all", *kinds):
        counts = [
            [sum(name in ("all", kind) for kind, _, _ in entities) for entities in sentences]
            for sentences in (hits, found, wanted)
        ]
        figures[name] = retrieval(*np.array(counts))
    return figures


def _iobes(sentence: Tagged) -> list[str]:
    tags = ["O"] * len(sentence.words)
    for kind, start, stop in sentence.entities:
        marks = "S" if stop - start == 1 else "B" + "I" * (stop - start - 2) + "E"
        tags[start:stop] = [f"{mark}-{kind}" for mark in marks]
    return tags


def _plain_digits(text: str) -> str:
    return text.translate(str.maketrans("123456789", "0" * 9))


def _by_length(sentences: Sequence[Tagged]) -> list[Array]:
    lengths = np.array([len(sentence.words) for sentence in sentences])
    return [np.flatnonzero(lengths == length) for length in np.unique(lengths)]
