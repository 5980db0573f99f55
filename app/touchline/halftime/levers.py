"""The things that a coach can order, each as a share between two groups of zones."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from touchline.football.counts import BID, BZD, Counts, zone_maps
from touchline.halftime.games import Floats
from touchline.halftime.measures import ratio


class Way(NamedTuple):
    order: str
    habit: str
    place: str
    zones: tuple[int, ...]


@dataclass(frozen=True)
class Lever:
    name: str
    counted: str
    zone_map: int
    ways: tuple[Way, Way]


_WINGS, _CENTRE = (17, 20, 21, 24), (18, 19, 22, 23)
LEVERS = (
    Lever(
        "flank",
        "wing touches in attack",
        BZD,
        (
            Way("Attack more down the left", "attack down their left", "on the left", (17, 21)),
            Way("Attack more down the right", "attack down their right", "on the right", (20, 24)),
        ),
    ),
    Lever(
        "attack",
        "touches in attack",
        BZD,
        (
            Way(
                "Attack more through the middle",
                "attack through the middle",
                "in the middle",
                _CENTRE,
            ),
            Way("Use the wings more in attack", "attack down the wings", "on the wings", _WINGS),
        ),
    ),
    Lever(
        "width",
        "midfield touches",
        BZD,
        (
            Way("Build wider in midfield", "build wide", "on the wings", (9, 12, 13, 16)),
            Way(
                "Build more through the centre",
                "build through the centre",
                "in the centre",
                (10, 11, 14, 15),
            ),
        ),
    ),
    Lever(
        "press",
        "ball wins",
        BID,
        (
            Way("Press higher", "press high", "in the attacking half", tuple(range(13, 25))),
            Way("Defend deeper", "defend deep", "in the defending half", tuple(range(1, 13))),
        ),
    ),
)


def lever_counts(counts: Counts) -> Floats:
    """The last axis becomes two: lever, way."""
    maps = zone_maps(counts)
    ways = [
        maps[..., lever.zone_map, np.subtract(way.zones, 1)].sum(axis=-1)
        for lever in LEVERS
        for way in lever.ways
    ]
    return np.stack(ways, axis=-1).reshape(*counts.shape[:-1], len(LEVERS), 2).astype(float)


def first_way_share(counted: Floats) -> Floats:
    """NaN where there was nothing to count."""
    return ratio(counted[..., 0], counted.sum(axis=-1))


def share_of(way: int, first_way: float) -> float:
    return 1 - first_way if way else first_way
