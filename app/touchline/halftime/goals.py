"""A Poisson regression of each team's second-half goals, and the results that they lead to."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
import scipy

from touchline.football.counts import GOALS, RED_CARDS, Counts
from touchline.halftime.form import STRENGTH, Form
from touchline.halftime.games import Floats, Games
from touchline.halftime.measures import area_shares, depth, mean_of_known, shot_edge

Strength = Literal["stronger", "level", "weaker"]

# The user's word as our goal difference a game; the opponents get the opposite.
GOAL_DIFFERENCE: dict[Strength, float] = {"stronger": 0.4, "level": 0.0, "weaker": -0.4}
LEAD, REDS, SHOT_EDGE = 1, 2, 13
SCORE_AND_VENUE, PLAY, FORM = slice(0, 2), slice(3, 14), slice(14, 20)
RIDGE = 200.0
_GOALS = np.arange(16)


def inputs(counts: Counts, score: Counts, form: Form) -> Floats:
    """Game, side, input, from the play so far summed by game, side and column. Home comes first."""
    lead, reds = np.clip(score - score[:, ::-1], -3, 3), counts[..., RED_CARDS]
    play, strength = np.dstack([area_shares(counts), depth(counts)]), form.shrunk(STRENGTH)
    at_home = np.broadcast_to([1, 0], lead.shape)
    return np.dstack(
        [
            at_home,
            lead,
            reds - reds[:, ::-1],
            play,
            play[:, ::-1],
            shot_edge(counts),
            strength,
            strength[:, ::-1],
        ]
    )


def with_strength(table: Floats, side: int, strength: Strength) -> Floats:
    """The user's word on one side takes the place of both teams' form."""
    table = table.copy()
    table[..., FORM] = np.nan
    own = GOAL_DIFFERENCE[strength] * np.where(np.arange(2) == side, 1, -1)
    table[..., FORM.start], table[..., FORM.start + STRENGTH.stop] = own, -own
    return table


def outcomes(rates: Floats, score: Counts) -> Floats:
    """Game; first side's win, draw and loss, if each side adds goals at its rate."""
    chances = rates[..., None] ** _GOALS / scipy.special.factorial(_GOALS)
    joint = chances[:, 0, :, None] * chances[:, 1, None, :]
    result = np.sign((score[:, 0] - score[:, 1])[:, None, None] + _GOALS[:, None] - _GOALS)
    table = np.stack([(joint * (result == sign)).sum(axis=(1, 2)) for sign in (1, 0, -1)], axis=1)
    return np.asarray(table / table.sum(axis=1, keepdims=True))


@dataclass(frozen=True)
class GoalModel:
    low: Floats
    high: Floats
    mean: Floats
    covariance: Floats
    weights: Floats  # the intercept comes last
    block_goals: Floats  # each block's goals, as a share of a second half's

    @classmethod
    def fit(cls, games: Games, table: Floats, use: slice = slice(None)) -> Self:
        rows = np.zeros((2 * len(games), table.shape[-1]))
        rows[:, use] = table.reshape(rows.shape)[:, use]
        mean = np.nan_to_num(mean_of_known(rows))
        centred = np.nan_to_num(rows - mean)
        design = np.c_[centred, np.ones(len(rows))]
        goals = (games.ninety - games.half_time).ravel()
        penalty = RIDGE * centred.var(axis=0)
        penalty[SCORE_AND_VENUE] = 0
        ridge, weights = np.diag([*penalty + 1e-6, 1e-6]), np.zeros(design.shape[1])
        for _ in range(15):  # Newton's method
            rates = np.exp(design @ weights)
            slope = design.T @ (goals - rates) - ridge @ weights
            weights += np.linalg.solve(design.T * rates @ design + ridge, slope)
        by_block = games.counts[..., GOALS].sum(axis=(0, 2)) + 1
        bounds = centred.min(axis=0) + mean, centred.max(axis=0) + mean
        return cls(*bounds, mean, np.cov(centred.T), weights, by_block / by_block[3:].sum())

    def rates(self, table: Floats) -> Floats:
        """Game, side: goals in a second half. No input goes beyond what the fit has seen, and one
        that is missing takes the value that the others make likeliest."""
        rows = (np.clip(table, self.low, self.high) - self.mean).reshape(-1, len(self.mean))
        missing = np.isnan(rows)
        steady = self.covariance + np.diag(0.05 * self.covariance.diagonal() + 1e-9)
        for pattern in {row.tobytes() for row in missing}:
            lacks = np.frombuffer(pattern, bool)
            alike = (missing == lacks).all(axis=1)
            slopes = np.linalg.solve(steady[np.ix_(~lacks, ~lacks)], steady[np.ix_(~lacks, lacks)])
            rows[np.ix_(alike, lacks)] = rows[np.ix_(alike, ~lacks)] @ slopes
        return np.asarray(np.exp(rows @ self.weights[:-1] + self.weights[-1]).reshape(-1, 2))
