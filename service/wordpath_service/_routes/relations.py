"""Routes that relate words to words, and graphs to graphs."""

from typing import Annotated

from fastapi import Query, Response

from wordpath_analysis import Study
from wordpath_analysis._lexical.weat import MAX_LIST_WORDS
from wordpath_analysis._structure.comparison import COMPARED_WORDS, Comparison, comparison
from wordpath_service._routes.declaring import QueryRouter, json_reply, list_of
from wordpath_service._routes.parameters import GraphName, ServedCatalog, count_query
from wordpath_service._routes.queues import in_turn
from wordpath_service._routes.schemas import Word

router = QueryRouter(tags=["relations"])

router.get_query("/hypernymy?a=oak&b=tree", Study.hypernymy, queue="hypernymy")
router.get_query("/broader?word=oak", Study.broader, queue="hypernymy")
router.get_query(
    "/stability?word=cat",
    Study.stability,
    conflict="Not a kNN graph, as the shipped graphs are not. `wordpath induce` makes one.",
)
router.get_query(
    "/weat?x=rose&x=tulip&x=daisy&y=ant&y=flea&y=moth&a=love&a=peace&b=filth&b=sickness",
    Study.weat,
    types=dict.fromkeys("xyab", list_of(Word, MAX_LIST_WORDS)),
    queue="weat",
)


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
