"""The half-time report, over REST and as a page."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import Response

from touchline.access.gate import needs
from touchline.halftime.dendrogram import lay_out
from touchline.halftime.forecast import Forecaster
from touchline.halftime.library import LibraryCache
from touchline.halftime.report import half_time_report
from touchline.halftime.schemas import Report
from touchline.matches.aggregates import match_counts
from touchline.matches.routes import NamedMatch
from touchline.opportunity.danger import danger
from touchline.web.problems import API
from touchline.web.services import Db, service
from touchline.web.templates import page

router = APIRouter(tags=["half-time"], dependencies=[needs("read")])


def _report(
    match: NamedMatch,
    database: Db,
    cache: Annotated[LibraryCache, service("library")],
    forecaster: Annotated[Forecaster, service("forecaster")],
    k: Annotated[int, Query(ge=1, le=100, description="How many similar games")] = 8,
    counts: Annotated[
        Literal["scaled", "raw"],
        Query(
            description="`raw` compares counts as the paper does, however densely they were logged"
        ),
    ] = "scaled",
) -> Report:
    with database.read() as connection:
        library, logged = cache.current(connection), match_counts(connection, match.id)
        threat = danger(connection, match.id, last_period=1)
    return half_time_report(
        match, logged, threat, library, forecaster, k, scaled=counts == "scaled"
    )


HalfTime = Annotated[Report, Depends(_report)]


@router.get(f"{API}/matches/{{match_id}}/halftime")
async def halftime(report: HalfTime) -> Report:
    """For `our_side`, from period 1 alone."""
    return report


@router.get("/matches/{match_id}/halftime", include_in_schema=False)
def halftime_page(request: Request, match: NamedMatch, report: HalfTime) -> Response:
    return page(request, "halftime.html", match=match, report=report, tree=lay_out(report))
