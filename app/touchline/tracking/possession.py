"""Who has the ball: the feed's word, or else the algorithm of Wagenaar et al., section 2.2.2."""

from touchline.football.frames import Frame
from touchline.football.pitch import Side, opponent
from touchline.tracking.motion import Motion, Step
from touchline.tracking.rules import BROADCAST, Rules


class Possession:
    """Uses only the frames so far."""

    def __init__(self, rules: Rules = BROADCAST) -> None:
        self._rules, self._motion = rules, Motion()
        self._team: Side = "home"
        self._last: Step | None = None

    def push(self, frame: Frame) -> Side:
        step = self._motion.step(frame)
        if frame.possession:
            self._team = frame.possession
        elif step and frame.ball:
            self._team = self._infer(step)
        self._last = step or self._last
        return self._team

    def _infer(self, step: Step) -> Side:
        rules = self._rules
        slow, turned = step.speed_kmh < rules.control_kmh, step.turn_degrees > rules.turn_degrees
        # A turn shows one step after it was made.
        nearest = (self._last if self._last and turned and not slow else step).nearest_m()
        team: Side = "home" if nearest["home"] < nearest["away"] else "away"
        if step.first and nearest["home"] == nearest["away"]:
            # Nobody is in view: take the side that attacks the nearer goal.
            return "home" if (step.ball[0] > 0) == step.frame.home_attacks_right else "away"
        at_ball = nearest[team] < rules.control_m
        alone = nearest[opponent(team)] - nearest[team] >= rules.control_lead_m
        return team if step.first or (at_ball and alone and (slow or turned)) else self._team
