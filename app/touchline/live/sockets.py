"""The feed's socket and the dashboards'."""

import asyncio
import json
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from starlette.websockets import WebSocketState

from touchline.access.gate import needs, until_revoked
from touchline.errors import Refused
from touchline.live.hub import LiveHub
from touchline.matches.updates import dashboard_channel, match_update
from touchline.opportunity import timeline
from touchline.tracking.messages import parse_frame
from touchline.web.problems import API
from touchline.web.services import Channels, Db

HEARTBEAT_S = 5.0
SNAPSHOT_STEPS = round(120 / timeline.STEP_S)

router = APIRouter(prefix=f"{API}/matches/{{match_id}}")


@router.websocket("/feed", dependencies=[needs("feed")])
async def feed(socket: WebSocket, match_id: str, hub: LiveHub, format: str = "touchline") -> None:
    if format != "touchline":
        raise Refused("format", "the only format is touchline")
    match = await hub.match(match_id)
    await hub.start_worker()

    async def take_frames() -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            if not match.holds(socket):
                return await socket.close(status.WS_1008_POLICY_VIOLATION, "another feed took over")
            try:
                match.push(parse_frame(message.get("text") or message.get("bytes") or ""))
            except Refused as refusal:
                await socket.send_json({"type": "error", **refusal.body()})
            await asyncio.sleep(0)  # a burst of buffered frames must not starve other requests
        return match.release(socket)

    await match.claim(socket)
    try:
        await _serve(socket, take_frames())
    finally:
        match.release(socket)


@router.websocket("/live", dependencies=[needs("read")])
async def live(
    socket: WebSocket, match_id: str, hub: LiveHub, database: Db, channels: Channels
) -> None:
    match = await hub.match(match_id)

    def read_stored() -> dict[str, Any]:
        with database.read() as connection:
            recent = timeline.latest(connection, match_id, SNAPSHOT_STEPS)
            return match_update(connection, match_id).model_dump(mode="json") | {"timeline": recent}

    async def snapshot() -> str:
        stored = await asyncio.to_thread(read_stored)
        return json.dumps(stored | _stamped("snapshot") | {"prediction": match.prediction()})

    async def send_messages() -> None:
        # Subscribing first means that nothing falls between the snapshot and the messages.
        with channels.subscribe(dashboard_channel(match_id)) as messages:
            message = None
            while True:
                await socket.send_text(message or await snapshot())
                try:
                    async with asyncio.timeout(HEARTBEAT_S):
                        message = await messages.receive()
                except TimeoutError:
                    message = json.dumps(_stamped("heartbeat"))

    async def wait_for_close() -> None:
        while (await socket.receive())["type"] == "websocket.receive":
            await asyncio.sleep(0)

    await _serve(socket, send_messages(), wait_for_close())


def _stamped(kind: Literal["snapshot", "heartbeat"]) -> dict[str, Any]:
    return {"type": kind, "server_time": time.time()}


async def _serve(socket: WebSocket, *jobs: Coroutine[Any, Any, None]) -> None:
    """Until one job ends or the token is revoked."""
    await socket.accept()
    revoked = asyncio.create_task(until_revoked(socket))
    tasks = [revoked, *map(asyncio.create_task, jobs)]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    except asyncio.CancelledError:
        return  # the server is stopping, and a client that reads nothing never answers its close
    finally:
        for task in tasks:
            task.cancel()
    if socket.client_state == socket.application_state == WebSocketState.CONNECTED:
        with suppress(WebSocketDisconnect):
            done.pop().result()
            await socket.close(status.WS_1008_POLICY_VIOLATION, "the token was revoked")
