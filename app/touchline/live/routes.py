"""Predictions over REST, and the dashboard page."""

import hashlib
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, Field

from touchline.access.gate import needs
from touchline.live.hub import LiveHub
from touchline.matches.routes import BatchLimit, NamedMatch
from touchline.matches.schemas import MAX_BATCH
from touchline.opportunity import timeline
from touchline.web.problems import API
from touchline.web.services import Db
from touchline.web.templates import page

router = APIRouter(tags=["live"], dependencies=[needs("read")])


class Chances(BaseModel):
    """Of a shot in the next ten seconds."""

    home: float | None
    away: float | None


class Reading(Chances):
    type: Literal["prediction"]
    period: int | None
    seconds: float | None
    googlenet: Chances
    reason: Literal["no_ball", "dead_ball", "no_feed", "model_failed"] | None


class Latest(Reading):
    age_ms: int | None
    stale: bool


class Step(Reading):
    id: int


class Timeline(BaseModel):
    items: list[Step]
    next: int = Field(description="Pass as `since` to get what follows")


@router.get(f"{API}/matches/{{match_id}}/prediction", response_model=Latest)
async def prediction(request: Request, match_id: str, hub: LiveHub) -> Response:
    """Answers 304 to `If-None-Match` until the prediction or `stale` changes."""
    latest = (await hub.match(match_id)).prediction()
    digest = hashlib.sha256(repr(latest | {"age_ms": 0}).encode()).hexdigest()
    tag = f'"{digest[:20]}"'
    headers = {"ETag": f"W/{tag}"}
    held = request.headers.get("if-none-match", "")
    if tag in held or held == "*":
        return Response(status_code=304, headers=headers)
    return JSONResponse(latest, headers=headers)


@router.get(f"{API}/matches/{{match_id}}/predictions")
def predictions(
    match: NamedMatch,
    database: Db,
    since: Annotated[int, Query(ge=0, lt=2**31, description="The last `id` that you have")] = 0,
    limit: BatchLimit = MAX_BATCH,
) -> Timeline:
    """Two a second, oldest first."""
    with database.read() as connection:
        items = timeline.after(connection, match.id, since, limit)
    return Timeline.model_validate({"items": items, "next": items[-1]["id"] if items else since})


@router.get("/matches/{match_id}", include_in_schema=False)
async def dashboard(request: Request, match: NamedMatch) -> Response:
    return page(request, "dashboard.html", match=match)
