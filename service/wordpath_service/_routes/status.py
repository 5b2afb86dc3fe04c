"""Routes about the service itself."""

from typing import Any, Literal

from fastapi import APIRouter, HTTPException, Request, Response
from prometheus_client.exposition import choose_encoder
from pydantic import BaseModel, Field

from wordpath_analysis._lexical.labels import DEPTH_ARRAY
from wordpath_service._catalog import Source
from wordpath_service._limits import RETRY_AFTER
from wordpath_service._metrics import Metrics
from wordpath_service._routes.parameters import GraphName, ServedCatalog

_METRICS_EXAMPLE = 'wordpath_requests_total{method="GET",route="/similarity",status="200"} 3.0\n'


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
    has_browser: bool = Field(description="Whether there is a Neo4j Browser to link to.")


class Health(BaseModel):
    status: Literal["ok", "degraded", "unavailable"]
    source: Source
    graphs: list[str]
    detail: str | None = Field(None, description="What is wrong, unless the status is ok.")


class Probe(BaseModel):
    status: Literal["ok"] = "ok"


router = APIRouter(tags=["status"])


@router.get("/graphs")
async def graphs(request: Request, catalog: ServedCatalog, graph: GraphName = None) -> Graphs:
    """The loaded graphs, or the one named."""
    loaded = catalog.snapshot.studies
    shown = loaded if graph is None else {graph: catalog.get(graph)}
    summaries = [
        GraphSummary(
            name=name,
            source=catalog.source,
            words=len(study.graph),
            edges=len(study.graph.contents.tails),
            params=study.graph.params,
            annotated=DEPTH_ARRAY in study.graph.contents.word_arrays,
            checksum=study.graph.contents.checksum,
            info=dict(study.graph.info),
        )
        for name, study in shown.items()
    ]
    has_browser = catalog.source == "neo4j" or bool(request.app.state.settings.browser_url)
    return Graphs(default=next(iter(loaded), None), graphs=summaries, has_browser=has_browser)


@router.get("/health", responses={503: {"model": Health, "description": "No graph is loaded."}})
async def health(catalog: ServedCatalog, response: Response, graph: GraphName = None) -> Health:
    """`degraded` means that graphs answer, but may be behind what is published."""
    snapshot = catalog.snapshot
    if not snapshot.studies:
        response.status_code = 503
        response.headers.update(RETRY_AFTER)
    else:
        catalog.get(graph)
    return Health(
        status="unavailable" if not snapshot.studies else "degraded" if snapshot.problem else "ok",
        source=catalog.source,
        graphs=list(snapshot.studies),
        detail=snapshot.problem,
    )


@router.get("/live")
async def live() -> Probe:
    """The process answers. Restart it only if this fails."""
    return Probe()


@router.get("/ready")
async def ready(catalog: ServedCatalog, graph: GraphName = None) -> Probe:
    """A graph is loaded, so queries can be sent here. It stays so while Neo4j is down."""
    catalog.get(graph)
    return Probe()


@router.get(
    "/metrics",
    response_class=Response,
    responses={200: {"content": {"text/plain": {"example": _METRICS_EXAMPLE}}}},
)
def metrics(request: Request) -> Response:
    """Counts and times for Prometheus, of all workers together."""
    counted: Metrics = request.app.state.metrics
    if counted.problem:
        raise HTTPException(503, counted.problem, RETRY_AFTER)
    encode, media_type = choose_encoder(request.headers.get("Accept", ""))
    return Response(encode(counted.registry), media_type=media_type)
