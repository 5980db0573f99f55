"""Signing in by join link, and the admin's "Connect a device" page."""

import re
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Form, Query, Request
from fastapi.responses import RedirectResponse, Response

from touchline.access.gate import JOIN_PATH, identify, needs
from touchline.access.links import join_link, lan_addresses
from touchline.access.roles import Role
from touchline.access.tokens import create_token, list_tokens, revoke_token
from touchline.errors import Refused
from touchline.web.fields import Name
from touchline.web.services import Db
from touchline.web.templates import page

SIGN_IN_DAYS = 365

router = APIRouter(include_in_schema=False)
_ADMIN = [needs("manage")]


@router.get(JOIN_PATH + "{secret}")
async def join(
    request: Request, secret: str, then: Annotated[str, Query(alias="next")] = "/"
) -> Response:
    """Swap the token in the link for a cookie, and leave the link at once."""
    if not (await identify(request, secret)).may("read"):
        raise Refused("token", "a feed's token cannot sign a browser in", 403)
    response = RedirectResponse(then if re.fullmatch(r"(/\w+)+", then) else "/", 303)
    response.set_cookie(
        request.state.keyring.cookie_name,
        secret,
        max_age=SIGN_IN_DAYS * 86_400,
        httponly=True,
        samesite="lax",  # Strict would be withheld on arriving from a camera app
        secure=request.url.scheme == "https",
    )
    return response


@router.get("/devices", dependencies=_ADMIN)
def devices(request: Request, database: Db) -> Response:
    return _devices_page(request, database, invitation=None)


@router.post("/devices", dependencies=_ADMIN)
def invite(
    request: Request,
    database: Db,
    role: Annotated[Role, Form()],
    label: Annotated[Name | None, Form()] = None,
) -> Response:
    label = label or f"Unnamed {role}"
    _, secret = create_token(database, role, label)
    links = [join_link(base, secret) for base in _base_urls(request)]
    codes = [segno.make(link).svg_inline(omitsize=True, light="#fff") for link in links]
    invitation = {
        "role": role,
        "label": label,
        "secret": secret,
        "links": zip(links, codes, strict=True),
    }
    return _devices_page(request, database, invitation)


@router.post("/devices/{token_id}/revoke", dependencies=_ADMIN)
def revoke(token_id: str, database: Db) -> Response:
    revoke_token(database, token_id)
    return RedirectResponse("/devices", 303)


def _base_urls(request: Request) -> list[str]:
    own = request.base_url
    addresses = lan_addresses() if request.state.lan else []
    return [str(own.replace(hostname=address)) for address in addresses] or [str(own)]


def _devices_page(request: Request, database: Db, invitation: dict[str, Any] | None) -> Response:
    in_force = [token for token in list_tokens(database) if not token["revoked_at"]]
    local = re.match(r"https?://(127\.|localhost|\[::1\])", _base_urls(request)[0])
    return page(request, "devices.html", tokens=in_force, invitation=invitation, local_only=local)
