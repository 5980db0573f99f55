"""One frame as a vendor sends it."""

from typing import Annotated, NamedTuple

from pydantic import ConfigDict, Field

from touchline.football.frames import Player
from touchline.football.pitch import Side
from touchline.tracking.messages import MAX_PLAYERS
from touchline.tracking.resample import Point

IDS_AS_TEXT = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False, str_max_length=100)
People = Field(max_length=MAX_PLAYERS)
Counter = Annotated[int, Field(ge=0, lt=2**53)]


class Reading(NamedTuple):
    """In metres from the centre spot of the real pitch, with as much of the time as was sent."""

    ball: Point | None
    players: list[Player]
    possession: Side | None
    in_play: bool
    period: int | None = None
    seconds: float | None = None
    counter: int | None = None
    utc: float | None = None
