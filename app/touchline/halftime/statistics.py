"""The paper's 12 second-half statistics of a team. One that was not logged is NaN."""

import numpy as np
from numpy.typing import NDArray

from touchline.football.clock import block_label
from touchline.football.counts import (
    ATTACKS,
    BZD,
    FAILED,
    RATED_TYPES,
    SHOTS,
    SUCCEEDED,
    Counts,
    zone_maps,
)
from touchline.halftime.games import SECOND_HALF, Floats, Games
from touchline.halftime.measures import mean_of_known, ratio

_BLOCKS = [block_label(index + 1) for index in range(SECOND_HALF.start, SECOND_HALF.stop)]
NAMES = (
    "shots per 100 attacks",
    *(f"possession (%), {block}" for block in _BLOCKS),
    *(f"shots, {block}" for block in _BLOCKS),
    *(f"{kind.replace('_', '-')} success (%)" for kind in RATED_TYPES),
)


def second_half_statistics(counts: Counts) -> Floats:
    """Game, side, statistic. Possession is the share of touches."""
    half = counts[:, SECOND_HALF].swapaxes(1, 2)  # game, side, block, column
    logs_shots = counts[..., SHOTS].sum(axis=(1, 2, 3)) > 0
    shots = np.where(logs_shots[:, None, None], half[..., SHOTS].sum(axis=3), np.nan)
    touches = zone_maps(half)[..., BZD, :].sum(axis=-1)
    succeeded, failed = half[..., SUCCEEDED].sum(axis=2), half[..., FAILED].sum(axis=2)
    columns = [
        100 * ratio(shots.sum(axis=2), half[..., ATTACKS].sum(axis=2))[..., None],
        100 * ratio(touches, touches.sum(axis=1, keepdims=True)),
        shots,
        100 * ratio(succeeded, succeeded + failed),
    ]
    return np.concatenate(columns, axis=2)


class LoggerHabits:
    """A won tackle is 22% of tackles to one provider and 60% to another."""

    def __init__(self, games: Games) -> None:
        self._loggers = np.unique(games.loggers(), return_inverse=True)[1]
        self._statistics = second_half_statistics(games.counts)

    def offsets(self, rows: NDArray[np.intp], earlier: NDArray[np.bool_]) -> Floats:
        """Row, 1, statistic: how far its logger's average in the earlier games lies from that of
        the first row's logger."""
        loggers = self._loggers[rows].tolist()
        if len(set(loggers)) < 2:
            return np.zeros((len(rows), 1, len(NAMES)))
        averages = {
            logger: mean_of_known(
                self._statistics[
                    np.flatnonzero(earlier & (self._loggers == logger))[-500:]
                ].reshape(-1, len(NAMES))
            )
            for logger in set(loggers)
        }
        offsets = [[averages[logger] - averages[loggers[0]]] for logger in loggers]
        return np.asarray(np.nan_to_num(offsets))
