"""Routes about the shape of a graph."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query

from wordpath import ArgumentError
from wordpath_analysis.centrality import Measure
from wordpath_analysis.study import MAX_DELTA_WORDS
from wordpath_service import schemas
from wordpath_service.parameters import ChosenStudy, word_query

router = APIRouter(tags=["structure"])
_CLUSTER_EXAMPLES = 10


@router.get("/kcore")
def kcore(
    study: ChosenStudy,
    k: Annotated[int | None, Query(ge=0, lt=2**31, description="The least degree.")] = None,
    word: Annotated[str | None, word_query("Take the deepest core that holds it.", "cat")] = None,
) -> schemas.Core:
    """The largest subgraph in which each word has k neighbours. By default the main core, the
    one with the largest k."""
    if word is not None:
        if k is not None:
            raise ArgumentError("Give k or word, not both.")
        k = study.core_number(word)
    core = study.core(k)
    return schemas.Core(k=core.k, size=len(core.words), words=core.words)


@router.get("/centrality")
def centrality(
    study: ChosenStudy,
    measure: Measure = "degree",
    top: Annotated[int, Query(ge=1, le=1_000_000, description="How many words.")] = 200,
) -> schemas.Centrality:
    """The most central words. Eigenvector centrality weighs each edge by its similarity."""
    central = study.centrality(measure, top)
    return schemas.Centrality(
        measure=measure,
        words=[schemas.ScoredWord(word=word, score=score) for word, score in central.words],
        pos_share=central.pos_share,
        mean_frequency_percentile=central.mean_frequency_percentile,
    )


@router.get(
    "/hierarchy",
    responses={409: {"model": schemas.Problem, "description": "The graph is not annotated."}},
)
def hierarchy(
    study: ChosenStudy,
    root: Annotated[str, word_query("The noun at level 0.", "entity")] = "entity",
    word: Annotated[str | None, word_query("A noun to place in the hierarchy.", "cat")] = None,
) -> schemas.Hierarchy:
    """The nouns in levels by their hops from a root, and how well that agrees with WordNet."""
    return schemas.Hierarchy(**asdict(study.hierarchy(root, word)))


@router.get("/hyperbolicity")
def hyperbolicity(
    study: ChosenStudy,
    word: Annotated[str | None, word_query("Measure this word's cluster.", "cat")] = None,
    words: Annotated[
        list[str] | None,
        Query(
            max_length=MAX_DELTA_WORDS,
            description="Measure these, four or more, through the whole graph.",
            examples=[["north", "east", "south", "west"]],
        ),
    ] = None,
) -> schemas.Hyperbolicity:
    """Gromov's four-point δ, which is 0 for a tree. By default, of all Chinese Whispers clusters:
    the means of their mean and normalised δ, and the largest δ in any."""
    clusters = None
    if words is not None:
        if word is not None:
            raise ArgumentError("Give word or words, not both.")
        if not all(words):
            raise ArgumentError("words: a word is empty.")
        delta = study.delta(words)
    elif word is not None:
        cluster = study.cluster_of(word)
        delta, words = cluster.delta, cluster.words
    else:
        delta = study.delta_of_clusters()
        clusters = [
            schemas.Cluster(
                cluster=cluster.number,
                size=len(cluster.words),
                examples=cluster.words[:_CLUSTER_EXAMPLES],
                **asdict(cluster.delta),
            )
            for cluster in study.clusters()
        ]
    return schemas.Hyperbolicity(**asdict(delta), words=words, clusters=clusters)
