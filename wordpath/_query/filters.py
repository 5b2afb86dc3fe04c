"""Which of the nearest words a thesaurus would list."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from numbers import Real
from typing import TYPE_CHECKING

from wordpath._annotations import PARTS_OF_SPEECH, POS_ARRAY, PartOfSpeech, require_english
from wordpath._lookup.resolving import Place
from wordpath._query.ranking import Found
from wordpath.errors import ArgumentError

if TYPE_CHECKING:
    from wordpath.graph import Graph

# A filter looks no further than this many words, or ten for each that is wanted.
_MOST_EXAMINED = 5000
_GROWTH = 8
_PAGE = 10


@dataclass(frozen=True)
class Filters:
    distinct: bool = False
    pos: PartOfSpeech | None = None
    min_similarity: float | None = None

    def __post_init__(self) -> None:
        if self.pos is not None and self.pos not in PARTS_OF_SPEECH:
            choices = ", ".join(PARTS_OF_SPEECH)
            raise ArgumentError(f"pos must be one of {choices}, not {self.pos!r:.60}.")
        least = self.min_similarity
        if least is not None and not (isinstance(least, Real) and 0 <= float(least) <= 1):
            raise ArgumentError(f"min_similarity must be from 0 to 1, not {least!r:.60}.")

    def choose(
        self,
        graph: "Graph",
        given: list[Place],
        best: Callable[[int], list[Found]],
        topn: int,
        keep_plurals: bool = False,
    ) -> list[Found]:
        """`best(n)` gives the n best words in order. It is asked for more until enough pass."""
        if self.pos is not None:
            require_english(graph, POS_ARRAY, "its parts of speech would be wrong")
        unpad = bool(graph.reasons) and not keep_plurals
        own = given[0].positions[0] if given[0].is_node else None
        # One word more shows that the last page is whole.
        wanted = topn + -topn % _PAGE + 1 if unpad else topn
        most, least = max(_MOST_EXAMINED, 10 * topn), self.min_similarity
        count = wanted * (4 if self.distinct or self.pos else 2 if unpad else 1)
        while True:
            found = [each for each in best(count) if least is None or each.score >= least]
            passing = self._passing(graph, given, found)
            if unpad:
                passing = unpadded(graph, own, passing)
            chosen = list(islice(passing, min(wanted, len(found))))
            if len(chosen) == wanted or len(found) < count or count >= most:
                return chosen[:topn]
            count = min(count * _GROWTH, most)

    def _passing(
        self, graph: "Graph", given: list[Place], found: Iterable[Found]
    ) -> Iterable[Found]:
        if self.pos is not None:
            codes, wanted = graph.contents.word_arrays[POS_ARRAY], PARTS_OF_SPEECH.index(self.pos)
            found = (each for each in found if codes[each.vertex] == wanted)
        return distinct(graph, given, found) if self.distinct else found


def unpadded(graph: "Graph", word: int | None, found: Iterable[Found]) -> Iterator[Found]:
    """No plural or possessive of the word, and of every other word only one of the three.

    That one is the base word, in its own place, if that is on the same page of ten as the nearest.
    So a longer list starts as a shorter one does.
    """
    singulars, page, shown = graph.reasons.singulars, dict[int, Found](), set[int]()
    own = None if word is None else singulars.item(word)
    for each in found:
        base = singulars.item(each.vertex)
        if base in shown or base == own != each.vertex:
            continue
        if len(page) == _PAGE and base not in page:
            yield from page.values()
            shown.update(page)
            page.clear()
        if base == each.vertex:
            page.pop(base, None)
        page.setdefault(base, each)
    yield from page.values()


def distinct(graph: "Graph", given: list[Place], found: Iterable[Found]) -> Iterator[Found]:
    """No form or negation of a given word, and of every other word only its nearest form."""
    forms, words = graph._forms, graph.contents.words
    own = [place.typed for place in given]
    own += [words[place.positions[0]] for place in given if place.is_node or place.how == "form"]
    seen = {stem for word in own for stem in forms.stems(word)}
    for candidate in found:
        word = words[candidate.vertex]
        stems = forms.stems(word)
        if seen.isdisjoint(stems) and not any(forms.negates(word, each) for each in set(own)):
            seen |= stems
            yield candidate
