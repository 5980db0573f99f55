"""What the paper's method would have said of each game, for the backtest to compare with."""

from dataclasses import dataclass

import numpy as np

from touchline.football.counts import BZD
from touchline.halftime import clusters
from touchline.halftime.games import Floats, Games
from touchline.halftime.library import Library
from touchline.halftime.scoring import results
from touchline.halftime.similar import second_halves
from touchline.halftime.statistics import second_half_statistics

K = 8


@dataclass(frozen=True)
class PaperReading:
    """For the home side. Each forecast is of win, draw and loss."""

    own_games: Floats  # the results of its own most similar games
    own_cluster: (
        Floats  # the results of the cluster of those whose second halves are most like its first
    )
    added_goals: (
        Floats  # the second-half goals of the library's most similar games, added to the score
    )
    touches: Floats  # their mean second-half touches, by side and zone


def read_as_the_paper(game: Games, library: Library, base_rates: Floats) -> PaperReading:
    """With no earlier game of its own, a side gets the base rates."""
    counts, search = game.counts[0], library.raw_search
    distances = np.where(library.before(game)[:, None], search.distances(counts), np.inf)

    def nearest(allowed: np.ndarray) -> Games:
        rows, sides, _ = search.nearest(counts, np.where(allowed, distances, np.inf), K)
        return library.games[rows].seen_from(sides)

    anyone = nearest(np.array([True, False]))  # home with home, as the paper orders them
    own = nearest(library.plays(game.team_keys[0, 0], int(game.kickoff[0])))
    margins = (game.half_time + anyone.ninety - anyone.half_time) @ [1, -1]
    own_games = own_cluster = base_rates
    if len(own):
        zones = second_halves(own.counts, scaled=False)
        groups, _ = clusters.cut(clusters.ward(zones, second_half_statistics(own.counts)))
        first_half = counts[:3, 0, : zones.shape[-1]].sum(axis=0)
        closest = min(
            groups,
            key=lambda rows: float(np.linalg.norm(zones[rows, 0, BZD].mean(axis=0) - first_half)),
        )
        own_games, own_cluster = results(own).mean(axis=0), results(own[closest]).mean(axis=0)
    touches = second_halves(anyone.counts, scaled=False)[:, :, BZD].mean(axis=0)
    return PaperReading(
        own_games, own_cluster, np.eye(3)[1 - np.sign(margins)].mean(axis=0), touches
    )
