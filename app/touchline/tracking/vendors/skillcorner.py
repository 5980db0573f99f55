"""SkillCorner's frames, old and version 3. Unknown possession is no dead ball."""

from typing import Annotated, Any

from pydantic import TypeAdapter, with_config
from typing_extensions import TypedDict

from touchline.errors import Refused
from touchline.football.clock import KICKOFF_S, clock_seconds
from touchline.football.frames import Player
from touchline.football.pitch import SIDES, Side
from touchline.tracking.setup import Setup
from touchline.tracking.vendors.metadata import as_tree
from touchline.tracking.vendors.reading import IDS_AS_TEXT, People, Reading

_GROUPS: dict[str | None, Side] = {"home team": "home", "away team": "away"}


@with_config(IDS_AS_TEXT)
class _Seen(TypedDict, total=False):
    x: float | None
    y: float | None
    trackable_object: str | None
    player_id: str | None
    track_id: str | None
    group_name: str | None


class _Possession(TypedDict, total=False):
    group: str | None


class _Timed(TypedDict):
    period: int | None


class _Frame(_Timed, total=False):
    time: str | None
    timestamp: str | None
    possession: _Possession | None
    data: Annotated[list[_Seen], People]
    player_data: Annotated[list[_Seen], People]
    ball_data: _Seen | None


_FRAME, _FRAMES = TypeAdapter(_Frame), TypeAdapter(list[_Frame])


def parse(text: str, setup: Setup) -> list[Reading]:
    if not setup.squad:
        raise Refused("metadata", "SkillCorner's frames name no teams; send its match data first")
    many = text.lstrip().startswith("[")
    frames = _FRAMES.validate_json(text) if many else [_FRAME.validate_json(text)]
    return [_reading(frame, setup) for frame in frames]


def _reading(frame: _Frame, setup: Setup) -> Reading:
    period, time = frame["period"], frame.get("time") or frame.get("timestamp")
    if period is None or period not in KICKOFF_S or not time:
        return Reading(None, [], None, False, period=0, seconds=0)
    ball, players = _place(frame.get("ball_data") or {}), []
    for seen in frame.get("data") or frame.get("player_data") or ():
        key = (
            f"player {seen['player_id']}" if seen.get("player_id") else seen.get("trackable_object")
        )
        if not (place := _place(seen)):
            continue
        if key and key == setup.ball_id:
            ball = ball or place
        elif known := setup.squad.get(key or ""):
            players.append(Player(*known, *place))
        elif team := _GROUPS.get(seen.get("group_name")):  # not recognised, and no referee
            players.append(Player(team, f"track-{seen.get('track_id')}", *place))
    possession = _GROUPS.get((frame.get("possession") or {}).get("group"))
    seconds = round(clock_seconds(time) - KICKOFF_S[period], 2)
    return Reading(ball, players, possession, True, period, seconds)


def _place(seen: _Seen) -> tuple[float, float] | None:
    x, y = seen.get("x"), seen.get("y")
    return None if x is None or y is None else (x, y)


def metadata(text: str) -> dict[str, Any]:
    match = as_tree(text)
    sides = {match[f"{side}_team"]["id"]: side for side in SIDES}
    shirts = [(one, sides[one["team_id"]], str(one["number"])) for one in match["players"]]
    return {
        "pitch_length": match["pitch_length"],
        "pitch_width": match["pitch_width"],
        "ball_id": str(match["ball"]["trackable_object"]),
        "periods": {
            period: {"home_attacks_right": way == "left_to_right"}
            for period, way in enumerate(match.get("home_team_side") or (), start=1)
        },
        "squad": {
            key: (side, shirt)
            for one, side, shirt in shirts
            for key in (str(one["trackable_object"]), f"player {one['id']}")
        },
        "keepers": {
            team: [
                shirt
                for one, side, shirt in shirts
                if side == team and (one["player_role"] or {}).get("acronym") == "GK"
            ]
            for team in SIDES
        },
    }
