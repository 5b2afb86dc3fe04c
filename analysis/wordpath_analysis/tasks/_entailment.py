"""Entailment, by the LSTM memory-network reader of Cheng, Dong and Lapata (2016).

One reader takes the premise and another the hypothesis. Their mean states, joined, go through two
layers. Size, batch, dropout and rate are those of Newman-Griffis and Fosler-Lussier. The word
vectors stay fixed.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from wordpath.internal.arrays import Array
from wordpath_analysis.tasks._datasets import ENTAILMENT_LABELS, Pair
from wordpath_analysis.tasks._learning import Run, batches_of, padded
from wordpath_analysis.tasks._lookup import Lookup
from wordpath_analysis.tasks._scores import Figures, classification

_HIDDEN_SIZE, _DROPOUT, _BATCH, _RATE = 450, 0.5, 40, 0.001
_PADDING = -1
_BATCHES_A_GROUP = 12


class MemoryReader(nn.Module):
    """An LSTM that keeps every state and memory on a tape. Each step starts from their mean under
    attention, and not from the last alone."""

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.word_query = nn.Linear(inputs, size)
        self.summary_query = nn.Linear(size, size, bias=False)
        self.key = nn.Linear(size, size, bias=False)
        self.attention = nn.Linear(size, 1, bias=False)
        self.word_gates = nn.Linear(inputs, 4 * size)
        self.summary_gates = nn.Linear(size, 4 * size, bias=False)

    def forward(self, words: Tensor) -> Tensor:
        """From sentences x words x inputs to the state after each word."""
        size = self.key.in_features
        summary = memory = words.new_zeros(len(words), size)
        tape: list[Tensor] = []
        keys: list[Tensor] = []
        steps = zip(self.word_query(words).unbind(1), self.word_gates(words).unbind(1), strict=True)
        for query, gates in steps:
            if tape:
                keys.append(self.key(tape[-1][:, :size]))
                asked = (query + self.summary_query(summary))[:, None]
                shares = self.attention((torch.stack(keys, 1) + asked).tanh()).softmax(1)
                summary, memory = (shares * torch.stack(tape, 1)).sum(1).chunk(2, 1)
                gates = gates + self.summary_gates(summary)
            let_in, keep, let_out = gates[:, size:].sigmoid().chunk(3, 1)
            cell = keep * memory + let_in * gates[:, :size].tanh()
            tape.append(torch.cat([let_out * cell.tanh(), cell], 1))
        return torch.stack(tape, 1)[..., :size]


class _Judge(nn.Module):
    def __init__(self, lookup: Lookup) -> None:
        super().__init__()
        self._lookup, self._table = lookup, torch.as_tensor(lookup.table)
        self.readers = nn.ModuleList(
            MemoryReader(lookup.table.shape[1], _HIDDEN_SIZE) for _ in range(2)
        )
        self.layers = nn.Sequential(
            nn.Dropout(_DROPOUT),
            nn.Linear(2 * _HIDDEN_SIZE, _HIDDEN_SIZE),
            nn.ReLU(),
            nn.Linear(_HIDDEN_SIZE, len(ENTAILMENT_LABELS)),
        )

    def forward(self, pairs: Sequence[Pair]) -> Tensor:
        means, sides = [], ([pair.first for pair in pairs], [pair.second for pair in pairs])
        for reader, sentences in zip(self.readers, sides, strict=True):
            rows = padded([self._lookup.rows(sentence) for sentence in sentences], _PADDING)
            present = (rows != _PADDING)[..., None]
            means.append((reader(self._table[rows]) * present).sum(1) / present.sum(1).clamp(min=1))
        scores: Tensor = self.layers(torch.cat(means, 1))
        return scores


def entail(
    lookup: Lookup, train: Sequence[Pair], test: Sequence[Pair], run: Run
) -> dict[str, Figures]:
    labels, wanted = (np.array([pair.label for pair in pairs]) for pairs in (train, test))
    found = np.empty_like(wanted)
    with run.settings():
        judge = _Judge(lookup)

        def loss_of(batch: Array) -> Tensor:
            scores = judge([train[at] for at in batch])
            return nn.functional.cross_entropy(scores, torch.as_tensor(labels[batch]))

        run.fit(judge, _of_like_length(train), _BATCH, loss_of, _RATE)
        with torch.no_grad():
            for batch in batches_of(_of_like_length(test), _BATCH):
                found[batch] = judge([test[at] for at in batch]).argmax(1).tolist()
    return {
        "reader": classification(found == wanted),
        "majority class": classification(wanted == np.bincount(labels).argmax()),
    }


def _of_like_length(pairs: Sequence[Pair]) -> list[Array]:
    """Groups whose batches need little padding."""
    order = np.lexsort([[len(p.second) for p in pairs], [len(p.first) // 3 for p in pairs]])
    return batches_of([order], _BATCH * _BATCHES_A_GROUP)
