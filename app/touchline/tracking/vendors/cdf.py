"""The Common Data Format's tracking frames, version 0.3.2."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal, NotRequired, get_args

from pydantic import TypeAdapter, with_config
from typing_extensions import TypedDict

from touchline.football.clock import PERIODS
from touchline.football.frames import Player
from touchline.football.pitch import SIDES, Side
from touchline.tracking.setup import Setup
from touchline.tracking.vendors.metadata import as_tree
from touchline.tracking.vendors.reading import IDS_AS_TEXT, Counter, People, Reading

_Period = Literal[
    "first_half", "second_half", "first_half_extratime", "second_half_extratime", "shootout"
]
_NUMBERS = {name: number for number, name in enumerate(get_args(_Period), start=1)}


@with_config(IDS_AS_TEXT)
class _Person(TypedDict):
    id: str
    x: float | None
    y: float | None


@with_config(IDS_AS_TEXT)
class _Team(TypedDict):
    id: str
    players: Annotated[list[_Person], People]


@with_config(IDS_AS_TEXT)
class _Ball(TypedDict):
    x: float | None
    y: float | None
    status: NotRequired[bool | None]
    poss_team_id: NotRequired[str | None]


class _Frame(TypedDict):
    frame_id: Counter
    timestamp: datetime
    period: _Period
    teams: dict[Side, _Team]
    ball: _Ball


_FRAME = TypeAdapter(_Frame)


def parse(text: str, setup: Setup) -> list[Reading]:
    frame = _FRAME.validate_json(text)
    ball, teams = frame["ball"], frame["teams"].items()
    reading = Reading(
        ball=None if ball["x"] is None or ball["y"] is None else (ball["x"], ball["y"]),
        players=[
            Player(side, setup.squad.get(one["id"], (side, one["id"]))[1], one["x"], one["y"])
            for side, team in teams
            for one in team["players"]
            if one["x"] is not None and one["y"] is not None
        ],
        possession=next((side for side, t in teams if t["id"] == ball.get("poss_team_id")), None),
        in_play=ball.get("status") is not False,
        period=_NUMBERS[frame["period"]],
        counter=frame["frame_id"],
        utc=_since_1970(frame["timestamp"]),
    )
    return [reading]


def _since_1970(time: datetime) -> float:
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


def metadata(text: str) -> dict[str, Any]:
    """The direction of play is left to the positions: a CDF file may have been turned so that the
    home team always attacks right, whatever its metadata says of the real ends."""
    meta = as_tree(text)
    match, venue = meta["match"], meta.get("venue") or {}
    whistles = {w["type"]: w["time"] for w in match.get("whistles", ()) if w["sub_type"] == "start"}
    listed = {period["period"]: period for period in match["periods"]}
    periods = {}
    for name, number in list(_NUMBERS.items())[:PERIODS]:
        known = listed.get(name, {})
        start = known.get("start_time") or whistles.get(name)
        periods[number] = {
            "start_frame": known.get("frame_id_start"),
            "start_utc": start and _since_1970(datetime.fromisoformat(start)),
        }
    return {
        "pitch_length": venue.get("pitch_length"),
        "pitch_width": venue.get("pitch_width"),
        "frame_rate": (meta["meta"].get("tracking") or {}).get("fps"),
        "periods": periods,
        "squad": {
            player["id"]: (side, str(player["jersey_number"]))
            for side in SIDES
            for player in meta["teams"][side]["players"]
        },
    }
