"""Reads a Wyscout v3 match. kloppy 3.19.1 would take the first team for the home team."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NotRequired

from pydantic import AfterValidator, BaseModel, Field
from typing_extensions import TypedDict

from touchline.exchange.collector import Action, Collector, side_of
from touchline.exchange.draft import Draft
from touchline.exchange.wyscout import Listing, as_draft, only_match, sides_of
from touchline.exchange.wyscout_events import PERIODS, Position, in_metres
from touchline.football.clock import KICKOFF_S, clock_seconds

_TOUCHES = {"touch", "clearance", "acceleration", "own_goal"}


class _Team(TypedDict):
    id: int
    name: str


class _Type(TypedDict):
    primary: str
    secondary: set[str]


class _Outcome(TypedDict, total=False):
    accurate: bool | None
    onTarget: bool | None
    isGoal: bool | None
    redCard: bool | None
    duelType: str | None
    keptPossession: bool | None
    recoveredPossession: bool | None


_Event = TypedDict(
    "_Event",
    {
        "id": int,
        "matchId": int,
        "matchPeriod": str,
        "matchTimestamp": Annotated[str, AfterValidator(clock_seconds)],
        "type": _Type,
        "team": _Team | None,
        "location": NotRequired[Position | None],
        "pass": NotRequired[_Outcome | None],
        "shot": NotRequired[_Outcome | None],
        "groundDuel": NotRequired[_Outcome | None],
        "infraction": NotRequired[_Outcome | None],
    },
)


class _File(BaseModel):
    events: list[_Event] = Field(min_length=1, fail_fast=True)
    match: Listing | None = None


def read_match(path: Path) -> Draft:
    file = _File.model_validate_json(path.read_text("utf-8-sig"))
    names = {team["id"]: team["name"] for raw in file.events if (team := raw["team"])}
    sides, found = sides_of(file.match, list(names)), Collector()
    for raw in file.events:
        if raw["team"] and (period := PERIODS.get(raw["matchPeriod"])):
            seconds = max(round(float(raw["matchTimestamp"]) - KICKOFF_S[period], 3), 0)
            side, place = side_of(raw["team"]["id"], sides, raw["id"]), raw.get("location")
            place_m = in_metres(place) if place else None
            found.add(raw["id"], (period, seconds), side, _actions(raw), place_m)
    match_id = only_match({raw["matchId"] for raw in file.events})
    return as_draft(match_id, found.events, file.match, sides, names)


def _actions(raw: _Event) -> Iterator[Action]:
    kind, details = raw["type"]["primary"], raw["type"]["secondary"]
    shot, sent, duel = raw.get("shot"), raw.get("pass"), raw.get("groundDuel") or {}
    if kind == "interception":
        yield "interception", None
    if shot:
        yield "shot", shot.get("onTarget")
    elif sent:
        crossed = kind == "corner" or details & {"cross", "free_kick_cross"}
        yield "cross" if crossed else "pass", None if kind == "goal_kick" else sent.get("accurate")
    elif kind in _TOUCHES or kind == "interception":
        yield "touch", None
    if duel.get("duelType") == "defensive_duel":
        yield "tackle", bool(duel.get("recoveredPossession"))
    elif duel.get("duelType") == "dribble":
        yield "take_on", bool(duel.get("keptPossession"))
    if details & {"foul", "penalty_foul"}:
        yield "foul", None
    if "red_card" in details or (raw.get("infraction") or {}).get("redCard"):
        yield "red_card", None
    if kind == "own_goal":
        yield "own_goal", None
    elif details & {"goal", "penalty_goal"} or (shot and shot.get("isGoal")):
        yield "goal", None
