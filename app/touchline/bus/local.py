"""The bus within one process: job slots, fan-out, and a board of short-lived notes."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import islice
from time import monotonic
from typing import Protocol

from touchline.bus.subscription import Subscription

TAKE_WAIT_S = 0.5


class WorkerBus(Protocol):
    """What a worker needs of a bus."""

    def take(self, most: int) -> list[bytes]:
        """The jobs that have waited longest; none if none comes within a moment."""

    def publish(self, channel: str, message: str) -> None: ...

    def post(self, key: str, note: str, kept_s: float) -> None: ...


class Bus:
    """Any thread may take, publish and post. The rest is for the server's event loop."""

    shared = False  # with other processes

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._thread = threading.get_ident()
        self._slots: dict[str, bytes] = {}
        self._offered = threading.Condition()
        self._channels: dict[str, dict[Subscription, None]] = {}
        self._board: dict[str, tuple[str, float]] = {}

    def offer(self, match_id: str, job: bytes) -> None:
        """One slot a match. A newer job overwrites the slot but keeps its place in the queue."""
        with self._offered:
            self._slots[match_id] = job
            self._offered.notify()

    def take(self, most: int) -> list[bytes]:
        with self._offered:
            self._offered.wait_for(lambda: self._slots, TAKE_WAIT_S)
            return [self._slots.pop(match_id) for match_id in list(islice(self._slots, most))]

    def publish(self, channel: str, message: str) -> None:
        if threading.get_ident() == self._thread:
            self._deliver(channel, message)
        elif channel in self._channels:
            self._loop.call_soon_threadsafe(self._deliver, channel, message)

    def _deliver(self, channel: str, message: str | None) -> None:
        for reader in tuple(self._channels.get(channel, ())):
            reader.deliver(message)

    @asynccontextmanager
    async def subscribe(self, channel: str) -> AsyncIterator[Subscription]:
        reader, readers = Subscription(), self._channels.setdefault(channel, {})
        readers[reader] = None
        try:
            yield reader
        finally:
            del readers[reader]
            if not readers:
                del self._channels[channel]

    def has_readers(self, channel: str) -> bool:
        return self.shared or channel in self._channels

    def post(self, key: str, note: str, kept_s: float) -> None:
        self._board[key] = note, monotonic() + kept_s

    async def notes(self, prefix: str) -> list[str]:
        for key, (_, until) in list(self._board.items()):
            if until < monotonic():
                del self._board[key]
        return [note for key, (note, _) in list(self._board.items()) if key.startswith(prefix)]

    async def note(self, key: str) -> tuple[str, float] | None:
        """With the seconds that it has left."""
        note, until = self._board.get(key, ("", 0))
        return (note, until - monotonic()) if until > monotonic() else None

    async def lease(self, key: str, seconds: float) -> bool:
        """Take or renew it for this process, unless another holds it. 0 seconds gives it up."""
        return True

    async def is_up(self) -> bool:
        return True

    async def aclose(self) -> None:
        return
