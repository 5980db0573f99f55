"""Reads and adds the rows of a match's events."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Result, func, select

from touchline.football.clock import block_span
from touchline.football.events import Event, EventType
from touchline.matches.schemas import Match, Source
from touchline.matches.sources import TRACKING, set_aside
from touchline.store.tables import events

EVENT_COLUMNS = [events.c[name] for name in Event._fields]
EventRow = tuple[Any, ...]
_ROW = ("match_id", "revision", "position", "source", "clocked", "deleted", *Event._fields)
_IN_ORDER = (events.c.period, events.c.seconds, events.c.position)


def _standing(match_id: str) -> ColumnElement[bool]:
    return (events.c.match_id == match_id) & ~events.c.deleted


def event_row(
    match_id: str, revision: int, event: Event, position: int, source: str, clocked: bool
) -> EventRow:
    return (match_id, revision, position, source, clocked, False, *event)


def insert_events(connection: Connection, rows: list[EventRow]) -> None:
    """Straight to the driver: SQLAlchemy's work on each row would double an import's time."""
    marks = ", ".join(["?" if connection.dialect.paramstyle == "qmark" else "%s"] * len(_ROW))
    if rows:
        connection.exec_driver_sql(f"INSERT INTO events ({', '.join(_ROW)}) VALUES ({marks})", rows)


def _counted(
    connection: Connection, match_id: str, sources: Sequence[Source], *within: ColumnElement[bool]
) -> Iterable[Event]:
    query = select(*EVENT_COLUMNS).where(_standing(match_id), ~set_aside(sources), *within)
    return map(Event._make, connection.execute(query.order_by(*_IN_ORDER)).all())


def events_in_block(
    connection: Connection, match_id: str, block: int, sources: Sequence[Source]
) -> Iterable[Event]:
    period, start, end = block_span(block)
    within = (events.c.period == period, events.c.seconds >= start, events.c.seconds < end)
    return _counted(connection, match_id, sources, *within)


def counted_events(connection: Connection, match: Match) -> list[Event]:
    return list(_counted(connection, match.id, match.sources))


def list_events(
    connection: Connection, match: Match, limit: int, offset: int, kind: EventType | None = None
) -> dict[str, Any]:
    """All that people logged, and what counts of the tracking's."""
    unused = (events.c.source == TRACKING) & set_aside(match.sources)
    wanted = [_standing(match.id), ~unused, *([events.c.type == kind] if kind else [])]
    query = select(*EVENT_COLUMNS, events.c.source).where(*wanted).order_by(*_IN_ORDER)
    items = _as_dicts(connection.execute(query.limit(limit).offset(offset)))
    return {"items": items, "total": connection.scalar(select(func.count()).where(*wanted))}


def changed_since(connection: Connection, match_id: str, revision: int) -> list[dict[str, Any]]:
    query = select(*EVENT_COLUMNS, events.c.source, events.c.deleted).where(
        events.c.match_id == match_id, events.c.revision > revision, events.c.source != TRACKING
    )
    return _as_dicts(connection.execute(query.order_by(events.c.position)))


def _as_dicts(result: Result[Any]) -> list[dict[str, Any]]:
    names = list(map(str, result.keys()))
    return [dict(zip(names, row, strict=True)) for row in result.all()]


def latest_event_time(connection: Connection, match_id: str) -> tuple[int, float]:
    """Period and seconds; the kick-off if there is no event."""
    query = select(events.c.period, events.c.seconds).where(_standing(match_id))
    row = connection.execute(
        query.order_by(*(column.desc() for column in _IN_ORDER)).limit(1)
    ).first()
    return (row.period, row.seconds) if row else (1, 0.0)
