"""Reads and adds the rows of a match's events."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from touchline.football.clock import block_span
from touchline.football.events import Event, EventType
from touchline.store.tables import events

EVENT_COLUMNS = [events.c[name] for name in Event._fields]
EventRow = tuple[Any, ...]
_ROW = ("match_id", "position", "source", "clocked", "deleted", *Event._fields)
_IN_ORDER = (events.c.period, events.c.seconds, events.c.position)


def _standing(match_id: str) -> ColumnElement[bool]:
    return (events.c.match_id == match_id) & ~events.c.deleted


def event_row(match_id: str, event: Event, position: int, source: str, clocked: bool) -> EventRow:
    return (match_id, position, source, clocked, False, *event)


def insert_events(connection: Connection, rows: list[EventRow]) -> None:
    """Straight to the driver: SQLAlchemy's work on each row would double an import's time."""
    marks = ", ".join(["?" if connection.dialect.paramstyle == "qmark" else "%s"] * len(_ROW))
    if rows:
        connection.exec_driver_sql(f"INSERT INTO events ({', '.join(_ROW)}) VALUES ({marks})", rows)


def events_in_block(connection: Connection, match_id: str, block: int) -> Iterable[Event]:
    period, start, end = block_span(block)
    within = (events.c.period == period, events.c.seconds >= start, events.c.seconds < end)
    query = select(*EVENT_COLUMNS).where(_standing(match_id), *within).order_by(*_IN_ORDER)
    return map(Event._make, connection.execute(query).all())


def list_events(
    connection: Connection, match_id: str, limit: int, offset: int, kind: EventType | None = None
) -> dict[str, Any]:
    wanted = _standing(match_id) & (events.c.type == kind) if kind else _standing(match_id)
    query = select(*EVENT_COLUMNS, events.c.source).where(wanted).order_by(*_IN_ORDER)
    items = [dict(row) for row in connection.execute(query.limit(limit).offset(offset)).mappings()]
    return {"items": items, "total": connection.scalar(select(func.count()).where(wanted))}


def latest_event_time(connection: Connection, match_id: str) -> tuple[int, float]:
    """Period and seconds; the kick-off if there is no event."""
    query = select(events.c.period, events.c.seconds).where(_standing(match_id))
    row = connection.execute(
        query.order_by(*(column.desc() for column in _IN_ORDER)).limit(1)
    ).first()
    return (row.period, row.seconds) if row else (1, 0.0)
