"""Stores a match that was read from a file."""

import hashlib
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from secrets import token_hex
from typing import Literal

from pydantic_core import to_json
from sqlalchemy import Connection, delete, insert, select

from touchline.football.clock import BLOCKS, Clock
from touchline.football.counts import count
from touchline.football.events import Event
from touchline.matches.aggregates import recount, store_counts
from touchline.matches.events import event_row, insert_events
from touchline.matches.fixtures import create_match, fixture_columns, get_match, update_match
from touchline.matches.log import next_position
from touchline.matches.schemas import NewMatch
from touchline.store.database import Database
from touchline.store.tables import entries, events, matches

Outcome = Literal["imported", "updated", "unchanged"]

_ALL_BLOCKS = range(1, BLOCKS + 1)


@dataclass(frozen=True)
class ImportedMatch:
    source: str
    source_id: str
    fixture: NewMatch
    events: list[Event]  # in order of time
    official: dict[str, tuple[int, int]] | None  # as the matches table has it

    @property
    def key(self) -> str:
        return f"{self.source}:{self.source_id}"

    def score_mismatch(self) -> str | None:
        scorers = [event.team for event in self.events if event.type == "goal"]
        logged = scorers.count("home"), scorers.count("away")
        if not self.official or self.official["final"] == logged:
            return None
        return "{} v {} ({}): the events add up to {}–{}; the official {}–{} is kept".format(
            self.fixture.home, self.fixture.away, self.key, *logged, *self.official["final"]
        )

    def digest(self) -> str:
        """Of what the file means, so that saving it in another layout changes nothing."""
        return hashlib.sha256(to_json([self.fixture, self.official, self.events])).hexdigest()


def save(database: Database, imported: ImportedMatch) -> Outcome:
    """All of it or nothing. A changed file replaces its events, but not what users changed."""
    digest = imported.digest()
    with database.write() as connection:
        find = select(matches.c.id, matches.c.source_digest).where(
            matches.c.source_key == imported.key
        )
        known = connection.execute(find).first()
        if known and known.source_digest == digest:
            return "unchanged"
        match_id = known.id if known else create_match(connection, imported.fixture)
        match = get_match(connection, match_id, lock=True)
        kept = _drop_untouched(connection, match_id, imported.source) if known else set()
        _add_events(connection, match_id, imported, kept)
        _log(connection, match_id, {"source_key": imported.key, "digest": digest})
        last_period = max(2, imported.events[-1].period)
        columns = {
            **fixture_columns(connection, imported.fixture),
            **(
                recount(connection, match_id, _ALL_BLOCKS)
                if kept
                else store_counts(connection, match_id, count(imported.events), _ALL_BLOCKS)
            ),
            "official": imported.official,
            "source_key": imported.key,
            "source_digest": digest,
            "finished": True,
            "clock": asdict(Clock(last_period, "finished")),
        }
        update_match(connection, match, columns)
    return "updated" if known else "imported"


def _drop_untouched(connection: Connection, match_id: str, source: str) -> set[str]:
    """Remove the last import's events that no entry has changed, and give the ids that remain."""
    changes = connection.scalars(select(entries.c.replaced).where(entries.c.match_id == match_id))
    touched = {change["id"] for change in changes if change}
    ours = events.c.match_id == match_id
    connection.execute(
        delete(events).where(ours, events.c.source == source, events.c.id.not_in(touched))
    )
    return set(connection.scalars(select(events.c.id).where(ours)))


def _add_events(
    connection: Connection, match_id: str, imported: ImportedMatch, kept: set[str]
) -> None:
    rows = [
        event_row(match_id, event, position, imported.source, clocked=False)
        for position, event in enumerate(imported.events)
        if event.id not in kept
    ]
    insert_events(connection, rows)


def _log(connection: Connection, match_id: str, details: dict[str, str]) -> None:
    entry = {"id": token_hex(16), "kind": "import"}
    place = {"match_id": match_id, "position": next_position(connection, match_id)}
    row = {**place, **entry, "body": entry | details, "received_at": datetime.now(UTC)}
    connection.execute(insert(entries), row)
