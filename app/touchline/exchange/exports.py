"""A match's data as files, and the templates for typing one in."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Literal

from touchline.errors import Refused
from touchline.exchange import count_rows, event_rows, sportscode
from touchline.exchange.grids import write_csv, write_xlsx
from touchline.exchange.rows import ZONE_COLUMNS
from touchline.football.clock import NORMAL_BLOCKS
from touchline.football.counts import MAPS
from touchline.football.pitch import SIDES
from touchline.matches.aggregates import match_counts
from touchline.matches.events import counted_events
from touchline.matches.schemas import Match
from touchline.opportunity.danger import danger
from touchline.store.database import Database
from touchline.tracking.messages import as_message
from touchline.tracking.recording import recorded_frames

What = Literal["events", "aggregates", "moments", "frames"]
Format = Literal["csv", "xlsx", "xml", "jsonl"]

FORMATS: dict[What, tuple[Format, ...]] = {
    "events": ("csv", "xlsx", "xml"),
    "aggregates": ("csv", "xlsx"),
    "moments": ("xml",),
    "frames": ("jsonl",),
}
MEDIA_TYPES: dict[Format, str] = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "xml": "application/xml",
    "jsonl": "application/jsonl",
}
EXPORTED_MOMENTS = 40

_WRITERS = {"csv": write_csv, "xlsx": write_xlsx}


def file_name(match: Match, what: What, format: Format) -> str:
    teams = (re.sub(r"\W+", "-", name).strip("-")[:30] for name in (match.home, match.away))
    return "{:%Y-%m-%d}_{}_{}_{}_{}.{}".format(match.kickoff, *teams, match.id, what, format)


def export(
    database: Database,
    matches: Sequence[Match],
    what: What,
    format: Format,
    offsets: Sequence[float] = (),
) -> Iterable[bytes]:
    """One file. Only a sheet can hold several matches."""
    if format not in FORMATS[what]:
        raise Refused("format", f"{what} come as {' or '.join(FORMATS[what])}")
    if format not in _WRITERS and len(matches) > 1:
        raise Refused("format", f"a file of {format} holds one match; export to a folder")
    if what == "frames":
        return _frame_lines(database, matches[0])
    with database.read() as connection:
        if format == "xml":
            [match] = matches
            if what == "events":
                clips = sportscode.event_clips(match, counted_events(connection, match))
            else:
                moments = danger(connection, match.id, most=EXPORTED_MOMENTS).moments
                clips = sportscode.moment_clips(match, moments)
            return [sportscode.write_timeline(list(clips), offsets)]
        tables = (
            event_rows.write_events(match, counted_events(connection, match))
            if what == "events"
            else count_rows.write_counts(match, match_counts(connection, match.id))
            for match in matches
        )
        header = event_rows.HEADER if what == "events" else count_rows.HEADER
        return [_WRITERS[format](chain([header], chain.from_iterable(tables)))]


def _frame_lines(database: Database, match: Match) -> Iterator[bytes]:
    for frames in recorded_frames(database, match.id):
        yield "".join(json.dumps(as_message(frame)) + "\n" for frame in frames).encode()


def template(what: Literal["events", "aggregates"], format: Literal["csv", "xlsx"]) -> bytes:
    """With made-up teams to type over."""
    fixture = ["2027-01-02 15:00", "Reds", "Blues"]
    body: list[list[Any]]
    if what == "events":
        columns = ["period", "time", "team", "type", "zone", "success"]
        body = [
            [1, "00:04", "home", "touch", 10, None],
            [1, "12:30", "away", "interception", 7, None],
            [2, "52:10", "home", "shot", 22, "yes"],
            [2, "52:11", "home", "goal", None, None],
        ]
    else:
        columns = ["block", "team", "measure", "goals", *ZONE_COLUMNS]
        body = [
            [block, side, measure, 0 if measure == MAPS[0] else None, *[0] * len(ZONE_COLUMNS)]
            for block in range(1, NORMAL_BLOCKS + 1)
            for side in SIDES
            for measure in MAPS
        ]
    first, *others = body
    rows = [fixture + first, *([None] * len(fixture) + row for row in others)]
    return _WRITERS[format]([["date", "home", "away", *columns], *rows])
