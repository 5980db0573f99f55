"""Plays recorded frames into a server's feed at their own pace."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable

from pydantic_core import to_json
from websockets.exceptions import WebSocketException

from touchline.errors import Refused
from touchline.football.frames import Frame
from touchline.tracking.client import Destination, Report
from touchline.tracking.messages import as_message

LONGEST_WAIT_S = 10.0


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


async def replay(frames: Iterable[Frame], to: Destination, speed: float, report: Report) -> int:
    """Gives the number of frames sent."""
    sent = 0
    try:
        async with to.connected(report) as socket:
            async for frame in paced(frames, speed, LONGEST_WAIT_S):
                await socket.send(to_json(as_message(frame)), text=True)
                sent += 1
    except (OSError, WebSocketException) as error:
        raise Refused(to.url, f"stopped after {sent} frames: {error}") from None
    return sent
