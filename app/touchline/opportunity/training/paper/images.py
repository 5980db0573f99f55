"""The paper's 256 x 256 images: "original" shows one instant, and "enhanced" adds trails."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from touchline.football import pitch
from touchline.football.frames import Frame
from touchline.football.pitch import Side

SIZE = 256
PLAYER_PIXELS, BALL_PIXELS, TRAIL_PIXELS = 7, 11, 3

_GREEN = (0, 255, 0)
_COLOURS = {  # by: of the team considered, keeper
    (True, False): (255, 0, 0),
    (True, True): (255, 255, 0),
    (False, False): (0, 0, 255),
    (False, True): (0, 255, 255),
}


def leftward(frame: Frame, team: Side) -> int:
    """The sign that makes `team` play from right to left."""
    return -frame.forward(team)


def draw_paper_image(frames: Sequence[Frame], team: Side) -> NDArray[np.uint8]:
    """Channel, row, column. The last frame is the instant, and any before it make the trails."""
    image = np.zeros((SIZE, SIZE, 3), np.float32)
    sign = leftward(frames[-1], team)

    def square(x: float, y: float, pixels: int) -> tuple[slice, slice]:
        shares = 0.5 - sign * y / pitch.WIDTH, 0.5 + sign * x / pitch.LENGTH
        row, column = (
            min(max(round(share * (SIZE - 1)), 0), SIZE - 1) - pixels // 2 for share in shares
        )
        return slice(max(row, 0), row + pixels), slice(max(column, 0), column + pixels)

    for index, frame in enumerate(frames[:-1], start=1):
        fade = 0.2 + 0.6 * index / len(frames)
        if frame.ball:
            image[square(*frame.ball, TRAIL_PIXELS)] = np.multiply(fade, _GREEN)
        for player in frame.players:
            colour = _COLOURS[player.team == team, player.keeper]
            image[square(player.x, player.y, TRAIL_PIXELS)] = np.multiply(fade, colour)
    if ball := frames[-1].ball:
        image[square(*ball, BALL_PIXELS)] = _GREEN
    # Players cover the ball, and mix their colours with each other.
    covers = np.zeros((SIZE, SIZE, 1), np.float32)
    for player in frames[-1].players:
        place = square(player.x, player.y, PLAYER_PIXELS)
        colour = _COLOURS[player.team == team, player.keeper]
        image[place] = (image[place] * covers[place] + colour) / (covers[place] + 1)
        covers[place] += 1
    return image.astype(np.uint8).transpose(2, 0, 1)
