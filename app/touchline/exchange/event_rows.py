"""One event a row."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from touchline.errors import Refused
from touchline.exchange.cells import (
    OUTCOMES,
    PERIOD_NAMES,
    TYPES,
    decimal_mark,
    number,
    one_of,
    plain,
)
from touchline.exchange.rows import FIXTURE_COLUMNS, Row, Teams, column_of, fixture_cells
from touchline.football.clock import KICKOFF_S, clock_seconds
from touchline.football.events import Event
from touchline.football.pitch import opponent
from touchline.matches.schemas import Match, NewEvent
from touchline.web.fields import checked

EVENT_COLUMNS = ("period", "seconds", "team", "type", "zone", "x", "y", "success", "id")
HEADER = (*FIXTURE_COLUMNS, *EVENT_COLUMNS)


def write_events(match: Match, events: list[Event]) -> Iterator[list[Any]]:
    fixture = fixture_cells(match)
    return ([*fixture, *(getattr(event, name) for name in EVENT_COLUMNS)] for event in events)


def read_events(rows: list[Row], teams: Teams) -> list[Event]:
    mark = decimal_mark(text for name in ("seconds", "x", "y") for text in column_of(rows, name))
    decimal = partial(number, mark=mark)
    ids = column_of(rows, "id")
    if len(set(ids)) < len(rows):  # an id that is missing or repeated is no id
        ids = [f"row-{index}" for index in range(1, len(rows) + 1)]
    events = []
    for row, event_id, (period, seconds) in zip(rows, ids, _times(rows, decimal), strict=True):
        team, own_goal = row.read("team", teams.side), plain(row.cells.get("type", "")) == "owngoal"
        fields = {
            "id": event_id,
            "period": period,
            "seconds": seconds,
            "team": opponent(team) if own_goal else team,
            "type": "goal" if own_goal else row.read("type", partial(one_of, known=TYPES)),
            "zone": row.optional("zone", lambda text: number(text.lower().lstrip("zone "))),
            "x": row.optional("x", decimal),
            "y": row.optional("y", decimal),
            "success": row.optional("success", partial(one_of, known=OUTCOMES)),
        }
        try:
            events.append(checked(NewEvent, fields, "event").event())
        except Refused as refusal:
            raise Refused(f"{row.name}, {refusal.field}", refusal.cause) from None
    return events


def _times(rows: list[Row], decimal: Callable[[str], float]) -> list[tuple[int, float]]:
    """`seconds` alone run from the period's kick-off. A `time` or a `minute` runs on from the
    period before, unless one of that period's is too small for that."""
    # A spreadsheet takes 12:30 for half past noon, and writes it back as 12:30:00.
    parts = [text.split(":") for text in column_of(rows, "time")]
    in_hours = all(len(time) == 3 and not time[2].strip("0.,") for time in parts)

    def shown(row: Row) -> float:
        if "minute" in row.cells:
            return 60 * row.read("minute", number) + (row.optional("seconds", decimal) or 0)
        if "seconds" in row.cells or "time" not in row.cells:
            return row.read("seconds", decimal)
        if ":" not in row.cells["time"]:
            raise Refused(
                f"{row.name}, time", "write it as 12:30, or call the column seconds or minute"
            )
        return row.read("time", clock_seconds) / (60 if in_hours else 1)

    times = [(row.read("period", partial(one_of, known=PERIOD_NAMES)), shown(row)) for row in rows]
    on_clock = ["minute" in row.cells or "seconds" not in row.cells for row in rows]
    restarted = {
        p for (p, s), clock in zip(times, on_clock, strict=True) if clock and s < KICKOFF_S[p]
    }
    return [
        (period, seconds - (KICKOFF_S[period] if clock and period not in restarted else 0))
        for (period, seconds), clock in zip(times, on_clock, strict=True)
    ]
