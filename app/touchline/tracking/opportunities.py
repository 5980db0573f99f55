"""The four-rule opportunity detector of Wagenaar et al., section 2.2.1."""

from collections.abc import Iterable
from math import inf

from touchline.football import pitch
from touchline.football.events import Incident
from touchline.football.frames import Frame
from touchline.football.pitch import Side
from touchline.tracking.motion import Motion, Step
from touchline.tracking.resample import resample
from touchline.tracking.rules import BROADCAST, Rules
from touchline.tracking.window import BALL_TOP_SPEED_MS, CONTINUOUS_GAP_S

# A ball that tracking loses and finds again can make one shot look like two.
SAME_SHOT_S = 2.0


class Detector:
    """Uses only the frames so far, so it reports a shot as its flight ends."""

    def __init__(self, rules: Rules = BROADCAST) -> None:
        self._rules, self._motion = rules, Motion()
        self._flight: list[Step] = []  # begins with the step before the ball sped up
        self._found_at = (0, -inf)

    def push(self, frame: Frame) -> Incident | None:
        step = self._motion.step(frame)
        if step is None:
            return None
        rules, flight = self._rules, self._flight
        fast = bool(flight) and self._is_fast(step, flight[-1])
        if fast and (len(flight) == 1 or step.turn_degrees < rules.flight_turn_degrees):
            flight.append(step)
            if abs(step.ball[0]) < pitch.GOAL_X:
                return None
            self._flight = []
        else:
            self._flight = [flight[-1], step] if fast else [step]
        return self._judge(flight, lost=frame.ball is None) if len(flight) > 1 else None

    def _is_fast(self, step: Step, last: Step) -> bool:
        followed = last.frame.ball and step.frame.seconds - last.frame.seconds <= CONTINUOUS_GAP_S
        return bool(followed) and self._rules.flight_kmh < step.speed_kmh < 3.6 * BALL_TOP_SPEED_MS

    def _judge(self, flight: list[Step], lost: bool) -> Incident | None:
        rules, kick, end = self._rules, flight[0], flight[-1]
        (x0, y0), (x1, y1) = kick.ball, end.ball
        period, seconds = kick.frame.period, kick.frame.seconds
        team: Side = "home" if (x1 > 0) == kick.frame.home_attacks_right else "away"
        short_m, advance_m = pitch.GOAL_X - abs(x1), (x1 - x0) * (1 if x1 > 0 else -1)
        if end.frame.seconds - seconds < rules.flight_s - 1e-6 or advance_m <= 0:
            return None
        # Where it crossed the end line, or would have.
        crossing = y1 + (y1 - y0) * short_m / advance_m
        wide_m = max(abs(crossing) - pitch.GOAL_HALF_WIDTH, 0)
        if short_m >= (rules.lost_m if lost else rules.end_line_m) or wide_m >= rules.post_m:
            return None
        nearest = kick.nearest_m()
        if nearest[team] >= min(rules.kick_m, nearest[pitch.opponent(team)] + rules.kick_lag_m):
            return None
        if period == self._found_at[0] and abs(seconds - self._found_at[1]) < SAME_SHOT_S:
            return None
        self._found_at = period, seconds
        return Incident(period, seconds, team)


def find_opportunities(frames: Iterable[Frame], rules: Rules = BROADCAST) -> list[Incident]:
    """In a recording, whose short gaps can be interpolated."""
    return list(filter(None, map(Detector(rules).push, resample(frames, CONTINUOUS_GAP_S))))
