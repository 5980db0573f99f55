"""Stores a feed's frames, and reads them back."""

from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import Connection, insert, select

from touchline.football.clock import PERIODS
from touchline.football.frames import Frame
from touchline.store.database import Database
from touchline.store.tables import recordings
from touchline.tracking.packing import pack, unpack

LONGEST_ROW_S = 10.0
READ_AT_ONCE_S = 60.0


def packed_rows(match_id: str, frames: Iterable[Frame]) -> list[dict[str, Any]]:
    runs: list[list[Frame]] = []
    for frame in frames:
        run = runs[-1] if runs else []
        follows = run and frame.period == run[0].period and frame.seconds >= run[-1].seconds
        if follows and frame.seconds - run[0].seconds <= LONGEST_ROW_S:
            run.append(frame)
        else:
            runs.append([frame])
    return [
        {"match_id": match_id, "period": run[0].period, "frames": pack(run)}
        | {"first_s": run[0].seconds, "last_s": run[-1].seconds}
        for run in runs
    ]


def store_rows(connection: Connection, rows: list[dict[str, Any]]) -> None:
    if rows:
        connection.execute(insert(recordings), rows)


def frames_between(
    connection: Connection, match_id: str, period: int, start_s: float, end_s: float
) -> list[Frame]:
    """In order, up to but not at `end_s`. An instant that was sent twice is as it was last seen."""
    near = recordings.c.first_s.between(start_s - LONGEST_ROW_S, end_s)
    query = select(recordings.c.frames).filter_by(match_id=match_id, period=period)
    rows = connection.scalars(
        query.where(near, recordings.c.last_s >= start_s).order_by(recordings.c.id)
    )
    frames = {frame.seconds: frame for row in rows for frame in unpack(period, row)}
    return [frames[seconds] for seconds in sorted(frames) if start_s <= seconds < end_s]


def recorded_frames(database: Database, match_id: str) -> Iterator[list[Frame]]:
    """A minute at a time, holding no connection in between."""
    for period in range(1, PERIODS + 1):
        query = select(recordings.c.first_s, recordings.c.last_s)
        with database.read() as connection:
            spans = connection.execute(query.filter_by(match_id=match_id, period=period)).all()
        for minute in sorted({edge // READ_AT_ONCE_S for span in spans for edge in span}):
            start_s = minute * READ_AT_ONCE_S
            with database.read() as connection:
                frames = frames_between(
                    connection, match_id, period, start_s, start_s + READ_AT_ONCE_S
                )
            yield frames
