"""The replies about particular words."""

from pydantic import BaseModel, Field

from wordpath_service._routes.schemas.shared import LookedUp, example


class Choice(BaseModel):
    word: str
    share: float = Field(description="The share of the samples in which it is a neighbour.")


class Stability(LookedUp):
    model_config = example(
        word="cat",
        samples=2,
        overlap=0.5,
        mean_overlap=0.75,
        stable=[{"word": "dog", "share": 1}],
        unstable=[{"word": "pet", "share": 0.5}, {"word": "rabbit", "share": 0.5}],
    )
    word: str
    samples: int
    overlap: float | None = Field(
        description="The share of its neighbours in one sample that another has too."
    )
    mean_overlap: float | None = Field(description="The same over all words; null for one sample.")
    stable: list[Choice]
    unstable: list[Choice]


class Completions(BaseModel):
    model_config = example(words=["can", "called"])
    words: list[str]


class Cypher(LookedUp):
    model_config = example(query="RETURN 1", url="http://localhost:7474/browser/?cmd=edit&arg=…")
    query: str
    url: str = Field(description="Opens Neo4j Browser with the query in its editor.")
