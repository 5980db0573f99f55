"""Teams, known by name."""

from contextlib import suppress

from sqlalchemy import Connection, insert, select
from sqlalchemy.exc import IntegrityError

from touchline.store.tables import teams


def team_key(name: str) -> str:
    return name.casefold()


def team_id(connection: Connection, name: str) -> int:
    """Adds the team if it is new."""
    find = select(teams.c.id).where(teams.c.key == team_key(name))
    if connection.scalar(find) is None:
        # Another process may add it first.
        with suppress(IntegrityError), connection.begin_nested():
            connection.execute(insert(teams).values(name=name, key=team_key(name)))
    found: int = connection.execute(find).scalar_one()
    return found


def team_names(connection: Connection) -> list[str]:
    return list(connection.scalars(select(teams.c.name).order_by(teams.c.key)))
