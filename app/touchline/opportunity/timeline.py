"""The stored timeline: two predictions a second with what they saw, and detected opportunities."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select

from touchline.errors import Refused
from touchline.football.events import Incident
from touchline.football.frames import Frame
from touchline.football.pitch import zone_at
from touchline.opportunity.scorer import Prediction
from touchline.store.tables import opportunities, predictions
from touchline.tracking.messages import as_message
from touchline.tracking.recording import frames_between
from touchline.tracking.scene import Scene
from touchline.tracking.window import NoReading

STEP_S = 0.5
REPLAY_BEFORE_S, REPLAY_AFTER_S = 8.0, 4.0

Message = dict[str, Any]

_READINGS = select(*(column for column in predictions.c if column.name != "scene"))


@dataclass(frozen=True, slots=True)
class Step:
    frame: Frame
    scene: Scene | NoReading
    prediction: Message


def is_new_step(last: Message, message: Message) -> bool:
    def step(of: Message) -> tuple[Any, ...]:
        return of["period"], (of["seconds"] or 0) // STEP_S, of["reason"]

    return step(last) != step(message)


def store(connection: Connection, match_id: str, items: Sequence[object]) -> None:
    """Those of the items that are steps or opportunities."""
    if rows := [{"match_id": match_id, **_row(item)} for item in items if isinstance(item, Step)]:
        connection.execute(insert(predictions), rows)
    for found in (item for item in items if isinstance(item, Incident)):
        # A passage that is sent again finds the same opportunity again.
        place = {"match_id": match_id, "period": found.period, "seconds": found.seconds}
        connection.execute(delete(opportunities).filter_by(**place))
        connection.execute(insert(opportunities), place | {"team": found.team})


def _row(step: Step) -> dict[str, Any]:
    frame, message = step.frame, step.prediction
    sign = frame.forward("home")
    return {
        **{name: message[name] for name in ("period", "seconds", "home", "away", "reason")},
        **{f"googlenet_{side}": chance for side, chance in message["googlenet"].items()},
        "home_zone": frame.ball and zone_at(sign * frame.ball[0], sign * frame.ball[1]),
        "scene": None if isinstance(step.scene, str) else step.scene.to_bytes(),
    }


def after(connection: Connection, match_id: str, since: int, limit: int) -> list[Message]:
    query = _READINGS.where(predictions.c.match_id == match_id, predictions.c.id > since)
    return [
        _message(row) for row in connection.execute(query.order_by(predictions.c.id).limit(limit))
    ]


def latest(connection: Connection, match_id: str, limit: int) -> list[Message]:
    query = _READINGS.where(predictions.c.match_id == match_id)
    rows = connection.execute(query.order_by(predictions.c.id.desc()).limit(limit)).all()
    return [_message(row) for row in reversed(rows)]


def around(connection: Connection, match_id: str, prediction_id: int) -> list[Message]:
    """The seconds before and after one step, with the positions, each instant once."""
    centre = _find(connection, match_id, prediction_id)
    start_s, end_s = centre.seconds - REPLAY_BEFORE_S, centre.seconds + REPLAY_AFTER_S
    query = _READINGS.filter_by(match_id=match_id, period=centre.period).order_by(predictions.c.id)
    near = connection.execute(query.where(predictions.c.seconds.between(start_s, end_s)))
    rows = {row.seconds // STEP_S: row for row in [*near, centre]}
    recorded = frames_between(connection, match_id, centre.period, start_s, end_s + STEP_S)
    frames = {frame.seconds: as_message(frame) for frame in recorded}
    return [
        frames[row.seconds] | _message(row)
        for _, row in sorted(rows.items())
        if row.seconds in frames
    ]


def scene_of(connection: Connection, match_id: str, prediction_id: int) -> Scene | None:
    stored = _find(connection, match_id, prediction_id).scene
    return Scene.from_bytes(stored) if stored else None


def _find(connection: Connection, match_id: str, prediction_id: int) -> Row[Any]:
    row = connection.execute(
        select(predictions).filter_by(match_id=match_id, id=prediction_id)
    ).first()
    if row is None:
        raise Refused("prediction_id", "this match has no stored prediction with this id", 404)
    return row


def _message(row: Row[Any]) -> Message:
    googlenet = row.googlenet_home, row.googlenet_away
    prediction = Prediction(row.period, row.seconds, (row.home, row.away), googlenet, row.reason)
    return {"id": row.id, **prediction.message()}
