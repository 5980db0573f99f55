"""Scores the forecast on games played after those it was fitted on."""

from datetime import datetime

import numpy as np

from touchline.errors import Refused
from touchline.halftime.forecast import Forecaster
from touchline.halftime.games import Floats, Games

FEWEST_TO_FIT = 100
_SCORE_AND_VENUE = 2  # the forecaster's first inputs


def ranked_probability_score(forecasts: Floats, games: Games) -> float:
    happened = _results(games)
    return float((np.cumsum(forecasts - happened, axis=1)[:, :2] ** 2).mean())


def _results(games: Games) -> Floats:
    return np.asarray(np.eye(3)[1 - np.sign(games.ninety[:, 0] - games.ninety[:, 1])])


def backtest(games: Games, split: datetime) -> tuple[int, int, dict[str, float]]:
    """The numbers of games fitted on and tested on, and each forecast's score."""
    earlier = games.kickoff < split.timestamp()
    past, future = games[earlier], games[~earlier]
    if len(past) < FEWEST_TO_FIT or not len(future):
        cause = f"it must leave {FEWEST_TO_FIT} games before it and one after, of {len(games)}"
        raise Refused("--split", cause)
    forecasts = {
        "Base rates": _results(past).mean(axis=0),
        "Score and venue": Forecaster.fit(past, _SCORE_AND_VENUE).outcomes(future),
        "Touchline": Forecaster.fit(past).outcomes(future),
    }
    return (
        len(past),
        len(future),
        {name: ranked_probability_score(f, future) for name, f in forecasts.items()},
    )
