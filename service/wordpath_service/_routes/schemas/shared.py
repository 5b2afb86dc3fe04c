"""What several kinds of reply have in common."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from wordpath._limits import MAX_WORD_LENGTH

COUNT_NAMES = ("k", "topn", "top")
Word = Annotated[str, Field(min_length=1, max_length=MAX_WORD_LENGTH)]
PATH_MEANING = "The words on the shortest path. The zero node, in a graph that has one, is null."


def example(**reply: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [reply]})


def _if_any(description: str) -> Any:
    return Field(None, description=description, exclude_if=lambda value: not value)


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _has_one_count(cls, body: Any) -> Any:
        given = [name for name in COUNT_NAMES if isinstance(body, dict) and name in body]
        if len(given) > 1:
            raise ValueError(f"{' and '.join(given)} mean the same. Give only one.")
        return body


class Guess(BaseModel):
    reason: str = Field(description="spelling, typo, form, compound or phrase.")
    words: list[str] = Field(description="The known words that it was placed by.")


class LookedUp(BaseModel):
    """A reply about typed words. Each of these fields is there only if it holds something."""

    resolved: dict[str, str] | None = _if_any("For each word not used as typed, the word used.")
    guessed: dict[str, Guess] | None = _if_any("How each unknown word was placed.")
    skipped: list[str] | None = _if_any("The unknown words that were left out.")


class ScoredWord(BaseModel):
    word: str
    score: float


class Problem(BaseModel):
    detail: str


class NotFound(Problem):
    suggestions: list[str]
    word: str | None = Field(None, description="The unknown word. Absent for an unknown graph.")
