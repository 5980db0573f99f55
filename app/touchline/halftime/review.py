"""Keeps what the coach was told at the break, and sets it beside what happened."""

from contextlib import suppress
from datetime import UTC, datetime

import numpy as np
from sqlalchemy import Connection, delete, insert, select

from touchline.football.counts import Counts
from touchline.football.pitch import SIDES
from touchline.halftime.forecast import Forecaster
from touchline.halftime.games import FIRST_HALF, SECOND_HALF, Games
from touchline.halftime.grouping import touches_by_half
from touchline.halftime.levers import LEVERS, first_way_share, lever_counts, share_of
from touchline.halftime.library import LibraryCache
from touchline.halftime.report import FirstHalf
from touchline.halftime.schemas import Briefing, FollowUp, Recommendation, Review
from touchline.matches.aggregates import match_counts
from touchline.matches.fixtures import get_match
from touchline.matches.schemas import Match
from touchline.store.database import DATABASE_FAILURES, Database
from touchline.store.tables import briefings


def keep_briefing(
    database: Database, cache: LibraryCache, forecaster: Forecaster, match: Match
) -> None:
    """Call after each write. Corrections during the break replace it; later ones do not. If the
    break passed while the console was offline, it is made when the entries arrive."""
    with suppress(*DATABASE_FAILURES):  # the write stands, and the next one tries again
        _keep_briefing(database, cache, forecaster, match)


def _keep_briefing(
    database: Database, cache: LibraryCache, forecaster: Forecaster, match: Match
) -> None:
    at_break = (match.clock.period, match.clock.state) == (1, "ended")
    if match.source_key or not (at_break or match.clock.period > 1):
        return
    ours = briefings.c.match_id == match.id
    with database.read() as connection:
        if not at_break and connection.scalar(select(briefings.c.revision).where(ours)) is not None:
            return
        revision = get_match(connection, match.id).revision
        half = FirstHalf.of(match, match_counts(connection, match.id), cache.current(connection))
    row = {
        "match_id": match.id,
        "revision": revision,
        "body": half.briefing(forecaster).model_dump(mode="json"),
    }
    with database.write() as connection:
        get_match(connection, match.id, lock=True)
        kept = connection.scalar(select(briefings.c.revision).where(ours))
        if kept is None or (at_break and kept < revision):
            connection.execute(delete(briefings).where(ours))
            connection.execute(insert(briefings).values(**row, stored_at=datetime.now(UTC)))


def review(connection: Connection, match: Match) -> Review | None:
    """None until full time, and for a match that had no break here, such as an import."""
    row = connection.execute(select(briefings).filter_by(match_id=match.id)).first()
    if row is None or not match.finished or match.score_known is False:
        return None
    briefing, side = Briefing.model_validate(row.body), SIDES.index(match.our_side)
    game = Games.of([match], {match.id: match_counts(connection, match.id)}).seen_from(
        np.array([side])
    )
    return Review(
        stored_at=row.stored_at,
        briefing=briefing,
        score=game.ninety[0].tolist(),
        goals=(game.ninety - game.half_time)[0].tolist(),
        touches=touches_by_half(game, 0)[:, 1].tolist(),
        advice=[
            _follow_up(advice, game.counts[0])
            for advice in briefing.recommendations
            if advice.confident
        ],
    )


def _lever_index(advice: Recommendation) -> int:
    return [lever.name for lever in LEVERS].index(advice.lever or "")


def shares_by_half(advice: Recommendation, counts: Counts) -> tuple[float, float]:
    """Of the way that the advice names, for the team that it is about; NaN if there is none."""
    lever, team = _lever_index(advice), int(advice.kind == "opponent")
    halves = np.stack([counts[half, team].sum(axis=0) for half in (FIRST_HALF, SECOND_HALF)])
    before, after = first_way_share(lever_counts(halves))[:, lever].tolist()
    return share_of(advice.way or 0, before), share_of(advice.way or 0, after)


def _follow_up(advice: Recommendation, counts: Counts) -> FollowUp:
    lever = LEVERS[_lever_index(advice)]
    before, after = (None if np.isnan(share) else share for share in shares_by_half(advice, counts))
    whose = "their" if advice.kind == "opponent" else "our"
    measure = f"{whose} {lever.counted} {lever.ways[advice.way or 0].place}"
    return FollowUp(
        headline=advice.headline or "", measure=measure, first_half=before, second_half=after
    )
