"""The bus within one process. Any thread may offer, take and publish."""

import asyncio
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

Job = TypeVar("Job")

BACKLOG = 256


class JobSlots(Generic[Job]):
    """One slot a match. A newer job overwrites the slot but keeps its place in the queue."""

    def __init__(self) -> None:
        self._slots: dict[str, Job] = {}
        self._changed = threading.Condition()
        self._closed = False

    def offer(self, match_id: str, job: Job) -> None:
        with self._changed:
            self._slots[match_id] = job
            self._changed.notify()

    def take(self) -> Job | None:
        """Wait for a job; None once closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._slots or self._closed)
            return None if self._closed else self._slots.pop(next(iter(self._slots)))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()


class Subscription:
    """A bounded queue, so that a reader that stops cannot grow the server."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._messages: deque[str | None] = deque()
        self._arrived = asyncio.Event()

    def deliver(self, message: str) -> None:
        if len(self._messages) >= BACKLOG:
            self._messages = deque([None])
        self._messages.append(message)
        self._arrived.set()

    async def receive(self) -> str | None:
        """The next message, or None in place of those lost by falling behind."""
        while not self._messages:
            self._arrived.clear()
            await self._arrived.wait()
        return self._messages.popleft()


class FanOut:
    def __init__(self) -> None:
        self._channels: dict[str, tuple[Subscription, ...]] = {}

    def publish(self, channel: str, message: str) -> None:
        if readers := self._channels.get(channel):
            readers[0].loop.call_soon_threadsafe(_deliver, readers, message)

    @contextmanager
    def subscribe(self, channel: str) -> Iterator[Subscription]:
        """Call on the server's event loop."""
        reader = Subscription()
        self._channels[channel] = (*self._channels.get(channel, ()), reader)
        try:
            yield reader
        finally:
            if others := tuple(other for other in self._channels[channel] if other is not reader):
                self._channels[channel] = others
            else:
                del self._channels[channel]


def _deliver(readers: tuple[Subscription, ...], message: str) -> None:
    for reader in readers:
        reader.deliver(message)
