"""Commands that back the database up and restore it, and how every command opens it."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from touchline.errors import Refused

if TYPE_CHECKING:
    from touchline.store.database import Database

app = typer.Typer()

Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace what is there.")]


def opened() -> "closing[Database]":
    from touchline.settings import load_settings
    from touchline.store.database import open_database

    return open_database(load_settings())


@app.command()
def backup(
    file: Annotated[
        Path, typer.Argument(help="The file to write, or a folder for a dated one.")
    ] = Path(),
    overwrite: Overwrite = False,
) -> None:
    """Write everything to one file. The server can go on running."""
    from datetime import UTC, datetime

    from touchline.store.backup import back_up

    if file.is_dir():
        file /= f"touchline-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    with opened() as database, database.read() as connection:
        if file.resolve() == Path(database.engine.url.database or "").resolve():
            raise Refused(str(file), "it is the database itself")
        if file.exists() and not overwrite:
            raise Refused(str(file), "it exists; add --overwrite to replace it")
        file.parent.mkdir(parents=True, exist_ok=True)
        back_up(connection, file)
    typer.echo(f"Backed up to {file}")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")],
    overwrite: Overwrite = False,
) -> None:
    """Put a backup into the database, SQLite or PostgreSQL. Stop the server first."""
    from touchline.store import backup

    with opened() as database, database.write() as connection:
        if backup.is_in_use(connection):
            if not overwrite:
                raise Refused("database", "it holds matches; add --overwrite to replace them")
            kept = backup.safety_copy(connection, database.settings.private_data_dir(), "restore")
            typer.echo(f"What was there is kept in {kept}")
        backup.restore(file, connection)
    typer.echo(f"Restored {file}")
