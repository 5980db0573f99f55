"""Who has the ball, when the feed does not say."""

from math import hypot

from touchline.football.frames import Frame
from touchline.football.pitch import Side

CONTROL_RADIUS_M = 1.5


def infer_possession(frame: Frame, ball: tuple[float, float], last: Side | None) -> Side:
    """The team that had the ball keeps it, until only the other has a player at the ball."""
    nearest: dict[Side, float] = {"home": float("inf"), "away": float("inf")}
    for player in frame.players:
        distance = hypot(player.x - ball[0], player.y - ball[1])
        nearest[player.team] = min(nearest[player.team], distance)
    if nearest["home"] == nearest["away"] and last is None:
        # Nobody is in view: take the side that attacks the nearer goal.
        return "home" if (ball[0] > 0) == frame.home_attacks_right else "away"
    closest = min(nearest, key=nearest.__getitem__)
    if last is None or nearest[closest] <= CONTROL_RADIUS_M < nearest[last]:
        return closest
    return last
