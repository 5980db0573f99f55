"""A match as far as its file tells it, and what the user adds to make it whole."""

from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from touchline.errors import Refused
from touchline.exchange.saving import ImportedMatch, Official
from touchline.exchange.video import Offsets
from touchline.football.clock import BLOCK_S, BLOCKS_A_HALF
from touchline.football.events import Event, goals_in
from touchline.football.pitch import SIDES, Side, opponent
from touchline.matches.schemas import Kickoff, NewMatch
from touchline.matches.teams import team_key
from touchline.web.fields import Name, checked

Goals = Annotated[int, Field(ge=0, le=200)]
VIDEO_TIME = 0  # the period of an event whose `seconds` are the video's

_LACKS = {
    "kickoff": "it has no date (--kickoff)",
    "home": "it does not say who is at home (--home)",
    "away": "it does not name the away team (--away)",
    "offsets": "its times are a video's; say where each half starts (--offset, twice)",
}


class Details(BaseModel):
    """Each overrules the file."""

    model_config = ConfigDict(extra="forbid")

    kickoff: Kickoff | None = None
    home: Name | None = Field(default=None, description="One of the file's teams, if it has any")
    away: Name | None = None
    names: dict[Name, Name] = Field(default={}, description="From the file's names to yours")
    competition: Name | None = None
    our_side: Side | None = None
    score: tuple[Goals, Goals] | None = Field(default=None, description="Home's goals first")
    half_time: tuple[Goals, Goals] | None = Field(default=None, description="If it has no goals")
    offsets: Offsets = []


@dataclass
class Draft:
    source: str
    events: list[Event]
    home: str | None = None
    away: str | None = None
    source_id: str | None = None  # the provider's; without one, the day and the teams stand in
    kickoff: datetime | None = None
    official: Official | None = None
    fixture: dict[str, Any] = field(default_factory=dict)  # any other fields of `NewMatch`
    sides_known: bool = True
    goals_known: bool = True
    notes: list[str] = field(default_factory=list)
    label: str = ""  # the file, and which of its matches

    def lacks(self, details: Details) -> list[str]:
        known = {
            "kickoff": self.kickoff or details.kickoff,
            "home": (self.home and self.sides_known) or details.home,
            "away": self.away or details.away,
            "offsets": self.events[0].period != VIDEO_TIME or len(details.offsets) > 1,
        }
        return [name for name in known if not known[name]]

    def complete(self, details: Details) -> ImportedMatch:
        try:
            return self._complete(details)
        except Refused as refusal:
            raise refusal.of_file(self.label) from None

    def _complete(self, details: Details) -> ImportedMatch:
        if lacking := self.lacks(details):
            raise Refused("file", "; ".join([_LACKS[name] for name in lacking] + self.notes))
        if "\0" in "".join([self.source_id or "", *(event.id for event in self.events)]):
            raise Refused("file", "an id in it holds a null character")
        events, official = _in_match_time(self.events, details.offsets), self.official
        home, away = self.home or details.home or "", self.away or details.away or ""
        _check_named(details, home, away)
        if team_key(details.home or home) != team_key(home):
            home, away = away, home
            events = [event._replace(team=opponent(event.team)) for event in events]
            official = official and {when: (a, h) for when, (h, a) in official.items()}
        if not self.goals_known and (details.score or details.half_time):
            events += _goals(details)
        elif details.score:
            official = official_score(details.score, events)
        names = {team_key(old): new for old, new in details.names.items()}
        given = details.model_dump(
            include={"kickoff", "competition", "our_side"}, exclude_none=True
        )
        teams = {"home": names.get(team_key(home), home), "away": names.get(team_key(away), away)}
        fixture = checked(
            NewMatch, {"kickoff": self.kickoff, **self.fixture, **teams, **given}, "file"
        )
        return ImportedMatch(
            self.source,
            self.source_id,
            fixture,
            sorted(events, key=lambda event: (event.period, event.seconds)),
            official,
            score_known=self.goals_known or details.score is not None,
        )


def official_score(final: tuple[int, int], events: list[Event]) -> Official:
    home, away = goals_in(event for event in events if event.period > 2)
    return {"ninety": (max(final[0] - home, 0), max(final[1] - away, 0)), "final": final}


def _check_named(details: Details, home: str, away: str) -> None:
    for name in filter(None, (details.home, details.away, *details.names)):
        if team_key(name) not in (team_key(home), team_key(away)):
            raise Refused("file", f"{name} is neither of its teams, {home} and {away}")


def _in_match_time(events: list[Event], offsets: list[float]) -> list[Event]:
    """A clip that starts before the first kick-off is taken to be of it."""
    if events[0].period != VIDEO_TIME:
        return list(events)
    periods = (max(bisect_right(offsets, event.seconds), 1) for event in events)
    return [
        event._replace(period=period, seconds=max(event.seconds - offsets[period - 1], 0))
        for event, period in zip(events, periods, strict=True)
    ]


def _goals(details: Details) -> list[Event]:
    """Each half's goals, at its end."""
    if not details.score or not details.half_time:
        raise Refused("file", "it has no goals, so --score and --half-time go together")
    goals = []
    for side, half, final in zip(SIDES, details.half_time, details.score, strict=True):
        if half > final:
            raise Refused("half_time", "a team cannot have more goals then than at the end")
        goals += [
            Event(f"goal-{side}-{n}", 1 if n < half else 2, BLOCKS_A_HALF * BLOCK_S, side, "goal")
            for n in range(final)
        ]
    return goals
