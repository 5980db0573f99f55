"""The recent path of one player or the ball."""

from bisect import bisect_left
from math import hypot

# A position may be this far off without the object having moved.
POSITION_ERROR_M = 5.0
# Points closer in time than this replace each other, which bounds memory at any frame rate.
RESOLUTION_S = 0.03


class Track:
    """An unbroken path: it starts again after a gap, or a leap that nothing could make."""

    __slots__ = ("keep_s", "points", "times", "top_speed_ms")

    def __init__(self, keep_s: float, top_speed_ms: float) -> None:
        self.keep_s = keep_s
        self.top_speed_ms = top_speed_ms
        self.times: list[float] = []
        self.points: list[tuple[float, float]] = []

    def add(self, seconds: float, x: float, y: float, gap_s: float) -> None:
        """Extend the path. A time that is not the newest rewinds it."""
        times, points = self.times, self.points
        keep = bisect_left(times, seconds)
        if keep > 1 and seconds - times[keep - 2] < RESOLUTION_S:
            keep -= 1
        if keep:
            elapsed = seconds - times[keep - 1]
            last_x, last_y = points[keep - 1]
            reach = POSITION_ERROR_M + self.top_speed_ms * elapsed
            if elapsed > gap_s or hypot(x - last_x, y - last_y) > reach:
                keep = 0
        times[keep:] = (seconds,)
        points[keep:] = ((x, y),)
        while len(times) > 1 and times[1] <= seconds - self.keep_s:
            del times[0], points[0]

    def at(self, seconds: float) -> tuple[float, float]:
        """The position at a time up to the newest; before the path began, its first point."""
        after = bisect_left(self.times, seconds)
        if after == 0:
            return self.points[0]
        start, end = self.times[after - 1], self.times[after]
        (x0, y0), (x1, y1) = self.points[after - 1], self.points[after]
        share = (seconds - start) / (end - start)
        return x0 + share * (x1 - x0), y0 + share * (y1 - y0)
