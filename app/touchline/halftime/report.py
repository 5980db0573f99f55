"""Puts the four steps, the advice and the forecast together for one match."""

from datetime import UTC, datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from touchline.football.counts import MAPS, Counts
from touchline.football.pitch import SIDES
from touchline.halftime import clusters
from touchline.halftime.advice import recommend
from touchline.halftime.forecast import Forecaster
from touchline.halftime.games import FIRST_HALF, Floats, Games
from touchline.halftime.library import Library
from touchline.halftime.schemas import Cluster, Dendrogram, Forecast, MeanMaps, Report, SimilarGame
from touchline.halftime.similar import Nearest, first_halves, nearest, second_halves
from touchline.halftime.statistics import second_half_statistics
from touchline.matches.schemas import Match
from touchline.opportunity.danger import Danger


def half_time_report(
    match: Match,
    counts: Counts,
    danger: Danger,
    library: Library,
    forecaster: Forecaster,
    k: int,
    scaled: bool,
) -> Report:
    # Nothing that happened after the break may reach the report, the official score included.
    counts = counts.copy()
    counts[FIRST_HALF.stop :] = 0
    game = Games.of([match.model_copy(update={"score_at_ninety": None})], {match.id: counts})
    side = SIDES.index(match.our_side)
    target = game.seen_from(np.array([side]))
    logged = first_halves(target.counts, scaled=False)[0].sum(axis=0)
    earlier = library.before(game)
    found = _find_similar(target, library, earlier, k, scaled)

    games = library.games[found.rows].seen_from(found.sides)
    zones, stats = second_halves(games.counts, scaled), second_half_statistics(games.counts)
    if scaled:
        stats -= library.logger_offsets[found.rows]
    merges = clusters.ward(zones, stats)
    groups, height = clusters.cut(merges) if len(games) else ([], None)
    halves = np.stack([first_halves(games.counts, scaled).sum(axis=1), zones], axis=1)
    after_break = games.ninety - games.half_time
    number = {int(member): n for n, members in enumerate(groups, start=1) for member in members}

    win, draw, loss = forecaster.outcomes(game)[0, :: 1 - 2 * side]
    return Report(
        score=target.half_time[0].tolist(),
        actions_logged=logged.sum(),
        library_size=earlier.sum(),
        forecast=Forecast(win=win, draw=draw, loss=loss),
        recommendations=recommend(logged[0], halves[:, :, 0], after_break @ [1.0, -1.0], groups),
        similar=[_similar_game(games, found, index, number[index]) for index in range(len(games))],
        clusters=[
            _cluster(n, members, games, zones, stats) for n, members in enumerate(groups, start=1)
        ],
        dendrogram=Dendrogram(merges=merges.tolist(), cut=height),
        danger=danger if danger.seconds_read else None,
        ours=_maps(logged[0]),
        theirs=_maps(logged[1]),
    )


def _find_similar(
    target: Games, library: Library, earlier: NDArray[np.bool_], k: int, scaled: bool
) -> Nearest:
    half = first_halves(target.counts, scaled)[0]
    # In our own games we stand for ourselves; in the others either side may.
    us = library.games.team_keys == target.team_keys[0, 0]
    allowed = earlier[:, None] & ~us[:, ::-1]
    if not scaled:
        return nearest(half, library.raw_halves, allowed, k, np.ones(len(MAPS), bool))
    # An action that nobody logged is missing, not absent.
    logged = np.asarray(half.any(axis=(0, 1, 3)))
    return nearest(half, library.scaled_halves, allowed & logged.any(), k, logged)


def _maps(maps: Floats) -> MeanMaps:
    return MeanMaps(**dict(zip(MAPS, maps.tolist(), strict=True)))


def _similar_game(games: Games, found: Nearest, index: int, cluster: int) -> SimilarGame:
    side = found.sides[index]
    return SimilarGame(
        distance=found.distances[index],
        match_id=games.match_id[index] or None,
        kickoff=datetime.fromtimestamp(0, UTC) + timedelta(seconds=int(games.kickoff[index])),
        competition=games.competition[index] or None,
        home=games.teams[index, side],
        away=games.teams[index, 1 - side],
        side=SIDES[side],
        half_time=games.half_time[index].tolist(),
        full_time=games.ninety[index].tolist(),
        cluster=cluster,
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
        ours=_maps(means[0]),
        theirs=_maps(means[1]),
    )
