"""What the process that holds a match's feed keeps: its window and its latest prediction."""

import asyncio
import json
import logging
from collections import deque
from contextlib import suppress
from math import inf
from time import perf_counter

from touchline.bus.local import FanOut, JobSlots
from touchline.errors import Refused
from touchline.football.frames import Frame
from touchline.live import timeline
from touchline.live.timeline import Message
from touchline.matches.updates import dashboard_channel
from touchline.opportunity.scorer import Prediction
from touchline.opportunity.worker import Job, results_channel
from touchline.store.database import Database
from touchline.tracking.messages import as_message
from touchline.tracking.window import Window
from touchline.web.problems import DATABASE_FAILURES

STALE_S = 2.0
LEASE_S = 5.0
SHORTEST_DRAW_S = 1 / 30
STORE_EVERY_S = 0.25
UNSTORED_LIMIT = 20_000

NO_FEED = Prediction(None, None, reason="no_feed").message()

log = logging.getLogger(__name__)


class LiveMatch:
    """Used on the event loop only."""

    def __init__(
        self, match_id: str, database: Database, jobs: JobSlots[Job], channels: FanOut
    ) -> None:
        self._id, self._database, self._jobs, self._channels = match_id, database, jobs, channels
        self._window = Window()
        self._holder: object = None
        self._heard_at = self._drawn_at = self._scored_at = -inf
        self._latest = NO_FEED
        self._unstored: deque[Message] = deque(maxlen=UNSTORED_LIMIT)
        self._task: asyncio.Task[None] | None = None

    async def claim(self, feed: object) -> None:
        """A feed that has gone silent loses the match to the next, so a reconnection gets in."""
        if self._holder is not None and perf_counter() - self._heard_at < LEASE_S:
            raise Refused("feed", "another feed is sending to this match", 409)
        self._holder, self._heard_at, self._window = feed, perf_counter(), Window()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._follow())
            await asyncio.sleep(0)  # lets it subscribe before the first frame is scored

    def holds(self, feed: object) -> bool:
        return self._holder is feed

    def release(self, feed: object) -> None:
        if self.holds(feed):
            self._holder = None

    def push(self, frame: Frame) -> None:
        now = self._heard_at = perf_counter()
        self._jobs.offer(
            self._id, Job(self._id, now, frame.period, frame.seconds, self._window.push(frame))
        )
        if now - self._drawn_at >= SHORTEST_DRAW_S:
            self._drawn_at = now
            self._tell_dashboards({"type": "frame", **as_message(frame)})

    def prediction(self) -> Message:
        """Age runs from the frame's arrival, so a stuck worker shows as a silent feed does."""
        age_s = perf_counter() - self._scored_at
        stale = age_s > STALE_S
        age_ms = None if age_s == inf else round(1000 * age_s)
        return {**(NO_FEED if stale else self._latest), "age_ms": age_ms, "stale": stale}

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task
        await self._store()

    async def _follow(self) -> None:
        """Runs while a feed is connected, and until its last prediction is stale and stored."""
        with self._channels.subscribe(results_channel(self._id)) as results:

            async def take_results() -> None:
                while True:
                    if result := await results.receive():
                        self._accept(*json.loads(result))

            taking = asyncio.create_task(take_results())
            try:
                while (
                    self._holder
                    or perf_counter() - self._heard_at <= STALE_S
                    or self._latest is not NO_FEED
                ):
                    await asyncio.sleep(STORE_EVERY_S)
                    if self._latest is not NO_FEED and perf_counter() - self._scored_at > STALE_S:
                        self._latest = NO_FEED
                        self._tell_dashboards({"type": "stale"})
                    await self._store()
            finally:
                taking.cancel()

    def _accept(self, received_at: float, prediction: Message) -> None:
        if received_at < self._scored_at or perf_counter() - received_at > STALE_S:
            return
        if timeline.is_new_step(self._latest, prediction):
            self._unstored.append(prediction)
        self._scored_at, self._latest = received_at, prediction
        self._tell_dashboards(prediction)

    async def _store(self) -> None:
        if batch := list(self._unstored):
            self._unstored.clear()
            try:
                await asyncio.to_thread(timeline.store, self._database, self._id, batch)
            except DATABASE_FAILURES as error:
                log.error("The timeline could not be stored, and will be tried again: %s", error)
                self._unstored.extendleft(reversed(batch))

    def _tell_dashboards(self, message: Message) -> None:
        self._channels.publish(dashboard_channel(self._id), json.dumps(message))
