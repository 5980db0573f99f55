"""Turns Wyscout v2 events into ours.

This reads the raw list because kloppy 3.19.1 drops own goals, goals from corners and take-ons.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import AliasChoices, Field
from typing_extensions import TypedDict

from touchline.exchange.collector import Action, Collector, side_of
from touchline.football import pitch
from touchline.football.events import Event
from touchline.football.pitch import Side
from touchline.matches.schemas import Seconds

PERIODS = {"1H": 1, "2H": 2, "E1": 3, "E2": 4}  # "P", the shoot-out, counts nowhere

FOUL, FREE_KICK, ON_THE_BALL, PASS, SAVE, SHOT = 2, 3, 7, 8, 9, 10
ATTACKING_DUEL, DEFENDING_DUEL, GOAL_KICK = 11, 12, 34
CROSSES = {30, 32, 80}  # corner, free-kick cross, cross
SET_PIECE_SHOTS = {33, 35}  # free kick, penalty

GOAL, OWN_GOAL, WON, INTERCEPTION, ACCURATE, INACCURATE = 101, 102, 703, 1401, 1801, 1802
TAKE_ONS = {503, 504}
SENT_OFF = {1701, 1703}  # straight red, second yellow

Percent = Annotated[float, Field(ge=-5, le=105)]


class _Tag(TypedDict):
    id: int


class Position(TypedDict):
    x: Percent
    y: Percent


class RawEvent(TypedDict):
    id: int
    matchId: int
    teamId: int
    matchPeriod: Literal["1H", "2H", "E1", "E2", "P"]
    eventSec: Seconds
    # Older files hold the codes under the names' keys. An offside's sub-event is an empty string.
    eventId: Annotated[int, Field(validation_alias=AliasChoices("eventId", "eventName"))]
    subEventId: Annotated[
        int | Literal[""] | None, Field(validation_alias=AliasChoices("subEventId", "subEventName"))
    ]
    tags: list[_Tag]
    positions: list[Position]


def convert(raw_events: list[RawEvent], sides: Mapping[int, Side]) -> list[Event]:
    found = Collector()
    for raw in raw_events:
        if period := PERIODS.get(raw["matchPeriod"]):
            team = side_of(raw["teamId"], sides, raw["id"])
            found.add(raw["id"], (period, raw["eventSec"]), team, _actions(raw), _place(raw))
    return found.events


def _actions(raw: RawEvent) -> Iterator[Action]:
    tags = {tag["id"] for tag in raw["tags"]}
    kind, detail = raw["eventId"], raw["subEventId"]
    accurate = True if ACCURATE in tags else False if INACCURATE in tags else None
    if INTERCEPTION in tags:
        yield "interception", None
    if kind == SHOT or detail in SET_PIECE_SHOTS:
        yield "shot", accurate
    elif detail in CROSSES:
        yield "cross", accurate
    elif kind in (PASS, FREE_KICK):
        yield "pass", None if detail == GOAL_KICK else accurate
    elif kind == ON_THE_BALL:
        yield "touch", None
    elif kind == FOUL:
        yield "foul", None
    elif detail == DEFENDING_DUEL:
        yield "tackle", WON in tags
    elif detail == ATTACKING_DUEL and tags & TAKE_ONS:
        yield "take_on", WON in tags
    if GOAL in tags and kind != SAVE:  # the keeper's failed save carries the goal's tag too
        yield "goal", None
    if OWN_GOAL in tags:
        yield "own_goal", None
    if tags & SENT_OFF:
        yield "red_card", None


def _place(raw: RawEvent) -> tuple[float, float] | None:
    positions = raw["positions"]
    if raw["subEventId"] == GOAL_KICK or raw["eventId"] == SAVE:
        # These are all recorded on a corner flag. Take the half of the goal that the ball left by.
        went_left = bool(positions) and positions[-1]["y"] < 50
        return pitch.GOAL_AREA_DEPTH - pitch.GOAL_X, 2.0 if went_left else -2.0
    return in_metres(positions[0]) if positions else None


def in_metres(at: Position) -> tuple[float, float]:
    """Wyscout gives percentages from the acting team's view, with y running from its left."""
    return (at["x"] - 50) * pitch.LENGTH / 100, (50 - at["y"]) * pitch.WIDTH / 100
