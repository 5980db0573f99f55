import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from tests.support.samples import event
from tests.support.server import Server, eventually, touchline
from touchline.store.tables import metadata


def test_the_migrations_build_the_schema(database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_version_is_refused(database, database_url, tmp_path):
    with database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    result = touchline("token", "list", folder=tmp_path, TOUCHLINE_DATABASE_URL=database_url)
    assert result.returncode == 1
    assert "newer Touchline, at schema 9999" in result.stderr


@pytest.mark.parametrize("url", ["nonsense", "mysql://user:hunter2@127.0.0.1/x", "sqlite://"])
def test_an_unusable_database_url_is_named(url, tmp_path):
    message = touchline("token", "list", folder=tmp_path, TOUCHLINE_DATABASE_URL=url).stderr
    assert message.startswith("Error: TOUCHLINE_DATABASE_URL")
    assert "hunter2" not in message


def test_acknowledged_events_survive_kill_9(tmp_path, database_url):
    with Server(tmp_path, TOUCHLINE_DATABASE_URL=database_url) as server:
        match, acknowledged = server.new_match(), set()

        def keep_logging():
            with suppress(httpx.TransportError):
                for _ in range(5000):
                    match.add(one := event())
                    acknowledged.add(one["id"])

        with ThreadPoolExecutor() as pool:
            writers = [pool.submit(keep_logging) for _ in range(3)]
            eventually(lambda: len(acknowledged) > 40)
            server.kill()
        assert [writer.exception() for writer in writers] == [None] * 3
        server.start()
        stored = match.get("/events")
        assert acknowledged <= {item["id"] for item in stored["items"]}
        assert sum(match.get("/aggregates")["blocks"][0]["home"]["bzd"]) == stored["total"]


def test_a_write_that_fails_is_not_acknowledged(tmp_path):
    with (
        Server(tmp_path) as server,
        closing(sqlite3.connect(tmp_path / "data" / "touchline.db")) as file,
    ):
        match = server.new_match()
        file.execute("ALTER TABLE aggregates RENAME TO away")
        answer = match.post("/events", [event()])
        assert (answer.status_code, answer.json()["field"]) == (503, "database")
        file.execute("ALTER TABLE away RENAME TO aggregates")
        assert match.get("/events")["total"] == 0
