"""A scene as named distances, speeds and counts, for the teacher."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from touchline.football import pitch
from touchline.tracking.scene import PLAYER_LAGS_S, Scene

Floats = NDArray[np.float32]

OUTFIELD = 10
GOAL = np.array([pitch.GOAL_X, 0], np.float32)
FAR_M = 30.0


def features(scenes: Sequence[Scene]) -> Floats:
    """Scene, feature."""
    ball = np.stack([scene.ball for scene in scenes])
    attackers = np.stack([_outfield(scene, scene.attacking) for scene in scenes])
    defenders = np.stack([_outfield(scene, ~scene.attacking) for scene in scenes])
    columns = [
        np.array([scene.held_s for scene in scenes]),
        *_ball(ball),
        *_team(attackers, ball[:, 0]),
        *_team(defenders, ball[:, 0]),
        *_threats(attackers, defenders, ball[:, 0]),
    ]
    return np.column_stack(columns).astype(np.float32)


def _outfield(scene: Scene, team: NDArray[np.bool_]) -> Floats:
    """Always ten players: any who are missing stand at the far corner flag."""
    rows = np.full((OUTFIELD, len(PLAYER_LAGS_S), 2), (-pitch.GOAL_X, -pitch.WIDTH / 2), np.float32)
    present = scene.players[team & ~scene.keeper][:OUTFIELD]
    rows[: len(present)] = present
    return rows


def _length(vectors: Floats) -> Floats:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def _ball(ball: Floats) -> list[Floats]:
    x, y = ball[:, 0].T
    to_goal = _length(ball - GOAL)
    depth = np.maximum(pitch.GOAL_X - x, 0.1)
    left, right = (np.arctan2(y + post * pitch.GOAL_HALF_WIDTH, depth) for post in (1, -1))
    moved = ball[:, :1] - ball[:, [1, 2, 4, 7]]
    return [
        *(x, y, to_goal[:, 0], np.log1p(to_goal[:, 0]), left - right, left),
        *(moved[..., 0], moved[..., 1], _length(moved)),
        to_goal[:, [1, 2, 4, 7]] - to_goal[:, :1],
        to_goal.min(axis=1),
    ]


def _team(players: Floats, ball: Floats) -> list[Floats]:
    now, run = players[:, :, 0], players[:, :, 0] - players[:, :, 1]
    offset = now - ball[:, None]
    distance = _length(offset)
    nearest = distance.argsort(axis=1)[:, :3, None]
    to_goal, ball_to_goal = _length(now - GOAL), _length(ball - GOAL)[:, None]
    detour = distance + to_goal - ball_to_goal
    in_box = (now[..., 0] > pitch.GOAL_X - pitch.BOX_DEPTH) & (
        abs(now[..., 1]) < pitch.BOX_HALF_WIDTH
    )
    line = np.sort(now[..., 0], axis=1)[:, [-1, -3, -6]]
    return [
        np.minimum(np.sort(distance, axis=1)[:, :4], FAR_M),
        np.take_along_axis(offset, nearest, axis=1).reshape(len(now), -1),
        np.take_along_axis(run, nearest, axis=1).reshape(len(now), -1),
        *(line, line - ball[:, :1]),
        np.sort(to_goal, axis=1)[:, [0, 2, 4]],
        np.minimum(np.sort(detour, axis=1)[:, :3], FAR_M),
        (0.5 + 0.5 * np.tanh((ball_to_goal - to_goal) / 3)).sum(axis=1),
        *(np.exp(-detour / 3).sum(axis=1), np.exp(-distance / 8).sum(axis=1), in_box.sum(axis=1)),
        *(run.mean(axis=1), _length(run).mean(axis=1), np.sort(run[..., 0], axis=1)[:, -2]),
        (players[:, :, 0, 0] - players[:, :, 2, 0]).mean(axis=1),
        now.std(axis=1),
    ]


def _threats(attackers: Floats, defenders: Floats, ball: Floats) -> list[Floats]:
    """Space and runs of the four attackers nearest to goal, and the best pass on offer."""
    now = attackers[:, :, 0]
    to_goal, to_ball = _length(now - GOAL), _length(now - ball[:, None])
    marking = _length(now[:, :, None] - defenders[:, None, :, 0])
    space = np.minimum(marking.min(axis=2), 15)
    lane = (marking + _length(defenders[:, :, 0] - ball[:, None])[:, None]).min(axis=2) - to_ball
    beyond_line = now[..., 0] - defenders[:, :, 0, 0].max(axis=1, keepdims=True)
    run = now[..., 0] - attackers[:, :, 1, 0]
    order = to_goal.argsort(axis=1)[:, :4]
    worth = np.exp(-to_goal / 15 - to_ball / 30) * np.tanh(space / 4) * (beyond_line < 1)
    return [
        *(np.take_along_axis(v, order, axis=1) for v in (space, to_ball, beyond_line, run)),
        *(np.sqrt(worth.max(axis=1)), np.sqrt(worth.sum(axis=1))),
        np.sqrt((worth * np.tanh(np.maximum(lane, 0))).max(axis=1)),
    ]
