"""The lists of matches and teams, a team's season, and the analyst's console."""

import time
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import FileResponse, Response

from touchline.access.gate import needs
from touchline.football.counts import MAPS
from touchline.matches.fixtures import competitions, list_matches
from touchline.matches.routes import NamedMatch
from touchline.matches.search import PagedSearch
from touchline.matches.season import season, seasons_of
from touchline.matches.team_routes import TeamId
from touchline.matches.teams import get_team, list_teams
from touchline.resources import STATIC
from touchline.web.services import Db
from touchline.web.templates import page

PAGE_SIZE = 30

router = APIRouter(include_in_schema=False, dependencies=[needs("read")])


@router.get("/")
def match_list(request: Request, database: Db, search: Annotated[PagedSearch, Query()]) -> Response:
    with database.read() as connection:
        return page(
            request,
            "matches.html",
            found=list_matches(connection, PAGE_SIZE, search.offset, search),
            teams=list_teams(connection),
            competitions=competitions(connection),
            search=search,
            narrowed=search.model_dump(mode="json", exclude_defaults=True, exclude={"offset"}),
            size=PAGE_SIZE,
        )


@router.get("/teams")
def team_list(request: Request, database: Db) -> Response:
    with database.read() as connection:
        return page(request, "teams.html", teams=list_teams(connection))


@router.get("/teams/{team_id}")
def team_season(
    request: Request,
    team_id: TeamId,
    database: Db,
    year: Annotated[int | None, Query(ge=1849, lt=3000)] = None,
    what: Literal["bzd", "bid", "fd"] = "bzd",
    whose: Literal["own", "opponents"] = "own",
) -> Response:
    with database.read() as connection:
        team, years = get_team(connection, team_id), seasons_of(connection, team_id)
        year = year or next(iter(years), None)
        summed = season(connection, team_id, year) if year else None
        others = [other for other in list_teams(connection) if other.id != team_id]
    maps = summed.maps[:, int(whose != "own"), MAPS.index(what)] if summed else None
    chosen = {"year": year, "what": what, "whose": whose}
    return page(
        request,
        "team.html",
        team=team,
        years=years,
        season=summed,
        maps=maps,
        others=others,
        chosen=chosen,
    )


@router.get("/matches/{match_id}/entry", dependencies=[needs("write")])
async def console(request: Request, match: NamedMatch) -> Response:
    return page(request, "entry.html", match=match, server_time=time.time())


@router.get("/offline.js")
async def service_worker() -> Response:
    """A service worker controls only the pages below its own address."""
    return FileResponse(STATIC / "js" / "entry" / "offline-worker.js")
