"""Matches, events, entries and aggregates over REST."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from fastapi import APIRouter, BackgroundTasks, Body, Depends, Query
from fastapi.responses import Response
from sqlalchemy import func, select

from touchline.access.gate import Writer, needs
from touchline.football.events import EventType
from touchline.matches import events, fixtures
from touchline.matches.aggregates import as_blocks, match_counts
from touchline.matches.schemas import (
    MAX_BATCH,
    Add,
    Aggregates,
    Changes,
    Entry,
    Match,
    MatchChanges,
    NewEvent,
    NewMatch,
    Page,
    Receipt,
    StoredEvent,
)
from touchline.matches.search import PagedSearch
from touchline.matches.updates import amend, submit
from touchline.store.tables import entries
from touchline.web.problems import API
from touchline.web.responses import json_response
from touchline.web.services import Db, TheBus, service

router = APIRouter(prefix=f"{API}/matches", tags=["matches"], dependencies=[needs("read")])

_KICK_OFF = {"id": "5d0e", "kind": "clock", "period": 1, "state": "running", "seconds": 0}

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
    bus: TheBus,
    background: BackgroundTasks,
    after_write: Annotated[Callable[[Match], None], service("after_write")],
) -> Callable[[Sequence[Entry]], Receipt]:
    def write(batch: Sequence[Entry]) -> Receipt:
        receipt = submit(database, bus, match_id, batch, caller.token_id)
        background.add_task(after_write, receipt.match)
        return receipt

    return write


Write = Annotated[Callable[[Sequence[Entry]], Receipt], Depends(_writer)]


@router.post("", status_code=201)
def create_match(_: Writer, fixture: NewMatch, database: Db) -> Match:
    with database.write() as connection:
        match_id = fixtures.create_match(connection, fixtures.in_last_colours(connection, fixture))
        return fixtures.get_match(connection, match_id)


@router.get("")
def list_matches(database: Db, search: Annotated[PagedSearch, Query()]) -> Page[Match]:
    """Latest kickoff first."""
    with database.read() as connection:
        return fixtures.list_matches(connection, search.limit, search.offset, search)


@router.get("/{match_id}")
async def get_match(match: NamedMatch) -> Match:
    return match


@router.patch("/{match_id}")
def change_match(
    _: Writer, match_id: str, changes: MatchChanges, database: Db, bus: TheBus
) -> Match:
    return amend(database, bus, match_id, changes.model_dump(exclude_unset=True))


@router.delete("/{match_id}")
def delete_match(_: Writer, match_id: str, database: Db, bus: TheBus) -> Match:
    """Takes it out of lists and of the library. Nothing is erased."""
    return amend(database, bus, match_id, {"deleted": True})


@router.post("/{match_id}/restore")
def restore_match(_: Writer, match_id: str, database: Db, bus: TheBus) -> Match:
    return amend(database, bus, match_id, {"deleted": False})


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
) -> Response:
    """In order of match time."""
    with database.read() as connection:
        return json_response(events.list_events(connection, match, limit, offset, type))


@router.get("/{match_id}/changes", response_model=Changes)
def changes(
    match_id: str,
    database: Db,
    since: Annotated[Offset, Query(description="The match's `revision` that you have")] = 0,
) -> Response:
    """The events that people have added, changed or deleted since a revision."""
    with database.read() as connection:
        match = fixtures.get_match(connection, match_id)
        changed = events.changed_since(connection, match_id, since)
    return json_response({"match": match, "events": changed})


@router.post("/{match_id}/entries")
def add_entries(
    batch: Annotated[list[Entry], Body(max_length=MAX_BATCH, examples=[[_KICK_OFF]])],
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
