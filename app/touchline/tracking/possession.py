"""Who has the ball: the feed's word, or else the algorithm of Wagenaar et al., section 2.2.2."""

from touchline.football.frames import Frame
from touchline.football.pitch import Side, opponent
from touchline.tracking.motion import Motion, Step
from touchline.tracking.rules import BROADCAST, Rules

# After a longer silence, as in a feed of one frame an action, the ball's motion is unknown.
FOLLOWED_S = 0.5
CLEAR_LEAD_M = 1.0


class Possession:
    """Uses only the frames so far."""

    def __init__(self, rules: Rules = BROADCAST) -> None:
        self._rules, self._motion = rules, Motion()
        self._team: Side = "home"
        self._last: Step | None = None
        self._heard_at = 0.0

    def push(self, frame: Frame) -> Side:
        step = self._motion.step(frame)
        if frame.possession:
            self._team = frame.possession
        elif step and frame.ball:
            self._team = self._infer(step)
        self._last, self._heard_at = step or self._last, frame.seconds
        return self._team

    def _infer(self, step: Step) -> Side:
        if step.first or step.frame.seconds - self._heard_at > FOLLOWED_S:
            return self._nearest_team(step)
        rules = self._rules
        slow, turned = step.speed_kmh < rules.control_kmh, step.turn_degrees > rules.turn_degrees
        # A turn shows one step after it was made.
        nearest = (self._last if self._last and turned and not slow else step).nearest_m()
        team: Side = "home" if nearest["home"] < nearest["away"] else "away"
        at_ball = nearest[team] < rules.control_m
        alone = nearest[opponent(team)] - nearest[team] >= rules.control_lead_m
        return team if at_ball and alone and (slow or turned) else self._team

    def _nearest_team(self, step: Step) -> Side:
        home, away = step.nearest_m().values()
        if not step.first and not abs(home - away) >= CLEAR_LEAD_M:
            return self._team
        if home == away:
            # Nobody is in view: take the side that attacks the nearer goal.
            return "home" if (step.ball[0] > 0) == step.frame.home_attacks_right else "away"
        return "home" if home < away else "away"
