"""Finds the table in a CSV or xlsx file, and reads it as events or as zone counts."""

from collections import Counter
from itertools import islice
from pathlib import Path

from touchline.errors import Refused
from touchline.exchange.cells import BLANKS, plain
from touchline.exchange.count_rows import MOST_EVENTS, read_counts
from touchline.exchange.draft import Draft
from touchline.exchange.event_rows import read_events
from touchline.exchange.grids import Grid, read_grids
from touchline.exchange.rows import COLUMNS, ZONE_COLUMNS, Row, Teams, as_drafts
from touchline.football.events import Event

HEADER_WITHIN = 30
_NAMES = ("home", "away", "team", "competition", "id")  # for these, "NA" or "-" is a name
_NEEDED = {"events": {"period", "team", "type"}, "counts": {"block", "team", "measure"}}


def read_sheet(path: Path) -> list[Draft]:
    """Every sheet of a workbook that has a table is read."""
    drafts = []
    for grid in read_grids(path):
        for line, cells in enumerate(islice(grid, HEADER_WITHIN), start=1):
            header = [COLUMNS.get(plain(cell)) for cell in cells]
            if kind := next((k for k, needed in _NEEDED.items() if needed <= set(header)), None):
                rows = _rows(grid, header, line)
                drafts += (
                    _counts(rows, header)
                    if kind == "counts"
                    else as_drafts("sheet", rows, read_events)
                )
                break
    if not drafts:
        raise Refused(
            "file",
            "it has no rows under a header with period, team and type (for events) or with "
            "block, team and measure (for zone counts); start from a template",
        )
    return drafts


def _rows(grid: Grid, header: list[str | None], header_line: int) -> list[Row]:
    if twice := [name for name, uses in Counter(header).items() if name and uses > 1]:
        raise Refused(f"row {header_line}", f"two columns mean {twice[0]}")
    rows = []
    for line, cells in enumerate(grid, start=header_line + 1):
        if any(cells[len(header) :]):
            raise Refused(f"row {line}", "it has more cells than the header")
        named = {
            name: text
            for name, text in zip(header, cells, strict=False)
            if name and text and (name in _NAMES or text.lower() not in BLANKS)
        }
        header_again = COLUMNS.get(plain(named.get("team", ""))) == "team"
        if named and not header_again:
            rows.append(Row(f"row {line}", named))
    return rows


def _counts(rows: list[Row], header: list[str | None]) -> list[Draft]:
    if missing := [column for column in ZONE_COLUMNS if column not in header]:
        raise Refused("header", f"it has no column {missing[0]}")
    with_goals, made = [], 0

    def read(own: list[Row], teams: Teams) -> list[Event]:
        nonlocal made
        with_goals.append(any("goals" in row.cells for row in own))
        events = read_counts(own, teams)
        if (made := made + len(events)) > 20 * MOST_EVENTS:
            raise Refused(own[0].name, "the file's counts pass the limit; split it here")
        return events

    drafts = as_drafts("sheet", rows, read)
    for draft, known in zip(drafts, with_goals, strict=True):
        if not known:  # a final score alone would leave the half-time score wrong
            draft.goals_known, draft.official = False, None
            draft.notes.append("its goals column is empty, so the score is unknown")
    return drafts
