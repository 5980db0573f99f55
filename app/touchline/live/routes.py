"""Predictions over REST, and the dashboard page."""

import asyncio
import hashlib
from collections.abc import Callable, Coroutine
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, Field
from pydantic_core import to_json

from touchline.access.gate import check_right, needs
from touchline.live.hub import LiveHub
from touchline.matches.routes import BatchLimit, NamedMatch
from touchline.matches.schemas import MAX_BATCH
from touchline.matches.teams import list_teams
from touchline.opportunity import timeline
from touchline.opportunity.danger import has_timeline
from touchline.tracking.setup import read_setups
from touchline.web.problems import API
from touchline.web.responses import json_response
from touchline.web.services import Db
from touchline.web.templates import page


class _Direct(APIRoute):
    """Skips FastAPI's dependencies and validation, which would take longer than all the rest."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        async def handle(request: Request) -> Response:
            response: Response = await self.endpoint(request, **request.path_params)
            return response

        return handle


polled = APIRouter(tags=["live"], route_class=_Direct)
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


@polled.get(f"{API}/matches/{{match_id}}/prediction", response_model=Latest)
async def prediction(request: Request, match_id: str) -> Response:
    """Answers 304 to `If-None-Match` until the prediction or `stale` changes."""
    check_right(request, "read")
    latest = (await request.state.hub.latest(match_id)).message()
    tag = f'"{hashlib.sha256(to_json(latest | {"age_ms": 0})).hexdigest()[:20]}"'
    headers, held = {"ETag": f"W/{tag}"}, request.headers.get("if-none-match", "")
    if tag in held or held == "*":
        return Response(status_code=304, headers=headers)
    return Response(to_json(latest), 200, headers, "application/json")


@router.get(f"{API}/matches/{{match_id}}/predictions", response_model=Timeline)
async def predictions(
    match: NamedMatch,
    database: Db,
    hub: LiveHub,
    since: Annotated[int, Query(ge=0, lt=2**31, description="The last `id` that you have")] = 0,
    limit: BatchLimit = MAX_BATCH,
) -> Response:
    """Two a second, oldest first."""

    def read() -> Response:
        with database.read() as connection:
            items = timeline.after(connection, match.id, since, limit)
        return json_response({"items": items, "next": items[-1]["id"] if items else since})

    if (record := (await hub.match(match.id)).record).pending:
        await record.store()
    return await asyncio.to_thread(read)


@router.get("/matches/{match_id}", include_in_schema=False)
async def dashboard(request: Request, match: NamedMatch) -> Response:
    return page(request, "dashboard.html", match=match)


@router.get("/matches/{match_id}/details", include_in_schema=False)
def details(request: Request, match: NamedMatch, database: Db) -> Response:
    with database.read() as connection:
        setups, fed = read_setups(connection, match.id), has_timeline(connection, match.id)
        teams = list_teams(connection)
    return page(request, "details.html", match=match, setups=setups, fed=fed, teams=teams)
