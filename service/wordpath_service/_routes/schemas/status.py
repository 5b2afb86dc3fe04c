"""The replies about the service itself."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from wordpath_service._catalog import Source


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
    default: str | None
    graphs: list[GraphSummary]


class Health(BaseModel):
    status: Literal["ok", "degraded", "unavailable"]
    source: Source
    graphs: list[str]
    detail: str | None = Field(None, description="What is wrong, unless the status is ok.")


class Probe(BaseModel):
    status: Literal["ok"] = "ok"
