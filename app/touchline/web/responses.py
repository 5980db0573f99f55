"""Answers that skip FastAPI's second validation, and files to download."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from pydantic_core import to_json
from starlette.responses import Response, StreamingResponse


def json_response(content: Any) -> Response:
    return Response(to_json(content), media_type="application/json")


def download(parts: Iterable[bytes], name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=utf-8''{quote(name, safe='')}"
    return StreamingResponse(parts, 200, {"Content-Disposition": disposition}, media_type)
