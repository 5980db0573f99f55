"""The trail image: the one picture of a scene that both training and serving use.

The team with the ball is red and attacks right, its opponents are blue, the ball is green and
keepers have green mixed in. Trails fade with age. Marks are shaded by their distance from each
pixel's centre, so a small image still places them to a fraction of a pixel.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from touchline.football import pitch
from touchline.opportunity.geometry import Floats
from touchline.tracking.scene import BALL_LAGS_S, PLAYER_LAGS_S, Scene

HEIGHT, WIDTH = 96, 160
RED, GREEN, BLUE = range(3)

_PIXELS_PER_M = np.array([WIDTH / 112, -HEIGHT / 72], np.float32)
_CENTRE = np.array([(WIDTH - 1) / 2, (HEIGHT - 1) / 2], np.float32)
_LIMIT = np.array([WIDTH - 1, HEIGHT - 1], np.float32)
_MARGIN = 4  # drawn and then cropped, so that no mark needs clipping
_CANVAS = (3, HEIGHT + 2 * _MARGIN, WIDTH + 2 * _MARGIN)
CROP = (..., slice(_MARGIN, -_MARGIN), slice(_MARGIN, -_MARGIN))

Ink = tuple[NDArray[np.intp], Floats]


def _background() -> NDArray[np.float32]:
    """Pitch lines, over shading that tells a convolution where on the pitch it is."""
    x = (np.arange(_CANVAS[2]) - _MARGIN - _CENTRE[0]) / _PIXELS_PER_M[0]
    y = np.abs(np.arange(_CANVAS[1]) - _MARGIN - _CENTRE[1])[:, None] / -_PIXELS_PER_M[1]
    to_goal_line, half_box = pitch.GOAL_X - np.abs(x), pitch.BOX_DEPTH / 2
    outlines = np.stack(
        np.broadcast_arrays(
            np.maximum(-to_goal_line, y - pitch.WIDTH / 2),
            np.maximum(np.abs(to_goal_line - half_box) - half_box, y - pitch.BOX_HALF_WIDTH),
            np.hypot(x, y) - pitch.CIRCLE_RADIUS,
            np.maximum(np.abs(x), y - pitch.WIDTH / 2),
        )
    )
    lines = np.clip(1 - np.abs(outlines).min(axis=0) / 0.7, 0, 1)
    near_goal = np.exp(-np.hypot(pitch.GOAL_X - x, y) / 30)
    return np.stack(np.broadcast_arrays(70 * near_goal, 30 * lines, 1.3 * y)).astype(np.float32)


def _blend(ages_s: NDArray[np.float64], lags_s: tuple[float, ...]) -> NDArray[np.float32]:
    """The matrix that interpolates positions at `lags_s` to `ages_s`."""
    columns = [np.interp(ages_s, lags_s, unit) for unit in np.eye(len(lags_s))]
    return np.stack(columns, axis=1).astype(np.float32)


BACKGROUND = _background()
_PLAYER_AGES_S = np.linspace(0, PLAYER_LAGS_S[-1], 9)[1:]
_PLAYER_TRAIL = _blend(_PLAYER_AGES_S, PLAYER_LAGS_S)
_PLAYER_FADE = (110 - 30 * _PLAYER_AGES_S).astype(np.float32)
_BALL_AGES_S = BALL_LAGS_S[-1] * np.linspace(0, 1, 97)[1:] ** 1.5
_BALL_TRAIL = _blend(_BALL_AGES_S, BALL_LAGS_S)
_BALL_FADE = (40 + 100 * np.exp(-_BALL_AGES_S / 3)).astype(np.float32)


def _marks(
    points_m: list[Floats], planes: list[NDArray[np.intp]], brightness: list[Floats], radius: int
) -> Ink:
    centres = np.clip(np.concatenate(points_m) * _PIXELS_PER_M + _CENTRE, 0, _LIMIT) + _MARGIN
    cells = centres.astype(np.intp)[:, :, None] + np.arange(1 - radius, radius + 1)
    shade = np.minimum(radius - np.abs(cells - centres[:, :, None]), 1).astype(np.float32)
    rows = cells[:, 1] + np.concatenate(planes)[:, None] * _CANVAS[1]
    down = shade[:, 1] * np.concatenate(brightness, dtype=np.float32)[:, None]
    places = rows[:, :, None] * _CANVAS[2] + cells[:, 0, None, :]
    return places.ravel(), (down[:, :, None] * shade[:, 0, None, :]).ravel()


def ink(scenes: Sequence[Scene]) -> Ink:
    """Places in a stack of canvases, and their shades. Each place takes its highest."""
    first = _CANVAS[0] * np.arange(len(scenes))
    theirs = first.repeat([len(scene.players) for scene in scenes])
    players, attacking, keeper = (
        np.concatenate([getattr(scene, name) for scene in scenes])
        for name in ("players", "attacking", "keeper")
    )
    colours = theirs + np.where(attacking, RED, BLUE)
    ball = np.array([scene.ball for scene in scenes])
    held_s = np.array([[scene.held_s] for scene in scenes])
    # From before the ball was won, its trail is dimmer.
    ball_fade = np.where(held_s >= _BALL_AGES_S, _BALL_FADE, 0.4 * _BALL_FADE)
    trails = _marks(
        [(_PLAYER_TRAIL @ players).reshape(-1, 2), (_BALL_TRAIL @ ball).reshape(-1, 2)],
        [colours.repeat(len(_PLAYER_FADE)), (first + GREEN).repeat(len(_BALL_FADE))],
        [np.tile(_PLAYER_FADE, len(colours)), ball_fade.ravel()],
        radius=1,
    )
    people = _marks(
        [players[:, 0], players[keeper, 0]],
        [colours, theirs[keeper] + GREEN],
        [np.full(len(colours), 185, np.float32), np.full(keeper.sum(), 90, np.float32)],
        radius=2,
    )
    balls = _marks([ball[:, 0]], [first + GREEN], [np.full(len(scenes), 225, np.float32)], radius=4)
    marks = trails, people, balls
    return np.concatenate([one[0] for one in marks]), np.concatenate([one[1] for one in marks])


def draw(scene: Scene) -> NDArray[np.uint8]:
    """Channel, row, column."""
    canvas = np.zeros(_CANVAS, np.float32)
    np.maximum.at(canvas.reshape(-1), *ink([scene]))
    canvas += BACKGROUND
    return canvas[CROP].astype(np.uint8)
