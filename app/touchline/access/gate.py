"""Turns away every request and socket that has no token, before any route sees it."""

import asyncio
from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from touchline.access.keyring import Keyring
from touchline.access.roles import Caller, Right
from touchline.errors import Refused
from touchline.store.database import DATABASE_FAILURES
from touchline.web.problems import answer

JOIN_PATH = "/join/"
RECHECK_S = 1.0


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A join link carries its token in its path, and its route checks it.
        if (
            scope["type"] == "lifespan"
            or scope["path"] == "/healthz"
            or scope["path"].startswith(JOIN_PATH)
        ):
            return await self.app(scope, receive, send)
        connection = HTTPConnection(scope)
        try:
            connection.state.caller = await identify(connection, _token_of(connection))
        except (Refused, *DATABASE_FAILURES) as error:
            return await answer(connection, error)(scope, receive, send)
        return await self.app(scope, receive, send)


def _token_of(connection: HTTPConnection) -> str:
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return bearer.strip()
    cookie = connection.cookies.get(connection.state.keyring.cookie_name)
    if not cookie:
        raise Refused("token", "sign in with a join link, or send Authorization: Bearer TOKEN", 401)
    # Browsers add the cookie to other sites' forms and sockets too, but name those sites as Origin.
    origin = connection.headers.get("origin", "").partition("://")[2]
    reads = connection.scope.get("method") in ("GET", "HEAD")
    if not reads and origin != connection.headers.get("host"):
        raise Refused("origin", "a sign-in cookie works only from Touchline's own pages", 403)
    return cookie


async def identify(connection: HTTPConnection, secret: str) -> Caller:
    keyring: Keyring = connection.state.keyring
    return await keyring.identify(secret, connection.client.host if connection.client else "")


async def until_revoked(connection: HTTPConnection) -> None:
    """Returns when an open socket's token stops being valid."""
    while True:
        await asyncio.sleep(RECHECK_S)
        try:
            await identify(connection, _token_of(connection))
        except Refused:
            return
        except DATABASE_FAILURES:
            continue


def check_right(connection: HTTPConnection, right: Right) -> Caller:
    caller: Caller = connection.state.caller
    if not caller.may(right):
        raise Refused("token", f"the {caller.role} role has no right to {right}", 403)
    return caller


def needs(right: Right) -> Any:
    async def check(connection: HTTPConnection) -> Caller:
        return check_right(connection, right)

    return Depends(check)


Writer = Annotated[Caller, needs("write")]
