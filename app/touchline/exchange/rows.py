"""The rows of a sheet or a timeline, and the fixture that they belong to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from touchline.errors import Refused
from touchline.exchange.cells import OUTCOMES, dates, one_of, plain, spellings, whole_number
from touchline.exchange.draft import Draft, official_score
from touchline.football.events import Event, goals_in
from touchline.football.pitch import SIDES, ZONES, Side
from touchline.matches.schemas import Match
from touchline.matches.teams import team_key

Value = TypeVar("Value")

UNKNOWN = "unknown"
FIXTURE_COLUMNS = (
    *("kickoff", "home", "away", "competition", "our_side", "practice"),
    *("home_score", "away_score", "home_score_90", "away_score_90"),
)
ZONE_COLUMNS = tuple(f"zone_{zone}" for zone in range(1, ZONES + 1))
COLUMNS = spellings(
    {name: name for name in (*FIXTURE_COLUMNS, "id", "x", "y", "goals")}
    | {name: f"{name},z{zone},{zone}" for zone, name in enumerate(ZONE_COLUMNS, start=1)}
    | {
        "kickoff": "kickoff,date,match date",
        "home": "home,home team",
        "away": "away,away team",
        "period": "period,half",
        "seconds": "seconds,second,sec",
        "minute": "minute,min",
        "time": "time,clock,match time",
        "team": "team,side",
        "type": "type,action,event",
        "zone": "zone",
        "success": "success,outcome,result",
        "block": "block",
        "measure": "measure,count",
    }
)
_SIDE_NAMES: dict[str, Side] = spellings({"home": "home,h", "away": "away,a"})


@dataclass(frozen=True)
class Row:
    name: str  # as an error should call it
    cells: dict[str, str]  # by our name for the column; none is empty

    def read(self, column: str, parse: Callable[[str], Value]) -> Value:
        if column not in self.cells:
            raise Refused(f"{self.name}, {column}", "it is empty")
        try:
            return parse(self.cells[column])
        except ValueError as error:
            raise Refused(f"{self.name}, {column}", str(error)) from None

    def optional(self, column: str, parse: Callable[[str], Value]) -> Value | None:
        return self.read(column, parse) if column in self.cells else None


def column_of(rows: Iterable[Row], name: str) -> list[str]:
    return [row.cells[name] for row in rows if name in row.cells]


def fixture_cells(match: Match) -> list[Any]:
    """For `FIXTURE_COLUMNS`."""
    score = [UNKNOWN if goals is None else goals for _, goals in match.score]
    ninety = match.score_at_ninety if match.score_at_ninety != match.score else None
    return [
        *(match.kickoff.isoformat(), match.home, match.away, match.competition, match.our_side),
        *("yes" if match.practice else None, *score),
        *((ninety.home, ninety.away) if ninety else (None, None)),
    ]


class Teams:
    """Knows a team by its name or as home or away. If the fixture names none, the rows may."""

    def __init__(self, fixture: Row) -> None:
        self.names = {side: fixture.cells[side] for side in SIDES if side in fixture.cells}
        self.sides_known = True

    def side(self, text: str) -> Side:
        for side, name in self.names.items():
            if team_key(text) == team_key(name):
                return side
        if plain(text) in _SIDE_NAMES:
            return _SIDE_NAMES[plain(text)]
        if free := [side for side in SIDES if side not in self.names]:
            self.sides_known = self.sides_known and bool(self.names)
            self.names[free[0]] = text
            return free[0]
        raise ValueError(f"{text!r} is none of: {', '.join([*self.names.values(), *SIDES])}")


def as_drafts(
    source: str, rows: Sequence[Row], read: Callable[[list[Row], Teams], list[Event]]
) -> list[Draft]:
    """One for each match. A row that leaves the fixture empty belongs to the match above."""
    all_dates = set(column_of(rows, "kickoff"))
    matches: dict[tuple[str, ...], tuple[Row, list[Row]]] = {}
    key: tuple[str, ...] = ("",) * 3
    for row in rows:
        named = (row.cells.get(column) for column in FIXTURE_COLUMNS[:3])
        key = tuple(new or old for new, old in zip(named, key, strict=True))
        carried = {column: text for column, text in zip(FIXTURE_COLUMNS, key, strict=False) if text}
        fixture, own = matches.setdefault(tuple(map(team_key, key)), (Row(row.name, carried), []))
        fixture.cells.update(row.cells | fixture.cells)
        own.append(row)
    playing: dict[tuple[str, str], Row] = {}
    for (day, *teams), (fixture, _) in matches.items():
        for team in teams:
            if day and team and (other := playing.setdefault((day, team), fixture)) is not fixture:
                cause = f"one of its teams plays another opponent then, in {other.name}"
                raise Refused(fixture.name, f"{cause}; check the names, or give each match's time")
    return [_draft(source, fixture, own, read, all_dates) for fixture, own in matches.values()]


def _draft(
    source: str,
    fixture: Row,
    rows: list[Row],
    read: Callable[[list[Row], Teams], list[Event]],
    all_dates: set[str],
) -> Draft:
    teams = Teams(fixture)
    draft = Draft(source, read(rows, teams), teams.names.get("home"), teams.names.get("away"))
    draft.sides_known = teams.sides_known
    days = sorted(fixture.optional("kickoff", partial(dates, column=all_dates)) or ())
    if len(days) > 1:
        draft.notes.append(
            f"{fixture.cells['kickoff']} could be {days[0]:%d %B} or {days[1]:%d %B}; "
            f"write it as {days[0]:%Y-%m-%d} or {days[1]:%Y-%m-%d}"
        )
    elif days:
        draft.kickoff = days[0]
    draft.fixture = {
        "competition": fixture.cells.get("competition"),
        "our_side": fixture.optional("our_side", teams.side) or "home",
        "practice": bool(fixture.optional("practice", partial(one_of, known=OUTCOMES))),
    }
    _read_score(fixture, draft)
    return draft


def _read_score(fixture: Row, draft: Draft) -> None:
    """It is kept as official only where it says more than the events do."""

    def score(suffix: str) -> tuple[int, int] | None:
        if not any(f"{side}_score{suffix}" in fixture.cells for side in SIDES):
            return None
        goals = partial(whole_number, most=200)
        return fixture.read(f"home_score{suffix}", goals), fixture.read(
            f"away_score{suffix}", goals
        )

    if fixture.cells.get("home_score", "").lower() == UNKNOWN:
        draft.goals_known = any(goals_in(draft.events))
    elif (final := score("")) and final != goals_in(draft.events):
        draft.official = official_score(final, draft.events)
        draft.official["ninety"] = score("_90") or draft.official["ninety"]
