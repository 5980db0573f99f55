"""One row for each block, team and measure, with a column for each zone."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from touchline.errors import Refused
from touchline.exchange.cells import one_of, spellings, whole_number
from touchline.exchange.rows import FIXTURE_COLUMNS, ZONE_COLUMNS, Row, Teams, fixture_cells
from touchline.football.clock import BLOCK_S, BLOCKS, block_span
from touchline.football.counts import GOALS, MAPS, Counts
from touchline.football.events import Event, EventType
from touchline.football.pitch import SIDES
from touchline.matches.aggregates import as_blocks
from touchline.matches.schemas import Match

HEADER = (*FIXTURE_COLUMNS, "block", "team", "measure", "goals", *ZONE_COLUMNS)
MOST_IN_A_ZONE = 2000
MOST_EVENTS = 100_000

_MEASURES = spellings(
    {"bzd": "bzd,touches,touch", "bid": "bid,ball wins,interceptions", "fd": "fd,fouls,foul"}
)
_TYPE_OF: dict[str, EventType] = {"bzd": "touch", "bid": "interception", "fd": "foul"}
_BLOCKS = spellings({block: str(block) for block in range(1, BLOCKS + 1)})


def write_counts(match: Match, counts: Counts) -> Iterator[list[Any]]:
    """A block's goals are on the team's first row."""
    fixture = fixture_cells(match)
    for block in as_blocks(counts):
        for index, side in enumerate(SIDES):
            for measure, zones in getattr(block, side):
                shown = measure == MAPS[0] and match.score_known is not False
                goals = int(counts[block.block - 1, index, GOALS]) if shown else None
                yield [*fixture, block.block, side, measure, goals, *zones]


def read_counts(rows: list[Row], teams: Teams) -> list[Event]:
    """As events spread evenly over their block, which add up to the counts."""
    events: list[Event] = []
    seen = set()
    for row in rows:
        block = row.read("block", partial(one_of, known=_BLOCKS))
        team, measure = (
            row.read("team", teams.side),
            row.read("measure", partial(one_of, known=_MEASURES)),
        )
        if (stem := f"{block}-{team}-{measure}") in seen:
            raise Refused(row.name, f"an earlier row has block {block}, {team}, {measure} too")
        seen.add(stem)
        actions: list[tuple[EventType, int | None]] = [
            (_TYPE_OF[measure], zone)
            for zone, column in enumerate(ZONE_COLUMNS, start=1)
            for _ in range(row.optional(column, partial(whole_number, most=MOST_IN_A_ZONE)) or 0)
        ]
        actions += [("goal", None)] * (row.optional("goals", partial(whole_number, most=50)) or 0)
        period, start, _ = block_span(block)
        events += [
            Event(
                f"{stem}-{index}",
                period,
                start + BLOCK_S * (index + 0.5) / len(actions),
                team,
                *action,
            )
            for index, action in enumerate(actions)
        ]
        if len(events) > MOST_EVENTS:
            raise Refused(row.name, f"the counts add up to more than the limit of {MOST_EVENTS:,}")
    return events
