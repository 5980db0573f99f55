"""The log of entries, on both databases."""

import random
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from pydantic import TypeAdapter

from tests.support.samples import event, random_events
from touchline.errors import Refused
from touchline.football.counts import count
from touchline.football.events import Event
from touchline.matches.aggregates import match_counts
from touchline.matches.events import list_events
from touchline.matches.fixtures import create_match, get_match
from touchline.matches.log import append
from touchline.matches.schemas import Entry, NewMatch

BATCH = TypeAdapter(list[Entry])


def add(**fields):
    return event(kind="add", **fields)


def entry(kind, **fields):
    return {"id": str(uuid4()), "kind": kind} | fields


def clock(**fields):
    return entry("clock", **{"period": 1, "state": "running", "seconds": 0} | fields)


class Log:
    def __init__(self, database):
        self.database = database
        with database.write() as connection:
            self.id = create_match(connection, NewMatch(home="A", away="B", kickoff="2026-01-01"))

    def send(self, *batch):
        with self.database.write() as connection:
            return append(connection, self.id, BATCH.validate_python(batch), None)

    def read(self, reader, *arguments):
        with self.database.read() as connection:
            return reader(connection, self.id, *arguments)

    def column(self, name):
        with self.database.read() as connection:
            listed = list_events(connection, get_match(connection, self.id), 5000, 0)
        return [item[name] for item in listed["items"]]

    def assert_counts_match_events(self):
        rebuilt = count(map(Event._make, zip(*map(self.column, Event._fields), strict=True)))
        assert (self.read(match_counts) == rebuilt).all()


@pytest.fixture
def log(database):
    return Log(database)


def test_a_late_retry_does_not_revive_an_undone_event(log):
    goal = add(type="goal")
    log.send(goal)
    assert log.read(get_match).score.home == 1
    log.send(entry("undo", entry_id=goal["id"]))
    revision = log.read(get_match).revision
    assert log.send(goal) == 0
    assert log.column("id") == []
    assert (log.read(get_match).score.home, log.read(get_match).revision) == (0, revision)


def test_edit_delete_undo_and_redo(log):
    edit = entry("edit", event=event(id="a", zone=3, seconds=1000))
    log.send(add(id="a", zone=1), edit, add(id="a", zone=9))
    assert log.column("zone") == [3]
    log.send(undo := entry("undo", entry_id=edit["id"]))
    assert (log.column("zone"), log.column("seconds")) == ([1], [10])
    log.send(entry("undo", entry_id=undo["id"]), delete := entry("delete", event_id="a"))
    assert log.column("zone") == []
    log.send(entry("undo", entry_id=delete["id"]))
    assert log.column("zone") == [3]


def test_a_clock_correction_moves_entries_that_were_still_queued(log):
    log.send(start := clock(), add(seconds=850, clock_revision=start["id"]), add(seconds=1))
    log.send(add(period=2, seconds=5, clock_revision=start["id"]))
    log.send(correction := clock(seconds=960, shift_s=100))
    log.send(
        add(seconds=855, clock_revision=start["id"]),
        add(seconds=961, clock_revision=correction["id"]),
    )
    assert log.column("seconds") == [1, 950, 955, 961, 5]
    log.assert_counts_match_events()


def test_a_swap_turns_stored_and_queued_entries_alike(log):
    log.send(add(zone=17), add(zone=None, x=40, y=25), swap := entry("swap", period=1, what="ends"))
    log.send(add(zone=17, clock_revision=""), add(zone=17, clock_revision=swap["id"]))
    assert (log.column("zone"), log.column("x")) == ([8, 4, 8, 17], [None, -40, None, None])
    log.send(entry("swap", period=1, what="teams"))
    assert set(log.column("team")) == {"away"}


def test_a_clock_entry_that_waited_does_not_overrule_a_later_one(log):
    log.send(start := clock(at=1000), clock(period=2, at=5000))
    log.send(clock(state="ended", at=3800, clock_revision=start["id"]))
    assert (log.read(get_match).clock.period, log.read(get_match).clock.state) == (2, "running")


def test_a_refused_entry_stores_none_of_its_batch(log):
    with pytest.raises(Refused, match=r"body\[1\]\.entry_id"):
        log.send(add(), entry("undo", entry_id="unknown"))
    assert log.column("id") == []


@pytest.mark.parametrize("seed", range(3))
def test_aggregates_equal_a_rebuild_after_any_entries(log, seed):
    dice, events = random.Random(seed), random_events(seed, 60, periods=(1, 2, 3))
    log.send(*(one | {"kind": "add", "clock_revision": ""} for one in events))
    undoable = [one["id"] for one in events]
    for _ in range(25):
        target, period = dice.choice(events)["id"], dice.randint(1, 3)
        change = dice.choice(
            [
                entry("edit", event=dice.choice(events) | {"id": target}),
                entry("delete", event_id=target),
                entry("undo", entry_id=dice.choice(undoable[-8:])),
                entry("swap", period=period, what=dice.choice(["ends", "teams"])),
                clock(period=period, shift_s=dice.uniform(-900, 900)),
            ]
        )
        log.send(change)
        undoable += [] if change["kind"] in ("swap", "clock") else [change["id"]]
        log.assert_counts_match_events()


def test_writers_at_once_lose_nothing_and_store_nothing_twice(log):
    batches = [add() for _ in range(30)] * 2
    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(log.send, batches)) == 30
    log.assert_counts_match_events()
    assert len(log.column("id")) == 30
