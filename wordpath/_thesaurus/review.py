"""A review: people's verdicts on pairs of words, in a table."""

import os
import warnings
from collections import defaultdict
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wordpath._contents import ABBREVIATIONS_INFO, REVIEW_INFO
from wordpath._formats.csv_rows import Source, is_markup
from wordpath._formats.files import numbered_lines
from wordpath._formats.spreadsheets import as_given
from wordpath._formats.table import Table
from wordpath._relations import INVERSES, RELATIONS, Relation
from wordpath._wording import some_of
from wordpath.errors import ArgumentError

if TYPE_CHECKING:
    from wordpath.graph import Graph

COLUMNS = ("word", "other", "relation", "verdict")


class Verdict(NamedTuple):
    word: str
    other: str
    relation: Relation
    verdict: str

    @property
    def pair(self) -> frozenset[str]:
        return frozenset(self[:2])

    def upward(self) -> "Verdict":
        """The same for every way to write one claim. A kind or a part comes first."""
        back = Verdict(self.other, self.word, INVERSES[self.relation], self.verdict)
        return min(self, back, key=lambda each: (each.relation.startswith("has_"), each.word))


def open_review(path: Path) -> Table:
    lines = (line for line in numbered_lines(path, ArgumentError) if not is_markup(line[1]))
    table = Table(Source(path, ArgumentError), lines, [[[name] for name in COLUMNS]])
    if not table.columns:
        raise ArgumentError(f"{path} is no review: it has no header with {', '.join(COLUMNS)}.")
    return table


def read_review(path: str | os.PathLike[str]) -> list[Verdict]:
    """The rows that have a verdict."""
    table, lines = open_review(Path(path)), dict[Verdict, int]()
    for row in table.rows():
        word, other, named, verdict = (as_given(row.cell(at)) for at in table.columns)
        if not verdict:
            continue
        relation = next((r for r in RELATIONS if r == named.lower().replace(" ", "_")), None)
        if verdict.lower() not in ("accept", "reject"):
            fault = f"the verdict {verdict!r:.60} is not accept, reject or empty"
        elif named and not relation:
            fault = f"the relation {named!r:.60} is none of {', '.join(RELATIONS)}"
        elif not word or not other or word == other:
            fault = "a verdict needs two different words"
        else:
            words = " ".join(word.split()), " ".join(other.split())
            lines.setdefault(Verdict(*words, relation or "related", verdict.lower()), row.line)
            continue
        raise table.source.error(row.line, fault)
    _check_agreement({each: f"line {line} of {path}" for each, line in lines.items()})
    return [*lines]


def verdicts_for(graph: "Graph", review: Iterable[Verdict]) -> list[Verdict]:
    """In the graph's spelling, and with those that it was trained with. The review's overrule."""
    known = {word for row in graph.contents.info.get(ABBREVIATIONS_INFO, ()) for word in row[:2]}
    known.update(graph.contents.words)

    def spelt(word: str) -> str:
        return word if word in known else graph.contents.rule.normalize(word)

    given = [each._replace(word=spelt(each.word), other=spelt(each.other)) for each in review]
    if gone := [*dict.fromkeys(word for each in given for word in each[:2] if word not in known)]:
        message = f"The review has words that the graph lacks: {some_of(gone)}."
        warnings.warn(f"{message} Their verdicts are kept, but change no edge.", stacklevel=2)
    pairs = {each.pair for each in given}
    stored = (Verdict(*row) for row in graph.contents.info.get(REVIEW_INFO, ()))
    places = {each: "the graph's own review" for each in stored if each.pair not in pairs}
    places |= dict.fromkeys(given, "the review")
    _check_agreement(places)
    return [*places]


def _check_agreement(places: dict[Verdict, str]) -> None:
    """To reject one relation for a pair and accept another is no contradiction."""
    earlier, faults = defaultdict[frozenset[str], list[Verdict]](list), []
    broader = TopologicalSorter[str]()
    for each in places:
        ours = each.upward()
        for other in earlier[each.pair]:
            theirs = other.upward()
            is_same_claim = ours[:3] == theirs[:3]
            if ours != theirs and (is_same_claim or each.verdict == other.verdict == "accept"):
                faults.append(
                    " against ".join(f"{', '.join(v)} ({places[v]})" for v in (other, each))
                )
        earlier[each.pair].append(each)
        if ours.verdict == "accept" and ours.relation in ("kind_of", "part_of"):
            broader.add(ours.word, ours.other)
    if faults:
        raise ArgumentError(f"Verdicts contradict each other: {'; '.join(faults[:10])}.")
    try:
        broader.prepare()
    except CycleError as error:
        circle = " > ".join(error.args[1])
        raise ArgumentError(f"Accepted kinds or parts go round in a circle: {circle}.") from error
