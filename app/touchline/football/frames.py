"""One instant of tracking, in metres from the centre spot in the stadium's fixed axes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from touchline.football.pitch import Side


class Player(NamedTuple):
    team: Side
    id: str
    x: float
    y: float
    keeper: bool = False


@dataclass(frozen=True, slots=True)
class Frame:
    period: int
    seconds: float
    home_attacks_right: bool
    ball: tuple[float, float] | None
    players: Sequence[Player]
    possession: Side | None = None
    in_play: bool = True
