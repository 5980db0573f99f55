"""Events counted by block and team.

A team's counts for a block are one row: BZD, BID, FD and shots by zone, then some tallies.
Stored aggregates and the reference library hold these rows, so a new column needs a migration.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from touchline.football.clock import BLOCKS, block_of
from touchline.football.events import Event
from touchline.football.pitch import SIDES, ZONES

Counts = NDArray[np.int32]

MAPS = ("bzd", "bid", "fd")
BZD, BID, FD = range(len(MAPS))
RATED_TYPES = ("shot", "pass", "cross", "take_on", "tackle")

ZONE_COLUMNS = len(MAPS) * ZONES
SHOTS = slice(ZONE_COLUMNS, ZONE_COLUMNS + ZONES)
# MINUTES counts those in which either team touched the ball, and is the same in both rows.
GOALS, RED_CARDS, ATTACKS, MINUTES = range(SHOTS.stop, SHOTS.stop + 4)
SUCCEEDED = slice(MINUTES + 1, MINUTES + 1 + len(RATED_TYPES))
FAILED = slice(SUCCEEDED.stop, SUCCEEDED.stop + len(RATED_TYPES))
COLUMNS = FAILED.stop

_MAP_OF = {"touch": BZD, "pass": BZD, "cross": BZD, "shot": BZD, "interception": BID, "foul": FD}
_TALLY_OF = {"goal": GOALS, "red_card": RED_CARDS}


def no_counts() -> Counts:
    """Block, side, column."""
    return np.zeros((BLOCKS, len(SIDES), COLUMNS), np.int32)


def count(events: Iterable[Event]) -> Counts:
    """Count events given in order of time. An attack is a run of one team's touches in a block."""
    cells: list[int] = []
    on_ball = minute = None
    for _, period, seconds, team, kind, zone, _, _, success in events:
        home_row = (block_of(period, seconds) - 1) * len(SIDES) * COLUMNS
        row = home_row + COLUMNS * (team == "away")
        zone_map = BID if kind == "tackle" and success else _MAP_OF.get(kind)
        if zone_map is not None and zone is not None:
            cells.append(row + zone_map * ZONES + zone - 1)
        if kind == "shot" and zone is not None:
            cells.append(row + SHOTS.start + zone - 1)
        if zone_map == BZD and minute != (minute := (period, seconds // 60)):
            cells += (home_row + MINUTES, home_row + COLUMNS + MINUTES)
        if zone_map == BZD and row != on_ball:
            cells.append(row + ATTACKS)
            on_ball = row
        if kind in _TALLY_OF:
            cells.append(row + _TALLY_OF[kind])
        if success is not None and kind in RATED_TYPES:
            cells.append(row + (SUCCEEDED if success else FAILED).start + RATED_TYPES.index(kind))
    counts = no_counts()
    np.add.at(counts.reshape(-1), cells, 1)
    return counts


def zone_maps(counts: Counts) -> Counts:
    """The last axis becomes two: map, zone."""
    return counts[..., :ZONE_COLUMNS].reshape(*counts.shape[:-1], len(MAPS), ZONES)
