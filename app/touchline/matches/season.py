"""A team's season, summed up."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, and_, select

from touchline.football.clock import NORMAL_BLOCKS
from touchline.football.counts import MAPS, zone_maps
from touchline.football.pitch import ZONES
from touchline.matches.aggregates import read_counts
from touchline.matches.fixtures import find_matches
from touchline.matches.schemas import Match
from touchline.matches.search import Search
from touchline.store.tables import matches

FIRST_MONTH = 7  # a season is known by the year of its July


@dataclass(frozen=True)
class Season:
    matches: list[Match]  # finished, latest first
    record: Counter[str]  # won, drawn, lost, for and against, where the score is known
    maps: NDArray[np.float64]  # block, the team then its opponents, map, zone: the mean a match


def seasons_of(connection: Connection, team: int) -> list[int]:
    """Latest first."""
    played = select(matches.c.kickoff).where(*Search(team=team, status="finished").conditions())
    years = {day.year - (day.month < FIRST_MONTH) for day in connection.scalars(played)}
    return sorted(years, reverse=True)


def season(connection: Connection, team: int, year: int) -> Season:
    span = {"first": date(year, FIRST_MONTH, 1), "last": date(year + 1, FIRST_MONTH - 1, 30)}
    search = Search.model_construct(team=team, status="finished", **span)  # type: ignore[arg-type]
    played = find_matches(connection, and_(*search.conditions()))
    counts, record = read_counts(connection, [match.id for match in played]), Counter[str]()
    total, logged = np.zeros((2, NORMAL_BLOCKS, 2, len(MAPS), ZONES))
    for match in played:
        way = 1 if match.home_id == team else -1
        maps = zone_maps(counts[match.id][:NORMAL_BLOCKS, ::way])
        total += maps
        # What was not logged in a match is missing, not zero.
        logged += maps.any(axis=(0, 3), keepdims=True) & maps.any(axis=(1, 2, 3), keepdims=True)
        ours, theirs = (match.score.home, match.score.away)[::way]
        if ours is not None and theirs is not None:
            result = "won" if ours > theirs else "drawn" if ours == theirs else "lost"
            record.update({result: 1, "for": ours, "against": theirs})
    played.sort(key=lambda match: match.kickoff, reverse=True)
    return Season(played, record, total / np.maximum(logged, 1))
