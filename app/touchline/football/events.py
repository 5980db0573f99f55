"""One action in a match, placed as the acting team sees the pitch."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from touchline.football.pitch import Side

EventType = Literal[
    "touch",
    "interception",
    "foul",
    "pass",
    "cross",
    "take_on",
    "tackle",
    "shot",
    "goal",
    "red_card",
]
NEEDS_NO_ZONE: tuple[EventType, ...] = ("goal", "red_card")


class Event(NamedTuple):
    id: str
    period: int
    seconds: float
    team: Side
    type: EventType
    zone: int | None = None
    x: float | None = None
    y: float | None = None
    success: bool | None = None


def goals_in(events: Iterable[Event]) -> tuple[int, int]:
    """Home's, then away's."""
    scorers = [event.team for event in events if event.type == "goal"]
    return scorers.count("home"), scorers.count("away")


class Incident(NamedTuple):
    """When a team shot, or lost the ball."""

    period: int
    seconds: float
    team: Side
