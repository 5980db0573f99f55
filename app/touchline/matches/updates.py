"""A write as clients see it: committed first, and only then published and answered."""

import time
from collections.abc import Sequence

from sqlalchemy import Connection

from touchline.bus.local import FanOut
from touchline.matches.aggregates import as_blocks, match_counts
from touchline.matches.fixtures import get_match
from touchline.matches.log import append
from touchline.matches.schemas import Entry, MatchUpdate, Receipt
from touchline.store.database import Database


def dashboard_channel(match_id: str) -> str:
    return f"dashboard:{match_id}"


def match_update(connection: Connection, match_id: str) -> MatchUpdate:
    match = get_match(connection, match_id)
    return MatchUpdate(match=match, blocks=as_blocks(match_counts(connection, match_id)))


def submit(
    database: Database, channels: FanOut, match_id: str, batch: Sequence[Entry], author: str | None
) -> Receipt:
    with database.write() as connection:
        stored = append(connection, match_id, batch, author)
        update = match_update(connection, match_id)
    if stored:
        channels.publish(dashboard_channel(match_id), update.model_dump_json())
    return Receipt(stored=stored, match=update.match, server_time=time.time())
