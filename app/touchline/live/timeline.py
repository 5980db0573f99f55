"""The stored timeline: a match's predictions, two a second."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, insert, select

from touchline.opportunity.scorer import Prediction
from touchline.store.database import Database
from touchline.store.tables import predictions

STEP_S = 0.5

Message = dict[str, Any]


def is_new_step(last: Message, message: Message) -> bool:
    def step(of: Message) -> tuple[Any, ...]:
        return of["period"], (of["seconds"] or 0) // STEP_S, of["reason"]

    return step(last) != step(message)


def store(database: Database, match_id: str, messages: Sequence[Message]) -> None:
    rows = [
        {name: message[name] for name in ("period", "seconds", "home", "away", "reason")}
        | {f"googlenet_{side}": chance for side, chance in message["googlenet"].items()}
        | {"match_id": match_id}
        for message in messages
    ]
    with database.write() as connection:
        connection.execute(insert(predictions), rows)


def after(connection: Connection, match_id: str, since: int, limit: int) -> list[Message]:
    query = select(predictions).where(predictions.c.match_id == match_id, predictions.c.id > since)
    return [
        _message(row) for row in connection.execute(query.order_by(predictions.c.id).limit(limit))
    ]


def latest(connection: Connection, match_id: str, limit: int) -> list[Message]:
    query = select(predictions).where(predictions.c.match_id == match_id)
    rows = connection.execute(query.order_by(predictions.c.id.desc()).limit(limit)).all()
    return [_message(row) for row in reversed(rows)]


def _message(row: Row[Any]) -> Message:
    googlenet = row.googlenet_home, row.googlenet_away
    prediction = Prediction(row.period, row.seconds, (row.home, row.away), googlenet, row.reason)
    return {"id": row.id, **prediction.message()}
