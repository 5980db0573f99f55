"""Brings a database's schema up to date."""

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from touchline.errors import Refused
from touchline.resources import MIGRATIONS


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def known_revisions() -> list[str]:
    """The latest first."""
    return [script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()]


def latest() -> str:
    return known_revisions()[0]


def check_known(revision: str | None) -> None:
    if revision and revision not in known_revisions():
        raise Refused(
            "database",
            f"it was written by a newer Touchline, at schema {revision}; this one knows up to "
            f"{latest()}, so upgrade it",
        )


def migrate(connection: Connection, to: str = "head") -> None:
    check_known(revision_of(connection))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, to)
