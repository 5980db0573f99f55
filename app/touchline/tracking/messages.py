"""Our own frame format: one JSON object a message, or a line."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, StrictBool, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from touchline.errors import Refused
from touchline.football import pitch
from touchline.football.frames import Frame, Player
from touchline.football.pitch import Side
from touchline.matches.schemas import Number, Period, Seconds

MAX_PLAYERS = 64
MAX_MESSAGE_BYTES = 2**18
# Further off the pitch than this, a player is a substitute or a parked slot, and a ball is lost.
SURROUND_M = 10.0

# Past this, the unit cannot be metres.
Metres = Annotated[Number, Field(ge=-200, le=200)]


class _Point(TypedDict):
    x: Metres
    y: Metres


class _Person(_Point):
    team: Literal["home", "away", "referee"]
    id: Annotated[str, Field(max_length=100)]
    keeper: NotRequired[StrictBool | None]


class _Message(TypedDict):
    __pydantic_config__ = ConfigDict(coerce_numbers_to_str=True)  # type: ignore[misc]

    period: Period
    seconds: Seconds
    home_attacks_right: StrictBool
    possession: NotRequired[Side | None]
    in_play: NotRequired[StrictBool | None]
    ball: NotRequired[_Point | None]
    players: NotRequired[Annotated[list[_Person], Field(max_length=MAX_PLAYERS)] | None]


_MESSAGE = TypeAdapter(_Message)


def near_pitch(x: float, y: float) -> bool:
    return pitch.metres_outside(x, y) <= SURROUND_M


def parse_frame(text: str | bytes) -> Frame:
    try:
        message = _MESSAGE.validate_json(text)
    except ValidationError as error:
        raise Refused.invalid(error.errors(), "frame") from None
    ball = message.get("ball")
    return Frame(
        period=message["period"],
        seconds=message["seconds"],
        home_attacks_right=message["home_attacks_right"],
        ball=(ball["x"], ball["y"]) if ball and near_pitch(ball["x"], ball["y"]) else None,
        players=[
            Player(team, person["id"], person["x"], person["y"], bool(person.get("keeper")))
            for person in message.get("players") or ()
            if (team := person["team"]) != "referee" and near_pitch(person["x"], person["y"])
        ],
        possession=message.get("possession"),
        in_play=message.get("in_play") is not False,
    )


def as_message(frame: Frame) -> dict[str, Any]:
    return {
        "period": frame.period,
        "seconds": frame.seconds,
        "home_attacks_right": frame.home_attacks_right,
        "possession": frame.possession,
        "in_play": frame.in_play,
        "ball": frame.ball and {"x": frame.ball[0], "y": frame.ball[1]},
        "players": [
            {"team": team, "id": who, "x": x, "y": y, "keeper": keeper}
            for team, who, x, y, keeper in frame.players
        ],
    }
