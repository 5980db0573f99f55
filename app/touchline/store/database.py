"""Opens the database, migrates it, and hands out transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError, TimeoutError

from touchline.errors import Refused
from touchline.settings import Settings
from touchline.store.backup import safety_copy
from touchline.store.migrations import check_known, latest, migrate, revision_of

DATABASE_FAILURES = (DBAPIError, TimeoutError)
BUSY_TIMEOUT_S = 20

_POOL = {"pool_size": 10, "max_overflow": 10, "pool_timeout": 10}
# Without these, a database that has dropped off the network would hang requests for minutes.
_POSTGRES = {"connect_timeout": 5, "tcp_user_timeout": 10_000}

_MOVED = "its file was moved or deleted; put it back, or restore a backup and restart the server"
_DAMAGED = "its file is damaged; move the data directory aside, and run `touchline restore`"


class Database:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.engine = settings, _engine(settings)
        self._sqlite = self.engine.dialect.name == "sqlite"
        # SQLite makes a waiting writer sleep and poll; a lock wakes ours at once.
        self._one_writer: AbstractContextManager[object] = (
            threading.Lock() if self._sqlite else nullcontext()
        )
        self._file: int | None = None
        self._migrate()
        self._file = self._file_number()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Every query inside sees the same moment."""
        self._check_file()
        with self.engine.connect() as connection:
            if self._sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Durable by the time the block is left."""
        self._check_file()
        with self._one_writer, self.engine.begin() as connection:
            if self._sqlite:
                # A transaction that starts as a read fails at once if it must wait to write.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        self.engine.dispose()

    def _file_number(self) -> int | None:
        with suppress(OSError):
            return Path(self.engine.url.database or "").stat().st_ino if self._sqlite else None
        return None

    def _check_file(self) -> None:
        """SQLite would go on writing to a deleted file, and all of it would be lost at the end."""
        if self._file and self._file != self._file_number():
            raise OperationalError(None, None, FileNotFoundError(_MOVED))

    def _migrate(self) -> None:
        with self.write() as connection:
            if not self._sqlite:
                connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('touchline'))"))
            revision = revision_of(connection)
            if revision != latest():
                check_known(revision)
                if revision:
                    safety_copy(connection, self.settings.private_data_dir(), "upgrade")
                migrate(connection)


def failure_cause(error: BaseException) -> str:
    """For users. The driver's own words can hold the database's address."""
    said = str(error).lower()
    if isinstance(error, FileNotFoundError):
        return _MOVED
    if "not a database" in said or "malformed" in said:
        return _DAMAGED
    if any(words in said for words in ("disk is full", "disk i/o", "no space left")):
        return "its disk is full or has failed; free some space, and try again"
    return "it cannot be used now; try again"


def open_database(settings: Settings) -> "closing[Database]":
    return closing(Database(settings))


def _engine(settings: Settings) -> Engine:
    setting = "TOUCHLINE_DATABASE_URL"
    try:
        url = make_url(
            settings.database_url
            or URL.create("sqlite", database=str(settings.private_data_dir() / "touchline.db"))
        )
    except (ArgumentError, ValueError):
        raise Refused(setting, "not a URL such as postgresql://user:password@host/name") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        try:
            return create_engine(
                url.set(drivername="postgresql+psycopg"),
                pool_pre_ping=True,
                connect_args=_POSTGRES,
                **_POOL,
            )
        except ImportError:
            raise Refused(setting, "PostgreSQL needs Touchline's `postgres` extra") from None
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise Refused(setting, "must name an SQLite file or a PostgreSQL database")
    engine = create_engine(
        url, connect_args={"timeout": BUSY_TIMEOUT_S, "isolation_level": None}, **_POOL
    )
    event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
