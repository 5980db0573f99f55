"""The paper's preprocessing as a live feed allows it: 10 Hz, and a gap holds the last position."""

from dataclasses import dataclass
from math import atan2, degrees, hypot, inf

from touchline.football.frames import Frame
from touchline.football.pitch import SIDES, Side
from touchline.tracking.resample import HZ, Point

LONGEST_HOLD_S = 10.0


@dataclass(frozen=True, slots=True)
class Step:
    """The ball at one tick, and how it moved since the last."""

    frame: Frame
    ball: Point  # where it was last seen, if the frame has none
    velocity_ms: Point = (0.0, 0.0)
    turn_degrees: float = 0.0
    first: bool = False  # of a spell of play: nothing is known of what came before

    @property
    def speed_kmh(self) -> float:
        return 3.6 * hypot(*self.velocity_ms)

    def nearest_m(self) -> dict[Side, float]:
        """From the ball to each team's nearest player."""
        nearest = dict.fromkeys(SIDES, inf)
        for team, _, x, y, _ in self.frame.players:
            nearest[team] = min(nearest[team], hypot(x - self.ball[0], y - self.ball[1]))
        return nearest


def _tick(frame: Frame) -> int:
    return int(frame.seconds * HZ + 1e-6)


class Motion:
    def __init__(self) -> None:
        self._seen: Step | None = None

    def step(self, frame: Frame) -> Step | None:
        """None within a tick that already has its step, and while nothing is known of the ball."""
        seen = self._seen
        elapsed_s = frame.seconds - seen.frame.seconds if seen else inf
        if seen and not (seen.frame.period == frame.period and 0 <= elapsed_s <= LONGEST_HOLD_S):
            seen = None
        if not frame.in_play:
            self._seen = None
        if frame.ball is None or not frame.in_play:
            return Step(frame, seen.ball) if seen else None
        if seen is None:
            self._seen = Step(frame, frame.ball, first=True)
        elif _tick(frame) == _tick(seen.frame):
            return None
        else:
            dx, dy = ((frame.ball[axis] - seen.ball[axis]) / elapsed_s for axis in (0, 1))
            last_dx, last_dy = seen.velocity_ms
            turn = atan2(last_dx * dy - last_dy * dx, last_dx * dx + last_dy * dy)
            self._seen = Step(frame, frame.ball, (dx, dy), abs(degrees(turn)))
        return self._seen
