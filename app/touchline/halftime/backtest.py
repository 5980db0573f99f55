"""Replays a library in date order. Models are fitted before a date; after it, each game is forecast
and advised from the games played before it."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import datetime

import numpy as np

from touchline.errors import Refused
from touchline.football.clock import block_span
from touchline.football.counts import BZD, GOALS, RED_CARDS, SHOTS
from touchline.halftime import scoring
from touchline.halftime.advice import recommend
from touchline.halftime.baselines import read_as_the_paper
from touchline.halftime.forecast import Forecaster, half_time_inputs, in_play
from touchline.halftime.form import Form
from touchline.halftime.games import Floats, Games
from touchline.halftime.goals import FORM, SCORE_AND_VENUE, GoalModel, inputs, outcomes
from touchline.halftime.library import Library
from touchline.halftime.report import FirstHalf
from touchline.halftime.review import shares_by_half
from touchline.halftime.schemas import Recommendation
from touchline.halftime.similar import second_halves

FEWEST_TO_FIT = 100


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _heading(*names: str) -> str:
    return f"\n{_row(*names)}\n{'|---' * len(names)}|"


class Backtest:
    def __init__(self, library: Library, split: datetime, leave_out: Collection[str] = ()) -> None:
        games, earlier = library.games, library.games.kickoff < split.timestamp()
        self.library, self.past = library, games[earlier]
        self.games = games[~earlier & ~np.isin(games.competition, list(leave_out))]
        if len(self.past) < FEWEST_TO_FIT or not len(self.games):
            raise Refused(
                "--split",
                f"it must leave {FEWEST_TO_FIT} games before it and one after, of {len(games)}",
            )
        self.forecaster = Forecaster.fit(self.past)
        self._past_inputs = half_time_inputs(self.past, library.form_book.before(self.past))
        self._baseline = GoalModel.fit(self.past, self._past_inputs, SCORE_AND_VENUE)
        self.form = library.form_book.before(self.games)
        self.happened = scoring.results(self.games)
        self.baseline_scores = self.scores(self.forecast(self.games, self.form, self._baseline))

    def forecast(self, games: Games, form: Form, model: GoalModel | None = None) -> Floats:
        rates = (model or self.forecaster.goals).rates(half_time_inputs(games, form))
        return outcomes(rates, games.half_time)

    def scores(self, forecasts: Floats) -> Floats:
        return scoring.ranked_probability_scores(forecasts, self.happened)

    def each_game(self) -> Iterator[Games]:
        return (self.games[np.array([row])] for row in range(len(self.games)))

    def lines(self) -> Iterator[str]:
        """As Markdown."""
        yield f"Fitted on {len(self.past)} games, tested on {len(self.games)}; 95% intervals."
        base_rates = scoring.results(self.past).mean(axis=0)
        paper = [read_as_the_paper(game, self.library, base_rates) for game in self.each_game()]
        yield from self._results(
            {
                "Base rates": np.tile(base_rates, (len(paper), 1)),
                "Paper: the club's 8 most similar games": np.array(
                    [one.own_games for one in paper]
                ),
                "Paper: the closest cluster of those": np.array([one.own_cluster for one in paper]),
                "8 similar games' goals added to the score": np.array(
                    [one.added_goals for one in paper]
                ),
            }
        )
        yield from self._zones(np.array([one.touches for one in paper]))
        yield from self._in_play()
        yield from self._advice()

    def _results(self, forecasts: dict[str, Floats]) -> Iterator[str]:
        games, unknown = self.games, Form.unknown(len(self.games))
        three_actions = games.counts.copy()
        three_actions[..., SHOTS] = three_actions[..., RED_CARDS] = 0
        without_form = GoalModel.fit(self.past, self._past_inputs, slice(FORM.start))
        forecasts |= {
            "Score and venue": self.forecast(games, unknown, self._baseline),
            "With zones and shots": self.forecast(games, unknown, without_form),
            "Touchline: with form too": self.forecast(games, self.form),
            "Touchline: three actions, teams unknown": self.forecast(
                replace(games, counts=three_actions), unknown
            ),
        }
        yield _heading("Result at 90 minutes", "RPS", "÷ score and venue", "Calibration error")
        for name, table in forecasts.items():

            def error(rows: np.ndarray, table: Floats = table) -> float:
                return scoring.calibration_error(table[rows], self.happened[rows])

            scores = self.scores(table)
            cells = (
                scoring.mean_with_interval(scores, 4),
                scoring.ratio_with_interval(scores, self.baseline_scores),
                scoring.with_interval(error, len(games)),
            )
            yield _row(name, *cells)

    def _zones(self, paper: Floats) -> Iterator[str]:
        actual, before = (
            second_halves(g.counts, scaled=False)[:, :, BZD] for g in (self.games, self.past)
        )
        table = half_time_inputs(self.games, self.form)
        forecasts = {
            "Library mean": before.mean(axis=0),
            "Paper: 8 similar games": paper,
            "Touchline": self.forecaster.territory.touches(self.games, self.form, table),
        }
        yield _heading("Second-half touches a zone", "RMSE", "÷ the paper's")
        for name, maps in forecasts.items():
            errors, baseline = (np.square(one - actual).mean(axis=(1, 2)) for one in (maps, paper))
            cells = (
                scoring.ratio_with_interval(errors, b, 0.5)
                for b in (np.ones(len(errors)), baseline)
            )
            yield _row(name, *cells)

    def _in_play(self) -> Iterator[str]:
        yield _heading("Live forecast at", "RPS", "÷ score and venue", "Calibration error")
        for blocks in (0, 1, 2, 4, 5):
            so_far, (period, seconds, _) = (
                self.games.counts[:, :blocks].sum(axis=1),
                block_span(blocks + 1),
            )
            table = inputs(so_far, so_far[..., GOALS], self.form)
            ours, simple = (
                in_play(m, table, so_far, so_far[..., GOALS], period, seconds)
                for m in (self.forecaster.goals, self._baseline)
            )
            ratio = scoring.ratio_with_interval(self.scores(ours), self.scores(simple))
            error = scoring.calibration_error(ours, self.happened)
            yield f"| {15 * blocks} min | {self.scores(ours).mean():.4f} | {ratio} | {error:.3f} |"

    def advice(self, library: Library) -> Iterator[tuple[int, int, Games, list[Recommendation]]]:
        """For each side of each game: its row, the side, its view, and the confident advice."""
        for row, game in enumerate(self.each_game()):
            for side in (0, 1):
                half = FirstHalf(game, side, library)
                given = recommend(half.target, library, half.distances)
                yield row, side, half.target, [one for one in given if one.confident]

    def _advice(self) -> Iterator[str]:
        rates = self.forecaster.goals.rates(half_time_inputs(self.games, self.form))
        surprise = (self.games.ninety - self.games.half_time - rates) @ [1, -1]
        given, came_true = [], []
        beat: dict[bool, list[float]] = {True: [], False: []}
        for row, side, target, advice in self.advice(self.library):
            kinds = {one.kind for one in advice}
            given.append(
                (
                    target.half_time[0] @ [1, -1] < 0,
                    bool(advice),
                    "change" in kinds,
                    "opponent" in kinds,
                )
            )
            for one in advice:
                before, after = shares_by_half(one, target.counts[0])
                if one.kind == "change":
                    beat[after > before].append(surprise[row] * (1 - 2 * side))
                else:
                    came_true.append(after > (one.usual or 0))
        table = np.array(given)
        yield _heading("Sides", "Number", "Any advice", "A change", "On the opponent")
        for name, rows in (
            ("Trailing", table[table[:, 0]]),
            ("Level or leading", table[~table[:, 0]]),
        ):
            shares = rows[:, 1:].sum(axis=0) / max(len(rows), 1)
            yield _row(name, len(rows), *(f"{share:.1%}" for share in shares))
        yield _heading(
            "Advised to change", "Number", "Second-half goal difference above the forecast"
        )
        for name, moved in (("Moved that way", True), ("Did not", False)):
            yield _row(name, len(beat[moved]), scoring.mean_with_interval(np.array(beat[moved]), 2))
        share = scoring.mean_with_interval(np.array(came_true, float), 2)
        yield f"\nShare of {len(came_true)} opponents that then kept to their habit: {share}"
