"""Routes that relate words to words, and graphs to graphs."""

from typing import Annotated

from fastapi import Query, Response

from wordpath.internal.queries import query_of
from wordpath_analysis import Study
from wordpath_analysis._knn.stability import Stability
from wordpath_analysis._lexical.weat import MAX_LIST_WORDS
from wordpath_analysis._structure.comparison import COMPARED_WORDS, Comparison, comparison
from wordpath_service._routes.declaring import QueryRouter, json_reply, list_of
from wordpath_service._routes.parameters import (
    ChosenStudy,
    GraphName,
    ServedCatalog,
    UnknownPolicy,
    count_query,
    example,
)
from wordpath_service._routes.queues import in_turn
from wordpath_service._routes.schemas import Problem, Word, Words

_NOT_KNN = {"model": Problem, "description": "Not a kNN graph, and no `other` was given."}

router = QueryRouter(tags=["relations"])

router.get_query("/hypernymy?a=oak&b=tree", Study.hypernymy, queue="hypernymy")
router.get_query("/broader?word=oak", Study.broader, queue="hypernymy")
router.get_query(
    "/weat?x=rose&x=tulip&x=daisy&y=ant&y=flea&y=moth&a=love&a=peace&b=filth&b=sickness",
    Study.weat,
    types=dict.fromkeys("xyab", list_of(Word, MAX_LIST_WORDS)),
    queue="weat",
)


@router.get("/stability", response_model=Stability, responses={409: _NOT_KNN})
def stability(
    study: ChosenStudy,
    catalog: ServedCatalog,
    word: Annotated[Word, example("violin")],
    other: Annotated[Words | None, example(["paper"], "Graphs that are samples too.")] = None,
    unknown: UnknownPolicy = "error",
) -> Response:
    """The word's neighbours that all samples have, and those that only some have. The samples are
    those of a kNN graph, or else this graph and each `other`."""
    others = [catalog.get(name).graph for name in dict.fromkeys(other or ())]
    return json_reply(query_of(Study.stability)(study, word, others=others, unknown=unknown))


@router.get("/compare", response_model=Comparison)
async def compare(
    catalog: ServedCatalog,
    other: Annotated[
        str | None, Query(max_length=255, description="The other graph; by default the next.")
    ] = None,
    graph: GraphName = None,
    top: Annotated[int, count_query("top", COMPARED_WORDS)] = 20,
) -> Response:
    """Two graphs' topology side by side, and the shared words whose neighbourhoods differ most."""
    pair = catalog.pair(graph, other)
    return await in_turn(pair[0][1], "compare", lambda: json_reply(comparison(pair, top)))
