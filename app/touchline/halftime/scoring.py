"""Scores of forecasts, with intervals from resampling games."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from touchline.halftime.games import Floats, Games

RESAMPLES = 1000
BINS = 5
FEWEST = 10

Statistic = Callable[[NDArray[np.intp]], float]


def results(games: Games) -> Floats:
    """Game; home win, draw and away win, as 0 or 1."""
    return np.asarray(np.eye(3)[1 - np.sign(games.ninety[:, 0] - games.ninety[:, 1])])


def ranked_probability_scores(forecasts: Floats, happened: Floats) -> Floats:
    return np.asarray((np.cumsum(forecasts - happened, axis=1)[:, :2] ** 2).mean(axis=1))


def calibration_error(forecasts: Floats, happened: Floats) -> float:
    """Outcomes pooled, in bins of equal width."""
    bins = np.minimum((forecasts.ravel() * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, (forecasts - happened).ravel())).sum() / forecasts.size)


def with_interval(statistic: Statistic, games: int, digits: int = 3) -> str:
    """The statistic of all the games, and its 95% interval. Every call draws the same resamples."""
    if games < FEWEST:
        return "too few to say"
    draws = np.random.default_rng(0).integers(games, size=(RESAMPLES, games))
    low, high = np.percentile(list(map(statistic, draws)), [2.5, 97.5])
    return f"{statistic(np.arange(games)):.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def mean_with_interval(values: Floats, digits: int = 3) -> str:
    return with_interval(lambda rows: values[rows].mean(), len(values), digits)


def ratio_with_interval(values: Floats, baseline: Floats, power: float = 1) -> str:
    return with_interval(
        lambda rows: (values[rows].sum() / baseline[rows].sum()) ** power, len(values)
    )
