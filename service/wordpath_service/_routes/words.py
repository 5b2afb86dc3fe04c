"""Routes about a word or a pair, and the paths between them."""

from typing import Literal

from wordpath import Graph
from wordpath.internal.queries import (
    paths,
    similarity,
)
from wordpath_service._limits import MAX_JOINED_WORDS, MAX_PATHS
from wordpath_service._routes.declaring import QueryRouter, list_of, up_to
from wordpath_service._routes.parameters import NOT_ANNOTATED
from wordpath_service._routes.schemas import Word

router = QueryRouter(tags=["words"])

router.get_query("/similarity?a=cat&b=dog", similarity)
router.get_query(
    "/neighbors?word=cat", Graph.neighbors, names={"topn": "k"}, conflict=NOT_ANNOTATED
)
router.get_query(
    "/analogy?a=man&b=king&c=woman",
    Graph.analogy,
    names={"topn": "k"},
    types={"method": Literal["quick", "distance"]},
    queue="analogy",
)
router.get_query(
    "/paths?a=cat&b=dog&avoid=pet", paths, types={"k": up_to(MAX_PATHS)}, queue="paths"
)
router.get_query(
    "/connect?words=cat&words=piano&words=zoo",
    Graph.connect,
    types={"words": list_of(Word, MAX_JOINED_WORDS)},
    queue="paths",
)
router.get_query(
    "/axis?positive=hot&positive=warm&negative=cold&negative=cool&words=fire&words=ice",
    Graph.axis,
    types=dict.fromkeys(("positive", "negative"), list_of(Word, MAX_JOINED_WORDS)),
    queue="sets",
)
router.get_query("/subgraph?words=cat&words=dog&words=pet", Graph.subgraph)
router.get_query("/evidence?a=cat&b=dog", Graph.evidence, conflict="The graph has no evidence.")
router.get_query("/senses?word=mouse", Graph.senses, queue="senses")
router.get_query("/explain?a=cat&b=dog&avoid=pet", Graph.explain, queue="senses")
# A review is a file, which no request may name.
router.get_query(
    "/thesaurus?words=sofa",
    Graph.thesaurus,
    types={"review": None, "top": up_to(2000)},
    queue="thesaurus",
)
