"""Stores a match that was read from a file."""

import hashlib
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import cached_property
from secrets import token_hex
from typing import Literal

from pydantic_core import to_json
from sqlalchemy import Connection, delete, insert, select

from touchline.football.clock import BLOCKS, Clock
from touchline.football.counts import GOALS, ZONE_COLUMNS, Counts, count
from touchline.football.events import Event, goals_in
from touchline.football.pitch import SIDES
from touchline.matches.aggregates import match_counts, recount, store_counts
from touchline.matches.events import event_row, insert_events
from touchline.matches.fixtures import create_match, fixture_columns, get_match, update_match
from touchline.matches.log import next_position
from touchline.matches.schemas import NewMatch
from touchline.matches.teams import find_team, team_key
from touchline.store.database import Database
from touchline.store.tables import entries, events, matches

Outcome = Literal["imported", "updated", "unchanged", "left deleted"]
Official = dict[str, tuple[int, int]]  # as the matches table has it

_ALL_BLOCKS = range(1, BLOCKS + 1)


@dataclass(frozen=True)
class ImportedMatch:
    source: str
    source_id: str | None
    fixture: NewMatch
    events: list[Event]  # in order of time
    official: Official | None
    score_known: bool = True

    @property
    def key(self) -> str:
        teams = map(team_key, (self.fixture.home, self.fixture.away))
        fixture = " / ".join([str(self.fixture.kickoff.date()), *teams])
        return f"{self.source}:{self.source_id or fixture}"

    def score(self) -> tuple[int, int] | None:
        if self.official:
            return self.official["final"]
        return goals_in(self.events) if self.score_known else None

    def score_mismatch(self) -> str | None:
        if not self.official or self.official["final"] == (logged := goals_in(self.events)):
            return None
        return "the events add up to {}–{}; the official {}–{} is kept".format(
            *logged, *self.official["final"]
        )

    @cached_property
    def counts(self) -> Counts:
        return count(self.events)

    @cached_property
    def digest(self) -> str:
        """Of what the file means, so that saving it in another layout changes nothing."""
        meaning = [self.fixture, self.official, self.score_known, self.events]
        return hashlib.sha256(to_json(meaning)).hexdigest()


def outcome_of(connection: Connection, imported: ImportedMatch) -> Outcome:
    return _find(connection, imported)[0]


def _find(connection: Connection, imported: ImportedMatch) -> tuple[Outcome, str]:
    query = select(matches.c.id, matches.c.source_digest, matches.c.deleted)
    if known := connection.execute(query.filter_by(source_key=imported.key)).first():
        same = known.source_digest == imported.digest
        return "left deleted" if known.deleted else "unchanged" if same else "updated", known.id
    original = None if imported.source_id else _exported_from(connection, imported)
    return ("unchanged", original) if original else ("imported", "")


def _exported_from(connection: Connection, imported: ImportedMatch) -> str | None:
    """The stored match that this is a plain export of."""
    fixture = imported.fixture
    teams = {f"{side}_id": find_team(connection, getattr(fixture, side)) for side in SIDES}
    query = select(matches.c.id).filter_by(kickoff=fixture.kickoff, deleted=False, **teams)
    shown = [*range(ZONE_COLUMNS), GOALS]
    for match_id in connection.scalars(query).all():
        if (match_counts(connection, match_id) == imported.counts)[..., shown].all():
            return str(match_id)
    return None


def save(database: Database, imported: ImportedMatch) -> tuple[Outcome, str]:
    """All of it or nothing. A changed file replaces its events, but not what users changed.

    Gives the match's id too.
    """
    counts, digest = imported.counts, imported.digest  # before the write lock is taken
    with database.write() as connection:
        outcome, match_id = _find(connection, imported)
        if outcome in ("unchanged", "left deleted"):
            return outcome, match_id
        match_id = match_id or create_match(connection, imported.fixture)
        match = get_match(connection, match_id, lock=True)
        kept = _drop_untouched(connection, match_id, imported.source) if match.revision else set()
        rows = [
            event_row(match_id, match.revision + 1, event, position, imported.source, clocked=False)
            for position, event in enumerate(imported.events)
            if event.id not in kept
        ]
        insert_events(connection, rows)
        _log(connection, match_id, {"source_key": imported.key, "digest": digest})
        fixture = fixture_columns(connection, imported.fixture)
        columns = {
            **{name: fixture[name] for name in ("home_id", "away_id", "kickoff")},
            **(
                recount(connection, match_id, _ALL_BLOCKS, match.sources)
                if kept
                else store_counts(connection, match_id, counts, _ALL_BLOCKS)
            ),
            "official": imported.official,
            "score_known": imported.score_known,
            "source_key": imported.key,
            "source_digest": digest,
            "finished": True,
            "clock": asdict(Clock(max(2, imported.events[-1].period), "finished")),
        }
        update_match(connection, match, columns)
    return outcome, match_id


def _drop_untouched(connection: Connection, match_id: str, source: str) -> set[str]:
    """Remove the last import's events that no entry has changed, and give the ids that remain."""
    changes = connection.scalars(select(entries.c.replaced).where(entries.c.match_id == match_id))
    touched = {change["id"] for change in changes if change}
    ours = events.c.match_id == match_id
    connection.execute(
        delete(events).where(ours, events.c.source == source, events.c.id.not_in(touched))
    )
    return set(connection.scalars(select(events.c.id).where(ours)))


def _log(connection: Connection, match_id: str, details: dict[str, str]) -> None:
    entry = {"id": token_hex(16), "kind": "import"}
    place = {"match_id": match_id, "position": next_position(connection, match_id)}
    row = {**place, **entry, "body": entry | details, "received_at": datetime.now(UTC)}
    connection.execute(insert(entries), row)
