"""The paper's four steps for one first half: its similar games, and their clusters."""

from datetime import UTC, datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from touchline.errors import Refused
from touchline.football.counts import BZD, MAPS, zone_maps
from touchline.football.pitch import SIDES, ZONES
from touchline.halftime import clusters
from touchline.halftime.games import Floats, Games
from touchline.halftime.library import Library
from touchline.halftime.schemas import Cluster, Dendrogram, Grouping, MeanMaps, Options, SimilarGame
from touchline.halftime.similar import second_halves
from touchline.halftime.statistics import second_half_statistics


def group(target: Games, library: Library, distances: Floats, options: Options) -> Grouping:
    """`target` has our side first, and `distances` are infinite for games that are not earlier."""
    scaled = options.counts == "scaled"
    search = library.search if scaled else library.raw_search
    rows, sides, apart = search.nearest(
        target.counts[0],
        np.where(_pool(target, library, options.pool), distances, np.inf),
        options.k,
    )
    games = library.games[rows].seen_from(sides)
    zones, stats = second_halves(games.counts, scaled), second_half_statistics(games.counts)
    if scaled:
        stats -= library.logger_habits.offsets(rows, library.games.kickoff < target.kickoff[0])
    merges = clusters.ward(zones, stats)
    groups, height = clusters.cut(merges, options.clusters) if len(games) else ([], None)
    number = {int(member): n for n, members in enumerate(groups, start=1) for member in members}
    return Grouping(
        similar=[
            _similar_game(games, i, int(sides[i]), apart[i], number[i]) for i in range(len(games))
        ],
        clusters=[
            _cluster(n, members, games, zones, stats) for n, members in enumerate(groups, start=1)
        ],
        dendrogram=Dendrogram(merges=merges.tolist(), cut=height),
    )


def _pool(target: Games, library: Library, pool: str) -> NDArray[np.bool_]:
    """Game, side: which may stand for us. In our own games that is us, and in the others either."""
    us, them = (library.plays(team, int(target.kickoff[0])) for team in target.team_keys[0])
    if pool in ("all", "ours", "opponent"):
        return {"all": ~us[:, ::-1], "ours": us, "opponent": them[:, ::-1]}[pool]
    if pool not in library.competitions:
        raise Refused(
            "pool", f"it must be all, ours, opponent, or one of: {', '.join(library.competitions)}"
        )
    return np.asarray(~us[:, ::-1] & (library.games.competition == pool)[:, None])


def as_maps(maps: Floats) -> MeanMaps:
    return MeanMaps(**dict(zip(MAPS, maps.tolist(), strict=True)))


def kickoff_of(games: Games, index: int) -> datetime:
    return datetime.fromtimestamp(0, UTC) + timedelta(seconds=int(games.kickoff[index]))


def touches_by_half(games: Games, index: int) -> NDArray[np.int_]:
    """Side, half, zone."""
    return np.asarray(
        zone_maps(games.counts[index])[:, :, BZD]
        .reshape(2, -1, 2, ZONES)
        .sum(axis=1)
        .swapaxes(0, 1)
    )


def _similar_game(
    games: Games, index: int, side: int, distance: float, cluster: int
) -> SimilarGame:
    return SimilarGame(
        distance=distance,
        match_id=games.match_id[index] or None,
        source_key=games.source_key[index] or None,
        kickoff=kickoff_of(games, index),
        competition=games.competition[index] or None,
        home=games.teams[index, side],
        away=games.teams[index, 1 - side],
        side=SIDES[side],
        half_time=games.half_time[index].tolist(),
        full_time=games.ninety[index].tolist(),
        cluster=cluster,
        touches=touches_by_half(games, index)[0].tolist(),
    )


def _cluster(
    number: int, members: NDArray[np.intp], games: Games, zones: Floats, stats: Floats
) -> Cluster:
    ours, theirs = games.ninety[members].T
    wins, draws = int((ours > theirs).sum()), int((ours == theirs).sum())
    goals_for, goals_against = (games.ninety - games.half_time)[members].sum(axis=0)
    means = zones[members].mean(axis=0)
    return Cluster(
        cluster=number,
        members=members.tolist(),
        wins=wins,
        draws=draws,
        losses=len(members) - wins - draws,
        points_per_game=(3 * wins + draws) / len(members),
        goals_for=goals_for,
        goals_against=goals_against,
        features=clusters.features(zones, stats, members),
        ours=as_maps(means[0]),
        theirs=as_maps(means[1]),
    )
