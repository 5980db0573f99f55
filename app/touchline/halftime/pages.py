"""The half-time page, and the page of a reference game."""

import time
from typing import Annotated, Any

import numpy as np
from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from touchline.access.gate import needs
from touchline.errors import Refused
from touchline.football.clock import Clock
from touchline.halftime.dendrogram import lay_out
from touchline.halftime.grouping import kickoff_of, touches_by_half
from touchline.halftime.review import review
from touchline.halftime.routes import Cache, HalfTime
from touchline.halftime.schemas import Options
from touchline.matches.log import last_received
from touchline.matches.routes import NamedMatch
from touchline.web.services import Db
from touchline.web.templates import page

PREVIEW_S = 1800

router = APIRouter(include_in_schema=False, dependencies=[needs("read")])


def _stage(clock: Clock) -> str:
    if clock.period > 1 or clock.state not in ("running", "paused"):
        return "break"
    return "preview" if clock.time_at(time.time())[1] >= PREVIEW_S else "early"


@router.get("/matches/{match_id}/halftime")
def halftime_page(
    request: Request,
    match: NamedMatch,
    report: HalfTime,
    options: Annotated[Options, Query()],
    database: Db,
    cache: Cache,
) -> Response:
    with database.read() as connection:
        context: dict[str, Any] = {
            "review": review(connection, match),
            "synced_at": last_received(connection, match.id),
            "competitions": cache.current(connection).competitions,
        }
    stage, tree = _stage(match.clock), lay_out(report)
    return page(
        request,
        "halftime/page.html",
        match=match,
        report=report,
        options=options,
        tree=tree,
        stage=stage,
        **context,
    )


@router.get("/library/{source_key}")
def reference_game(request: Request, source_key: str, database: Db, cache: Cache) -> Response:
    with database.read() as connection:
        games = cache.current(connection).games
    game = games[np.flatnonzero(games.source_key == source_key)]
    if not len(game):
        raise Refused("game", "the library has no game with this key", 404)
    touches = touches_by_half(game, 0).tolist()
    return page(
        request, "halftime/reference.html", game=game, kickoff=kickoff_of(game, 0), touches=touches
    )
