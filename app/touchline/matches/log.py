"""Appends entries to a match's log, and keeps its events, clock and aggregates in step."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, func, insert, select, update

from touchline.errors import Refused
from touchline.football.clock import BLOCKS, Clock, block_of, block_span
from touchline.football.events import Event
from touchline.matches.aggregates import recount
from touchline.matches.corrections import Correction, corrected
from touchline.matches.events import EVENT_COLUMNS, EventRow, event_row, insert_events
from touchline.matches.fixtures import get_match, update_match
from touchline.matches.schemas import (
    Add,
    ChooseSource,
    ConfirmScore,
    Delete,
    Edit,
    Entry,
    SetClock,
    Swap,
    Undo,
)
from touchline.matches.sources import TRACKING, Sources
from touchline.store.tables import entries, events

Change = dict[str, Any]  # an event's id, with `deleted` or with all its other fields

_CORRECTION: TypeAdapter[Correction] = TypeAdapter(Correction)
_UPDATE_EVENT = update(events).where(
    events.c.match_id == bindparam("the_match"), events.c.id == bindparam("the_event")
)


def append(
    connection: Connection, match_id: str, batch: Sequence[Entry], author: str | None
) -> int:
    """Apply entries in order, skipping known ids, and say how many were new."""
    log = _Log(connection, match_id, author)
    known = log.known_ids([entry.id for entry in batch])
    stored = 0
    for index, entry in enumerate(batch):
        if entry.id not in known:
            known.add(entry.id)
            try:
                log.apply(entry)
            except Refused as refusal:
                raise Refused(f"body[{index}].{refusal.field}", refusal.cause) from None
            stored += 1
    if stored:
        log.finish()
    return stored


def next_position(connection: Connection, match_id: str) -> int:
    last = connection.scalar(
        select(func.max(entries.c.position)).where(entries.c.match_id == match_id)
    )
    return 1 + (last or 0)


def last_received(connection: Connection, match_id: str) -> datetime | None:
    query = select(entries.c.received_at).filter_by(match_id=match_id)
    last: datetime | None = connection.scalar(query.order_by(entries.c.position.desc()).limit(1))
    return last


def _score_known(known: bool | None, entry: Entry) -> bool | None:
    """A feed sees no goals. Whoever logs play from the start is taken to log them too."""
    if isinstance(entry, ConfirmScore) or (isinstance(entry, Add) and entry.type == "goal"):
        return True
    if known is None and isinstance(entry, Add):
        return entry.source != TRACKING
    return False if known is None and isinstance(entry, SetClock) and entry.by_feed else known


class _Log:
    """One write to one match. New rows wait in lists, so a batch of adds is two statements."""

    def __init__(self, connection: Connection, match_id: str, author: str | None) -> None:
        self.connection, self.author = connection, author
        self.match = get_match(connection, match_id, lock=True)
        self.clock, self.score_known = self.match.clock, self.match.score_known
        self.sources = Sources(self.match.sources)
        self.revision = self.match.revision + 1
        self.now = datetime.now(UTC)
        self.position = next_position(connection, match_id)
        self.our_entries = entries.c.match_id == match_id
        self.our_events = events.c.match_id == match_id
        self.new_entries: list[dict[str, Any]] = []
        self.new_events: list[EventRow] = []
        self.touched_blocks: set[int] = set()
        query = select(entries.c.position, entries.c.body).order_by(entries.c.position)
        rows = connection.execute(
            query.where(self.our_entries, entries.c.kind.in_(["clock", "swap"]))
        )
        self.corrections = {position: _CORRECTION.validate_python(body) for position, body in rows}
        self.revisions = {"": 0} | {entry.id: at for at, entry in self.corrections.items()}

    def known_ids(self, ids: list[str]) -> set[str]:
        logged = select(entries.c.id).where(self.our_entries, entries.c.id.in_(ids))
        imported = select(events.c.id).where(self.our_events, events.c.id.in_(ids))
        return set(self.connection.scalars(logged.union(imported)))

    def apply(self, entry: Entry) -> None:
        replaced = None
        if isinstance(entry, Add):
            replaced = self._add(entry)
        else:
            self._flush()
        if isinstance(entry, Edit):
            replaced = self._change(entry.event.event()._asdict(), self._made_at(entry), "event.id")
        elif isinstance(entry, Delete):
            replaced = self._change(
                {"id": entry.event_id, "deleted": True}, self.position, "event_id"
            )
        elif isinstance(entry, Undo):
            replaced = self._undo(entry)
        elif isinstance(entry, SetClock):
            self._set_clock(entry)
        elif isinstance(entry, ChooseSource):
            self.sources.choose(entry)
        if isinstance(entry, SetClock | Swap):
            self._correct(entry)
        self.score_known = _score_known(self.score_known, entry)
        self.new_entries.append(
            {
                "match_id": self.match.id,
                "position": self.position,
                "id": entry.id,
                "kind": entry.kind,
                "body": entry.model_dump(exclude_none=True),
                "replaced": replaced,
                "author": self.author,
                "received_at": self.now,
            }
        )
        self.position += 1

    def finish(self) -> None:
        self._flush()
        periods = {block_span(block)[0] for block in self.touched_blocks}
        changed = self.sources.settle(self.connection, self.match.id, periods)
        self.touched_blocks |= {b for b in range(1, BLOCKS + 1) if block_span(b)[0] in changed}
        sources = self.sources.as_list()
        columns = {
            "clock": asdict(self.clock),
            "score_known": self.score_known,
            "sources": [source.model_dump() for source in sources],
            "finished": self.clock.state == "finished" or self.match.source_key is not None,
            **recount(self.connection, self.match.id, self.touched_blocks, sources),
        }
        update_match(self.connection, self.match, columns)

    def _flush(self) -> None:
        if self.new_entries:
            self.connection.execute(insert(entries), self.new_entries)
        insert_events(self.connection, self.new_events)
        self.new_entries, self.new_events = [], []

    def _made_at(self, entry: Entry) -> int:
        """The last position in the log that the entry's maker had taken into account."""
        if entry.clock_revision is None:
            return self.position
        if entry.clock_revision not in self.revisions:
            raise Refused("clock_revision", "no clock or swap entry of this match has this id")
        return self.revisions[entry.clock_revision]

    def _caught_up(self, event: Event, since: int, clocked: bool) -> Event:
        later = (correction for at, correction in self.corrections.items() if at > since)
        event = corrected(event, later, clocked)
        self._touch(event)
        return event

    def _touch(self, event: Event) -> None:
        self.touched_blocks.add(block_of(event.period, event.seconds))

    def _add(self, entry: Add) -> Change:
        clocked = entry.clock_revision is not None
        if entry.source == TRACKING:
            self.sources.note_tracking(entry.period)
        event = self._caught_up(entry.event(), self._made_at(entry), clocked)
        self.new_events.append(
            event_row(self.match.id, self.revision, event, self.position, entry.source, clocked)
        )
        return {"id": event.id, "deleted": True}

    def _change(self, change: Change, since: int, field: str) -> Change:
        """Change one event, and give the change that would put it back."""
        query = select(*EVENT_COLUMNS, events.c.clocked, events.c.deleted)
        row = self.connection.execute(
            query.where(self.our_events, events.c.id == change["id"])
        ).first()
        if row is None:
            raise Refused(field, "this match has no such event")
        self._touch(Event._make(row[: len(Event._fields)]))
        if "deleted" not in change:
            change = self._caught_up(Event(**change), since, row.clocked)._asdict()
        self._update([change])
        return {name: getattr(row, name) for name in change}

    def _update(self, changes: list[Change]) -> None:
        shared = {"the_match": self.match.id, "revision": self.revision}
        if keyed := [{**change, **shared, "the_event": change["id"]} for change in changes]:
            self.connection.execute(_UPDATE_EVENT, keyed)

    def _undo(self, entry: Undo) -> Change:
        query = select(entries.c.replaced, entries.c.position)
        row = self.connection.execute(
            query.where(self.our_entries, entries.c.id == entry.entry_id)
        ).first()
        if row is None or row.replaced is None:
            raise Refused("entry_id", "this match has no add, edit, delete or undo with this id")
        return self._change(row.replaced, row.position, "entry_id")

    def _set_clock(self, entry: SetClock) -> None:
        now = self.now.timestamp()
        at = now if entry.at is None else min(entry.at, now)
        seen = entry.clock_revision == self.clock.revision
        # One that waited in a queue must not overrule a later one from another device.
        if seen or (not entry.by_feed and (at >= self.clock.at or self.clock.by_feed)):
            self.clock = Clock(entry.period, entry.state, entry.seconds, at, by_feed=entry.by_feed)

    def _correct(self, entry: Correction) -> None:
        self.clock = replace(self.clock, revision=entry.id)
        self.corrections[self.position] = entry
        self.revisions[entry.id] = self.position
        if isinstance(entry, SetClock) and not entry.shift_s:
            return
        query = select(*EVENT_COLUMNS, events.c.clocked).where(events.c.source != TRACKING)
        rows = self.connection.execute(
            query.where(self.our_events, events.c.period == entry.period)
        )
        changes = []
        for *fields, clocked in rows.all():
            before = Event._make(fields)
            if (after := corrected(before, [entry], clocked)) != before:
                self._touch(before)
                self._touch(after)
                changes.append(after._asdict())
        self._update(changes)
