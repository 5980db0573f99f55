"""What the cluster that did best after the break changed: at most one idea on each topic."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from touchline.football.counts import BID, BZD
from touchline.halftime.games import Floats

SMALLEST_MOVE = 0.03
# Below these counts in our first half, its shares say too little.
FEWEST = {BZD: 15, BID: 6}


class Lever(NamedTuple):
    """A share that a coach can order up: `zones` out of `among`, on one map."""

    topic: str
    order: str
    measure: str
    zone_map: int
    zones: tuple[int, ...]
    among: tuple[int, ...]

    def share(self, maps: Floats) -> float:
        counts = maps[self.zone_map]
        return float(counts[np.subtract(self.zones, 1)].sum() / max(self.total(maps), 1e-9))

    def total(self, maps: Floats) -> float:
        return float(maps[self.zone_map][np.subtract(self.among, 1)].sum())


_ALL, _MIDDLE, _FINAL = (tuple(range(*span)) for span in ((1, 25), (9, 17), (17, 25)))
_ATTACK, _MIDFIELD = "of their attacking-third touches", "of their midfield touches"
LEVERS = (
    Lever("attack", "Attack more down the left", f"{_ATTACK} on the left", BZD, (17, 21), _FINAL),
    Lever("attack", "Attack more down the right", f"{_ATTACK} on the right", BZD, (20, 24), _FINAL),
    Lever(
        "attack",
        "Attack more through the middle",
        f"{_ATTACK} centrally",
        BZD,
        (18, 19, 22, 23),
        _FINAL,
    ),
    Lever(
        "build",
        "Build wider in midfield",
        f"{_MIDFIELD} on the wings",
        BZD,
        (9, 12, 13, 16),
        _MIDDLE,
    ),
    Lever(
        "build",
        "Build through the centre",
        f"{_MIDFIELD} centrally",
        BZD,
        (10, 11, 14, 15),
        _MIDDLE,
    ),
    Lever(
        "press", "Press higher", "of their ball wins in the opponents’ half", BID, _ALL[12:], _ALL
    ),
    Lever("press", "Defend deeper", "of their ball wins in their own third", BID, _ALL[:8], _ALL),
)


@dataclass(frozen=True)
class Recommendation:
    text: str
    headline: str | None = None
    evidence: str | None = None
    zones: tuple[int, ...] = ()


def recommend(
    ours: Floats, halves: Floats, margins: Floats, clusters: list[NDArray[np.intp]]
) -> list[Recommendation]:
    """`ours` is our first half by map and zone. `halves` has the same for each half of each side
    that stands for us, and `margins` those sides' second-half goal differences.

    A lever counts when the best cluster pulled it further at the break than the rest did, and to
    more than we have. Each side is set against its own first half, which had the same logger.
    """
    levers = [lever for lever in LEVERS if lever.total(ours) >= FEWEST[lever.zone_map]]
    if not levers:
        return [Recommendation("Too little of our first half has been logged to give advice.")]
    best = max(clusters, key=lambda group: (len(group) > 1, margins[group].mean()), default=None)
    rest = np.setdiff1d(np.arange(len(margins)), best if best is not None else [])
    if best is None or not len(rest) or margins[best].mean() <= margins[rest].mean():
        return [Recommendation("No group of similar games did better than the rest.")]
    found = []
    for lever in levers:
        pooled = [*halves[best].sum(axis=0), *halves[rest].sum(axis=0)]
        before, after, rest_before, rest_after = map(lever.share, pooled)
        move = after - before - max(rest_after - rest_before, 0)
        if move >= SMALLEST_MOVE and after > lever.share(ours) and all(map(lever.total, pooled)):
            evidence = (
                f"The {len(best)} similar sides that did best after the break went from "
                f"{before:.0%} to {after:.0%} {lever.measure}. "
                f"The other {len(rest)} went from {rest_before:.0%} to {rest_after:.0%}."
            )
            found.append((move, lever, evidence))
    caution = f"This is a pattern in {len(margins)} games, and may be chance."
    chosen: dict[str, Recommendation] = {}
    for _, lever, evidence in sorted(found, reverse=True):
        text = f"{lever.order}. {evidence} {caution}"
        chosen.setdefault(lever.topic, Recommendation(text, lever.order, evidence, lever.zones))
    nothing = Recommendation("Nothing stands out in what the best of the similar sides changed.")
    return list(chosen.values()) or [nothing]
