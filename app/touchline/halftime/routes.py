"""The half-time report, the live forecast and the review, over REST."""

import time
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.responses import Response

from touchline.access.gate import needs
from touchline.errors import Refused
from touchline.halftime.forecast import Forecaster
from touchline.halftime.goals import Strength
from touchline.halftime.library import LibraryCache
from touchline.halftime.report import FirstHalf, live_forecast
from touchline.halftime.review import review
from touchline.halftime.schemas import LiveForecast, Options, Report, Review
from touchline.matches.aggregates import match_counts
from touchline.matches.events import latest_event_time
from touchline.matches.fixtures import get_match
from touchline.matches.routes import NamedMatch
from touchline.opportunity.danger import danger, has_timeline
from touchline.web.problems import API
from touchline.web.services import Db, service

router = APIRouter(
    prefix=f"{API}/matches/{{match_id}}", tags=["half-time"], dependencies=[needs("read")]
)

Cache = Annotated[LibraryCache, service("library")]
Models = Annotated[Forecaster, service("forecaster")]


def _report(
    match_id: str,
    database: Db,
    cache: Cache,
    forecaster: Models,
    options: Annotated[Options, Query()],
) -> Report:
    with database.read() as connection:
        match = get_match(connection, match_id)
        library, counts = cache.current(connection), match_counts(connection, match.id)
        threat = (
            danger(connection, match.id, last_period=1)
            if has_timeline(connection, match.id)
            else None
        )
    return FirstHalf.of(match, counts, library).report(
        forecaster, threat if threat and threat.seconds_read else None, options
    )


HalfTime = Annotated[Report, Depends(_report)]


@router.get("/halftime", response_model=Report)
async def halftime(report: HalfTime) -> Response:
    """For `our_side`, from period 1 alone."""
    return Response(report.model_dump_json(), media_type="application/json")


@router.get("/forecast")
def forecast(
    match: NamedMatch,
    database: Db,
    cache: Cache,
    forecaster: Models,
    strength: Strength | None = None,
) -> LiveForecast:
    """For `our_side` at 90 minutes, as of the clock, or of the latest event if no clock has run."""
    with database.read() as connection:
        library, counts = cache.current(connection), match_counts(connection, match.id)
        clock = match.clock
        now = (
            latest_event_time(connection, match.id)
            if clock.state == "ready"
            else clock.time_at(time.time())
        )
    return live_forecast(match, counts, now, library, forecaster, strength)


@router.get("/review")
def match_review(match: NamedMatch, database: Db) -> Review:
    with database.read() as connection:
        if found := review(connection, match):
            return found
    raise Refused("review", "there is one after full time, if the match's clock was run here", 404)
