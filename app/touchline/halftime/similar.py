"""Steps 1 and 2 of Saito et al.: first halves as vectors, and the nearest of them."""

import numpy as np
from numpy.typing import NDArray

from touchline.football.counts import BZD, Counts, zone_maps
from touchline.halftime.games import FIRST_HALF, SECOND_HALF, Floats
from touchline.halftime.measures import TYPICAL_TOUCHES, sides_logged

BLOCK_WEIGHTS = np.array([0.2, 0.4, 0.4])
# BZD, BID and FD of both teams in a half of the reference library, rounded.
TYPICAL_HALF = np.array([TYPICAL_TOUCHES, 60.0, 12.0])
# A block with a smaller part of the busiest block's touches was not really logged.
SMALLEST_BLOCK = 0.15
_RECHECKED = 16


def _scaled(maps: NDArray[np.number], totals: Floats) -> Floats:
    """Each map adds up to its total over both sides, however densely it was logged."""
    return np.asarray(
        maps * (totals[:, None] / np.maximum(maps.sum(axis=(-3, -1), keepdims=True), 1))
    )


def second_halves(counts: Counts, scaled: bool) -> Floats:
    """Game, side, map, zone: the three blocks together."""
    maps = zone_maps(counts[:, SECOND_HALF].sum(axis=1)).astype(float)
    return _scaled(maps, TYPICAL_HALF) if scaled else maps


class Search:
    """Finds how far first halves lie from one. Unscaled, this is the paper's distance."""

    def __init__(self, counts: Counts, scaled: bool) -> None:
        self._counts, self._scale = counts, scaled
        # Block, side, map, zone, game: a search then reads memory once, in order.
        self._table = np.ascontiguousarray(np.moveaxis(self._vectors(counts), 0, -1), np.float32)
        self._squares = np.square(self._table).sum(axis=3)

    def _vectors(self, counts: Counts) -> Floats:
        maps = zone_maps(counts[..., FIRST_HALF, :, :]).astype(float)
        return _scaled(maps, TYPICAL_HALF / len(BLOCK_WEIGHTS)) if self._scale else maps

    def _logged(self, target: Counts) -> NDArray[np.bool_]:
        """Block, side, map: what to compare. Scaled, what was not logged is missing, not zero."""
        totals = zone_maps(target[FIRST_HALF]).sum(axis=-1)
        if not self._scale:
            return np.ones(totals.shape, bool)
        touches = totals[..., BZD].sum(axis=1)
        blocks = (touches >= SMALLEST_BLOCK * touches.max())[:, None, None]
        sides = sides_logged(target[None, FIRST_HALF].sum(axis=1))[0][:, None]
        return np.asarray(blocks & sides & (totals.sum(axis=1, keepdims=True) > 0))

    def distances(self, target: Counts) -> Floats:
        """Game, and which of its sides stands for us. `target` has our side first.

        In single precision. With nothing logged, every distance is infinite.
        """
        return self._distances(target, self._table, self._squares)

    def _distances(
        self, target: Counts, table: NDArray[np.floating], squares: NDArray[np.floating]
    ) -> Floats:
        logged = self._logged(target)
        weights = BLOCK_WEIGHTS * logged.any(axis=(1, 2))
        games = table.shape[-1]
        if not weights.any() or not games:
            return np.full((games, 2), np.inf)
        if not logged.any(axis=(0, 2)).all():
            # With one team logged, only the shape of each side's own play can be compared.
            totals = (TYPICAL_HALF / len(BLOCK_WEIGHTS)).astype(table.dtype)[:, None, None]
            table = table * (totals / np.maximum(table.sum(axis=3, keepdims=True), 1e-9))
            squares = np.square(table).sum(axis=3)
        vector = self._vectors(target) * logged[..., None]
        views, masks = (
            np.stack([one, one[:, ::-1]], axis=1).reshape(3, 2, -1).astype(table.dtype)
            for one in (vector, logged)
        )
        apart = masks @ squares.reshape(3, -1, games) - 2 * views @ table.reshape(3, -1, games)
        apart += np.square(views).sum(axis=2, keepdims=True)
        by_block = np.sqrt(np.maximum(apart, 0, out=apart), out=apart)
        return np.asarray(np.tensordot(weights / weights.sum(), by_block, 1).T)

    def nearest(
        self, target: Counts, distances: Floats, k: int
    ) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
        """Rows, sides and exact distances of the `k` nearest games, each from its nearer side.

        `distances` are infinite for the sides that may not be chosen.
        """
        rows = smallest(np.minimum(*distances.T), k + _RECHECKED)
        table = np.moveaxis(self._vectors(self._counts[rows]), 0, -1)
        exact = self._distances(target, table, np.square(table).sum(axis=3)).round(5)
        exact[np.isinf(distances[rows])] = np.inf
        order = np.argsort(exact.min(axis=1), kind="stable")[:k]
        return rows[order], exact[order].argmin(axis=1), exact[order].min(axis=1)


def smallest(values: Floats, most: int) -> NDArray[np.intp]:
    """The places of the smallest finite values, in order of place."""
    places = np.flatnonzero(np.isfinite(values))
    if len(places) > most:
        places = np.sort(places[np.argpartition(values[places], most)[:most]])
    return places
