"""Turns Wyscout v2 events into ours.

This reads the raw list because kloppy 3.19.1 drops own goals, goals from corners and take-ons.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import AliasChoices, Field
from typing_extensions import TypedDict

from touchline.errors import Refused
from touchline.football import pitch
from touchline.football.events import Event, EventType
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


class _Position(TypedDict):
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
    positions: list[_Position]


def convert(raw_events: list[RawEvent], sides: Mapping[int, Side]) -> list[Event]:
    """In order of time."""
    events = []
    uses: Counter[int] = Counter()
    for raw in raw_events:
        if raw["matchPeriod"] not in PERIODS:
            continue
        if raw["teamId"] not in sides:
            raise Refused(f"event {raw['id']}", f"team {raw['teamId']} did not play in this match")
        team, period = sides[raw["teamId"]], PERIODS[raw["matchPeriod"]]
        tags = {tag["id"] for tag in raw["tags"]}
        # A provider's ids can repeat, and one of its events can be several of ours.
        uses[raw["id"]] += 1
        stem = f"{raw['id']}.{uses[raw['id']]}."
        for kind, success in _actions(raw, tags):
            x, y = _place(raw)
            zone = pitch.zone_at(x, y)
            events.append(
                Event(stem + kind, period, raw["eventSec"], team, kind, zone, x, y, success)
            )
        # The keeper's failed save carries the goal's tag too.
        if GOAL in tags and raw["eventId"] != SAVE:
            events.append(Event(stem + "goal", period, raw["eventSec"], team, "goal"))
        if OWN_GOAL in tags:
            events.append(
                Event(stem + "own_goal", period, raw["eventSec"], pitch.opponent(team), "goal")
            )
        if tags & SENT_OFF:
            events.append(Event(stem + "red_card", period, raw["eventSec"], team, "red_card"))
    return sorted(events, key=lambda event: (event.period, event.seconds))


def _actions(raw: RawEvent, tags: set[int]) -> Iterator[tuple[EventType, bool | None]]:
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


def _place(raw: RawEvent) -> tuple[float, float]:
    """Wyscout gives percentages from the acting team's view, with y running from its left."""
    positions = raw["positions"]
    if raw["subEventId"] == GOAL_KICK or raw["eventId"] == SAVE:
        # These are all recorded on a corner flag. Take the half of the goal that the ball left by.
        went_left = bool(positions) and positions[-1]["y"] < 50
        return pitch.GOAL_AREA_DEPTH - pitch.GOAL_X, 2.0 if went_left else -2.0
    if not positions:
        raise Refused(f"event {raw['id']}", "it has no position")
    start = positions[0]
    return (start["x"] - 50) * pitch.LENGTH / 100, (50 - start["y"]) * pitch.WIDTH / 100
