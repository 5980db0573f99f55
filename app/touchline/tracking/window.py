"""The last ten seconds of a feed, turned into a scene at every frame."""

from collections import Counter, deque
from math import dist, inf
from typing import Literal

import numpy as np

from touchline.football import pitch
from touchline.football.frames import Frame
from touchline.football.pitch import Side
from touchline.tracking.possession import Possession
from touchline.tracking.resample import Point
from touchline.tracking.scene import BALL_LAGS_S, PLAYER_LAGS_S, Scene
from touchline.tracking.track import Track

NoReading = Literal["no_ball", "dead_ball"]

PLAYER_TOP_SPEED_MS = 12.0
BALL_TOP_SPEED_MS = 45.0
# A silence that is a gap in a continuous feed is normal in one that sends a frame for each action.
CONTINUOUS_HZ = 5
CONTINUOUS_GAP_S = 1.5
SPARSE_GAP_S = 5.0
STILL_M = 1.0
STILL_S = 4.0
OUTSIDE_S = 1.0
MOST_TRACKS = 200


class Window:
    """Uses only the frames so far. History never crosses a gap, a dead ball or a period."""

    def __init__(self) -> None:
        self._part: tuple[int, bool] | None = None
        self._recent: deque[float] = deque(maxlen=CONTINUOUS_HZ + 1)
        self._possession = Possession()
        self._marks_dead_balls = False
        self._forget()

    def _forget(self) -> None:
        self._recent.clear()
        self._ball = Track(BALL_LAGS_S[-1], BALL_TOP_SPEED_MS)
        self._players: dict[tuple[Side, str], Track] = {}
        self._team: Side | None = None
        self._won_at = 0.0
        self._rest: tuple[float, Point] | None = None  # since when the ball has lain where
        self._inside_at = -inf
        self._stopped = False

    def push(self, frame: Frame) -> Scene | NoReading:
        """Take the next frame, and give its scene or the reason that it has none."""
        now, recent = frame.seconds, self._recent
        continuous = len(recent) > CONTINUOUS_HZ and recent[-1] - recent[0] <= 1.01
        gap_s = CONTINUOUS_GAP_S if continuous else SPARSE_GAP_S
        part = (frame.period, frame.home_attacks_right)
        if part != self._part or not frame.in_play or (recent and abs(now - recent[-1]) > gap_s):
            self._forget()
        self._part = part
        team = self._possession.push(frame)
        if not frame.in_play:
            self._marks_dead_balls = True
            return "dead_ball"
        recent.append(now)
        tracks = self._follow_players(frame, gap_s)
        if frame.ball is None:
            return "no_ball"
        self._ball.add(now, *frame.ball, gap_s)
        if not self._marks_dead_balls:
            self._notice_stoppage(now, frame.ball, continuous)
        if team != self._team or now < self._won_at:
            self._team, self._won_at = team, now
        return self._scene(frame, team, tracks)

    def _notice_stoppage(self, now: float, ball: Point, continuous: bool) -> None:
        """For feeds that do not mark a dead ball: it lies still, or stays off the pitch."""
        if (
            not continuous
            or not self._rest
            or now < self._rest[0]
            or dist(ball, self._rest[1]) > STILL_M
        ):
            self._rest = now, ball
        if not continuous or pitch.metres_outside(*ball) < STILL_M:
            self._inside_at = now
        self._stopped = now - self._rest[0] >= STILL_S or now - self._inside_at >= OUTSIDE_S

    def _follow_players(self, frame: Frame, gap_s: float) -> list[Track]:
        now = frame.seconds
        known = {k: track for k, track in self._players.items() if now - track.times[-1] <= gap_s}
        keys = [(player.team, player.id) for player in frame.players]
        uses = Counter(keys)
        tracks = []
        for key, player in zip(keys, frame.players, strict=True):
            track = known.pop(key, None)
            # Two people under one id cannot be told apart, so neither gets a trail.
            if track is None or uses[key] > 1:
                track = Track(PLAYER_LAGS_S[-1], PLAYER_TOP_SPEED_MS)
            track.add(now, player.x, player.y, gap_s)
            if uses[key] == 1:
                known[key] = track
            tracks.append(track)
        # Ids that never come again must not pile up, even if time stands still.
        self._players = (
            dict(list(known.items())[-MOST_TRACKS:]) if len(known) > MOST_TRACKS else known
        )
        return tracks

    def _scene(self, frame: Frame, team: Side, tracks: list[Track]) -> Scene:
        now = frame.seconds
        sign = np.float32(frame.forward(team))
        ball = [self._ball.at(now - lag) for lag in BALL_LAGS_S]
        players = [value for t in tracks for lag in PLAYER_LAGS_S for value in t.at(now - lag)]
        return Scene(
            team=team,
            ball=sign * np.array(ball, np.float32),
            players=sign * np.array(players, np.float32).reshape(-1, len(PLAYER_LAGS_S), 2),
            attacking=np.array([player.team == team for player in frame.players], bool),
            keeper=np.array([player.keeper for player in frame.players], bool),
            stopped=self._stopped,
            held_s=float(np.float32(min(now - self._won_at, BALL_LAGS_S[-1]))),  # as a job has it
        ).with_ball_on_left()
