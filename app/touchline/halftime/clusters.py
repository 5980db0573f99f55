"""Steps 3 and 4 of Saito et al.: group the similar games by second half, and describe them."""

from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import NDArray

from touchline.football.pitch import ZONES
from touchline.halftime import statistics
from touchline.halftime.games import Floats

MOST_CLUSTERS = 4
FEATURES = 3

_OWNERS = ("Own", "Opponents’")
PARAMETERS = (
    *(
        f"{owner} {what} in zone {zone}"
        for owner in _OWNERS
        for what in ("touches", "ball wins", "fouls")
        for zone in range(1, ZONES + 1)
    ),
    *(f"{owner} {name}" for owner in _OWNERS for name in statistics.NAMES),
)


@dataclass(frozen=True)
class Feature:
    name: str
    variance: float  # within the cluster, of the standardised parameter
    mean: float
    mean_of_all: float


def ward(zones: Floats, stats: Floats) -> Floats:
    """scipy's linkage matrix. Two games are compared on the statistics that both have."""
    if len(zones) < 2:
        return np.empty((0, 4))
    first, second = np.triu_indices(len(stats), 1)
    stats_distance = np.sqrt(np.nansum((stats[first] - stats[second]) ** 2, axis=(1, 2)))
    return np.asarray(
        scipy.cluster.hierarchy.linkage(
            scipy.spatial.distance.pdist(zones.reshape(len(zones), -1)) + stats_distance, "ward"
        )
    )


def cut(merges: Floats, wanted: int | None = None) -> tuple[list[NDArray[np.intp]], float | None]:
    """Each cluster's games, and the height of the cut: as `wanted`, or else across the widest gap
    that leaves two to four clusters. Fewer than four games then stay together."""
    games = len(merges) + 1
    heights = np.append(merges[::-1, 2], 0)
    gaps = -np.diff(heights[: min(MOST_CLUSTERS, games // 2)])
    count = min(wanted, games) if wanted else int(gaps.argmax()) + 2 if len(gaps) else 1
    height = float(heights[count - 2 : count].mean()) if count > 1 else None
    groups = {game: [game] for game in range(games)}
    for node, (left, right) in enumerate(merges[: games - count, :2].astype(int), start=games):
        groups[node] = groups.pop(left) + groups.pop(right)
    return [np.array(members) for members in sorted(map(sorted, groups.values()))], height


def features(zones: Floats, stats: Floats, members: NDArray[np.intp]) -> list[Feature]:
    """The standardised parameters that vary least within a cluster of two games or more.

    One that is constant or missing among the similar games is no feature. Of equally steady ones,
    that furthest from the other games comes first.
    """
    if len(members) < 2:
        return []
    table = np.hstack([zones.reshape(len(zones), -1), stats.reshape(len(stats), -1)])
    spread = table.std(axis=0, ddof=1)
    usable = np.flatnonzero(spread > 1e-9)
    table = table[:, usable]
    standard = ((table - table.mean(axis=0)) / spread[usable])[members]
    variance = standard.var(axis=0, ddof=1).round(9)
    chosen = np.lexsort((-np.abs(standard.mean(axis=0)).round(9), variance))[:FEATURES]
    return [
        Feature(PARAMETERS[usable[i]], variance[i], table[members, i].mean(), table[:, i].mean())
        for i in chosen
    ]
