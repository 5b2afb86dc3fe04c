"""Routes about particular words."""

from dataclasses import asdict
from typing import Annotated, Literal

from fastapi import APIRouter, Query

from wordpath.chance import CHANCE_PERCENTILE
from wordpath_service import schemas
from wordpath_service.parameters import ChosenStudy, word_query

router = APIRouter(tags=["words"])
Count = Annotated[int, Query(ge=1, le=1000, description="How many words to return, at most.")]


@router.get("/similarity")
def similarity(
    study: ChosenStudy,
    a: Annotated[str, word_query("One word.", "cat")],
    b: Annotated[str, word_query("Another word.", "dog")],
) -> schemas.Similarity:
    """How close two words are, and the path that is the reason."""
    route = study.graph.route(a, b)
    percentile = study.graph.chance.percentile(route.distance)
    return schemas.Similarity(
        similarity=route.similarity,
        distance=route.distance if route.path else None,
        path=route.path,
        steps=route.steps,
        percentile=percentile,
        no_closer_than_chance=percentile < CHANCE_PERCENTILE,
    )


@router.get("/neighbors")
def neighbors(
    study: ChosenStudy, word: Annotated[str, word_query("A word.", "cat")], k: Count = 10
) -> schemas.Neighbors:
    """The nearest words, with the path to each."""
    found = study.graph.neighbors(word, k)
    return schemas.Neighbors(neighbors=[schemas.Neighbor(**asdict(each)) for each in found])


@router.get(
    "/stability", responses={409: {"model": schemas.Problem, "description": "Not a kNN graph."}}
)
def stability(
    study: ChosenStudy, word: Annotated[str, word_query("A word.", "cat")]
) -> schemas.Stability:
    """The words that this one chose in a kNN graph: in every sample of vectors, or in only some."""
    return schemas.Stability(**asdict(study.stability(word)))


@router.get("/analogy")
def analogy(
    study: ChosenStudy,
    a: Annotated[str, word_query("This word…", "man")],
    b: Annotated[str, word_query("…is to this one…", "king")],
    c: Annotated[str, word_query("…as this one is to the answer.", "woman")],
    k: Count = 5,
    method: Annotated[
        Literal["quick", "distance"], Query(description="distance leaves spelling out.")
    ] = "quick",
) -> schemas.Analogy:
    """a is to b as c is to what?"""
    answers = study.graph.analogy(a, b, c, k, method=method)
    return schemas.Analogy(answers=[schemas.ScoredWord(word=w, score=s) for w, s in answers])
