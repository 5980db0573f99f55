"""Touches and interceptions, as an analyst would click them, from tracking alone."""

from math import dist, inf

from touchline.football.events import Event
from touchline.football.frames import Frame, Player
from touchline.football.pitch import zone_at
from touchline.tracking.possession import FOLLOWED_S, Possession

REACH_M = 2.5
HELD_S = 0.3  # a ball that only flies past a player is within reach for less than this
SPARSE_REACH_M = 8.0  # in a feed of one frame an action, someone is on the ball in each
# After longer than this with nobody on the ball, it has more likely been out of play than won.
WON_WITHIN_S = 6.0


class Touches:
    """A touch each time that the ball reaches another player. Uses only the frames so far."""

    def __init__(self) -> None:
        self._possession = Possession()
        self._heard_at = -inf
        self._near: tuple[Player, float] | None = None  # who has been within reach since when
        self._holder: Player | None = None
        self._held_at = -inf

    def push(self, frame: Frame) -> list[Event]:
        team, now = self._possession.push(frame), frame.seconds
        sparse, self._heard_at = now - self._heard_at > FOLLOWED_S, now
        if not frame.in_play:
            self._near = self._holder = None
        if not frame.in_play or (ball := frame.ball) is None:
            return []
        ours = ((dist(ball, (p.x, p.y)), p) for p in frame.players if p.team == team)
        away_m, player = min(ours, default=(inf, None))
        if player is None or away_m > (SPARSE_REACH_M if sparse else REACH_M):
            self._near = None
            return []
        if self._near is None or self._near[0][:2] != player[:2]:
            self._near = player, now
        if not sparse and now - self._near[1] < HELD_S - 1e-6:
            return []
        last, since_s = self._holder, now - self._held_at
        self._holder, self._held_at = player, now
        if last and last[:2] == player[:2]:
            return []
        sign = frame.forward(team)
        x, y = (round(sign * value, 2) for value in ball)
        # One id a second, so that a passage which is sent again adds nothing.
        stem = f"tracking-{frame.period}-{int(now)}-{team}-"
        touch = Event(stem + "touch", frame.period, now, team, "touch", zone_at(x, y))
        won = last and last.team != team and since_s <= WON_WITHIN_S
        return [touch._replace(id=stem + "won", type="interception"), touch] if won else [touch]
