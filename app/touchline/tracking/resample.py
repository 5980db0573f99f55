"""The preprocessing of Wagenaar et al.: ten frames a second, with gaps filled."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil, floor

from touchline.football.frames import Frame, Player

HZ = 10
_EPSILON_S = 1e-6

Point = tuple[float, float]


class _Path:
    def __init__(self) -> None:
        self.times: list[float] = []
        self.points: list[Point] = []

    def add(self, seconds: float, point: Point) -> None:
        self.times.append(seconds)
        self.points.append(point)

    def at(self, seconds: float, longest_gap_s: float) -> Point | None:
        after = bisect_right(self.times, seconds + _EPSILON_S)
        if after and seconds - self.times[after - 1] <= _EPSILON_S:
            return self.points[after - 1]
        if (
            after in (0, len(self.times))
            or self.times[after] - self.times[after - 1] > longest_gap_s
        ):
            return None
        (x0, y0), (x1, y1) = self.points[after - 1 : after + 1]
        share = (seconds - self.times[after - 1]) / (self.times[after] - self.times[after - 1])
        return x0 + share * (x1 - x0), y0 + share * (y1 - y0)


class Interpolated:
    """One recorded period, to be read at any instant. It looks ahead, so it is never used live."""

    def __init__(self, frames: Sequence[Frame], longest_gap_s: float) -> None:
        self._frames, self._longest_gap_s = frames, longest_gap_s
        self._times = [frame.seconds for frame in frames]
        self._ball = _Path()
        self._players: dict[Player, _Path] = defaultdict(_Path)
        for frame in frames:
            if frame.ball:
                self._ball.add(frame.seconds, frame.ball)
            for team, name, x, y, keeper in frame.players:
                self._players[Player(team, name, 0, 0, keeper)].add(frame.seconds, (x, y))

    def at(self, seconds: float) -> Frame:
        latest = self._frames[max(bisect_right(self._times, seconds + _EPSILON_S) - 1, 0)]
        players = [
            Player(who.team, who.id, *point, who.keeper)
            for who, path in self._players.items()
            if (point := path.at(seconds, self._longest_gap_s))
        ]
        ball = self._ball.at(seconds, self._longest_gap_s)
        return replace(latest, seconds=seconds, ball=ball, players=players)


def resample(frames: Iterable[Frame], longest_gap_s: float) -> Iterator[Frame]:
    """A recording at 10 Hz, with gaps up to a length interpolated."""
    for _, group in groupby(frames, key=lambda frame: frame.period):
        period = list(group)
        recording = Interpolated(period, longest_gap_s)
        first, last = period[0].seconds - _EPSILON_S, period[-1].seconds + _EPSILON_S
        for tick in range(ceil(first * HZ), floor(last * HZ) + 1):
            yield recording.at(tick / HZ)
