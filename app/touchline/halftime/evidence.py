"""Tests whether a lever goes with doing well, and whether a team pulls it after the break."""

from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import NDArray

from touchline.football.counts import BZD, GOALS, SHOTS, zone_maps
from touchline.football.pitch import ZONES
from touchline.halftime.games import FIRST_HALF, SECOND_HALF, Floats, Games
from touchline.halftime.levers import first_way_share, lever_counts
from touchline.halftime.measures import SHOT_WORTH, area_shares, shot_edge

Rows = NDArray[np.intp]

FEWEST_GAMES = 60
FEWEST_OWN_GAMES = 6


@dataclass(frozen=True)
class Finding:
    """Shares are of the lever's first way."""

    games: int
    share: float  # of the sides in question
    usual: float  # of those that they are set against
    p_value: float


def _unexplained(values: Floats, causes: Floats) -> Floats:
    design = np.column_stack([np.ones(len(causes)), causes])
    steady = design.T @ design + 1e-9 * np.eye(design.shape[1])
    return np.asarray(values - design @ np.linalg.solve(steady, design.T @ values))


def _p_value(t: float, freedom: int) -> float:
    return float(2 * scipy.special.stdtr(freedom, -abs(t)))


class Evidence:
    """A row for each side of each game: twice the game's row, plus the side.

    A goal changes how both teams play, so levers measured over a whole second half mostly show
    the goal's effect. Here a lever is measured from minute 45 to 60, in games where that spell had
    no goal, and doing well is measured after it.
    """

    def __init__(self, games: Games) -> None:
        def rows(array: np.ndarray) -> np.ndarray:
            return array.reshape(2 * len(games), *array.shape[2:])

        first, second = (games.counts[:, half].sum(axis=1) for half in (FIRST_HALF, SECOND_HALF))
        restart = games.counts[:, SECOND_HALF.start]
        later, lead = second - restart, games.half_time - games.half_time[:, ::-1]
        made = later[..., SHOTS] @ SHOT_WORTH + later[..., GOALS] / 2
        areas = area_shares(first)
        self.first_counts = rows(lever_counts(first))
        self.first, self.second = (
            first_way_share(self.first_counts),
            rows(first_way_share(lever_counts(second))),
        )
        self.restart = rows(first_way_share(lever_counts(restart)))
        self.lead, self.outcome = rows(lead), rows(made - made[:, ::-1])
        at_home = np.broadcast_to([1, 0], lead.shape)
        self.state = rows(
            np.dstack(
                [at_home, lead.clip(-3, 3), areas, areas[:, ::-1], np.nan_to_num(shot_edge(first))]
            )
        )
        thirds = zone_maps(restart)[:, :, BZD].reshape(len(games), 2, 3, ZONES // 3).sum(axis=3)
        thirds = np.sqrt(thirds / np.maximum(thirds.sum(axis=(1, 2), keepdims=True), 1))
        self.upper_hand = rows(
            np.dstack([thirds, thirds[:, ::-1], np.nan_to_num(shot_edge(restart))])
        )
        quiet = restart[..., GOALS].sum(axis=1).repeat(2) == 0
        self.usable = quiet & np.isfinite(self.state).all(axis=1)

    def of_doing_well(self, rows: Rows, lever: int) -> Finding | None:
        """The third of the sides that did best, against the third that did worst, once the first
        half, the venue, the score and who had the upper hand after the break are allowed for.
        Without the last, every habit of strong teams would look like a way to win."""
        rows = rows[np.isfinite(self.first[rows, lever] + self.restart[rows, lever])]
        if len(rows) < FEWEST_GAMES:
            return None
        causes = np.column_stack([self.state[rows], self.upper_hand[rows], self.first[rows, lever]])
        pull, outcome = _unexplained(
            np.column_stack([self.restart[rows, lever], self.outcome[rows]]), causes
        ).T
        link = pull @ outcome / (np.linalg.norm(pull) * np.linalg.norm(outcome) + 1e-9)
        freedom = len(rows) - causes.shape[1] - 2
        ranked = pull[outcome.argsort()] + self.restart[rows, lever].mean()
        best, worst = ranked[-(len(rows) // 3) :].mean(), ranked[: len(rows) // 3].mean()
        p_value = _p_value(link * np.sqrt(freedom / max(1 - link**2, 1e-9)), freedom)
        return Finding(len(rows), best, worst, p_value if (best - worst) * link > 0 else 1)

    def of_habit(self, own: Rows, everyone: Rows, lever: int) -> Finding | None:
        """One team's second halves, against those of any side after the same first half."""
        rows = np.concatenate([own, everyone])
        known = np.isfinite(self.first[rows, lever] + self.second[rows, lever])
        rows, games = rows[known], int(known[: len(own)].sum())
        if games < FEWEST_OWN_GAMES or len(rows) < FEWEST_GAMES + games:
            return None
        causes = np.column_stack([self.first[rows, lever], self.state[rows, :2]])
        surprise = _unexplained(self.second[rows, lever], causes)[:games]
        share, error = (
            self.second[rows[:games], lever].mean(),
            surprise.std(ddof=1) / np.sqrt(games),
        )
        return Finding(
            games,
            share,
            share - surprise.mean(),
            _p_value(surprise.mean() / (error + 1e-9), games - 1),
        )
