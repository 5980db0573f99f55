"""Makes, finds and lists matches."""

import secrets
from dataclasses import asdict
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, insert, select, update

from touchline.errors import Refused
from touchline.football.clock import Clock
from touchline.football.pitch import SIDES
from touchline.matches.schemas import Match, NewMatch, Page, Score
from touchline.matches.search import Search
from touchline.matches.teams import raise_library_revision, team_id
from touchline.store.tables import matches, teams

_home, _away = teams.alias("home_team"), teams.alias("away_team")
_MATCHES = (
    select(matches, _home.c.name.label("home"), _away.c.name.label("away"))
    .join(_home, matches.c.home_id == _home.c.id)
    .join(_away, matches.c.away_id == _away.c.id)
)
_ONE = _MATCHES.where(matches.c.id == bindparam("match_id"))
_ONE_LOCKED = _ONE.with_for_update(of=matches)
_UPDATE = update(matches).where(matches.c.id == bindparam("match_id"))


def fixture_columns(connection: Connection, fixture: NewMatch) -> dict[str, Any]:
    return {
        "home_id": team_id(connection, fixture.home),
        "away_id": team_id(connection, fixture.away),
        **fixture.model_dump(exclude={"home", "away"}),
    }


def create_match(connection: Connection, fixture: NewMatch) -> str:
    match_id = secrets.token_hex(6)
    start = {"finished": False, "deleted": False, "revision": 0, "home_goals": 0, "away_goals": 0}
    columns = {"id": match_id, "clock": asdict(Clock()), "sources": [], **start}
    connection.execute(insert(matches), columns | fixture_columns(connection, fixture))
    return match_id


def in_last_colours(connection: Connection, fixture: NewMatch) -> NewMatch:
    """A team with no colour given wears what it last wore at that venue."""
    for side in SIDES:
        colour = matches.c[f"{side}_colour"]
        ours = matches.c[f"{side}_id"] == team_id(connection, getattr(fixture, side))
        last = select(colour).where(ours, colour.is_not(None)).order_by(matches.c.kickoff.desc())
        worn = getattr(fixture, colour.name) or connection.scalar(last.limit(1))
        fixture = fixture.model_copy(update={colour.name: worn})
    return fixture


def update_match(connection: Connection, match: Match, columns: dict[str, Any]) -> None:
    """Ends a write to a locked match by raising its revision, and the library's if it is in it."""
    changes = columns | {"revision": match.revision + 1}
    connection.execute(_UPDATE, changes | {"match_id": match.id})
    if match.finished or columns.get("finished"):
        raise_library_revision(connection)


def get_match(
    connection: Connection, match_id: str, lock: bool = False, even_deleted: bool = False
) -> Match:
    """With `lock`, other writers to this match wait until the transaction ends."""
    query = _ONE_LOCKED if lock else _ONE
    row = match_id.isalnum() and connection.execute(query, {"match_id": match_id}).first()
    if not row:
        raise Refused("id", "no match has this id", 404)
    if row.deleted and not even_deleted:
        raise Refused("id", "this match was deleted; restore it from the list of matches", 404)
    return _match(row)


def list_matches(
    connection: Connection, limit: int, offset: int, search: Search | None = None
) -> Page[Match]:
    """Latest kickoff first."""
    wanted = (search or Search()).conditions()
    query = _MATCHES.where(*wanted).order_by(matches.c.kickoff.desc(), matches.c.id)
    total = connection.execute(select(func.count()).where(*wanted)).scalar_one()
    rows = connection.execute(query.limit(limit).offset(offset))
    return Page[Match](items=list(map(_match, rows)), total=total)


def competitions(connection: Connection) -> list[str]:
    named = select(matches.c.competition).where(matches.c.competition.is_not(None)).distinct()
    return sorted(connection.scalars(named.where(~matches.c.deleted)))


def find_matches(connection: Connection, condition: ColumnElement[bool]) -> list[Match]:
    return [_match(row) for row in connection.execute(_MATCHES.where(condition))]


def _match(row: Row[Any]) -> Match:
    logged = Score(home=row.home_goals, away=row.away_goals)
    official = {when: Score(home=h, away=a) for when, (h, a) in (row.official or {}).items()}
    known = row.score_known is not False
    score = official.get("final", logged if known else Score(home=None, away=None))
    return Match(
        **row._asdict(),
        score=score,
        score_at_ninety=official.get("ninety"),
        score_mismatch=logged if official and logged != score else None,
    )
