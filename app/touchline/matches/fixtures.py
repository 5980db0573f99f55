"""Makes, finds and lists matches."""

import secrets
from dataclasses import asdict
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, insert, select, update

from touchline.errors import Refused
from touchline.football.clock import Clock
from touchline.matches.schemas import Match, NewMatch, Page, Score
from touchline.matches.teams import team_id
from touchline.store.tables import library_revision, matches, teams

_home, _away = teams.alias("home_team"), teams.alias("away_team")
_MATCHES = (
    select(matches, _home.c.name.label("home"), _away.c.name.label("away"))
    .join(_home, matches.c.home_id == _home.c.id)
    .join(_away, matches.c.away_id == _away.c.id)
)
_ONE = _MATCHES.where(matches.c.id == bindparam("match_id"))
_ONE_LOCKED = _ONE.with_for_update(of=matches)


def fixture_columns(connection: Connection, fixture: NewMatch) -> dict[str, Any]:
    return {
        "home_id": team_id(connection, fixture.home),
        "away_id": team_id(connection, fixture.away),
        **fixture.model_dump(exclude={"home", "away"}),
    }


def create_match(connection: Connection, fixture: NewMatch) -> str:
    match_id = secrets.token_hex(6)
    start = {"finished": False, "revision": 0, "home_goals": 0, "away_goals": 0}
    columns = {"id": match_id, "clock": asdict(Clock()), **start}
    connection.execute(insert(matches), columns | fixture_columns(connection, fixture))
    return match_id


def update_match(connection: Connection, match: Match, columns: dict[str, Any]) -> None:
    """Ends a write to a locked match by raising its revision, and the library's if it is in it."""
    changes = columns | {"revision": match.revision + 1}
    connection.execute(update(matches).where(matches.c.id == match.id), changes)
    if match.finished or columns["finished"]:
        connection.execute(
            update(library_revision).values(revision=library_revision.c.revision + 1)
        )


def get_match(connection: Connection, match_id: str, lock: bool = False) -> Match:
    """With `lock`, other writers to this match wait until the transaction ends."""
    query = _ONE_LOCKED if lock else _ONE
    row = match_id.isalnum() and connection.execute(query, {"match_id": match_id}).first()
    if not row:
        raise Refused("id", "no match has this id", 404)
    return _match(row)


def list_matches(connection: Connection, limit: int, offset: int) -> Page[Match]:
    """Latest kickoff first."""
    query = _MATCHES.order_by(matches.c.kickoff.desc(), matches.c.id).limit(limit).offset(offset)
    total = connection.execute(select(func.count()).select_from(matches)).scalar_one()
    return Page[Match](items=[_match(row) for row in connection.execute(query)], total=total)


def find_matches(connection: Connection, condition: ColumnElement[bool]) -> list[Match]:
    return [_match(row) for row in connection.execute(_MATCHES.where(condition))]


def _match(row: Row[Any]) -> Match:
    logged = Score(home=row.home_goals, away=row.away_goals)
    official = {when: Score(home=h, away=a) for when, (h, a) in (row.official or {}).items()}
    score = official.get("final", logged)
    return Match(
        **row._asdict(),
        score=score,
        score_at_ninety=official.get("ninety"),
        score_mismatch=None if logged == score else logged,
    )
