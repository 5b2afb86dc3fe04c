"""What the results of all queries share."""

import math
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Annotated, Any

from typing_extensions import TypedDict  # Before Python 3.12, pydantic refuses typing's own.


class Guess(TypedDict):
    """How an unknown word was placed: the `reason` (spelling, typo, form, compound or phrase), and
    the known `words` that it was placed by."""

    reason: str
    words: list[str]


class Report(TypedDict, total=False):
    """A `Result`'s own fields, as keyword arguments."""

    resolved: dict[str, str]
    guessed: dict[str, Guess]
    skipped: list[str]


@dataclass(frozen=True, kw_only=True)
class Result:
    """An answer says which words it did not use as they were typed. JSON leaves out any of these
    three fields that is empty.

    Attributes:
        resolved: For each word that was not used as typed, the word that was used.
        guessed: For each unknown word that was placed, the `reason` and the known `words` used.
        skipped: The unknown words that were left out.
    """

    resolved: dict[str, str] = field(default_factory=dict, repr=False, compare=False)
    guessed: dict[str, Guess] = field(default_factory=dict, repr=False, compare=False)
    skipped: list[str] = field(default_factory=list, repr=False, compare=False)

    def report(self) -> Report:
        return {"resolved": self.resolved, "guessed": self.guessed, "skipped": self.skipped}


class _OrNull:
    def __get_pydantic_json_schema__(self, schema: Any, describe: Any) -> dict[str, Any]:
        return {"anyOf": [describe(schema), {"type": "null"}]}


# A number that may be inf or NaN. JSON has neither, so there it is null.
Unbounded = Annotated[float, _OrNull()]


def as_json(value: Any) -> Any:
    """A result as JSON values. The service and `--json` both reply with this."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [as_json(each) for each in value]
    if isinstance(value, dict):
        return {key: as_json(each) for key, each in value.items()}
    if not is_dataclass(value):
        return value
    found = {each.name: as_json(getattr(value, each.name)) for each in fields(value)}
    report = {name: found.pop(name) for name in Report.__annotations__ if name in found}
    return found | {name: part for name, part in report.items() if part}
