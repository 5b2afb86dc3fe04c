"""The replies. Their examples show the shape of a reply, and are not measurements."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from wordpath.chance import CHANCE_PERCENTILE
from wordpath_service.catalog import Source

_PATH = "The words on the shortest path. The zero node, in a graph that has one, is null."


def _example(**reply: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [reply]})


class Similarity(BaseModel):
    model_config = _example(
        similarity=0.472,
        distance=0.75,
        path=["cat", "pet", "dog"],
        steps=[0.5, 0.25],
        percentile=99.9,
        no_closer_than_chance=False,
    )
    similarity: float = Field(description="exp(−distance); 0 where there is no path.")
    distance: float | None
    path: list[str | None] | None = Field(description=_PATH)
    steps: list[float] | None = Field(description="The length of each edge on the path.")
    percentile: float = Field(
        description="The percentage of random pairs of common words that are farther apart."
    )
    no_closer_than_chance: bool = Field(
        description=f"True under percentile {CHANCE_PERCENTILE:g}: read no meaning into the path."
    )


class Neighbor(BaseModel):
    word: str
    similarity: float
    distance: float
    path: list[str | None] = Field(description=_PATH)


class Neighbors(BaseModel):
    model_config = _example(
        neighbors=[{"word": "cats", "similarity": 0.779, "distance": 0.25, "path": ["cat", "cats"]}]
    )
    neighbors: list[Neighbor]


class ScoredWord(BaseModel):
    word: str
    score: float


class Analogy(BaseModel):
    model_config = _example(answers=[{"word": "queen", "score": 0.6}])
    answers: list[ScoredWord]


class Core(BaseModel):
    model_config = _example(k=2, size=3, words=["red", "green", "blue"])
    k: int
    size: int
    words: list[str]


class Centrality(BaseModel):
    model_config = _example(
        measure="degree",
        words=[{"word": "the", "score": 900}],
        pos_share={"function word": 1.0},
        mean_frequency_percentile=100.0,
    )
    measure: str
    words: list[ScoredWord]
    pos_share: dict[str, float] | None = Field(description="null if the graph is not annotated.")
    mean_frequency_percentile: float | None = Field(description="100 is the commonest word.")


class Level(BaseModel):
    level: int = Field(description="Hops from the root, over nouns.")
    size: int
    reached: bool = Field(description="False for a last level of nouns with no path to the root.")
    mean_wordnet_level: float
    examples: list[str]


class Placement(BaseModel):
    word: str
    level: int
    wordnet_level: int
    chain: list[str] | None = Field(description="From the root to the word, in the fewest hops.")


class Hierarchy(BaseModel):
    model_config = _example(
        root="entity",
        nouns=100,
        word_correlation=0.2,
        level_correlation=0.6,
        levels=[
            {
                "level": 0,
                "size": 1,
                "reached": True,
                "mean_wordnet_level": 0,
                "examples": ["entity"],
            }
        ],
        word={"word": "entity", "level": 0, "wordnet_level": 0, "chain": ["entity"]},
    )
    root: str
    nouns: int
    word_correlation: float | None = Field(description="Spearman, over nouns.")
    level_correlation: float | None = Field(description="Spearman, over WordNet's levels.")
    levels: list[Level]
    word: Placement | None


class Delta(BaseModel):
    mean_delta: float | None = Field(description="null for under four words, or with no path.")
    max_delta: float | None
    normalized_delta: float | None = Field(description="The mean δ over the mean distance.")
    exact: bool = Field(description="False if quadruples were sampled.")


class Cluster(Delta):
    cluster: int
    size: int
    examples: list[str]


class Hyperbolicity(Delta):
    model_config = _example(
        mean_delta=1.0,
        max_delta=1.0,
        normalized_delta=0.75,
        exact=True,
        words=["north", "east", "south", "west"],
    )
    words: list[str] | None = Field(description="The words measured, unless all clusters were.")
    clusters: list[Cluster] | None = Field(None, description="Each cluster of 10 words or more.")


class GraphSummary(BaseModel):
    name: str
    source: Source
    words: int
    edges: int
    params: float
    annotated: bool
    checksum: str
    info: dict[str, Any] = Field(description="How the graph was made.")


class Graphs(BaseModel):
    model_config = _example(
        default="news",
        graphs=[
            {
                "name": "news",
                "source": "file",
                "words": 1000,
                "edges": 9500,
                "params": 20.0,
                "annotated": True,
                "checksum": "9f86d081…",
                "info": {"objective": "distil"},
            }
        ],
    )
    default: str | None
    graphs: list[GraphSummary]


class Health(BaseModel):
    model_config = _example(status="ok", source="neo4j", graphs=["english", "paper"])
    status: Literal["ok", "degraded", "unavailable"]
    source: Source
    graphs: list[str]
    detail: str | None = Field(None, description="What is wrong, unless the status is ok.")


class Problem(BaseModel):
    model_config = _example(detail="k: Input should be greater than or equal to 1")
    detail: str


class NotFound(Problem):
    model_config = _example(detail="'catt' is not in the graph.", suggestions=["cat", "cart"])
    suggestions: list[str]
