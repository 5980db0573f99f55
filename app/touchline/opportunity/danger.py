"""Sums a timeline up: its curve, its most dangerous moments, and danger by block and zone."""

from collections.abc import Sequence
from typing import Any, Literal, get_args

import numpy as np
from pydantic import BaseModel, Field
from sqlalchemy import Connection, Row, select

from touchline.football.clock import BLOCKS, PERIODS, block_of
from touchline.football.events import Incident
from touchline.football.pitch import SIDES, ZONES, Side, opposite_zone
from touchline.opportunity.scorer import HORIZON_S, STALE_S
from touchline.opportunity.timeline import STEP_S
from touchline.store.tables import events, opportunities, predictions

CURVE_STEP_S = 10
MOMENTS = 8
MOMENTS_APART_S = 20.0
LEAST_DANGER = 0.1

MarkKind = Literal["goal", "shot", "opportunity"]
_TELLING_FIRST: tuple[MarkKind, ...] = get_args(MarkKind)


class Peak(BaseModel):
    period: int
    seconds: int
    home: float
    away: float


class Mark(BaseModel):
    period: int
    seconds: float
    team: Side
    kind: MarkKind = Field(description="An opportunity is detected; the others are logged")


class DangerousMoment(BaseModel):
    prediction_id: int
    period: int
    seconds: float
    team: Side
    chance: float
    led_to: MarkKind | None


class TeamDanger(BaseModel):
    """In expected shots: the chance summed over the time that had a reading."""

    by_block: list[float]
    by_zone: list[float] = Field(description="By where the ball was")


class Danger(BaseModel):
    seconds_read: float
    home: TeamDanger
    away: TeamDanger
    curve: list[Peak] = Field(description="The highest chances in each ten seconds")
    marks: list[Mark]
    moments: list[DangerousMoment] = Field(description="The most dangerous first")


def has_timeline(connection: Connection, match_id: str) -> bool:
    return (
        connection.scalar(select(predictions.c.id).filter_by(match_id=match_id).limit(1))
        is not None
    )


def danger(
    connection: Connection, match_id: str, last_period: int = PERIODS, most: int = MOMENTS
) -> Danger:
    columns = (
        predictions.c[name] for name in ("id", "period", "seconds", "home", "away", "home_zone")
    )
    query = select(*columns).where(
        predictions.c.match_id == match_id, predictions.c.period <= last_period
    )
    # A passage that was sent twice counts once, as it was last seen.
    steps = {
        (row.period, row.seconds // STEP_S): row
        for row in connection.execute(query.order_by(predictions.c.id))
    }
    rows = [row for _, row in sorted(steps.items())]
    lasted = np.diff([row.seconds for row in rows], append=np.inf)
    lasted[(lasted <= 0) | (lasted > STALE_S)] = STEP_S
    lasted = lasted[[row.home is not None for row in rows]]
    rows = [row for row in rows if row.home is not None]
    chances = np.array([(row.home, row.away) for row in rows]).reshape(-1, len(SIDES))
    blocks = np.array([block_of(row.period, row.seconds) for row in rows], int)
    zones = np.array([row.home_zone for row in rows], int)

    def team(side: int) -> TeamDanger:
        shots = chances[:, side] * lasted / HORIZON_S
        by_zone = np.bincount(zones - 1, shots, ZONES)
        if side:
            by_zone = by_zone[[opposite_zone(zone) - 1 for zone in range(1, ZONES + 1)]]
        return TeamDanger(
            by_block=np.bincount(blocks - 1, shots, BLOCKS).tolist(), by_zone=by_zone.tolist()
        )

    marks = _marks(connection, match_id, last_period)
    return Danger(
        seconds_read=lasted.sum(),
        home=team(0),
        away=team(1),
        curve=_curve(rows),
        marks=marks,
        moments=_moments(rows, chances, marks, most),
    )


def _curve(rows: Sequence[Row[Any]]) -> list[Peak]:
    peaks: dict[tuple[int, int], tuple[float, float]] = {}
    for row in rows:
        key = row.period, int(row.seconds // CURVE_STEP_S * CURVE_STEP_S)
        highest = peaks.get(key, (0, 0))
        peaks[key] = max(row.home, highest[0]), max(row.away, highest[1])
    return [
        Peak(period=p, seconds=s, home=home, away=away) for (p, s), (home, away) in peaks.items()
    ]


def _marks(connection: Connection, match_id: str, last_period: int) -> list[Mark]:
    logged = select(
        *(events.c[name] for name in Incident._fields), events.c.type.label("kind")
    ).where(events.c.match_id == match_id, ~events.c.deleted, events.c.type.in_(["shot", "goal"]))
    detected = select(opportunities).filter_by(match_id=match_id)
    marks = [Mark(**row) for row in connection.execute(logged).mappings()]
    marks += [Mark(**row, kind="opportunity") for row in connection.execute(detected).mappings()]
    return sorted(
        (m for m in marks if m.period <= last_period), key=lambda m: (m.period, m.seconds)
    )


def _moments(
    rows: Sequence[Row[Any]], chances: np.ndarray, marks: Sequence[Mark], most: int
) -> list[DangerousMoment]:
    periods, times = np.array([row.period for row in rows]), np.array([row.seconds for row in rows])
    left = chances.copy()
    moments: list[DangerousMoment] = []
    while len(moments) < most and left.max(initial=0) >= LEAST_DANGER:
        index, side = divmod(int(left.argmax()), len(SIDES))
        row, team = rows[index], SIDES[side]
        left[(periods == row.period) & (np.abs(times - row.seconds) < MOMENTS_APART_S), side] = 0
        # A click comes a little after its shot, and the peak can come just after the kick.
        near = {
            m.kind
            for m in marks
            if (m.period, m.team) == (row.period, team)
            and -3 <= m.seconds - row.seconds <= HORIZON_S
        }
        led_to = next((kind for kind in _TELLING_FIRST if kind in near), None)
        moments.append(
            DangerousMoment(
                prediction_id=row.id,
                period=row.period,
                seconds=row.seconds,
                team=team,
                chance=chances[index, side],
                led_to=led_to,
            )
        )
    return moments
