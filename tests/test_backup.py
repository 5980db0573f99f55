import gzip
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from shutil import copytree

import pytest
from sqlalchemy import inspect, select

from tests.support.samples import attack, event, random_events
from tests.support.server import Match, Server, bearer, touchline
from touchline.resources import MIGRATIONS
from touchline.settings import Settings
from touchline.store import migrations
from touchline.store.database import open_database
from touchline.store.tables import metadata

KEPT = Path(__file__).parent / "schemas"


def everything(folder, url=None):
    settings = Settings(data_dir=folder, database_url=url)
    with open_database(settings) as database, database.read() as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in metadata.sorted_tables
        }


def unpacked(kept, folder):
    folder.mkdir()
    (folder / "touchline.db").write_bytes(gzip.decompress(kept.read_bytes()))
    return folder


def test_a_backup_made_during_a_match_is_of_one_moment(tmp_path, database_url):
    file = tmp_path / "backup.db"
    with Server(tmp_path / "a", TOUCHLINE_DATABASE_URL=database_url) as server:
        match = server.new_match()
        match.add(event())
        with ThreadPoolExecutor() as pool:
            backing_up = pool.submit(server.run, "backup", file)
            while not backing_up.done():
                match.add(event())
        assert backing_up.result().returncode == 0
        assert "--overwrite" in server.run("backup", file).stderr
    other = Server(tmp_path / "b")
    assert other.run("restore", file).returncode == 0
    with other:
        restored = Match(other, match.id)
        assert restored.total("home") == restored.get("/events")["total"] > 1


def test_every_table_goes_through_either_database_unchanged(tmp_path, database_url):
    original = unpacked(max(KEPT.glob("*.db.gz")), tmp_path / "original")
    between = Server(tmp_path / "between", TOUCHLINE_DATABASE_URL=database_url)
    assert between.run("restore", original / "touchline.db").returncode == 0
    assert between.run("backup", tmp_path / "again.db").returncode == 0
    assert touchline("restore", tmp_path / "again.db", folder=tmp_path / "last").returncode == 0
    assert all(everything(original).values())
    assert everything(tmp_path / "last") == everything(original)
    with between:  # new rows get new ids
        match = between.new_match(home="New", away="Newer")
        match.scored(attack(hz=1))
        assert len(match.get("/predictions")["items"]) == 7


def test_restoring_overwrites_only_when_told_and_revives_no_token(tmp_path, database_url):
    file, server = tmp_path / "backup.db", Server(tmp_path, TOUCHLINE_DATABASE_URL=database_url)
    with server:
        token, kept = server.token("coach"), server.new_match()
        server.run("backup", file)
        server.run("token", "revoke", token)
        server.new_match().add(*random_events(0, 10))
        refused = server.run("restore", file)
        assert (refused.returncode, "--overwrite" in refused.stderr) == (1, True)
        assert server.api.get("/matches").json()["total"] == 2
        server.kill()
        assert server.run("restore", file, "--overwrite").returncode == 0
        server.start()
        assert [one["id"] for one in server.api.get("/matches").json()["items"]] == [kept.id]
        assert server.api.get("/matches", headers=bearer(token)).status_code == 401
    [before] = (tmp_path / "data" / "backups").glob("*-before-restore.db")
    assert len(everything(tmp_path, f"sqlite:///{before}")["matches"]) == 2


@pytest.mark.parametrize("harm", ["cut short", "text", "empty", "newer"])
def test_a_bad_backup_is_refused_and_changes_nothing(tmp_path, harm):
    folder, bad = unpacked(KEPT / "0001.db.gz", tmp_path / "data"), tmp_path / "bad.db"
    whole, before = (folder / "touchline.db").read_bytes(), everything(folder)
    bad.write_bytes(
        {"cut short": whole[:50_000], "text": b"hi" * 99, "empty": b""}.get(harm, whole)
    )
    if harm == "newer":
        with closing(sqlite3.connect(bad)) as file, file:
            file.execute("UPDATE alembic_version SET version_num = '9999'")
    refused = touchline("restore", bad, "--overwrite", folder=folder)
    assert ("schema 9999" if harm == "newer" else "not a Touchline backup") in refused.stderr
    assert everything(folder) == before


def test_a_damaged_database_says_how_to_restore(tmp_path):
    (tmp_path / "touchline.db").write_bytes(b"damaged" * 999)
    assert "touchline restore" in touchline("token", "list", folder=tmp_path).stderr


def test_a_migration_backs_up_first(tmp_path, database_url, monkeypatch):
    old = unpacked(max(KEPT.glob("*.db.gz")), tmp_path / "old")
    touchline("restore", old / "touchline.db", folder=tmp_path, TOUCHLINE_DATABASE_URL=database_url)
    later = copytree(MIGRATIONS, tmp_path / "migrations")
    (later / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'next', '{migrations.latest()}'\n"
        "def upgrade(): op.drop_table('briefings')"
    )
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "MIGRATIONS", later)
        with open_database(Settings(data_dir=tmp_path, database_url=database_url)) as database:
            assert not inspect(database.engine).has_table("briefings")
    [before] = (tmp_path / "backups").glob("*-before-upgrade.db")
    assert everything(tmp_path, f"sqlite:///{before}") == everything(old)


@pytest.mark.parametrize("revision", migrations.known_revisions())
def test_a_database_of_each_schema_opens_whole(tmp_path, revision):
    """`tests/schemas/make.py` wrote the database, and what it then answered."""
    unpacked(KEPT / f"{revision}.db.gz", tmp_path / "data")
    then = json.loads(gzip.decompress((KEPT / f"{revision}.json.gz").read_bytes()))
    with Server(tmp_path) as server:
        for path, answer in then["answers"].items():
            assert holds(server.api.get(path, headers=bearer(then["token"])).json(), answer), path
        assert server.api.get(then["image"]).headers["content-type"] == "image/png"


def holds(now, then):
    """A later version may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == (pytest.approx(then) if isinstance(then, float) else then)
