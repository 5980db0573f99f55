"""Matches, events, entries and aggregates over REST."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from fastapi import APIRouter, BackgroundTasks, Body, Depends, Query
from sqlalchemy import func, select

from touchline.access.gate import Writer, needs
from touchline.football.events import EventType
from touchline.matches import events, fixtures
from touchline.matches.aggregates import as_blocks, match_counts
from touchline.matches.schemas import (
    MAX_BATCH,
    Add,
    Aggregates,
    Entry,
    Match,
    NewEvent,
    NewMatch,
    Page,
    Receipt,
    StoredEvent,
)
from touchline.matches.updates import submit
from touchline.store.tables import entries
from touchline.web.problems import API
from touchline.web.services import Channels, Db, service

router = APIRouter(prefix=f"{API}/matches", tags=["matches"], dependencies=[needs("read")])

Offset = Annotated[int, Query(ge=0, lt=2**31)]
BatchLimit = Annotated[int, Query(ge=1, le=MAX_BATCH)]


def _named_match(match_id: str, database: Db) -> Match:
    with database.read() as connection:
        return fixtures.get_match(connection, match_id)


NamedMatch = Annotated[Match, Depends(_named_match)]


async def _writer(
    caller: Writer,
    match_id: str,
    database: Db,
    channels: Channels,
    background: BackgroundTasks,
    after_write: Annotated[Callable[[Match], None], service("after_write")],
) -> Callable[[Sequence[Entry]], Receipt]:
    def write(batch: Sequence[Entry]) -> Receipt:
        receipt = submit(database, channels, match_id, batch, caller.token_id)
        background.add_task(after_write, receipt.match)
        return receipt

    return write


Write = Annotated[Callable[[Sequence[Entry]], Receipt], Depends(_writer)]


@router.post("", status_code=201)
def create_match(_: Writer, fixture: NewMatch, database: Db) -> Match:
    with database.write() as connection:
        return fixtures.get_match(connection, fixtures.create_match(connection, fixture))


@router.get("")
def list_matches(
    database: Db, limit: Annotated[int, Query(ge=1, le=500)] = 100, offset: Offset = 0
) -> Page[Match]:
    """Latest kickoff first."""
    with database.read() as connection:
        return fixtures.list_matches(connection, limit, offset)


@router.get("/{match_id}")
async def get_match(match: NamedMatch) -> Match:
    return match


@router.post("/{match_id}/events")
def add_events(
    batch: Annotated[list[NewEvent], Body(max_length=MAX_BATCH)],
    write: Write,
) -> Receipt:
    """Stores all of the events or none. A known id is ignored."""
    adds = [Add(kind="add", **vars(event)) for event in batch]
    return write(adds)


@router.get("/{match_id}/events", response_model=Page[StoredEvent])
def list_events(
    match: NamedMatch,
    database: Db,
    limit: BatchLimit = MAX_BATCH,
    offset: Offset = 0,
    type: EventType | None = None,
) -> dict[str, Any]:
    """In order of match time."""
    with database.read() as connection:
        return events.list_events(connection, match.id, limit, offset, type)


@router.post("/{match_id}/entries")
def add_entries(
    batch: Annotated[list[Entry], Body(max_length=MAX_BATCH)],
    write: Write,
) -> Receipt:
    """Applies all of the entries, in order, or none. A known id is ignored."""
    return write(batch)


@router.get("/{match_id}/entries")
def list_entries(
    match: NamedMatch, database: Db, limit: BatchLimit = MAX_BATCH, offset: Offset = 0
) -> Page[dict[str, Any]]:
    """The log, oldest first."""
    ours = entries.c.match_id == match.id
    query = select(entries).where(ours).order_by(entries.c.position).limit(limit).offset(offset)
    with database.read() as connection:
        rows = connection.execute(query).all()
        total = connection.execute(select(func.count()).where(ours)).scalar_one()
    items = [row.body | {"author": row.author, "received_at": row.received_at} for row in rows]
    return Page(items=items, total=total)


@router.get("/{match_id}/aggregates")
def aggregates(match: NamedMatch, database: Db) -> Aggregates:
    with database.read() as connection:
        return Aggregates(blocks=as_blocks(match_counts(connection, match.id)))
