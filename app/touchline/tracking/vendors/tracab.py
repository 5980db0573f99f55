"""TRACAB's ASCII lines and JSON frames. Both are in centimetres, with a counter but no clock."""

from typing import Any, NotRequired

from pydantic import BaseModel, TypeAdapter, with_config
from typing_extensions import TypedDict

from touchline.errors import Refused
from touchline.football.clock import PERIODS
from touchline.football.frames import Player
from touchline.football.pitch import SIDES, Side
from touchline.tracking.messages import MAX_PLAYERS
from touchline.tracking.setup import Setup
from touchline.tracking.vendors.metadata import as_tree, items, match_element
from touchline.tracking.vendors.reading import IDS_AS_TEXT, Counter, Reading

_TEAMS: dict[int, Side] = {1: "home", 0: "away"}
_OWNERS: dict[str | None, Side] = {"H": "home", "A": "away"}
_PARKED = (5550, 4400)  # where an unused slot, or an unseen ball, is put


@with_config(IDS_AS_TEXT)
class _Person(TypedDict):
    Team: int
    JerseyNumber: int
    X: float
    Y: float


@with_config(IDS_AS_TEXT)
class _Ball(TypedDict):
    X: float
    Y: float
    BallOwningTeam: NotRequired[str | None]
    BallStatus: NotRequired[str | None]


class _Frame(TypedDict):
    FrameCount: Counter
    PlayerPositions: list[_Person]
    BallPosition: list[_Ball]


class _Package(BaseModel):
    FrameData: list[_Frame]


_FRAME = TypeAdapter(_Frame)
_LINE = "counter:team,slot,shirt,x,y,speed;...:x,y,z,speed,H or A,Alive or Dead;:"


def parse(text: str, setup: Setup) -> list[Reading]:
    if not text.lstrip().startswith("{"):
        return [_reading(_from_line(line)) for line in text.splitlines() if line.strip()]
    if '"FrameData"' in text:
        return list(map(_reading, _Package.model_validate_json(text).FrameData))
    return [_reading(_FRAME.validate_json(text))]


def _from_line(line: str) -> _Frame:
    try:
        counter, people, ball = line.strip().split(":")[:3]
        slots = [slot.split(",") for slot in people.split(";") if slot]
        x, y, _, _, owner, status = ball.split(";")[0].split(",")[:6]
    except ValueError:
        raise Refused("frame", f"a TRACAB line is {_LINE}") from None
    return _FRAME.validate_python(
        {
            "FrameCount": counter,
            "PlayerPositions": [
                dict(zip(("Team", "Slot", "JerseyNumber", "X", "Y"), slot, strict=False))
                for slot in slots
            ],
            "BallPosition": [{"X": x, "Y": y, "BallOwningTeam": owner, "BallStatus": status}],
        }
    )


def _reading(frame: _Frame) -> Reading:
    if len(frame["PlayerPositions"]) > MAX_PLAYERS:
        raise Refused("frame", f"it has more than {MAX_PLAYERS} people")
    players = [
        Player(team, str(person["JerseyNumber"]), person["X"] / 100, person["Y"] / 100)
        for person in frame["PlayerPositions"]
        if (team := _TEAMS.get(person["Team"])) and (person["X"], person["Y"]) != _PARKED
    ]
    ball = frame["BallPosition"][0] if frame["BallPosition"] else _Ball(X=_PARKED[0], Y=_PARKED[1])
    return Reading(
        ball=None if (ball["X"], ball["Y"]) == _PARKED else (ball["X"] / 100, ball["Y"] / 100),
        players=players,
        possession=_OWNERS.get(ball.get("BallOwningTeam")),
        in_play=ball.get("BallStatus") != "Dead",
        counter=frame["FrameCount"],
    )


def metadata(text: str) -> dict[str, Any]:
    """A period that has not started or ended has the frame 0."""
    tree = as_tree(text)
    if "match" in tree:
        return match_element(tree["match"])
    periods = {
        period: {
            "start_frame": int(tree.get(f"Phase{period}StartFrame") or 0) or None,
            "end_frame": int(tree.get(f"Phase{period}EndFrame") or 0) or None,
            "home_attacks_right": tree.get(f"Phase{period}HomeGKLeft"),
        }
        for period in range(1, PERIODS + 1)
    }
    squads = {side: (tree.get(f"{side.title()}Team") or {}).get("Players") or [] for side in SIDES}
    return {
        "pitch_length": float(tree["PitchLongSide"]) / 100,
        "pitch_width": float(tree["PitchShortSide"]) / 100,
        "frame_rate": tree["FrameRate"],
        "periods": {period: known for period, known in periods.items() if known["start_frame"]},
        "keepers": {
            side: [
                str(player["JerseyNo"])
                for player in (squad if isinstance(squad, list) else items(squad.get("item")))
                if "G" in (player.get("StartingPosition"), player.get("CurrentPosition"))
            ]
            for side, squad in squads.items()
        },
    }
