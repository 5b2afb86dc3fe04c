"""A dictionary's definitions and relations join the teacher.

Each synset gets a vector from its definition, its headwords and the synsets that it is linked to.
A word's vector then says how often the word has each of its synsets, and is moved towards those.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from wordpath.internal.arrays import Array
from wordpath_trainer._dictionary.entries import LinkKind
from wordpath_trainer._dictionary.uses import Lexicon
from wordpath_trainer._embed.blend import joined, predicted, principal_axes, trust
from wordpath_trainer._embed.linalg import unit_rows

# A word that makes up this share of all text counts half in a definition.
_HALF_TELLING = 2e-4
# What a linked synset counts for, from a link's source and from its target.
_LINKS: dict[LinkKind, tuple[float, float]] = {
    "kind_of": (1, 0.4),
    "part_of": (0.4, 0.2),
    "similar": (0.6, 0.4),
    "derived": (0.7, 0),
}
# Beside a synset's definition: its headwords, and all that it is linked to.
_HEADWORDS, _LINKED = 1.2, 0.5
# A synset is e times as common for so much more cosine with its word.
_TEMPERATURE = 0.25
_ROUNDS, _FEW = 2, 100
# Between these cosines with its synsets, a word goes from a use that the dictionary lacks, such as
# a name, to one that it has.
_DEFINED = (0.1, 0.3)
# How far a word moves towards its synsets: if the text says much of it, and if it says nothing.
# Less if an encoder has placed it already, unless it is a glossary's term.
_MOVED, _MOVED_IF_ENCODED = (0.4, 0.7), (0.22, 0.35)
# An encoder places a rare word by its letters, and takes "couchant" for a couch. Between these
# cosines, the word's definitions go from not backing that to backing it. A derived word needs none.
_BACKED, _MOVED_IF_UNBACKED = (0.25, 0.5), 0.9
# The share of a cosine that comes from the encoded definitions.
_ENCODED_SHARE = 0.22
_DIMENSIONS = 768


class Taught(NamedTuple):
    """`words` are the new teacher's unit vectors, `given` the old one's on the same axes, and
    `defined` those from the dictionary alone.
    `uses` and `shares` have a row for each of the lexicon's uses. A use's vector leaves out its
    own word, whose main sense would otherwise leak into all the others."""

    words: Array
    given: Array
    defined: Array
    uses: Array
    shares: Array


def teach(
    lexicon: Lexicon,
    mentions: csr_array,
    vectors: Array,
    counts: Array,
    frequencies: Array,
    encoded: Array | None,
) -> Taught:
    """`counts` says how much text each vector rests on. `encoded` has a row for each synset, of
    zeros where no word has it. Where those are too few to learn the encoder's axes from, a row for
    each word follows."""
    uses, size, links = lexicon.uses, len(vectors), _linked(lexicon)
    believed = trust(counts) * vectors.any(axis=1)
    telling = _HALF_TELLING / (_HALF_TELLING + frequencies / frequencies.sum())
    definitions = _uncommon((mentions @ diags_array(telling.astype(np.float32))) @ vectors)
    shares = _normalised(uses.priors, uses.words)

    def of_words(rows: Array, weights: Array) -> Array:
        shape = size, len(rows)
        return unit_rows(csr_array((weights, (uses.words, uses.synsets)), shape=shape) @ rows)

    if encoded is not None:
        encoded, spelt = np.split(joined([encoded]), [len(definitions)])
        examples = spelt if len(spelt) else of_words(encoded, shares)
        read = predicted(examples, vectors, believed * examples.any(axis=1), encoded)
        definitions = unit_rows(definitions + unit_rows(read))
        encoded = unit_rows(encoded + _LINKED * (links @ encoded))
    definitions += _LINKED * (links @ definitions)

    is_own, shape = uses.words == uses.owners, (len(definitions), size)
    for _ in range(_ROUNDS):
        weights = (np.sqrt(shares) * (1 + believed[uses.words]) / 2)[is_own]
        members = csr_array((weights, (uses.synsets[is_own], uses.words[is_own])), shape=shape)
        members = _averaging(members, 0.5) * _HEADWORDS
        members = (members + _LINKED * (links @ members)).tocsr()
        synsets = definitions + members @ vectors
        own = _values_at(members, uses.synsets, uses.owners)
        without = synsets[uses.synsets]
        without -= own[:, None] * vectors[uses.owners]
        without = unit_rows(without)
        fits = np.einsum("ij,ij->i", without, vectors[uses.words])
        shares = _normalised(uses.priors * np.exp(fits / _TEMPERATURE), uses.words)

    fit = np.bincount(uses.words, shares * fits, size)
    is_defined = np.bincount(uses.words, minlength=size) > 0
    is_glossary = lexicon.dictionary.is_glossary
    doubt = 0 if is_glossary else believed * np.interp(fit, _DEFINED, (1, 0))
    covered = (is_defined * (1 - doubt)).astype(np.float32)
    least, most = _MOVED if encoded is None or is_glossary else _MOVED_IF_ENCODED
    backing = np.where(lexicon.is_derived(mentions), 1, fit)
    mosts = np.interp(backing, _BACKED, (_MOVED_IF_UNBACKED, most)).astype(np.float32)
    moved = (covered * (mosts + believed * (least - mosts)))[:, None]
    words = unit_rows((1 - moved) * vectors + moved * of_words(unit_rows(synsets), shares))
    defined = of_words(unit_rows(definitions), shares)
    if encoded is None:
        return Taught(words, vectors, defined, without, shares)

    by_word = of_words(encoded, shares)
    guessed = (
        predicted(words, spelt, believed) if len(spelt) else predicted(words, by_word, covered)
    )
    by_word = unit_rows(guessed + covered[:, None] * (by_word - guessed))
    both = _side_by_side(words, by_word)
    axes = principal_axes(both)[1][:, :_DIMENSIONS]
    without = unit_rows(_side_by_side(without, encoded[uses.synsets]) @ axes)
    return Taught(
        unit_rows(both @ axes), vectors @ axes[: vectors.shape[1]], defined, without, shares
    )


def _uncommon(definitions: Array) -> Array:
    """Unit rows without what all definitions share, as far as there are enough to show that."""
    is_known = definitions.any(axis=1, keepdims=True)
    definitions = unit_rows(definitions)
    return unit_rows(
        definitions - is_known * definitions.sum(axis=0) / (int(is_known.sum()) + _FEW)
    )


def _linked(lexicon: Lexicon) -> csr_array:
    """Synsets x synsets: weights that average over each one's links."""
    parts = []
    for kind, weights in _LINKS.items():
        links = lexicon.links(kind)
        for weight, direction in zip(weights, (links, links.T.tocsr()), strict=True):
            parts.append(weight * _averaging(direction, 0.75))
    return _averaging(sum(parts[1:], parts[0]), 0.5)


def _averaging(weights: csr_array, power: float) -> csr_array:
    """Rows that add up to more than 1 are scaled down, by that sum to a power."""
    scales = np.maximum(weights.sum(axis=1), 1) ** -power
    return (diags_array(scales.astype(np.float32)) @ weights).tocsr()


def _values_at(matrix: csr_array, rows: Array, columns: Array) -> Array:
    return np.asarray(matrix[rows, columns]) if len(rows) else np.zeros(0, np.float32)


def _normalised(weights: Array, groups: Array) -> Array:
    shares: Array = (weights / np.bincount(groups, weights)[groups]).astype(np.float32)
    return shares


def _side_by_side(by_words: Array, encoded: Array) -> Array:
    return np.hstack(
        [math.sqrt(1 - _ENCODED_SHARE) * by_words, math.sqrt(_ENCODED_SHARE) * encoded]
    )
