"""The bus between processes. When Redis is away, each carries on alone."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from secrets import token_hex
from typing import Any

from redis import Redis, RedisError
from redis import asyncio as aioredis
from redis.asyncio.retry import Retry as AsyncRetry
from redis.backoff import NoBackoff
from redis.retry import Retry

from touchline.bus.local import TAKE_WAIT_S, Bus
from touchline.bus.subscription import Subscription

PREFIX = "touchline:"
READY = PREFIX + "ready"  # a sorted set of the job slots that are full, by when they filled
JOB_KEPT_MS = 2000
TIMEOUT_S = 1.0
RETRY_S = 0.5
MOST_UNSENT = 10_000
SENDER_ID_LENGTH = 8

_FAILURES = (RedisError, OSError)
_OPTIONS: dict[str, Any] = {"socket_timeout": TIMEOUT_S, "socket_connect_timeout": TIMEOUT_S}
_LEASE = """
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
if ARGV[2] == '0' then redis.call('DEL', KEYS[1])
else redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2]) end
return 1
"""

Command = tuple[Any, ...]

log = logging.getLogger(__name__)


def _together(redis: Any, commands: list[Command]) -> Any:
    """A pipeline, which takes one round trip."""
    pipeline = redis.pipeline(transaction=False)
    for command in commands:
        pipeline.execute_command(*command)
    return pipeline


class _Sender:
    """What servers and workers both send, as Redis commands."""

    def __init__(self) -> None:
        self.id = token_hex(SENDER_ID_LENGTH // 2)
        self.unsent: deque[Command] = deque(maxlen=MOST_UNSENT)
        self.up = True

    def publish(self, channel: str, message: str) -> None:
        self.unsent.append(("PUBLISH", PREFIX + channel, self.id + message))

    def post(self, key: str, note: str, kept_s: float) -> None:
        self.unsent.append(("SET", PREFIX + key, note, "PX", round(1000 * kept_s)))

    def due(self) -> list[Command]:
        return [self.unsent.popleft() for _ in range(len(self.unsent))]

    def note_state(self, error: Exception | None) -> None:
        if self.up and error:
            log.error("Redis cannot be reached; trying again", extra={"cause": str(error)})
        elif not self.up and not error:
            log.info("Redis is back")
        self.up = error is None


class RedisWorkerBus(_Sender):
    """What a worker publishes goes with its next `take`, in one round trip."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self._redis = Redis.from_url(url, retry=Retry(NoBackoff(), 1), **_OPTIONS)

    def take(self, most: int) -> list[bytes]:
        try:
            pop = ("BZMPOP", TAKE_WAIT_S, 1, READY, "MIN", "COUNT", most)
            popped = _together(self._redis, [*self.due(), pop]).execute()[-1]
            slots = [slot for slot, _ in popped[1]] if popped else []
            jobs = _together(self._redis, [("GETDEL", slot) for slot in slots]).execute()
        except _FAILURES as error:
            self.note_state(error)
            time.sleep(RETRY_S)
            return []
        self.note_state(None)
        return [job for job in jobs if job]


class RedisBus(Bus):
    """Readers in this process get its messages directly, so they do not depend on Redis."""

    shared = True

    def __init__(self, url: str) -> None:
        super().__init__()
        self._redis = aioredis.Redis.from_url(
            url, retry=AsyncRetry(NoBackoff(), 1), max_connections=2**16, **_OPTIONS
        )
        self._sender, self._due = _Sender(), asyncio.Event()
        self._sending = asyncio.create_task(self._send())
        self._listeners: dict[str, tuple[asyncio.Task[None], asyncio.Event]] = {}

    def offer(self, match_id: str, job: bytes) -> None:
        slot = f"{PREFIX}job:{match_id}"
        self._sender.unsent.append(("SET", slot, job, "PX", JOB_KEPT_MS))
        self._sender.unsent.append(("ZADD", READY, "NX", time.time(), slot))
        self._due.set()

    def publish(self, channel: str, message: str) -> None:
        self._sender.publish(channel, message)
        self._loop.call_soon_threadsafe(self._due.set)
        super().publish(channel, message)

    def post(self, key: str, note: str, kept_s: float) -> None:
        self._sender.post(key, note, kept_s)
        self._loop.call_soon_threadsafe(self._due.set)

    async def _send(self) -> None:
        """What cannot be sent is dropped: it would be old by the time that Redis is back."""
        while await self._due.wait():
            self._due.clear()
            await self._ask(_together(self._redis, self._sender.due()).execute())

    async def _ask(self, request: Awaitable[Any] | Any, otherwise: Any = None) -> Any:
        try:
            answer = await request
        except _FAILURES as error:
            self._sender.note_state(error)
            return otherwise
        if answer != []:  # an empty pipeline never reaches Redis
            self._sender.note_state(None)
        return answer

    @asynccontextmanager
    async def subscribe(self, channel: str) -> AsyncIterator[Subscription]:
        try:
            async with super().subscribe(channel) as reader:
                if channel not in self._listeners:
                    tried = asyncio.Event()
                    self._listeners[channel] = (
                        asyncio.create_task(self._listen(channel, tried)),
                        tried,
                    )
                await self._listeners[channel][1].wait()
                yield reader
        finally:
            if channel not in self._channels and channel in self._listeners:
                self._listeners.pop(channel)[0].cancel()

    async def _listen(self, channel: str, tried: asyncio.Event) -> None:
        """While Redis is away, readers are told again and again that they missed something, and
        so keep up from the database."""
        while True:
            with suppress(*_FAILURES):
                async with self._redis.pubsub() as messages:
                    await messages.subscribe(PREFIX + channel)
                    while True:
                        if not (message := await messages.get_message(timeout=5 * TIMEOUT_S)):
                            await messages.ping()  # a connection can die without a word
                            if not (message := await messages.get_message(timeout=TIMEOUT_S)):
                                break
                        self._hear(channel, message, tried)
            self._hear(channel, {"type": "subscribe"}, tried)
            await asyncio.sleep(2 * RETRY_S)

    def _hear(self, channel: str, message: dict[str, Any], tried: asyncio.Event) -> None:
        if message["type"] == "message":
            text = message["data"].decode()
            if not text.startswith(self._sender.id):
                self._deliver(channel, text[SENDER_ID_LENGTH:])
        elif message["type"] == "subscribe":
            if tried.is_set():
                self._deliver(channel, None)
            tried.set()

    async def notes(self, prefix: str) -> list[str]:
        async def read() -> Any:
            keys = [key async for key in self._redis.scan_iter(f"{PREFIX}{prefix}*", 1000)]
            return await self._redis.mget(keys) if keys else []

        return [note.decode() for note in await self._ask(read(), []) if note]

    async def note(self, key: str) -> tuple[str, float] | None:
        both = _together(self._redis, [("GET", PREFIX + key), ("PTTL", PREFIX + key)])
        note, left_ms = await self._ask(both.execute(), (None, 0))
        return (note.decode(), left_ms / 1000) if note else None

    async def lease(self, key: str, seconds: float) -> bool:
        """Granted when Redis cannot be asked, so that a feed is recorded all the same."""
        milliseconds = str(round(1000 * seconds))
        return bool(
            await self._ask(
                self._redis.eval(_LEASE, 1, PREFIX + key, self._sender.id, milliseconds), True
            )
        )

    async def is_up(self) -> bool:
        return bool(await self._ask(self._redis.ping()))

    async def aclose(self) -> None:
        self._sending.cancel()
        await self._redis.aclose()
