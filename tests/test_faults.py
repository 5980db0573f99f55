"""Kills, a full disk, a lost database, and a model that crashes or hangs."""

import json
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count

import httpx
import psutil
import pytest

from tests.support.effort import EFFORT
from tests.support.forked import forked
from tests.support.samples import event, frame, random_events, wyscout_event
from tests.support.server import Server, eventually, receive
from touchline.football.counts import count as count_events
from touchline.matches.aggregates import match_counts
from touchline.matches.events import counted_events
from touchline.matches.fixtures import list_matches

KILLS = 20 * EFFORT
IMPORTED_EVENTS = 300


def write_matches(folder, numbers):
    folder.mkdir()
    teams = {20: {"side": "home", "score": 0}, 10: {"side": "away", "score": 0}}
    listings = [{"wyId": n, "dateutc": "2018-03-04 15:00:00", "teamsData": teams} for n in numbers]
    (folder / "matches.json").write_text(json.dumps(listings))
    events = [wyscout_event(id=n, eventSec=9 * n, x=n % 100) for n in range(IMPORTED_EVENTS)]
    for number in numbers:
        (folder / f"{number}.json").write_text(
            json.dumps([e | {"matchId": number} for e in events])
        )
    return folder


@pytest.mark.skipif(os.name != "posix", reason="it forks")
def test_kills_at_random_moments_during_tagging_and_importing(database, database_url, tmp_path):
    dice, seeds, acknowledged = random.Random(0), count(), set()
    server = Server(tmp_path, TOUCHLINE_DATABASE_URL=database_url)
    start = partial(forked, output=tmp_path / "output", **server.settings)

    def stored():
        with database.read() as connection:
            return list_matches(connection, 1, 0).total

    def keep_logging(match):
        with suppress(httpx.TransportError):
            while batch := random_events(next(seeds), 2):
                match.add(*batch)
                acknowledged.update(one["id"] for one in batch)

    def answers():
        with suppress(httpx.TransportError):
            return server.new_match()

    for kill in range(KILLS):
        serving = start("serve", "--port", server.port)
        folder = write_matches(tmp_path / str(kill), range(12 * kill, 12 * kill + 12))
        with ThreadPoolExecutor() as pool:
            try:
                match = eventually(answers)
                writers = [pool.submit(keep_logging, match) for _ in range(2)]
                before, importing = stored(), start("import", folder)
                eventually(lambda before=before: stored() > before)
                time.sleep(dice.uniform(0, 0.08))
                importing.kill()
            finally:
                serving.kill()
        serving.join()
        importing.join()
        assert [writer.exception() for writer in writers] == [None, None]

    found, imported = set(), 0
    with database.read() as connection:
        for match in list_matches(connection, 10**6, 0).items:
            events = counted_events(connection, match)
            assert (match_counts(connection, match.id) == count_events(events)).all()
            assert not match.source_key or len(events) == IMPORTED_EVENTS
            found.update(one.id for one in events)
            imported += bool(match.source_key)
    assert len(acknowledged) > KILLS
    assert acknowledged <= found
    assert KILLS <= imported < 12 * KILLS  # so imports were cut short
    assert "Traceback" not in (tmp_path / "output").read_text()


def fails_and_recovers(server, fail, mend):
    """Gives the cause that the analyst was told."""
    match, first, waiting = server.new_match(), event(), random_events(1, 2000)
    match.add(first)
    with match.socket("live") as live, match.socket("feed") as feed:
        receive(live, "snapshot")
        fail()
        try:
            answer = match.post("/events", waiting)
            feed.send(json.dumps(frame()))
            assert receive(live, "prediction")["home"] > 0
            eventually(lambda: "A feed cannot be stored" in server.output())
        finally:
            mend()
    assert (answer.status_code, answer.json()["field"]) == (503, "database")
    assert match.add(first, *waiting)["stored"] == len(waiting)
    assert eventually(lambda: match.get("/predictions")["items"])[0]["seconds"] == 100
    return answer.json()["cause"]


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="it needs Linux")
def test_a_disk_that_takes_no_more(tmp_path):
    with Server(tmp_path) as server:
        limit = partial(psutil.Process(server.process.pid).rlimit, psutil.RLIMIT_FSIZE)
        usual = limit()
        cause = fails_and_recovers(server, lambda: limit((4000, usual[1])), lambda: limit(usual))
    assert "disk" in cause


@pytest.mark.skipif(os.name != "posix", reason="an open file cannot be moved")
def test_an_sqlite_file_that_is_taken_away(tmp_path):
    here, away = tmp_path / "data", tmp_path / "away"
    with Server(tmp_path) as server:
        cause = fails_and_recovers(server, lambda: here.rename(away), lambda: away.rename(here))
    assert "moved or deleted" in cause


def test_a_postgresql_server_that_dies(tmp_path, postgres):
    with Server(tmp_path, TOUCHLINE_DATABASE_URL=postgres.new_database()) as server:
        assert "cannot be used now" in fails_and_recovers(server, postgres.stop, postgres.start)


@pytest.mark.parametrize("harm", ["kill", "suspend"])
def test_a_model_that_crashes_or_hangs_is_replaced_and_tagging_goes_on(server, match, harm):
    seconds = count()
    with match.socket("live") as live, match.socket("feed") as feed:

        def chance():
            feed.send(json.dumps(frame(next(seconds))))
            assert match.add(event())["stored"] == 1
            with suppress(TimeoutError):
                return receive(live, "prediction", 1)["home"]

        eventually(chance)
        children = psutil.Process(server.process.pid).children()
        [model] = [one for one in children if "libopenvino" in str(one.memory_maps())]
        getattr(model, harm)()
        assert chance() is None
        assert eventually(chance, 60) > 0
    assert not model.is_running()
    assert match.total("home") == next(seconds)
