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

    def forward(self, team: Side) -> int:
        """The sign that turns the stadium's axes into those of `team`, attacking +x."""
        return 1 if (team == "home") == self.home_attacks_right else -1
