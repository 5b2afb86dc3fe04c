"""A text as a graph reads it: its words and phrases, how much each says, and what it denies."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from wordpath._lookup.resolving import Lookup
from wordpath._texts import negation
from wordpath._texts.lexicon import Unit
from wordpath._texts.scanning import Kind, Token, spelling
from wordpath.errors import ArgumentError

if TYPE_CHECKING:
    from wordpath.graph import Graph

UnknownInText = Literal["keep", "guess", "skip", "error"]

MAX_TEXT_LENGTH = 200_000
MAX_DISTINCT_WORDS = 5000
# A number or a negation is often what a sentence is there to say, however common it is.
_WEIGHTS = {"number": 1.2, "negation": 0.4, "currency": 0.5}
_SELDOM_NUMBERS = ("one", "first", "second")
# A phrase says this much more than its words do.
_PHRASE_WEIGHT = 0.25


class Term(NamedTuple):
    """A word or phrase. `position` is None if the graph has no place for it."""

    word: str
    key: str
    kind: Kind
    position: int | None
    weight: float


class Use(NamedTuple):
    """A term of a text, and the phrase that it stands in, which is the term itself if none."""

    term: int
    phrase: int


class Denial(NamedTuple):
    """`scope` is what it denies, the nearest first. Its sentence is `share` of the text."""

    negation: int
    scope: list[Use]
    share: float


@dataclass
class Reading:
    """The other fields name a term by its place in `terms`. One may be both affirmed and denied."""

    terms: list[Term] = field(default_factory=list)
    weights: dict[Use, float] = field(default_factory=dict)
    affirmed: set[int] = field(default_factory=set)
    denied: set[int] = field(default_factory=set)
    denials: list[Denial] = field(default_factory=list)


class Reader:
    """Reads one query's texts, and remembers the words that it could not use as they stood."""

    def __init__(self, graph: "Graph", unknown: UnknownInText = "keep") -> None:
        if unknown not in get_args(UnknownInText):
            raise ArgumentError(f"unknown must be keep, guess, skip or error, not {unknown!r:.60}.")
        self.graph, self._unknown, self._lexicon = graph, unknown, graph._lexicon
        self.lookup = Lookup(graph, "error" if unknown == "keep" else unknown)
        self._affixes = negation.Affixes(graph)
        self._terms: dict[str, Term | None] = {}

    def read(self, text: str) -> Reading:
        """Each term once, in the order in which they first stand."""
        reading, places = Reading(), dict[tuple[str, str], int]()
        tokens: list[Token] = []
        uses: list[Use | None] = []

        def place(term: Term) -> int:
            # "never" and "not" match, but an alignment names the one that denies.
            name = term.key, term.word if term.kind == "negation" else ""
            if name not in places:
                places[name] = len(reading.terms)
                reading.terms.append(term)
            return places[name]

        for whole, parts in self._units(text):
            tokens += parts
            if whole.kind == "mark" or (term := self.term(whole)) is None:
                uses += [None] * len(parts)
                continue
            at = place(term)
            if len(parts) == 1:
                uses.append(use := Use(at, at))
                reading.weights[use] = term.weight
                continue
            if parts[0].kind != "negation":
                reading.weights.setdefault(Use(at, at), _PHRASE_WEIGHT * term.weight)
            for part in parts:
                if part.kind == "mark":
                    uses.append(None)
                else:
                    uses.append(use := Use(place(term := self._as_spelt(part)), at))
                    reading.weights[use] = term.weight
        if any(term.kind == "negation" for term in reading.terms):
            _note_denials(reading, tokens, uses)
        else:
            reading.affirmed.update(places.values())
        return reading

    def tokens(self, text: str) -> list[Token]:
        """The words, phrases and numbers, with their repeats."""
        units = self._lexicon.units(_checked(text))
        return [unit.whole for unit in units if unit.whole.kind != "mark"]

    def words(self, text: str) -> list[str]:
        return [token.word for token in self.tokens(text)]

    def term(self, token: Token) -> Term | None:
        """None if it is to be skipped. A number or a negation is never unknown."""
        is_plain = token.kind == "word" and token.key == token.word.lower()
        if not is_plain or token.word in self._lexicon.positions:
            return self._as_spelt(token)
        if token.word not in self._terms:
            self._terms[token.word] = self._looked_up(token)
        return self._terms[token.word]

    @property
    def kept(self) -> list[str]:
        """The unknown words that were compared by their spelling alone."""
        return [term.word for term in self._terms.values() if term and term.position is None]

    def _units(self, text: str) -> list[Unit]:
        """Here "unsafe" is a phrase of a negation and "safe", and "not safe" is that phrase too."""
        found = [*self._lexicon.units(_checked(text))]
        different = len({unit.whole.word for unit in found if unit.whole.kind != "mark"})
        if different > MAX_DISTINCT_WORDS:
            raise ArgumentError(
                f"A text may have {MAX_DISTINCT_WORDS:,} different words, and one has "
                f"{different:,}. Compare it in parts."
            )
        units: list[Unit] = []
        for unit in found:
            word = unit.whole
            if word.kind == "word" and len(unit.parts) == 1:
                last = units[-1].whole if units else word
                is_denied = last.kind == "negation" and last.key == "not"
                if is_denied and (opposite := self._affixes.opposite(word.key)):
                    parts = [units.pop().whole, word]
                    unit = Unit(Token(spelling(parts), opposite), parts)
                elif parts := self._affixes.parts(word.key):
                    unit = Unit(word, parts)
            units.append(unit)
        return units

    def _looked_up(self, token: Token) -> Term | None:
        lookup = self.lookup
        # A name that cannot be guessed is still worth matching with itself.
        if self._unknown in ("keep", "guess") and lookup._search(token.word) is None:
            return self._term(token, None)
        if (place := lookup.place(token.word)) is None:
            return None
        vocabulary, word = self.graph._vocabulary, lookup.stand_in(place)
        if vocabulary.corrected(token.key) is not None:
            token = token._replace(key=word.lower())
        return self._term(token, vocabulary.index(word))

    def _as_spelt(self, token: Token) -> Term:
        positions = self._lexicon.positions
        return self._term(token, positions.get(token.word, positions.get(token.key)))

    def _term(self, token: Token, position: int | None) -> Term:
        weight = 1.0 if position is None else self._lexicon.weights.item(position)
        if token.kind != "word" and token.word.lower() not in _SELDOM_NUMBERS:
            # "cannot" says both "not" and "able".
            weight = _WEIGHTS[token.kind] * (2 if token.key == "cannot" else 1)
        return Term(token.word, token.key, token.kind, position, weight)


def _checked(text: str) -> str:
    if not isinstance(text, str):
        kind = type(text).__name__
        raise ArgumentError(f"A text must be a string, and {text!r:.60} ({kind}) is not one.")
    if len(text) > MAX_TEXT_LENGTH:
        raise ArgumentError(
            f"A text may have {MAX_TEXT_LENGTH:,} characters, and one has {len(text):,}. "
            "Compare it in parts."
        )
    return text


def _note_denials(reading: Reading, tokens: list[Token], uses: list[Use | None]) -> None:
    sentences, sizes = negation.sentence_numbers(tokens), Counter[int]()
    for sentence, use in zip(sentences, uses, strict=True):
        sizes[sentence] += use is not None
    # A word that is denied twice is affirmed. A phrase is not denied by its own negation.
    word_is_denied, phrase_is_denied = [False] * len(tokens), [False] * len(tokens)
    total = sizes.total()
    for at, scope in negation.scopes(tokens):
        own, denied = uses[at], {place: use for place in scope if (use := uses[place])}
        for place, use in denied.items():
            word_is_denied[place] ^= True
            phrase_is_denied[place] ^= own is None or own.phrase != use.phrase
        if own and denied:
            share = sizes[sentences[at]] / total
            reading.denials.append(Denial(own.term, [*denied.values()], share))
    for token, each, word, phrase in zip(
        tokens, uses, word_is_denied, phrase_is_denied, strict=True
    ):
        if each and token.kind != "negation":
            (reading.denied if word else reading.affirmed).add(each.term)
            (reading.denied if phrase else reading.affirmed).add(each.phrase)
