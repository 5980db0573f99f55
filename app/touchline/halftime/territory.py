"""Forecasts each team's second-half touches by zone, from the first half and the teams' habits."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from touchline.football.counts import BZD, MINUTES, zone_maps
from touchline.football.pitch import LANES, ZONES
from touchline.halftime.form import CONCEDED_MAP, OWN_MAP, Form
from touchline.halftime.games import FIRST_HALF, SECOND_HALF, Floats, Games
from touchline.halftime.goals import FORM, LEAD, REDS, SHOT_EDGE
from touchline.halftime.measures import (
    TYPICAL_TOUCHES,
    mean_of_known,
    ratio,
    sides_logged,
    touch_shares,
)

RIDGE = 0.06
STATE_SCALE = 0.044  # gives the match's state about the spread that the maps have
HALF_MINUTES = 45

_MIRROR = np.arange(ZONES).reshape(-1, LANES)[:, ::-1].ravel()


def _first_half(games: Games, average: Floats) -> tuple[Floats, Floats]:
    """Shares by game, side and zone, and the touches that a whole half logged alike would hold."""
    counts = games.counts[:, FIRST_HALF].sum(axis=1)
    touches, logged = zone_maps(counts)[:, :, BZD], sides_logged(counts)
    # A team that was left out is taken to have played an average half.
    seen = (touches.sum(axis=2) * logged).sum(axis=1) * 2 / logged.sum(axis=1)
    shares = np.where(logged[..., None], ratio(touches, seen[:, None, None]), average)
    # Until a team has a fair number of touches, its map leans on the average.
    trust = np.minimum(seen / 100, 1)[:, None, None]
    minutes = np.clip(counts[:, 0, MINUTES], 1, HALF_MINUTES)
    # Even a full log misses a minute or two, when the ball is out of play.
    whole = np.where(minutes < HALF_MINUTES - 5, seen * HALF_MINUTES / minutes, seen)
    return trust * np.nan_to_num(shares - average), np.where(seen > 0, whole, TYPICAL_TOUCHES)


def _maps(games: Games, form: Form, average: Floats) -> Floats:
    """Game, side, map, zone: each as its distance from the average, scaled to how much it tells."""
    habits = (2 * form.shrunk(part, average) for part in (OWN_MAP, CONCEDED_MAP))
    latest = (touch_shares(games.counts[:, FIRST_HALF.stop - 1]) - average) / 3
    maps = np.nan_to_num(np.stack([_first_half(games, average)[0], latest, *habits], axis=2))
    return np.concatenate([maps, maps[:, ::-1]], axis=2)


def _state(table: Floats) -> Floats:
    lead = table[..., LEAD]
    shapes = np.sign(lead), np.abs(lead), lead == 0
    return np.dstack([table[..., : REDS + 1], *shapes, table[..., SHOT_EDGE], table[..., FORM]])


def _same_place(maps: Floats) -> Floats:
    """Game, side, zone, input: each map at that zone, and at its place as the opponent sees it."""
    return np.concatenate([maps, maps[..., ::-1]], axis=2).swapaxes(2, 3)


@dataclass(frozen=True)
class TerritoryModel:
    """A few weights shared by all zones, and a ridge regression on what they leave."""

    average: Floats
    state_mean: Floats
    state_spread: Floats
    shared: Floats
    weights: Floats
    after_break: Floats

    @classmethod
    def fit(cls, games: Games, form: Form, table: Floats) -> Self:
        average = mean_of_known(touch_shares(games.counts.sum(axis=1)).reshape(-1, ZONES))
        state = _state(table).reshape(2 * len(games), -1)
        state_mean = np.nan_to_num(mean_of_known(state))
        state_spread = np.nan_to_num(state - state_mean).std(axis=0) + 1e-6
        whole = np.isfinite(touch_shares(games.counts[:, FIRST_HALF].sum(axis=1))).all(axis=(1, 2))
        maps = _maps(games, form, average)[whole]
        second = zone_maps(games.counts[:, SECOND_HALF].sum(axis=1))[:, :, BZD]
        target = (second / _first_half(games, average)[1][:, None, None])[whole]
        after_break = target.mean(axis=(0, 1))
        local = _same_place(maps)
        shared = np.linalg.lstsq(
            local.reshape(-1, local.shape[-1]), (target - after_break).ravel()
        )[0]
        left = target - after_break - local @ shared
        standard = np.nan_to_num((_state(table)[whole] - state_mean) / state_spread)
        # Football is much the same in a mirror, which doubles the games to learn from.
        design = np.vstack([_design(maps, standard), _design(maps[..., _MIRROR], standard)])
        answers = np.vstack([left, left[..., _MIRROR]]).reshape(-1, ZONES)
        weights = np.linalg.solve(
            design.T @ design + RIDGE * np.eye(design.shape[1]), design.T @ answers
        )
        return cls(average, state_mean, state_spread, shared, weights, after_break)

    def touches(self, games: Games, form: Form, table: Floats) -> Floats:
        """Game, side, zone, at the density of each game's own first half."""
        maps = _maps(games, form, self.average)
        standard = np.nan_to_num((_state(table) - self.state_mean) / self.state_spread).clip(-5, 5)
        rest = (_design(maps, standard) @ self.weights).reshape(-1, 2, ZONES)
        shares = self.after_break + _same_place(maps) @ self.shared + rest
        return np.asarray(shares.clip(0) * _first_half(games, self.average)[1][:, None, None])


def _design(maps: Floats, state: Floats) -> Floats:
    rows = 2 * len(maps)
    return np.hstack([maps.reshape(rows, -1), STATE_SCALE * state.reshape(rows, -1)])
