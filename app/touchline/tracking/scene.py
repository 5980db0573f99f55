"""All that the models know of one moment."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from touchline.football.pitch import Side

PLAYER_LAGS_S = (0.0, 1.0, 2.0)
BALL_LAGS_S = (0.0, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 10.0)

_MIRROR = np.array([1, -1], np.float32)


@dataclass(frozen=True, slots=True)
class Scene:
    """Seen by `team`, which has the ball and attacks +x. History is sampled at fixed lags, so
    the frame rate does not show."""

    team: Side
    ball: NDArray[np.float32]  # lag, xy
    players: NDArray[np.float32]  # player, lag, xy
    attacking: NDArray[np.bool_]  # player
    keeper: NDArray[np.bool_]  # player
    held_s: float  # how long `team` has had the ball, up to the longest lag
    stopped: bool = False  # play seems to have stopped, though the feed does not say so

    def mirrored(self) -> "Scene":
        return replace(self, ball=self.ball * _MIRROR, players=self.players * _MIRROR)

    def with_ball_on_left(self) -> "Scene":
        """One of the scene and its mirror image, the same one whichever is given."""
        lean = self.ball[0, 1] or self.players[:, 0, 1].sum()
        return self.mirrored() if lean < 0 else self

    def to_bytes(self) -> bytes:
        """Little-endian 32-bit floats: three of the scene, the ball's path, and a row a player."""
        head = (self.team == "home", self.held_s, self.stopped)
        paths = self.players.reshape(-1, 2 * len(PLAYER_LAGS_S))
        rows = np.column_stack([self.attacking, self.keeper, paths])
        return np.concatenate([head, self.ball.ravel(), rows.ravel()]).astype("<f4").tobytes()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Scene":
        head, ball, rest = np.split(np.frombuffer(stored, "<f4"), [3, 3 + 2 * len(BALL_LAGS_S)])
        rows = rest.reshape(-1, 2 + 2 * len(PLAYER_LAGS_S))
        return cls(
            team="home" if head[0] else "away",
            ball=ball.reshape(-1, 2),
            players=rows[:, 2:].reshape(-1, len(PLAYER_LAGS_S), 2),
            attacking=rows[:, 0] > 0,
            keeper=rows[:, 1] > 0,
            held_s=float(head[1]),
            stopped=bool(head[2]),
        )
