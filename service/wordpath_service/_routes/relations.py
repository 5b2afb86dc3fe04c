"""Routes that relate words to words, and graphs to graphs."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query

from wordpath._lookup.resolving import Lookup
from wordpath_analysis._lexical.weat import MAX_LIST_WORDS
from wordpath_analysis._report import replies
from wordpath_analysis._structure.comparison import COMPARED_WORDS
from wordpath_service._routes import schemas
from wordpath_service._routes.parameters import (
    ChosenStudy,
    GraphName,
    ServedCatalog,
    UnknownWords,
    Words,
    conflict,
    list_query,
    word_query,
)
from wordpath_service._routes.queues import in_turn

router = APIRouter(tags=["relations"])


def _list_query(description: str, *example: str) -> Any:
    return list_query(description, *example, most=MAX_LIST_WORDS)


@router.get("/hypernymy")
async def hypernymy(
    study: ChosenStudy,
    a: Annotated[str, word_query("Is this word…", "oak")],
    b: Annotated[str, word_query("…a kind of this one?", "tree")],
    unknown: UnknownWords = "error",
) -> schemas.Hypernymy:
    """A directed score from the graph alone. It ranks pairs, and is no probability."""
    lookup = Lookup(study.graph, unknown)
    found = await in_turn(
        study, "hypernymy", lambda: study.hypernymy(lookup.word(a), lookup.word(b))
    )
    return schemas.Hypernymy(**asdict(found), **lookup.report())


@router.get("/broader")
async def broader(
    study: ChosenStudy,
    word: Annotated[str, word_query("A noun.", "oak")],
    unknown: UnknownWords = "error",
) -> schemas.BroaderWords:
    """A chain of ever broader nouns, from the graph alone. It ends where the graph is unsure."""
    lookup = Lookup(study.graph, unknown)
    found = await in_turn(study, "hypernymy", lambda: study.broader(lookup.word(word)))
    return schemas.BroaderWords(**asdict(found), **lookup.report())


@router.get("/stability", responses=conflict("Not a kNN graph."))
def stability(
    study: ChosenStudy,
    word: Annotated[str, word_query("A word.", "cat")],
    unknown: UnknownWords = "error",
) -> schemas.Stability:
    """The words that this one chose in a kNN graph: in every sample of vectors, or in only some.
    The shipped graphs are not kNN graphs, and answer 409. `wordpath induce` makes one."""
    lookup = Lookup(study.graph, unknown)
    return schemas.Stability(**asdict(study.stability(lookup.word(word))), **lookup.report())


@router.get("/weat")
async def weat(
    study: ChosenStudy,
    x: Annotated[Words, _list_query("Target words.", "rose", "tulip", "daisy")],
    y: Annotated[Words, _list_query("The other target words.", "ant", "flea", "moth")],
    a: Annotated[Words, _list_query("Attributes that x may lean to.", "love", "peace")],
    b: Annotated[Words, _list_query("Attributes that y may lean to.", "filth", "sickness")],
    unknown: UnknownWords = "skip",
) -> schemas.Association:
    """The word embedding association test, with the paths that carry the association."""
    lookup = Lookup(study.graph, unknown)
    found = await in_turn(study, "weat", lambda: study.weat(*map(lookup.respelled, (x, y, a, b))))
    return schemas.Association(**asdict(found), **lookup.report())


@router.get("/compare")
async def compare(
    catalog: ServedCatalog,
    other: Annotated[
        str | None, Query(max_length=255, description="The other graph; by default the next.")
    ] = None,
    graph: GraphName = None,
    top: Annotated[int, Query(ge=1, le=COMPARED_WORDS, description="How many words.")] = 20,
) -> schemas.Comparison:
    """Two graphs' topology side by side, and the shared words whose neighbourhoods differ most."""
    pair = catalog.pair(graph, other)
    return await in_turn(
        pair[0][1], "compare", lambda: schemas.Comparison(**replies.comparison(pair, top))
    )
