"""Turns errors into answers that name the field and the cause."""

import logging

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError, WebSocketRequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response

from touchline.errors import Refused
from touchline.store.database import DATABASE_FAILURES, failure_cause
from touchline.web.templates import page

API = "/api/v1"

_INVALID = (RequestValidationError, WebSocketRequestValidationError)
log = logging.getLogger(__name__)


class Problem(BaseModel):
    field: str
    cause: str


def answer(connection: HTTPConnection, error: Exception) -> Response:
    refusal = _refusal(error)
    headers = error.headers if isinstance(error, HTTPException) else None
    response: Response
    if "text/html" in connection.headers.get("accept", "") and API not in connection.scope["path"]:
        response = page(connection, "problem.html", refusal.status, refusal=refusal)
    else:
        response = JSONResponse(refusal.body(), refusal.status, headers)
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _refusal(error: Exception) -> Refused:
    if isinstance(error, Refused):
        return error
    if isinstance(error, HTTPException):
        return Refused(
            "path" if error.status_code == 404 else "request", error.detail, error.status_code
        )
    if isinstance(error, _INVALID):
        first, *others = error.errors()
        place, *path = first["loc"]
        if first["type"] == "json_invalid":
            return Refused(place, f"not JSON: {first['ctx']['error']} at character {path[0]}")
        return Refused.invalid([{**first, "loc": path}, *others], place)
    cause = getattr(error, "orig", error)
    log.error("The database failed: %s", cause)
    return Refused("database", failure_cause(cause), 503)


def handle_problems(app: FastAPI) -> None:
    async def handler(connection: HTTPConnection, error: Exception) -> Response:
        return answer(connection, error)

    for kind in (Refused, HTTPException, *_INVALID, *DATABASE_FAILURES):
        app.add_exception_handler(kind, handler)
