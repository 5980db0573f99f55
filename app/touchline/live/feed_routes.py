"""Frames in batches over HTTP, and the setup that vendors' frames need."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field
from pydantic_core import from_json, to_json

from touchline.access.gate import Writer, needs
from touchline.access.roles import Caller
from touchline.errors import Refused
from touchline.live.hub import LiveHub
from touchline.matches.routes import NamedMatch
from touchline.tracking.setup import Setup, in_force, read_setups, store_setup
from touchline.tracking.translator import Format, read_metadata
from touchline.web.problems import API, Problem
from touchline.web.services import Db

MAX_FRAMES = 1000
SCORED_WITHIN_S = 0.1

router = APIRouter(prefix=f"{API}/matches/{{match_id}}/feed", tags=["feeds"])

_TEXT_BODY: dict[str, Any] = {
    "requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}
}


async def _text(request: Request) -> str:
    return (await request.body()).decode("utf-8-sig", errors="replace")


Text = Annotated[str, Depends(_text)]


class Taken(BaseModel):
    frames: int = Field(description="How many were read")
    refused: list[Problem]


class Setups(BaseModel):
    vendor: Setup
    user: Setup
    in_force: Setup


@router.post("", openapi_extra=_TEXT_BODY)
async def post_frames(
    caller: Annotated[Caller, needs("feed")],
    match_id: str,
    hub: LiveHub,
    body: Text,
    format: Format = "touchline",
) -> Taken:
    """Up to 1,000 frames: a JSON list, or one a line. A bad one does not stop the others."""
    messages = await asyncio.to_thread(_messages, body)
    match, feed = await hub.claim(match_id, caller.token_id, format)
    taken, keeping_up = Taken(frames=0, refused=[]), True
    for index, message in enumerate(messages):
        try:
            frames = await match.read(feed, message)
        except Refused as refusal:
            frames = []
            taken.refused.append(
                Problem(field=f"body[{index}].{refusal.field}", cause=refusal.cause)
            )
        for frame in frames:
            match.push(feed, frame)
            taken.frames += 1
            # Sent all at once, each frame would overwrite the one before in the job slot.
            with suppress(TimeoutError):
                await asyncio.wait_for(match.caught_up.wait(), SCORED_WITHIN_S * keeping_up)
            keeping_up = match.caught_up.is_set()
        await asyncio.sleep(0)
    return taken


def _messages(body: str) -> list[str]:
    try:
        whole = from_json(body)
        messages = [
            one if isinstance(one, str) else to_json(one).decode()
            for one in (whole[: MAX_FRAMES + 1] if isinstance(whole, list) else [body])
        ]
    except ValueError as error:
        if body.lstrip().startswith("["):
            raise Refused("body", f"not JSON: {error}") from None
        messages = [line for line in body.split("\n") if line.strip()]
    if len(messages) > MAX_FRAMES:
        raise Refused("body", f"it holds more than the limit of {MAX_FRAMES:,} frames", 413)
    return messages


@router.put("/metadata", dependencies=[needs("set up feeds")], openapi_extra=_TEXT_BODY)
def put_metadata(match_id: str, format: Format, body: Text, database: Db) -> Setup:
    """The vendor's metadata file, as it is. Send it again whenever it changes."""
    return store_setup(database, match_id, "vendor", read_metadata(format, body))


@router.put("/setup")
def put_setup(_: Writer, match_id: str, setup: Setup, database: Db) -> Setup:
    """What you give here overrules the vendor's metadata, within a second."""
    return store_setup(database, match_id, "user", setup)


@router.get("/setup", dependencies=[needs("read")])
def get_setup(match: NamedMatch, database: Db) -> Setups:
    with database.read() as connection:
        setups = read_setups(connection, match.id)
    return Setups(vendor=setups["vendor"], user=setups["user"], in_force=in_force(setups))
