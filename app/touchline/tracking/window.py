"""The last ten seconds of a feed, turned into a scene at every frame."""

from collections import Counter, deque
from typing import Literal

import numpy as np

from touchline.football.frames import Frame
from touchline.football.pitch import Side
from touchline.tracking.possession import infer_possession
from touchline.tracking.scene import BALL_LAGS_S, PLAYER_LAGS_S, Scene
from touchline.tracking.track import Track

NoReading = Literal["no_ball", "dead_ball"]

PLAYER_TOP_SPEED_MS = 12.0
BALL_TOP_SPEED_MS = 45.0
# A silence that is a gap in a continuous feed is normal in one that sends a frame for each action.
CONTINUOUS_HZ = 5
CONTINUOUS_GAP_S = 1.5
SPARSE_GAP_S = 5.0


class Window:
    """Uses only the frames so far. History never crosses a gap, a dead ball or a period."""

    def __init__(self) -> None:
        self._part: tuple[int, bool] | None = None
        self._recent: deque[float] = deque(maxlen=CONTINUOUS_HZ + 1)
        self._forget()

    def _forget(self) -> None:
        self._recent.clear()
        self._ball = Track(BALL_LAGS_S[-1], BALL_TOP_SPEED_MS)
        self._players: dict[tuple[Side, str], Track] = {}
        self._team: Side | None = None
        self._won_at = 0.0

    def push(self, frame: Frame) -> Scene | NoReading:
        """Take the next frame, and give its scene or the reason that it has none."""
        now, recent = frame.seconds, self._recent
        continuous = len(recent) > CONTINUOUS_HZ and recent[-1] - recent[0] <= 1.01
        gap_s = CONTINUOUS_GAP_S if continuous else SPARSE_GAP_S
        part = (frame.period, frame.home_attacks_right)
        if part != self._part or not frame.in_play or (recent and abs(now - recent[-1]) > gap_s):
            self._forget()
        self._part = part
        if not frame.in_play:
            return "dead_ball"
        recent.append(now)
        tracks = self._follow_players(frame, gap_s)
        if frame.ball is None:
            return "no_ball"
        self._ball.add(now, *frame.ball, gap_s)
        team = frame.possession or infer_possession(frame, frame.ball, self._team)
        if team != self._team or now < self._won_at:
            self._team, self._won_at = team, now
        return self._scene(frame, team, tracks)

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
        self._players = known
        return tracks

    def _scene(self, frame: Frame, team: Side, tracks: list[Track]) -> Scene:
        now = frame.seconds
        sign = np.float32(1 if (team == "home") == frame.home_attacks_right else -1)
        ball = [self._ball.at(now - lag) for lag in BALL_LAGS_S]
        players = [value for t in tracks for lag in PLAYER_LAGS_S for value in t.at(now - lag)]
        return Scene(
            team=team,
            ball=sign * np.array(ball, np.float32),
            players=sign * np.array(players, np.float32).reshape(-1, len(PLAYER_LAGS_S), 2),
            attacking=np.array([player.team == team for player in frame.players], bool),
            keeper=np.array([player.keeper for player in frame.players], bool),
            held_s=min(now - self._won_at, BALL_LAGS_S[-1]),
        ).with_ball_on_left()
