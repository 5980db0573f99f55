"""Steps 1 and 2 of Saito et al.: first halves as vectors, and the nearest of them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from touchline.football.counts import Counts, zone_maps
from touchline.halftime.games import FIRST_HALF, SECOND_HALF, Floats

BLOCK_WEIGHTS = np.array([0.2, 0.4, 0.4])
# BZD, BID and FD of both teams in a half of the reference library, rounded.
TYPICAL_HALF = np.array([570.0, 60.0, 12.0])


@dataclass(frozen=True)
class Nearest:
    rows: NDArray[np.intp]
    sides: NDArray[np.intp]  # which side of each game stands for us
    distances: Floats


def _half(counts: Counts, half: slice, scaled: bool) -> Floats:
    """Game, block, side, map, zone. Scaled, each map adds up to a typical half's total, so that
    a game looks the same however densely it was logged."""
    maps = zone_maps(counts[:, half]).astype(float)
    if scaled:
        maps *= TYPICAL_HALF[:, None] / np.maximum(maps.sum(axis=(1, 2, 4), keepdims=True), 1)
    return maps


def first_halves(counts: Counts, scaled: bool) -> Floats:
    return _half(counts, FIRST_HALF, scaled)


def second_halves(counts: Counts, scaled: bool) -> Floats:
    """Game, side, map, zone: the three blocks together."""
    return np.asarray(_half(counts, SECOND_HALF, scaled).sum(axis=1))


def nearest(
    target: Floats, halves: Floats, allowed: NDArray[np.bool_], k: int, maps: NDArray[np.bool_]
) -> Nearest:
    """The `k` nearest games, each once, from whichever allowed side is nearer.

    `target` has our side first, `allowed` is by game and side, and only `maps` are compared.
    """
    distances = np.empty(allowed.shape)
    for side, view in enumerate((target, target[:, ::-1])):
        difference = halves - view
        squares = np.einsum("gbsmz,gbsmz->gbm", difference, difference)
        distances[:, side] = np.sqrt(squares @ maps) @ BLOCK_WEIGHTS
    distances[~allowed] = np.inf
    best = distances.min(axis=1)
    rows = np.argsort(best, kind="stable")[: min(k, int(np.isfinite(best).sum()))]
    return Nearest(rows, distances[rows].argmin(axis=1), best[rows])
