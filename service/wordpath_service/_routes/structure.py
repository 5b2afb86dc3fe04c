"""Routes about the shape of a graph."""

from typing import Annotated, Any

from pydantic import Field

from wordpath.internal.arrays import PARTS_OF_SPEECH, PartOfSpeech
from wordpath_analysis import Study
from wordpath_analysis._lexical.selection import Exclusion
from wordpath_analysis._structure.hyperbolicity import MAX_DELTA_WORDS, hyperbolicity
from wordpath_service._routes.declaring import QueryRouter, list_of, up_to
from wordpath_service._routes.schemas import Word

_NOT_NEGATIVE = Annotated[int, Field(ge=0, lt=2**31)]
_SELECTION = {"pos": list_of(PartOfSpeech, len(PARTS_OF_SPEECH)), "exclude": list_of(Exclusion, 2)}
_NOT_ANNOTATED = "Not annotated, or not English."


def _delta_queue(asked: dict[str, Any]) -> str:
    """A few words need not wait for all clusters."""
    kind = "words" if asked["words"] else "word" if asked["word"] else asked["scope"] or "clusters"
    return f"δ of {kind}"


router = QueryRouter(tags=["structure"])

router.get_query(
    "/kcore?word=cat",
    Study.core,
    types={"k": _NOT_NEGATIVE, **_SELECTION},
    queue="core",
    conflict=_NOT_ANNOTATED,
)
router.get_query(
    "/centrality",
    Study.centrality,
    types={"top": up_to(1_000_000), **_SELECTION},
    queue=lambda asked: asked["measure"],
    conflict=_NOT_ANNOTATED,
)
router.get_query(
    "/hierarchy?root=entity&word=cat",
    Study.hierarchy,
    types={"level": _NOT_NEGATIVE},
    queue="hierarchy",
    conflict=_NOT_ANNOTATED,
)
router.get_query(
    "/hyperbolicity?words=north&words=east&words=south&words=west",
    hyperbolicity,
    types={"words": list_of(Word, MAX_DELTA_WORDS)},
    queue=_delta_queue,
)
