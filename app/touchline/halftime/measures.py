"""A spell of play as shares, which do not depend on how densely it was logged.

Each function takes counts by game, side and column. What was not logged comes out as NaN.
"""

import numpy as np
from numpy.typing import NDArray

from touchline.football.counts import BZD, SHOTS, Counts, zone_maps
from touchline.football.pitch import LANES, ZONES
from touchline.halftime.games import Floats

FEWEST_TOUCHES = 30  # of one team
# No side in the reference library had less of the ball, so below this it was not being logged.
SMALLEST_SHARE = 0.12
TYPICAL_TOUCHES = 570.0  # of both teams in a half of the reference library

# Rough goals a shot: from the two zones in front of goal, the two before them, and elsewhere.
SHOT_WORTH = np.full(ZONES, 0.02)
SHOT_WORTH[[21, 22]], SHOT_WORTH[[17, 18]] = 0.17, 0.04

# Own third, middle third, attacking wings, attacking centre.
_AREA_OF_ZONE = np.eye(4)[[0] * 8 + [1] * 8 + [2, 3, 3, 2] * 2]


def ratio(part: NDArray[np.number], whole: NDArray[np.number]) -> Floats:
    return np.asarray(part / np.where(whole > 0, whole, np.nan))


def mean_of_known(values: Floats) -> Floats:
    """Along the first axis; NaN where nothing is known."""
    return ratio(np.nansum(values, axis=0), np.isfinite(values).sum(axis=0))


def sides_logged(counts: Counts) -> NDArray[np.bool_]:
    """Game, side: false for a team that the analyst left out."""
    touches = zone_maps(counts)[:, :, BZD].sum(axis=2)
    return np.asarray(touches >= SMALLEST_SHARE * touches.sum(axis=1, keepdims=True))


def _touches(counts: Counts) -> Floats:
    touches = zone_maps(counts)[:, :, BZD]
    enough = (
        touches.sum(axis=(1, 2))[:, None]
        >= FEWEST_TOUCHES * sides_logged(counts).sum(axis=1)[:, None]
    )
    return np.where((sides_logged(counts) & enough)[..., None], touches, np.nan)


def touch_shares(counts: Counts) -> Floats:
    """Game, side, zone: of both teams' touches."""
    touches = _touches(counts)
    return ratio(touches, touches.sum(axis=(1, 2), keepdims=True))


def area_shares(counts: Counts) -> Floats:
    """Game, side, area. The root evens out the noise of small shares."""
    return np.sqrt(touch_shares(counts) @ _AREA_OF_ZONE)


def depth(counts: Counts) -> Floats:
    """Game, side: the mean strip of a team's touches, which is known without the other team's."""
    touches = _touches(counts)
    return ratio(touches @ (np.arange(ZONES) // LANES), touches.sum(axis=2))


def shot_edge(counts: Counts) -> Floats:
    """Game, side: from -1 to 1, by how much its shots were worth more than the other's."""
    worth = counts[..., SHOTS] @ SHOT_WORTH
    total = worth.sum(axis=1, keepdims=True)
    known = (total > 0) & sides_logged(counts).all(axis=1, keepdims=True)
    return np.where(known, (worth - worth[:, ::-1]) / (total + 0.5), np.nan)
