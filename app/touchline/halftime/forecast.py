"""Win, draw and loss at 90 minutes, from a Poisson regression of each team's second-half goals."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
from scipy.special import factorial

from touchline.football.counts import BZD, RED_CARDS, zone_maps
from touchline.halftime.games import FIRST_HALF, Floats, Games

FORECAST_FILE = "forecast.json"

FEWEST_TOUCHES = 60
# No side in the reference library had less of the ball, so below this it was not being logged.
SMALLEST_SHARE = 0.12
_AREAS = (range(1, 9), range(9, 17), (17, 20, 21, 24), (18, 19, 22, 23))
_GOALS = np.arange(16)


def _inputs(games: Games) -> Floats:
    """Game, side, input. Touches enter as shares, so how densely they were logged does not."""
    half = games.counts[:, FIRST_HALF].sum(axis=1)
    touches = zone_maps(half)[:, :, BZD]
    total = touches.sum(axis=(1, 2))
    logged = (total >= FEWEST_TOUCHES) & (touches.sum(axis=2).min(axis=1) >= SMALLEST_SHARE * total)
    areas = np.stack([touches[..., np.subtract(area, 1)].sum(axis=2) for area in _AREAS], axis=2)
    shares = np.sqrt(areas / np.where(logged, total, np.nan)[:, None, None])
    lead = np.clip(games.half_time - games.half_time[:, ::-1], -3, 3)
    reds = half[..., RED_CARDS]
    at_home = np.broadcast_to([1, 0], lead.shape)
    return np.dstack([at_home, lead, reds - reds[:, ::-1], shares, shares[:, ::-1]])


@dataclass(frozen=True)
class Forecaster:
    """An input that was not logged takes its mean, and none goes beyond what the fit has seen."""

    low: list[float]
    high: list[float]
    mean: list[float]
    weights: list[float]  # the intercept comes last

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / FORECAST_FILE).read_bytes()))

    def save(self, folder: Path) -> None:
        (folder / FORECAST_FILE).write_text(json.dumps(asdict(self), indent=2) + "\n")

    @classmethod
    def fit(cls, games: Games, inputs: int | None = None) -> Self:
        """On the first `inputs` inputs, or all."""
        table = _inputs(games).reshape(2 * len(games), -1)
        table[:, table.shape[1] if inputs is None else inputs :] = 0
        mean = np.nan_to_num(np.nanmean(table, axis=0))
        design = np.c_[np.nan_to_num(table - mean), np.ones(len(table))]
        goals = (games.ninety - games.half_time).ravel()
        ridge = np.diag([*(20 * design[:, :-1].var(axis=0) + 1e-6), 0])
        weights = np.zeros(design.shape[1])
        for _ in range(25):  # Newton's method
            rates = np.exp(design @ weights)
            slope = design.T @ (goals - rates) - ridge @ weights
            weights += np.linalg.solve(design.T * rates @ design + ridge, slope)
        bounds = np.nanmin(table, axis=0), np.nanmax(table, axis=0)
        return cls(*(array.round(6).tolist() for array in (*bounds, mean, weights)))

    def expected_goals(self, games: Games) -> Floats:
        """Game, side: in the second half."""
        centred = np.nan_to_num(np.clip(_inputs(games), self.low, self.high) - self.mean)
        return np.asarray(np.exp(centred @ self.weights[:-1] + self.weights[-1]))

    def outcomes(self, games: Games) -> Floats:
        """Game; home win, draw, away win."""
        rates = self.expected_goals(games)[..., None]
        chances = rates**_GOALS / factorial(_GOALS)
        joint = chances[:, 0, :, None] * chances[:, 1, None, :]
        lead = games.half_time[:, 0] - games.half_time[:, 1]
        result = np.sign(lead[:, None, None] + _GOALS[:, None] - _GOALS)
        table = np.stack(
            [(joint * (result == sign)).sum(axis=(1, 2)) for sign in (1, 0, -1)], axis=1
        )
        return np.asarray(table / table.sum(axis=1, keepdims=True))
