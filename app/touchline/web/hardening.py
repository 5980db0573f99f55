"""A limit on every request's size, and protective headers on every answer."""

from base64 import b64encode
from hashlib import sha256

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from touchline.web.problems import API
from touchline.web.templates import SIGNED_OUT_STYLE

MAX_BODY_MB = 4
MAX_UPLOAD_MB = 200

_POLICY = (
    b"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    b"img-src 'self' data:; "
    b"style-src 'self' 'sha256-%s'" % b64encode(sha256(SIGNED_OUT_STYLE.encode()).digest())
)
_HEADERS = (
    (b"content-security-policy", _POLICY),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"private, no-cache"),
)


class Hardening:
    """FastAPI's own `max_body_size` cannot depend on the role, and does not name its limit."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        size = 0

        async def receive_within_limit() -> Message:
            nonlocal size
            limit_mb = MAX_UPLOAD_MB if _is_upload(scope) else MAX_BODY_MB
            if int(Headers(scope=scope).get("content-length", 0)) <= limit_mb * 2**20:
                message = await receive()
                size += len(message.get("body", b""))
                if size <= limit_mb * 2**20:
                    return message
            raise HTTPException(413, f"the body is larger than the limit of {limit_mb} MB")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        return await self.app(scope, receive_within_limit, send_with_headers)


def _is_upload(scope: Scope) -> bool:
    """FastAPI reads a body before it checks the role, so the role is checked here too."""
    caller = scope["state"].get("caller")
    return bool(scope["path"].startswith(f"{API}/imports") and caller and caller.may("write"))
