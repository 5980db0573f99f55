"""One reader's end of a channel."""

import asyncio
from collections import deque
from collections.abc import Callable

BACKLOG = 256


class Subscription:
    """A bounded queue, so that a reader that stops cannot grow the server."""

    def __init__(self) -> None:
        self._messages: deque[str | None] = deque()
        self._arrived = asyncio.Event()
        self._waiting = False
        # While the reader waits, this is offered each message first, and says if it took it.
        # Waking a task for each reader and message would cost more than the sending does.
        self.shortcut: Callable[[str], bool] | None = None

    def deliver(self, message: str | None) -> None:
        idle = self._waiting and not self._messages
        if idle and message and self.shortcut and self.shortcut(message):
            return
        if len(self._messages) >= BACKLOG:
            self._messages = deque([None])
        self._messages.append(message)
        self._arrived.set()

    async def receive(self) -> str | None:
        """The next message, or None in place of any that were lost."""
        while not self._messages:
            self._arrived.clear()
            self._waiting = True
            try:
                await self._arrived.wait()
            finally:
                self._waiting = False
        return self._messages.popleft()
