"""The 105 x 68 m pitch and its 24 zones. Positions are metres from the centre spot."""

from typing import Literal

Side = Literal["home", "away"]
SIDES: tuple[Side, Side] = ("home", "away")

LENGTH = 105.0
WIDTH = 68.0
GOAL_X = LENGTH / 2
GOAL_HALF_WIDTH = 3.66
BOX_DEPTH = 16.5
BOX_HALF_WIDTH = 20.16
GOAL_AREA_DEPTH = 5.5
GOAL_AREA_HALF_WIDTH = 9.16
CIRCLE_RADIUS = 9.15

STRIPS = 6
LANES = 4
ZONES = STRIPS * LANES
STRIP_LENGTH = LENGTH / STRIPS
LANE_EDGES = (WIDTH / 2, BOX_HALF_WIDTH, 0.0, -BOX_HALF_WIDTH, -WIDTH / 2)


def opponent(side: Side) -> Side:
    return "away" if side == "home" else "home"


def zone_at(x: float, y: float) -> int:
    """The zone of a point seen by the acting team, which attacks +x with +y on its left.

    A point on a line belongs to the strip ahead and the lane to the right, and a point off the
    pitch to the nearest zone.
    """
    strip = min(max(int((x + GOAL_X) // STRIP_LENGTH), 0), STRIPS - 1)
    lane = (y <= LANE_EDGES[1]) + (y <= LANE_EDGES[2]) + (y <= LANE_EDGES[3])
    return LANES * strip + lane + 1


def opposite_zone(zone: int) -> int:
    """The same place as the opponent sees it."""
    return ZONES + 1 - zone


def zone_bounds(zone: int) -> tuple[float, float, float, float]:
    """Back x, front x, left y and right y."""
    strip, lane = divmod(zone - 1, LANES)
    back = strip * STRIP_LENGTH - GOAL_X
    return back, back + STRIP_LENGTH, LANE_EDGES[lane], LANE_EDGES[lane + 1]


def metres_outside(x: float, y: float) -> float:
    """Negative on the pitch."""
    return max(abs(x) - LENGTH / 2, abs(y) - WIDTH / 2)


def check_size(length: float, width: float) -> None:
    """Refuse a pitch outside the Laws of the Game, such as one with its sides exchanged."""
    if not (90 <= length <= 120 and 45 <= width <= 90 and width < length):
        raise ValueError(
            f"no pitch is {length:g} m long and {width:g} m wide: "
            "the length must be 90 to 120 m and the width 45 to 90 m"
        )
