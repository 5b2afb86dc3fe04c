"""What all requests and all refusals have in common."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from wordpath.internal.arrays import MAX_WORD_LENGTH
from wordpath_service._limits import MAX_LISTED_WORDS

COUNT_NAMES = ("k", "topn", "top")
Word = Annotated[str, Field(min_length=1, max_length=MAX_WORD_LENGTH)]
Words = Annotated[list[Word], Field(max_length=MAX_LISTED_WORDS)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _has_one_count(cls, body: Any) -> Any:
        given = [name for name in COUNT_NAMES if isinstance(body, dict) and name in body]
        if len(given) > 1:
            raise ValueError(f"{' and '.join(given)} mean the same. Give only one.")
        return body


class Problem(BaseModel):
    detail: str


class NotFound(Problem):
    suggestions: list[str]
    word: str | None = Field(None, description="The unknown word. Absent for an unknown graph.")
