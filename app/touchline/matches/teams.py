"""Teams, known by their name and by those that they had before."""

import unicodedata
from contextlib import suppress

from pydantic import BaseModel
from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select, union_all, update
from sqlalchemy.exc import IntegrityError

from touchline.errors import Refused
from touchline.store.tables import former_names, library_revision, matches, teams

_FIND = union_all(
    select(teams.c.id).where(teams.c.key == bindparam("key")),
    select(former_names.c.team_id).where(former_names.c.key == bindparam("key")),
)


class Team(BaseModel):
    id: int
    name: str
    matches: int


def team_key(name: str) -> str:
    """Without case, accents or extra spaces, which files and people disagree on."""
    letters = unicodedata.normalize("NFD", " ".join(name.casefold().split()))
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


def find_team(connection: Connection, name: str) -> int | None:
    found: int | None = connection.scalar(_FIND, {"key": team_key(name)})
    return found


def team_id(connection: Connection, name: str) -> int:
    """Adds the team if it is new."""
    while (found := find_team(connection, name)) is None:
        # Another process may add it first.
        with suppress(IntegrityError), connection.begin_nested():
            connection.execute(insert(teams).values(name=name, key=team_key(name)))
    return found


def get_team(connection: Connection, team: int) -> Row[tuple[int, str, str]]:
    if row := connection.execute(select(teams).where(teams.c.id == team)).first():
        return row
    raise Refused("team", "no team has this id", 404)


def list_teams(connection: Connection) -> list[Team]:
    """Those with a match that is not deleted, in order of name."""
    sides = (matches.c.home_id, matches.c.away_id)
    played = union_all(*(select(side.label("id")).where(~matches.c.deleted) for side in sides))
    rows = played.subquery()
    query = select(teams.c.id, teams.c.name, func.count().label("matches"))
    query = query.join(rows, rows.c.id == teams.c.id).group_by(teams.c.id).order_by(teams.c.key)
    return [Team(**row) for row in connection.execute(query).mappings()]


def present_keys(connection: Connection) -> dict[str, str]:
    """From each former name's key to its team's."""
    return dict(connection.execute(select(former_names.c.key, teams.c.key).join(teams)).all())


def rename_team(connection: Connection, team: int, name: str) -> None:
    old, key = get_team(connection, team).key, team_key(name)
    if find_team(connection, name) not in (None, team):
        raise Refused("name", "another team has or had this name; merge the two instead", 409)
    connection.execute(update(teams).where(teams.c.id == team).values(name=name, key=key))
    if key != old:
        connection.execute(delete(former_names).where(former_names.c.key == key))
        connection.execute(insert(former_names).values(key=old, team_id=team))
    _move_matches(connection, team, team)


def merge_team(connection: Connection, team: int, into: int) -> None:
    old, both = get_team(connection, team).key, (team, get_team(connection, into).id)
    met = select(matches.c.id).where(matches.c.home_id.in_(both), matches.c.away_id.in_(both))
    if team == into or connection.scalar(met.limit(1)):
        raise Refused("into", "a team cannot be merged with itself, or with one it has played", 409)
    _move_matches(connection, team, into)
    connection.execute(update(former_names).filter_by(team_id=team).values(team_id=into))
    connection.execute(insert(former_names).values(key=old, team_id=into))
    connection.execute(delete(teams).where(teams.c.id == team))


def _move_matches(connection: Connection, team: int, to: int) -> None:
    for side in (matches.c.home_id, matches.c.away_id):
        changes = {side: to, matches.c.revision: matches.c.revision + 1}
        connection.execute(update(matches).where(side == team).values(changes))
    raise_library_revision(connection)


def raise_library_revision(connection: Connection) -> None:
    connection.execute(update(library_revision).values(revision=library_revision.c.revision + 1))
