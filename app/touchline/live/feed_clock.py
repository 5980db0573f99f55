"""A feed runs the match clock while no person does, so that half-time comes with no clicking."""

import time
from secrets import token_hex

from touchline.football.clock import KICKOFF_S, LONGEST_PERIOD_S, Clock, ClockState
from touchline.matches.schemas import SetClock

DRIFT_S = 2.0
WHISTLE_SILENCE_S = 20.0


def follow_feed(clock: Clock, period: int, seconds: float, silent_s: float) -> SetClock | None:
    """The entry that the clock needs, given the feed's last frame and how long ago it came."""
    waiting = clock.state == "ready" or (clock.state == "ended" and period > clock.period)
    if clock.state == "finished" or not (clock.by_feed or waiting):
        return None
    state: ClockState = "running"
    if silent_s >= WHISTLE_SILENCE_S:
        length_s = KICKOFF_S[2] if period <= 2 else KICKOFF_S[4] - KICKOFF_S[3]
        state = "ended" if seconds >= length_s else "paused"
    elif silent_s > DRIFT_S:
        return None
    else:
        seconds += silent_s
    drift_s = abs(clock.time_at(time.time())[1] - seconds)
    if (clock.period, clock.state) == (period, state) and drift_s <= DRIFT_S:
        return None
    return SetClock(
        kind="clock",
        id=token_hex(16),
        clock_revision=clock.revision,
        period=period,
        state=state,
        seconds=min(seconds, LONGEST_PERIOD_S),
        by_feed=True,
    )
