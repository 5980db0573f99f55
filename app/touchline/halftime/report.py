"""Puts the forecast, the advice and the similar games together for one match."""

from typing import Self

import numpy as np

from touchline.football.counts import GOALS, MINUTES, Counts, zone_maps
from touchline.football.pitch import SIDES
from touchline.halftime.advice import recommend
from touchline.halftime.forecast import Forecaster, half_time_inputs, in_play
from touchline.halftime.games import FIRST_HALF, Floats, Games
from touchline.halftime.goals import Strength, inputs, outcomes, with_strength
from touchline.halftime.grouping import as_maps, group
from touchline.halftime.library import Library
from touchline.halftime.schemas import Briefing, Expected, Forecast, LiveForecast, Options, Report
from touchline.halftime.similar import Search
from touchline.matches.schemas import Match
from touchline.opportunity.danger import Danger


class FirstHalf:
    """One game up to the break, for one of its sides, against the games played before it."""

    def __init__(self, game: Games, side: int, library: Library, score_known: bool = True) -> None:
        self._game, self._side, self._library = game, side, library
        self._score_known = score_known
        self.target = game.seen_from(np.array([side]))
        self._earlier = library.before(game)
        self.distances = self._distances(library.search)
        self._counts = self.target.counts[0, FIRST_HALF].sum(axis=0)

    @classmethod
    def of(cls, match: Match, counts: Counts, library: Library) -> Self:
        # Nothing that happened after the break may reach the report, the official score included.
        counts = counts.copy()
        counts[FIRST_HALF.stop :] = 0
        game = Games.of([match.model_copy(update={"score_at_ninety": None})], {match.id: counts})
        return cls(game, SIDES.index(match.our_side), library, match.score_known is not False)

    def _distances(self, search: Search) -> Floats:
        return np.where(self._earlier[:, None], search.distances(self.target.counts[0]), np.inf)

    def briefing(self, forecaster: Forecaster, strength: Strength | None = None) -> Briefing:
        game, ours_first = self._game, slice(None, None, 1 - 2 * self._side)
        form = self._library.form_book.before(game)
        table = half_time_inputs(game, form)
        table = with_strength(table, self._side, strength) if strength else table
        rates = forecaster.goals.rates(table)
        # Without the score, the first half's goals are as uncertain as the second's.
        halves = 1 if self._score_known else forecaster.goals.block_goals.sum()
        win, draw, loss = outcomes(halves * rates, game.half_time)[0, ours_first]
        touches = forecaster.territory.touches(game, form, table)[0, ours_first]
        return Briefing(
            score=self.target.half_time[0].tolist() if self._score_known else None,
            minutes_logged=self._counts[0, MINUTES],
            actions_logged=zone_maps(self._counts).sum(),
            forecast=Forecast(win=win, draw=draw, loss=loss),
            expected=Expected(goals=rates[0, ours_first].tolist(), touches=touches.tolist()),
            recommendations=recommend(
                self.target, self._library, self.distances, self._score_known
            ),
            observations=self._library.norms.observe(self.target),
        )

    def report(self, forecaster: Forecaster, danger: Danger | None, options: Options) -> Report:
        raw = options.counts == "raw"
        distances = self._distances(self._library.raw_search) if raw else self.distances
        ours, theirs = map(as_maps, zone_maps(self._counts).astype(float))
        return Report(
            **dict(self.briefing(forecaster, options.strength)),
            **dict(group(self.target, self._library, distances, options)),
            library_size=self._earlier.sum(),
            danger=danger,
            ours=ours,
            theirs=theirs,
        )


def live_forecast(
    match: Match,
    counts: Counts,
    now: tuple[int, float],
    library: Library,
    forecaster: Forecaster,
    strength: Strength | None,
) -> LiveForecast:
    game, side = Games.of([match], {match.id: counts}), SIDES.index(match.our_side)
    period, seconds = now
    so_far = game.counts.sum(axis=1)
    known = match.score_known is not False
    over = match.finished or period > 2 or (match.clock.period, match.clock.state) == (2, "ended")
    if over and known:
        chances = outcomes(np.zeros((1, 2)), game.ninety)
    else:
        table = inputs(so_far, so_far[..., GOALS], library.form_book.before(game))
        table = with_strength(table, side, strength) if strength else table
        goals_known_to = now if known else (1, 0.0)
        chances = in_play(forecaster.goals, table, so_far, so_far[..., GOALS], *goals_known_to)
    win, draw, loss = chances[0, :: 1 - 2 * side]
    return LiveForecast(
        win=win, draw=draw, loss=loss, side=match.our_side, period=period, seconds=seconds
    )
