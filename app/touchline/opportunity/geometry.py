"""A scene as numbers for the attention network: a row for the ball, and one for each player."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from touchline.football import pitch
from touchline.tracking.scene import BALL_LAGS_S, PLAYER_LAGS_S, Scene

Floats = NDArray[np.float32]

PLAYERS = 22
_LAGS = [BALL_LAGS_S.index(lag) for lag in (1, 2, 4, 10)]
_FAR_M = 30.0


def _complex(points: Floats) -> NDArray[np.complex64]:
    """x + iy, so that `abs` is a distance."""
    return np.ascontiguousarray(points, np.float32).view(np.complex64)[..., 0]


def ball_features(scenes: Sequence[Scene]) -> Floats:
    """Scene, feature: where the ball is and has been, and how long the team has had it."""
    path = _complex(np.stack([scene.ball for scene in scenes]))
    held_s = np.array([[scene.held_s] for scene in scenes], np.float32)
    ball = path[:, :1]
    to_goal = np.abs(path - pitch.GOAL_X)
    depth = np.maximum(pitch.GOAL_X - ball.real, 0.1)
    left, right = (np.arctan2(ball.imag + post * pitch.GOAL_HALF_WIDTH, depth) for post in (1, -1))
    moved = ball - path[:, _LAGS]
    columns = [
        *(held_s, np.minimum(held_s, 2), ball.real, ball.imag, left - right, left),
        *(to_goal[:, :1], np.log1p(to_goal[:, :1]), to_goal.min(axis=1, keepdims=True)),
        *(moved.real, moved.imag, np.abs(moved), np.minimum(np.abs(moved[:, :1]), 1)),
        to_goal[:, _LAGS] - to_goal[:, :1],
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def player_features(scenes: Sequence[Scene]) -> Floats:
    """Scene, player, feature. The first feature is 1 for an attacker, -1 for a defender and 0 for
    an empty row. Of more than 22 players, those nearest the ball are kept."""
    paths = np.zeros((len(scenes), PLAYERS, len(PLAYER_LAGS_S)), np.complex64)
    side, keeper = np.zeros((2, len(scenes), PLAYERS), np.float32)
    ball = _complex(np.stack([scene.ball[:1] for scene in scenes]))
    for row, scene in enumerate(scenes):
        path = _complex(scene.players)
        kept = np.abs(path[:, 0] - ball[row]).argsort()[:PLAYERS]
        paths[row, : len(kept)], keeper[row, : len(kept)] = path[kept], scene.keeper[kept]
        side[row, : len(kept)] = 2.0 * scene.attacking[kept] - 1
    now, run, earlier_run = (
        paths[..., 0],
        paths[..., 0] - paths[..., 1],
        paths[..., 1] - paths[..., 2],
    )
    offset = now - ball
    to_ball, to_goal = np.abs(offset), np.abs(now - pitch.GOAL_X)
    opposed = side[:, :, None] * side[:, None, :] < 0
    apart = np.where(opposed, np.abs(now[:, :, None] - now[:, None, :]), _FAR_M)
    # Each detour is how far an opponent, or this player, stands off a straight line.
    pass_detour = (apart + to_ball[:, None, :]).min(axis=2) - to_ball
    run_detours = np.maximum(apart + to_goal[:, None, :] - to_goal[:, :, None], 0)
    shot_detour = to_ball + to_goal - np.abs(ball - pitch.GOAL_X)
    last_defender = np.where((side < 0) & (keeper == 0), now.real, -pitch.GOAL_X).max(axis=1)
    signed = [
        *(offset.real / 15, offset.imag / 15, run.real / 6, run.imag / 6, earlier_run.real / 6),
        *((now.real - last_defender[:, None]) / 6, np.exp(-run_detours / 3).sum(axis=2)),
    ]
    distances = [
        *(to_ball / 5, to_ball / 18, to_goal / 18, apart.min(axis=2) / 4),
        *(np.maximum(pass_detour, 0) / 2, shot_detour / 3),
    ]
    columns = [side, keeper, now.real / 25, now.imag / 20]
    table = np.concatenate([columns, 2 * np.tanh(signed), 2 * np.exp(np.negative(distances))])
    return np.ascontiguousarray(table.transpose(1, 2, 0), np.float32)
