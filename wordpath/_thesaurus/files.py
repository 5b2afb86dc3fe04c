"""A thesaurus as a table for review, as Solr's synonyms, or as SKOS."""

import re
import warnings
from collections import defaultdict
from dataclasses import astuple, fields
from pathlib import Path
from urllib.parse import quote

from wordpath._formats.files import reason, replacing
from wordpath._formats.spreadsheets import csv_text
from wordpath._formats.table import column_name
from wordpath._thesaurus.proposals import SAFE, Proposal
from wordpath._thesaurus.review import Verdict, open_review, read_review
from wordpath._wording import some_of
from wordpath.errors import ArgumentError

_HEADER = [each.name for each in fields(Proposal)]
_NAMESPACE = "urn:wordpath:term:"


def write(terms: list[str], proposals: list[Proposal], path: Path) -> int:
    usable = [
        Verdict(each.word, each.other, each.relation, each.verdict)
        for each in proposals
        if each.verdict == "accept" or (not each.verdict and each.confidence >= SAFE)
    ]
    match path.suffix.lower():
        case ".csv":
            _check_nothing_is_lost(proposals, path)
            text, count = csv_text([_HEADER, *map(astuple, proposals)]), len(proposals)
        case ".txt":
            lines = _solr_lines([each for each in usable if each.relation == "synonym"])
            text, count = "".join(lines), len(lines)
        case ".ttl":
            text, count = _skos(terms, usable), len(usable)
        case _:
            raise ArgumentError(f"{path} must end in .csv (a review), .txt (Solr) or .ttl (SKOS).")
    try:
        with replacing(path) as file:
            file.write(text.encode(errors="backslashreplace"))
    except OSError as error:
        raise ArgumentError(f"Cannot write {path}: {reason(error)}.") from error
    return count


def _check_nothing_is_lost(proposals: list[Proposal], path: Path) -> None:
    if not path.is_file() or not path.stat().st_size:
        return
    if own := [c for c in open_review(path).first.cells if column_name(c) not in ("", *_HEADER)]:
        raise ArgumentError(
            f"{path} has columns of its own: {some_of(own)}. Write to another file."
        )
    kept = {tuple(map(str.casefold, astuple(each)[:4])) for each in proposals}
    if any(tuple(map(str.casefold, each)) not in kept for each in read_review(path)):
        raise ArgumentError(
            f"{path} has verdicts that would be lost. Give it as the review, or write to another "
            "file."
        )


def _solr_lines(synonyms: list[Verdict]) -> list[str]:
    """A line for each pair, since the synonyms of a synonym may have been rejected."""
    # Lucene refuses a whole file if its analyzer leaves nothing of one term.
    mute = [word for each in synonyms for word in each[:2] if not any(map(str.isalnum, word))]
    if mute:
        warnings.warn(f"Left out, for lack of a letter or digit: {some_of(mute)}.", stacklevel=2)
    return [
        ", ".join(re.sub(r"[\\,=#]", r"\\\g<0>", " ".join(word.split())) for word in each[:2])
        + "\n"
        for each in synonyms
        if each.pair.isdisjoint(mute)
    ]


def _skos(terms: list[str], usable: list[Verdict]) -> str:
    """Only a review gives broader terms, and it has no cycle. Synonyms are labels and are not
    merged into one concept, which could make one."""
    from rdflib import RDF, SKOS, Graph, Literal, URIRef  # Slow to import.

    rdf, scheme = Graph(), URIRef(_NAMESPACE.removesuffix(":term:") + ":thesaurus")
    rdf.add((scheme, RDF.type, SKOS.ConceptScheme))

    def concept(word: str) -> URIRef:
        node = URIRef(_NAMESPACE + quote(word, safe=""))
        rdf.add((node, RDF.type, SKOS.Concept)).add((node, SKOS.inScheme, scheme))
        rdf.add((node, SKOS.prefLabel, Literal(word)))
        return node

    by_relation = defaultdict(list)
    for each in usable:
        by_relation[each.upward().relation].append(each)
    for word, other, *_ in by_relation.pop("synonym", []):
        rdf.add((concept(word), SKOS.altLabel, Literal(other)))
    for each in by_relation.pop("kind_of", []) + by_relation.pop("part_of", []):
        narrow, broad = map(concept, each.upward()[:2])
        rdf.add((narrow, SKOS.broader, broad)).add((broad, SKOS.narrower, narrow))
    for each in (each for rest in by_relation.values() for each in rest):
        a, b = map(concept, each[:2])
        # SKOS forbids `related` between a concept and one above it.
        if all(y not in rdf.transitive_objects(x, SKOS.broader) for x, y in ((a, b), (b, a))):
            rdf.add((a, SKOS.related, b)).add((b, SKOS.related, a))
    for term in terms:
        if (None, SKOS.altLabel, Literal(term)) not in rdf:
            concept(term)
    return rdf.serialize(format="turtle")
