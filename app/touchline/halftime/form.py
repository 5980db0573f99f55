"""How teams have played in earlier games, the recent ones counting most."""

from dataclasses import dataclass

import numpy as np

from touchline.football.pitch import ZONES
from touchline.halftime.games import Floats, Games
from touchline.halftime.measures import ratio, shot_edge, touch_shares

HALF_LIFE_S = 240 * 86_400
PRIOR_GAMES = 3.5  # after this many, a team's own record counts as much as the average
MOST_GAMES = 80

STRENGTH = slice(0, 3)  # goal difference, share of touches above a half, and shot edge
OWN_MAP, CONCEDED_MAP = slice(3, 3 + ZONES), slice(3 + ZONES, 3 + 2 * ZONES)


@dataclass(frozen=True)
class Form:
    """Game, side, measure."""

    means: Floats  # NaN where no earlier game has the measure
    trust: Floats  # from 0 to 1

    @classmethod
    def unknown(cls, games: int) -> "Form":
        shape = (games, 2, CONCEDED_MAP.stop)
        return cls(np.full(shape, np.nan), np.zeros(shape))

    def shrunk(self, measures: slice, average: Floats | float = 0.0) -> Floats:
        """How far each team stands from the average, as far as its record can be trusted."""
        return self.trust[..., measures] * (self.means[..., measures] - average)


class FormBook:
    """Over games in order of kickoff."""

    def __init__(self, games: Games) -> None:
        whole = games.counts.sum(axis=1)
        shares = touch_shares(whole)
        strength = [
            games.ninety - games.ninety[:, ::-1],
            shares.sum(axis=2) - 0.5,
            shot_edge(whole),
        ]
        self._measures = np.dstack([*strength, shares, shares[:, ::-1]]).reshape(
            2 * len(games), CONCEDED_MAP.stop
        )
        self._kickoffs = games.kickoff.repeat(2)
        rows: dict[str, list[int]] = {}
        for row, team in enumerate(games.team_keys.ravel().tolist()):
            rows.setdefault(team, []).append(row)
        self._rows = {team: np.array(found) for team, found in rows.items()}

    def rows_before(self, team_key: str, kickoff: int) -> np.ndarray:
        """A team's earlier games, oldest first, each as twice its row plus the team's side."""
        rows = self._rows.get(team_key, np.zeros(0, int))
        return rows[: np.searchsorted(self._kickoffs[rows], kickoff)]

    def before(self, games: Games) -> Form:
        form = Form.unknown(len(games))
        for (game, side), team in np.ndenumerate(games.team_keys):
            rows = self.rows_before(team, int(games.kickoff[game]))[-MOST_GAMES:]
            weights = 0.5 ** ((games.kickoff[game] - self._kickoffs[rows]) / HALF_LIFE_S)
            measures = self._measures[rows]
            weight = weights @ np.isfinite(measures)
            # A record from long ago says nothing, and is then missing rather than average.
            form.means[game, side] = ratio(
                weights @ np.nan_to_num(measures), weight * (weight > 0.2)
            )
            form.trust[game, side] = weight / (weight + PRIOR_GAMES)
        return form
