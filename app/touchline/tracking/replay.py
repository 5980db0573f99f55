"""Plays recorded frames into a server's feed at their own pace."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator, Callable, Iterable
from pathlib import Path
from urllib.parse import quote

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from touchline.errors import Refused
from touchline.football.frames import Frame
from touchline.tracking.messages import as_message, read_frames
from touchline.tracking.skillcorner import SkillCornerMatch
from touchline.web.problems import API

LONGEST_WAIT_S = 10.0


def open_recording(path: Path, match_data: Path | None) -> Iterable[Frame]:
    """Our frames, one a line, or SkillCorner's structured data with its match data."""
    if match_data is None and "structured_data" in path.name:
        match_data = path.with_name(path.name.replace("structured_data", "match_data"))
    if match_data is None:
        return read_frames(path)
    try:
        return list(SkillCornerMatch(path, match_data).frames())
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Refused(str(path), f"not SkillCorner data that we can read: {error!r}") from None


async def paced(
    frames: Iterable[Frame], speed: float, longest_wait_s: float
) -> AsyncIterator[Frame]:
    due, last = time.monotonic(), None
    for frame in frames:
        if last and last.period == frame.period:
            due += min(max(frame.seconds - last.seconds, 0), longest_wait_s) / speed
        last = frame
        # After a stall, carry on from now rather than rush to catch up.
        due = max(due, time.monotonic() - 1)
        await asyncio.sleep(due - time.monotonic())
        yield frame


async def replay(
    frames: Iterable[Frame],
    url: str,
    match_id: str,
    token: str,
    speed: float,
    report: Callable[[str], None],
) -> int:
    """Reports each frame that the server refuses, and gives the number sent."""
    address = re.sub("^http", "ws", url.rstrip("/")) + f"{API}/matches/{quote(match_id)}/feed"
    sent = 0
    try:
        async with connect(
            address, additional_headers={"Authorization": f"Bearer {token}"}
        ) as socket:
            listener = asyncio.create_task(_listen(socket, report))
            async for frame in paced(frames, speed, LONGEST_WAIT_S):
                await socket.send(json.dumps(as_message(frame)))
                sent += 1
            await (await socket.ping())  # the server has now read every frame
        await listener
    except InvalidStatus as error:
        answer = error.response.body.decode(errors="replace")
        raise Refused(url, f"the server answered {error.response.status_code} {answer}") from None
    except (OSError, WebSocketException) as error:
        raise Refused(url, f"stopped after {sent} frames: {error}") from None
    return sent


async def _listen(socket: ClientConnection, report: Callable[[str], None]) -> None:
    try:
        async for message in socket:
            error = json.loads(message)
            report(f"{error['field']}: {error['cause']}")
    except ConnectionClosed:
        return  # the sender meets it too, and says so
