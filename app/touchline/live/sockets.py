"""The feed's socket and the dashboards'."""

import asyncio
import json
import time
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from starlette.websockets import WebSocketState

from touchline.access.gate import needs, until_revoked
from touchline.errors import Refused
from touchline.live import metrics
from touchline.live.hub import Hub, LiveHub
from touchline.matches.updates import dashboard_channel, match_update
from touchline.opportunity import timeline
from touchline.store.database import DATABASE_FAILURES
from touchline.tracking.translator import Format
from touchline.web.problems import API
from touchline.web.services import Db, TheBus

HEARTBEAT_S = 5.0
SNAPSHOT_STEPS = round(120 / timeline.STEP_S)
MAX_SOCKETS = 2000
MAX_MESSAGES_A_SECOND = 2000

router = APIRouter(prefix=f"{API}/matches/{{match_id}}")


@router.websocket("/feed", dependencies=[needs("feed")])
async def feed(
    socket: WebSocket, match_id: str, hub: LiveHub, format: Format = "touchline"
) -> None:
    async def take_frames() -> None:
        due = 0.0
        while (message := await socket.receive())["type"] == "websocket.receive":
            if match.feed is not held:
                cause = (
                    "the match was deleted"
                    if match.record.match.deleted
                    else "another feed took over"
                )
                return await socket.close(status.WS_1008_POLICY_VIOLATION, cause)
            try:
                text = message.get("text") or (message.get("bytes") or b"").decode(errors="replace")
                for frame in await match.read(held, text):
                    match.push(held, frame)
            except Refused as refusal:
                await socket.send_json({"type": "error", **refusal.body()})
            # Past the limit the sender is held back. Below it, this lets other requests in.
            due = max(due, time.monotonic() - 1) + 1 / MAX_MESSAGES_A_SECOND
            await asyncio.sleep(max(due - time.monotonic(), 0))
        return None

    with _counted(hub):
        match, held = await hub.claim(match_id, socket, format)
        try:
            await _serve(socket, take_frames())
        finally:
            await match.release(held)


@router.websocket("/live", dependencies=[needs("read")])
async def live(socket: WebSocket, match_id: str, hub: LiveHub, database: Db, bus: TheBus) -> None:
    def read_stored() -> dict[str, Any]:
        with database.read() as connection:
            recent = timeline.latest(connection, match_id, SNAPSHOT_STEPS)
            update = match_update(connection, match_id, even_deleted=True)
        return update.model_dump(mode="json") | {"timeline": recent}

    async def snapshot() -> str:
        stored = await asyncio.to_thread(read_stored)
        prediction = (await hub.latest(match_id)).message()
        return json.dumps(stored | _stamped("snapshot") | {"prediction": prediction})

    async def send_messages() -> None:
        # Subscribing first means that nothing falls between the snapshot and the messages.
        async with bus.subscribe(dashboard_channel(match_id)) as messages:
            messages.shortcut, message = getattr(socket.state, "send_at_once", None), None
            while True:
                try:
                    await socket.send_text(message or await snapshot())
                    async with asyncio.timeout(HEARTBEAT_S):
                        message = await messages.receive()
                except DATABASE_FAILURES:
                    return await socket.close(status.WS_1013_TRY_AGAIN_LATER, "the database failed")
                except TimeoutError:
                    message = json.dumps(_stamped("heartbeat"))

    async def wait_for_close() -> None:
        while (await socket.receive())["type"] == "websocket.receive":
            await asyncio.sleep(0.01)

    await hub.match(match_id)
    with _counted(hub), metrics.DASHBOARDS.track_inprogress():
        await _serve(socket, send_messages(), wait_for_close())


@contextmanager
def _counted(hub: Hub) -> Iterator[None]:
    if hub.sockets >= MAX_SOCKETS:
        raise Refused("socket", f"this server has reached its limit of {MAX_SOCKETS} sockets", 429)
    hub.sockets += 1
    try:
        yield
    finally:
        hub.sockets -= 1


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
