"""A write as clients see it: committed first, and only then published and answered."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from touchline.bus.local import Bus
from touchline.matches.aggregates import as_blocks, match_counts
from touchline.matches.fixtures import fixture_columns, get_match, update_match
from touchline.matches.log import append
from touchline.matches.schemas import Entry, Match, MatchUpdate, NewMatch, Receipt
from touchline.store.database import Database
from touchline.web.fields import checked


def dashboard_channel(match_id: str) -> str:
    return f"dashboard:{match_id}"


def match_update(connection: Connection, match_id: str, even_deleted: bool = False) -> MatchUpdate:
    match = get_match(connection, match_id, even_deleted=even_deleted)
    return MatchUpdate(match=match, blocks=as_blocks(match_counts(connection, match_id)))


def announce(bus: Bus, update: MatchUpdate) -> None:
    bus.publish(dashboard_channel(update.match.id), update.model_dump_json())


def amend(database: Database, bus: Bus, match_id: str, changes: dict[str, Any]) -> Match:
    """Change a match's fixture, or whether it is `deleted`."""
    with database.write() as connection:
        match = get_match(connection, match_id, lock=True, even_deleted="deleted" in changes)
        if "deleted" not in changes:
            fixture = checked(NewMatch, match.model_dump() | changes, "body")
            changes = fixture_columns(connection, fixture)
        update_match(connection, match, changes)
        update = match_update(connection, match_id, even_deleted=True)
    announce(bus, update)
    return update.match


def submit(
    database: Database, bus: Bus, match_id: str, batch: Sequence[Entry], author: str | None
) -> Receipt:
    with database.write() as connection:
        stored = append(connection, match_id, batch, author)
        update = match_update(connection, match_id)
    if stored:
        announce(bus, update)
    return Receipt(stored=stored, match=update.match, server_time=time.time())
