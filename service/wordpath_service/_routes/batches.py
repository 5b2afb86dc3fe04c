"""Many queries in one request. They are sent by POST for their size, and change nothing."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from fastapi import Response

from wordpath import ArgumentError, Graph
from wordpath.internal.queries import distance_table, many_neighbors, similarities, synonyms
from wordpath_service._limits import MAX_BATCH_NEIGHBORS, MAX_BATCH_WORDS, MAX_GUESSES, MAX_PAIRS
from wordpath_service._routes.declaring import QueryRouter, list_of, up_to
from wordpath_service._routes.parameters import NOT_ANNOTATED
from wordpath_service._routes.schemas import Word

_WORDS = list_of(Word, MAX_BATCH_WORDS, least=1)


def check_guesses(graph: Graph, words: Iterable[str]) -> None:
    """A guess takes far longer than a search, so a batch may need only so many."""
    if sum(word not in graph for word in set(words)) > MAX_GUESSES:
        raise ArgumentError(f"A batch may have at most {MAX_GUESSES:,} unknown words to guess.")


def _check(graph: Graph, body: dict[str, Any]) -> None:
    if body["unknown"] == "guess":
        check_guesses(graph, chain(*(body.get("pairs") or (body["words"], body["others"]))))


router = QueryRouter(tags=["batches"])

router.post_query(
    "/similarity",
    similarities,
    {"pairs": [["cat", "dog"], ["tiger", "zoo"]]},
    types={"pairs": list_of(list_of(Word, 2, least=2), MAX_PAIRS, least=1)},
    queue="batch",
    check=_check,
)
router.post_query(
    "/distances",
    distance_table,
    {"words": ["cat", "dog"], "others": ["pet"]},
    types={"words": _WORDS, "others": list_of(Word, MAX_BATCH_WORDS)},
    queue="batch",
    check=_check,
)
router.post_query(
    "/neighbors",
    many_neighbors,
    {"words": ["cat", "piano"], "k": 5},
    types={"words": _WORDS, "k": up_to(MAX_BATCH_NEIGHBORS)},
    queue="batch",
    conflict=NOT_ANNOTATED,
)
router.post_query(
    "/synonyms",
    synonyms,
    {"words": ["cat", "piano"], "k": 5},
    types={"words": _WORDS, "k": up_to(MAX_BATCH_NEIGHBORS)},
    queue="batch",
    conflict=NOT_ANNOTATED,
    reply=lambda found: Response(found.csv, media_type="text/csv"),
)
