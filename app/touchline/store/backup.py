"""Backups. One is an SQLite file, whichever database it was made from."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import (
    URL,
    Connection,
    MetaData,
    create_engine,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.exc import DatabaseError
from sqlalchemy.pool import NullPool

from touchline.errors import Refused
from touchline.store.migrations import migrate, revision_of
from touchline.store.tables import matches, metadata, tokens

ROWS_AT_ONCE = 5000


def back_up(connection: Connection, file: Path) -> None:
    """Of the one moment that `connection` sees. The file appears only once it is whole."""
    with TemporaryDirectory(dir=file.parent, prefix=".touchline-") as folder:
        partial = Path(folder, "backup.db")
        partial.touch(0o600)
        if connection.dialect.name == "sqlite":
            _copy_file(Path(connection.engine.url.database or ""), partial)
        else:
            with _opened(partial) as target, target.begin():
                migrate(target, revision_of(connection) or "head")
                _copy_rows(connection, target)
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(file)


def safety_copy(connection: Connection, folder: Path, reason: str) -> Path:
    file = folder / "backups" / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-before-{reason}.db"
    file.parent.mkdir(exist_ok=True)
    back_up(connection, file)
    return file


def is_in_use(connection: Connection) -> bool:
    """Starting a server makes a token, so tokens alone do not count."""
    return connection.execute(select(matches.c.id).limit(1)).first() is not None


def restore(file: Path, connection: Connection) -> None:
    """Replaces everything within the caller's transaction, but a revoked token stays revoked."""
    with TemporaryDirectory(prefix="touchline-") as folder:
        copy = Path(folder, "backup.db")
        try:
            _copy_file(file, copy)
            with _opened(copy) as source, source.begin():
                whole = source.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
                if not whole or revision_of(source) is None:
                    raise Refused(str(file), "it is damaged, or is not a Touchline backup")
                migrate(source)
        except (sqlite3.DatabaseError, DatabaseError) as error:
            cause = f"it is damaged, or is not a Touchline backup: {getattr(error, 'orig', error)}"
            raise Refused(str(file), cause) from None
        revoked = select(tokens.c.digest, tokens.c.revoked_at).where(
            tokens.c.revoked_at.is_not(None)
        )
        revocations = connection.execute(revoked).all()
        with _opened(copy) as source:
            _copy_rows(source, connection)
    for digest, at in revocations:
        connection.execute(update(tokens).filter_by(digest=digest).values(revoked_at=at))


def _opened(file: Path) -> Connection:
    return create_engine(URL.create("sqlite", database=str(file)), poolclass=NullPool).connect()


def _copy_file(source: Path, target: Path) -> None:
    address = f"{source.resolve().as_uri()}?mode=ro"
    with (
        closing(sqlite3.connect(address, uri=True)) as old,
        closing(sqlite3.connect(target)) as new,
    ):
        old.backup(new)
        new.execute("PRAGMA journal_mode=DELETE")  # so that it is one file


def _copy_rows(source: Connection, target: Connection) -> None:
    """Tables are reflected, since before a migration they are not yet those of `tables.py`."""
    theirs, ours = MetaData(), MetaData()
    ours.reflect(target, only=lambda name, _: name in metadata.tables)
    theirs.reflect(source, only=list(ours.tables))
    for table in reversed(ours.sorted_tables):
        target.execute(delete(table))
    for table in ours.sorted_tables:
        query = select(theirs.tables[table.name]).execution_options(yield_per=ROWS_AT_ONCE)
        for rows in source.execute(query).mappings().partitions():
            target.execute(insert(table), list(map(dict, rows)))
        if (
            target.dialect.name == "postgresql"
            and (counter := table.autoincrement_column) is not None
        ):
            sequence = func.pg_get_serial_sequence(table.name, counter.name)
            target.execute(select(func.setval(sequence, func.max(counter))))
