"""Lays a dendrogram out on its side: a row for each game, and height from 0 to 1 across."""

from dataclasses import dataclass

import numpy as np
import scipy

from touchline.halftime.schemas import Report


@dataclass(frozen=True)
class Fork:
    height: float
    branches: tuple[tuple[float, float], ...]  # the height and row that each starts from
    cluster: int | None  # None above the cut


@dataclass(frozen=True)
class Layout:
    order: list[int]  # indexes of the similar games, top to bottom
    forks: list[Fork]
    cut: float | None


def lay_out(report: Report) -> Layout | None:
    merges, cut = report.dendrogram.merges, report.dendrogram.cut
    if not merges:
        return None
    order = scipy.cluster.hierarchy.leaves_list(np.array(merges)).tolist()
    top = merges[-1][2] or 1
    places = [(0.0, float(order.index(game))) for game in range(len(order))]
    clusters: list[int | None] = [game.cluster for game in report.similar]
    forks = []
    for left, right, height, _ in merges:
        first, second = int(left), int(right)
        cluster = clusters[first] if clusters[first] == clusters[second] else None
        forks.append(Fork(height / top, (places[first], places[second]), cluster))
        places.append((height / top, (places[first][1] + places[second][1]) / 2))
        clusters.append(cluster)
    return Layout(order, forks, cut and cut / top)
