"""The list of matches, and the analyst's console."""

import time

from fastapi import APIRouter, Request
from fastapi.responses import Response

from touchline.access.gate import needs
from touchline.matches.fixtures import list_matches
from touchline.matches.routes import NamedMatch, Offset
from touchline.matches.teams import team_names
from touchline.web.services import Db
from touchline.web.templates import page

PAGE_SIZE = 30

router = APIRouter(include_in_schema=False, dependencies=[needs("read")])


@router.get("/")
def match_list(request: Request, database: Db, offset: Offset = 0) -> Response:
    with database.read() as connection:
        found, teams = list_matches(connection, PAGE_SIZE, offset), team_names(connection)
    return page(request, "matches.html", found=found, teams=teams, offset=offset, size=PAGE_SIZE)


@router.get("/matches/{match_id}/entry", dependencies=[needs("write")])
async def console(request: Request, match: NamedMatch) -> Response:
    return page(request, "entry.html", match=match, server_time=time.time())
