"""Routes about sentences and documents. Long texts are sent by POST, which changes nothing."""

from itertools import chain
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from wordpath import Graph
from wordpath.internal.queries import (
    Reader,
    text_similarities,
)
from wordpath_service._limits import MAX_BODY_TEXT, MAX_LISTED_WORDS, MAX_TEXTS
from wordpath_service._routes.batches import check_guesses
from wordpath_service._routes.declaring import QueryRouter, list_of, up_to
from wordpath_service._routes.parameters import A_AND_B
from wordpath_service._routes.schemas import Word

_Document = Annotated[str, Field(max_length=MAX_BODY_TEXT)]
# A parameter that is given once is a text, and one that is repeated is a text's words.
_TEXT_OR_WORDS: Any = Annotated[
    list[Word],
    Field(max_length=MAX_LISTED_WORDS),
    AfterValidator(lambda words: words[0] if len(words) == 1 else words),
]
_SENTENCES = "a=A man sings.&b=Someone is singing."


def _check(graph: Graph, body: dict[str, Any]) -> None:
    if body["unknown"] == "guess":
        single = [body[name] for name in ("first", "second", "query") if name in body]
        texts = chain(single, body.get("texts", ()), *body.get("pairs", ()))
        check_guesses(graph, chain.from_iterable(map(Reader(graph).words, texts)))


router = QueryRouter(tags=["texts"])

router.get_query(
    f"/text_similarity?{_SENTENCES}", Graph.text_similarity, names=A_AND_B, queue="sentences"
)
router.get_query(f"/align?{_SENTENCES}", Graph.align, names=A_AND_B, queue="sentences")
router.get_query(
    "/wmdistance?a=doctor&a=speaks&b=physician&b=talks",
    Graph.wmdistance,
    names=A_AND_B,
    types={"first": _TEXT_OR_WORDS, "second": _TEXT_OR_WORDS},
    queue="wmdistance",
)
router.post_query(
    "/text_similarity",
    text_similarities,
    {"pairs": [["A man sings.", "Someone is singing."]]},
    types={"pairs": list_of(list_of(_Document, 2, least=2), MAX_TEXTS, least=1)},
    queue="documents",
    check=_check,
)
router.post_query(
    "/align",
    Graph.align,
    {"a": "A man sings.", "b": "Someone is singing."},
    names=A_AND_B,
    types={"first": _Document, "second": _Document},
    queue="documents",
    check=_check,
)
router.post_query(
    "/rank_texts",
    Graph.rank_texts,
    {"query": "a doctor", "texts": ["a volcano", "a physician"], "k": 1},
    names={"topn": "k"},
    types={
        "query": _Document,
        "texts": list_of(_Document, MAX_TEXTS, least=1),
        "topn": up_to(MAX_TEXTS),
    },
    queue="documents",
    check=_check,
)
