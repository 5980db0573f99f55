"""Feeds and dashboards that cost little, since they share the cores with what they measure."""

import asyncio
import re
import socket
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from itertools import count
from time import perf_counter

import numpy as np
import psutil
from websockets.asyncio.client import connect

from benchmarks.stock import frame_text
from tests.support.server import ADMIN, Match, Server, bearer

HZ = 25
_SCORED = re.compile(rb'"type":"prediction","period":1,"seconds":([\d.]+),"home":\d')

text_of = cache(frame_text)


class Dashboard(asyncio.Protocol):
    """Notes when each prediction arrives, with no websocket library in the way."""

    def __init__(self, match: Match) -> None:
        self.match, self.arrivals, self.rest = match, {}, b""
        self.opened = asyncio.Event()

    def connection_made(self, transport: asyncio.Transport) -> None:
        transport.write(
            f"GET /api/v1{self.match.path}/live HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nAuthorization: Bearer {ADMIN}\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )

    def data_received(self, data: bytes) -> None:
        now, data = perf_counter(), self.rest + data
        for seconds in _SCORED.findall(data):
            self.arrivals.setdefault(round(HZ * float(seconds)), now)
        self.rest = data[-80:]
        if not self.opened.is_set() and b'"snapshot"' in data:
            self.opened.set()


@asynccontextmanager
async def watching(match: Match, reads: bool = True) -> AsyncIterator[Dashboard]:
    """For under 40 seconds, since it answers no ping."""
    line = socket.socket()
    if not reads:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.connect(("127.0.0.1", match.server.port))
    loop = asyncio.get_running_loop()
    transport, dashboard = await loop.create_connection(lambda: Dashboard(match), sock=line)
    await dashboard.opened.wait()
    if not reads:
        transport.pause_reading()
    try:
        yield dashboard
    finally:
        transport.abort()


def feeding(match: Match) -> connect:
    address = f"ws://127.0.0.1:{match.server.port}/api/v1{match.path}/feed"
    return connect(address, additional_headers=bearer(ADMIN), proxy=None, open_timeout=60)


async def beats(rate: float, seconds: float) -> AsyncIterator[tuple[int, float]]:
    """Each beat's number and when it was due. A slow server does not slow them."""
    start = perf_counter()
    for number in count():
        if number >= rate * seconds:
            return
        due = start + number / rate
        await asyncio.sleep(due - perf_counter())
        yield number, min(due, perf_counter())


async def send(feeds: list, rate: float, seconds: float) -> dict[int, list[float]]:
    """`rate` frames a second in all, to each feed in turn. Gives each feed's times of sending."""
    for number in range(int(rate * seconds / len(feeds)) + 1):
        text_of(number)
    sent = defaultdict(list)
    async for number, due in beats(rate, seconds):
        frame, which = divmod(number, len(feeds))
        sent[which].append(due)
        await feeds[which].send(text_of(frame))
    await asyncio.sleep(0.5)
    return sent


def delays_ms(sent: list[float], dashboard: Dashboard) -> np.ndarray:
    """Infinite for a frame that got no prediction."""
    return 1000 * np.array([dashboard.arrivals.get(n, np.inf) - at for n, at in enumerate(sent)])


def p99(values: np.ndarray | list[float]) -> float:
    return float(np.percentile(values, 99, method="higher"))


def memory_mb(server: Server) -> float:
    """With its children."""
    process = psutil.Process(server.process.pid)
    return sum(one.memory_info().rss for one in (process, *process.children(True))) / 1e6
