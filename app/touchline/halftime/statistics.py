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
from touchline.halftime.games import SECOND_HALF, Floats, Strings

_BLOCKS = [block_label(index + 1) for index in range(SECOND_HALF.start, SECOND_HALF.stop)]
NAMES = (
    "shots per 100 attacks",
    *(f"possession (%), {block}" for block in _BLOCKS),
    *(f"shots, {block}" for block in _BLOCKS),
    *(f"{kind.replace('_', '-')} success (%)" for kind in RATED_TYPES),
)


def _percent(part: Floats, whole: NDArray[np.number]) -> Floats:
    return np.asarray(100 * part / np.where(whole > 0, whole, np.nan))


def second_half_statistics(counts: Counts) -> Floats:
    """Game, side, statistic. Possession is the share of touches."""
    half = counts[:, SECOND_HALF].swapaxes(1, 2)  # game, side, block, column
    logs_shots = counts[..., SHOTS].sum(axis=(1, 2)) > 0
    shots = np.where(logs_shots[:, None, None], half[..., SHOTS], np.nan)
    touches = zone_maps(half)[..., BZD, :].sum(axis=-1)
    succeeded, failed = half[..., SUCCEEDED].sum(axis=2), half[..., FAILED].sum(axis=2)
    columns = [
        _percent(shots.sum(axis=2), half[..., ATTACKS].sum(axis=2))[..., None],
        _percent(touches, touches.sum(axis=1, keepdims=True)),
        shots,
        _percent(succeeded, succeeded + failed),
    ]
    return np.concatenate(columns, axis=2)


def mean_of_known(values: Floats) -> Floats:
    """Along the first axis; NaN where nothing is known."""
    return _percent(np.nansum(values, axis=0), np.isfinite(values).sum(axis=0)) / 100


def logger_offsets(statistics: Floats, source_keys: Strings) -> Floats:
    """Game, 1, statistic: how far its logger's average lies from everyone's.

    A won tackle is 22% of tackles to one provider and 60% to another.
    """
    loggers = np.array([key.partition(":")[0] for key in source_keys.tolist()], str)
    offsets = np.zeros((len(statistics), 1, len(NAMES)))
    overall = mean_of_known(statistics.reshape(-1, len(NAMES)))
    for logger in np.unique(loggers):
        own = statistics[loggers == logger].reshape(-1, len(NAMES))
        offsets[loggers == logger] = mean_of_known(own) - overall
    return offsets
