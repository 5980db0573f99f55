"""The two fitted models together: at half-time, and at any moment of normal time."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np

from touchline.football.clock import BLOCK_S
from touchline.football.counts import MINUTES, Counts
from touchline.halftime.form import Form, FormBook
from touchline.halftime.games import FIRST_HALF, Floats, Games
from touchline.halftime.goals import PLAY, GoalModel, inputs, outcomes
from touchline.halftime.territory import HALF_MINUTES, TerritoryModel

GOALS_FILE, TERRITORY_FILE = "goals.npz", "territory.npz"

# Where each half's blocks begin, and where it typically ends.
_BLOCK_EDGES_S = {1: (0, BLOCK_S, 2 * BLOCK_S, 2800), 2: (0, BLOCK_S, 2 * BLOCK_S, 2920)}
_LEAST_LEFT = 0.01  # of a half's goals, for as long as the referee lets play go on


def half_time_inputs(games: Games, form: Form) -> Floats:
    return inputs(games.counts[:, FIRST_HALF].sum(axis=1), games.half_time, form)


@dataclass(frozen=True)
class Forecaster:
    goals: GoalModel
    territory: TerritoryModel

    @classmethod
    def fit(cls, games: Games) -> Self:
        """On games in order of kickoff."""
        form = FormBook(games).before(games)
        table = half_time_inputs(games, form)
        return cls(GoalModel.fit(games, table), TerritoryModel.fit(games, form, table))

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / GOALS_FILE) as goals, np.load(folder / TERRITORY_FILE) as territory:
            return cls(GoalModel(**goals), TerritoryModel(**territory))

    def save(self, folder: Path) -> None:
        np.savez(folder / GOALS_FILE, **asdict(self.goals))
        np.savez(folder / TERRITORY_FILE, **asdict(self.territory))


def in_play(
    model: GoalModel, table: Floats, so_far: Counts, score: Counts, period: int, seconds: float
) -> Floats:
    """Game; home win, draw and away win at 90 minutes, from a moment of period 1 or 2.

    The model was fitted on whole first halves, so less play than that is believed less.
    """
    without_play = table.copy()
    without_play[..., PLAY] = np.nan
    belief = np.minimum(so_far[..., MINUTES] / (HALF_MINUTES - 5), 1)
    rates = model.rates(table) ** belief * model.rates(without_play) ** (1 - belief)
    to_come = np.append(np.cumsum(model.block_goals[::-1])[::-1], 0)[3 * (period - 1) :][:4]
    left = max(np.interp(seconds, _BLOCK_EDGES_S[period], to_come), _LEAST_LEFT)
    return outcomes(left * rates, score)
