"""The stored counts of each block."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np
from sqlalchemy import Connection, delete, insert, select

from touchline.football.clock import BLOCKS, NORMAL_BLOCKS
from touchline.football.counts import COLUMNS, GOALS, MAPS, Counts, count, no_counts, zone_maps
from touchline.matches.events import events_in_block
from touchline.matches.schemas import Block, Source, ZoneCounts
from touchline.store.tables import aggregates

_STORED_AS = "<i4"


def read_counts(connection: Connection, match_ids: Collection[str]) -> dict[str, Counts]:
    """A match without events gives zeros."""
    found: dict[str, Counts] = defaultdict(no_counts)
    query = select(aggregates).where(aggregates.c.match_id.in_(match_ids))
    for match_id, block, stored in connection.execute(query):
        found[match_id][block - 1] = np.frombuffer(stored, _STORED_AS).reshape(-1, COLUMNS)
    return found


def match_counts(connection: Connection, match_id: str) -> Counts:
    return read_counts(connection, [match_id])[match_id]


def store_counts(
    connection: Connection, match_id: str, counts: Counts, blocks: Collection[int]
) -> dict[str, int]:
    """Store some blocks of a match's counts, and give the goal columns for the match's row."""
    ours = (aggregates.c.match_id == match_id, aggregates.c.block.in_(blocks))
    connection.execute(delete(aggregates).where(*ours))
    rows = [
        {
            "match_id": match_id,
            "block": block,
            "counts": counts[block - 1].astype(_STORED_AS).tobytes(),
        }
        for block in blocks
        if counts[block - 1].any()
    ]
    if rows:
        connection.execute(insert(aggregates), rows)
    home, away = counts[..., GOALS].sum(axis=0).tolist()
    return {"home_goals": home, "away_goals": away}


def recount(
    connection: Connection, match_id: str, blocks: Collection[int], sources: Sequence[Source]
) -> dict[str, int]:
    counts = match_counts(connection, match_id)
    for block in blocks:
        counted = events_in_block(connection, match_id, block, sources)
        counts[block - 1] = count(counted)[block - 1]
    return store_counts(connection, match_id, counts, blocks)


def as_zone_counts(maps: Counts) -> ZoneCounts:
    return ZoneCounts(**dict(zip(MAPS, maps.tolist(), strict=True)))


def as_blocks(counts: Counts) -> list[Block]:
    """The six of normal time, and both of extra time if either has an event."""
    shown = BLOCKS if counts[NORMAL_BLOCKS:].any() else NORMAL_BLOCKS
    return [
        Block(block=block, home=as_zone_counts(home), away=as_zone_counts(away))
        for block, (home, away) in enumerate(zone_maps(counts[:shown]), start=1)
    ]
