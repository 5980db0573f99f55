"""Gives a period and seconds to frames that carry only a counter or a time of day."""

import time

from touchline.football.clock import LONGEST_PERIOD_S, PERIODS, Clock
from touchline.tracking.setup import PeriodSetup, Setup
from touchline.tracking.vendors.reading import Reading

USUAL_RATE = 25.0
DRIFT_S = 3.0

When = tuple[int, float]


class Timing:
    """Kick-off comes from the setup, or else from a match clock that a person runs."""

    def __init__(self) -> None:
        self._anchor: tuple[str, float] | None = None  # a clock revision, and kick-off under it

    def of(self, reading: Reading, setup: Setup, clock: Clock) -> When | None:
        """None in the warm-up, the break and a shoot-out."""
        when = self._when(reading, setup, clock)
        playing = when and 1 <= when[0] <= PERIODS and 0 <= when[1] <= LONGEST_PERIOD_S
        return when if playing else None

    def _when(self, reading: Reading, setup: Setup, clock: Clock) -> When | None:
        if reading.period is not None and reading.seconds is not None:
            return reading.period, reading.seconds
        rate = setup.frame_rate or USUAL_RATE
        begun = [
            (number, seconds)
            for number, period in setup.periods.items()
            if reading.period in (None, number) and (seconds := _since(reading, period, rate)) >= 0
        ]
        period, seconds = max(begun, default=(0, 0.0))
        in_hand = not clock.by_feed and reading.period in (None, clock.period)
        if in_hand and clock.period > period and clock.state in ("running", "paused"):
            return clock.period, self._by_clock((reading.counter or 0) / rate, clock)
        if not begun:
            return None
        end = setup.periods[period].end_frame
        # Live metadata has no end frame until some time after the whistle.
        whistled = in_hand and clock.period == period and clock.state in ("ended", "finished")
        over = (reading.counter or 0) > end if end else whistled and 0 < clock.seconds < seconds
        return None if over else (period, round(seconds, 3))

    def _by_clock(self, counted_s: float, clock: Clock) -> float:
        """The counter keeps the frames evenly spaced, however the network bunches them."""
        shown = clock.time_at(time.time())[1]
        if (
            self._anchor is None
            or self._anchor[0] != clock.revision
            or (clock.state == "running" and abs(counted_s - self._anchor[1] - shown) > DRIFT_S)
        ):
            self._anchor = clock.revision, counted_s - shown
        return round(counted_s - self._anchor[1], 3)


def _since(reading: Reading, period: PeriodSetup, rate: float) -> float:
    if period.start_frame is not None and reading.counter is not None:
        return (reading.counter - period.start_frame) / rate
    if period.start_utc is not None and reading.utc is not None:
        return reading.utc - period.start_utc
    return -1
