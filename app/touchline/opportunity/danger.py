"""Sums a timeline up: its curve, its most dangerous moments, and danger by block and zone."""

from collections.abc import Sequence
from itertools import starmap
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from touchline.football.clock import BLOCKS, LONGEST_PERIOD_S, PERIODS, block_of
from touchline.football.events import Incident
from touchline.football.pitch import SIDES, ZONES, Side, opposite_zone
from touchline.opportunity.scorer import HORIZON_S, STALE_S
from touchline.opportunity.timeline import STEP_S
from touchline.store.tables import events, opportunities, predictions

CURVE_STEP_S = 10
MOMENTS = 8
MOMENTS_APART_S = 20.0
LEAST_DANGER = 0.1

_COLUMNS = ("id", "period", "seconds", "home_zone", "home", "away")
_PERIOD, _SECONDS, _ZONE, _CHANCES = 1, 2, 3, slice(4, 6)

Table = NDArray[np.float64]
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


def _readings(connection: Connection, match_id: str, last_period: int) -> tuple[Table, Table]:
    """The steps that had a reading, in order of time, and how long each lasted."""
    query = select(*(predictions.c[name] for name in _COLUMNS)).where(
        predictions.c.match_id == match_id, predictions.c.period <= last_period
    )
    rows = connection.execute(query.order_by(predictions.c.id.desc())).all()
    table = np.array(list(map(tuple, rows)), float).reshape(-1, len(_COLUMNS))
    # A passage that was sent twice counts once, as it was last seen.
    table = table[np.unique(_spells(table, STEP_S), return_index=True)[1]]
    lasted = np.diff(table[:, _SECONDS], append=np.inf)
    lasted[(lasted <= 0) | (lasted > STALE_S)] = STEP_S
    read = np.isfinite(table[:, _CHANCES.start])
    return table[read], lasted[read]


def _spells(table: Table, length_s: float) -> Table:
    """A number for each spell of that length, rising through the match."""
    return (table[:, _PERIOD] * 2 * LONGEST_PERIOD_S + table[:, _SECONDS]) // length_s


def danger(
    connection: Connection, match_id: str, last_period: int = PERIODS, most: int = MOMENTS
) -> Danger:
    table, lasted = _readings(connection, match_id, last_period)
    chances, zones = table[:, _CHANCES], table[:, _ZONE].astype(int)
    blocks = np.array(list(starmap(block_of, table[:, [_PERIOD, _SECONDS]].tolist())), int)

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
        curve=_curve(table),
        marks=marks,
        moments=_moments(table, marks, most),
    )


def _curve(table: Table) -> list[Peak]:
    starts = np.unique(_spells(table, CURVE_STEP_S), return_index=True)[1]
    peaks = np.maximum.reduceat(table[:, _CHANCES], starts).tolist()
    times = table[starts][:, [_PERIOD, _SECONDS]].tolist()
    return [
        Peak(period=period, seconds=seconds // CURVE_STEP_S * CURVE_STEP_S, home=home, away=away)
        for (period, seconds), (home, away) in zip(times, peaks, strict=True)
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


def _moments(table: Table, marks: Sequence[Mark], most: int) -> list[DangerousMoment]:
    periods, times, left = table[:, _PERIOD], table[:, _SECONDS], table[:, _CHANCES].copy()
    moments: list[DangerousMoment] = []
    while len(moments) < most and left.max(initial=0) >= LEAST_DANGER:
        index, side = divmod(int(left.argmax()), len(SIDES))
        (step, period, seconds, _, *chances), team = table[index].tolist(), SIDES[side]
        left[(periods == period) & (np.abs(times - seconds) < MOMENTS_APART_S), side] = 0
        # A click comes a little after its shot, and the peak can come just after the kick.
        near = {
            m.kind
            for m in marks
            if (m.period, m.team) == (period, team) and -3 <= m.seconds - seconds <= HORIZON_S
        }
        led_to = next((kind for kind in _TELLING_FIRST if kind in near), None)
        moments.append(
            DangerousMoment(
                prediction_id=step,
                period=period,
                seconds=seconds,
                team=team,
                chance=chances[side],
                led_to=led_to,
            )
        )
    return moments
