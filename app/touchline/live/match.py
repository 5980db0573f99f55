"""What the process that holds a match's feed keeps: its window and its latest prediction."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from math import inf
from time import perf_counter

from touchline.bus.local import FanOut, JobSlots, Subscription
from touchline.errors import Refused
from touchline.football.frames import Frame
from touchline.live.record import Record
from touchline.matches.updates import dashboard_channel
from touchline.opportunity.scorer import STALE_S, Prediction
from touchline.opportunity.timeline import Message, Step, is_new_step
from touchline.opportunity.worker import Job, results_channel
from touchline.store.database import Database
from touchline.tracking.messages import as_message
from touchline.tracking.opportunities import Detector
from touchline.tracking.scene import Scene
from touchline.tracking.window import NoReading, Window

LEASE_S = 5.0
SHORTEST_DRAW_S = 1 / 30
STORE_EVERY_S = 0.25
MOST_UNSCORED = 1000

NO_FEED = Prediction(None, None, reason="no_feed").message()


class LiveMatch:
    """Used on the event loop only."""

    def __init__(
        self, match_id: str, database: Database, jobs: JobSlots[Job], channels: FanOut
    ) -> None:
        self._id, self._jobs, self._channels = match_id, jobs, channels
        self.record = Record(match_id, database)
        self._window, self._detector = Window(), Detector()
        self._holder: object = None
        self._heard_at = self._drawn_at = self._scored_at = -inf
        self._unscored: deque[tuple[float, Frame, Scene | NoReading]] = deque(maxlen=MOST_UNSCORED)
        self._latest: Step | None = None
        self._task: asyncio.Task[None] | None = None

    async def claim(self, feed: object) -> None:
        """A feed that has gone silent loses the match to the next, so a reconnection gets in."""
        if self._holder is not None and perf_counter() - self._heard_at < LEASE_S:
            raise Refused("feed", "another feed is sending to this match", 409)
        self._holder, self._heard_at = feed, perf_counter()
        self._window, self._detector = Window(), Detector()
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
        scene = self._window.push(frame)
        self._unscored.append((now, frame, scene))
        self._jobs.offer(self._id, Job(self._id, now, frame.period, frame.seconds, scene))
        if opportunity := self._detector.push(frame):
            self.record.add(opportunity)
        if now - self._drawn_at >= SHORTEST_DRAW_S:
            self._drawn_at = now
            self._tell_dashboards({"type": "frame", **as_message(frame)})

    def _fresh(self) -> Step | None:
        """Age runs from the frame's arrival, so a stuck worker shows as a silent feed does."""
        return self._latest if perf_counter() - self._scored_at <= STALE_S else None

    def prediction(self) -> Message:
        step, age_s = self._fresh(), perf_counter() - self._scored_at
        age_ms = None if age_s == inf else round(1000 * age_s)
        return {**(step.prediction if step else NO_FEED), "age_ms": age_ms, "stale": not step}

    def scene(self) -> Scene | None:
        step = self._fresh()
        return step.scene if step and isinstance(step.scene, Scene) else None

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task
        await self.record.store()

    async def _follow(self) -> None:
        """Runs while a feed is connected, and until its last prediction is stale and stored."""
        with self._channels.subscribe(results_channel(self._id)) as results:
            taking = asyncio.create_task(self._take(results))
            try:
                while self._holder or self._latest or perf_counter() - self._heard_at <= STALE_S:
                    await asyncio.sleep(STORE_EVERY_S)
                    if self._latest and not self._fresh():
                        self._latest = None
                        self._tell_dashboards({"type": "stale"})
                    await self.record.store()
            finally:
                taking.cancel()

    async def _take(self, results: Subscription) -> None:
        while True:
            if result := await results.receive():
                self._accept(*json.loads(result))

    def _accept(self, received_at: float, prediction: Message) -> None:
        """Frames that were skipped go too, so a result older than the last finds no frame."""
        while self._unscored and self._unscored[0][0] <= received_at:
            at, frame, scene = self._unscored.popleft()
            if at == received_at and perf_counter() - at <= STALE_S:
                step = Step(frame, scene, prediction)
                if not self._latest or is_new_step(self._latest.prediction, prediction):
                    self.record.add(step)
                self._scored_at, self._latest = at, step
                self._tell_dashboards(prediction)

    def _tell_dashboards(self, message: Message) -> None:
        self._channels.publish(dashboard_channel(self._id), json.dumps(message))
