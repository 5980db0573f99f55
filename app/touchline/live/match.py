"""What the process that holds a match's feed keeps: the play so far, and the latest prediction."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from itertools import count
from math import inf
from time import monotonic

from pydantic_core import from_json, to_json

from touchline.bus.local import Bus
from touchline.errors import Refused
from touchline.football.frames import Frame
from touchline.live import metrics
from touchline.live.feed import Feed
from touchline.live.latest import NOTHING_YET, Latest
from touchline.live.record import Record
from touchline.matches.updates import dashboard_channel
from touchline.opportunity.scorer import STALE_S
from touchline.opportunity.timeline import Message, Step, is_new_step
from touchline.opportunity.worker import Job
from touchline.tracking.messages import as_message
from touchline.tracking.scene import Scene
from touchline.tracking.translator import Format, Translator, read_metadata
from touchline.tracking.window import NoReading

LEASE_S = 5.0
SHORTEST_DRAW_S = 1 / 40
TICK_S = 0.25
STORE_EVERY_S = 1.0
MOST_UNSCORED = 1000
NOTE_PREFIX = "feed:"

_UNTIMED = (
    "it is from outside a period, so it is not used; if play has started, run the match clock, "
    "or send the vendor's metadata"
)

log = logging.getLogger(__name__)


class LiveMatch:
    """Used on the event loop only."""

    def __init__(self, match_id: str, record: Record, bus: Bus, reply_to: str) -> None:
        self.id, self.record, self._bus, self._reply_to = match_id, record, bus, reply_to
        self._channel, self._lease = dashboard_channel(match_id), f"lease:{match_id}"
        self._claiming = asyncio.Lock()
        self._numbers = count()
        self._unscored: deque[tuple[int, float, Feed, Frame, Scene | NoReading]] = deque()
        self._drawn_at = self._stored_at = -inf
        self._showing = False  # whether dashboards have a number that they must be told to drop
        self._task: asyncio.Task[None] | None = None
        self.feed: Feed | None = None
        self.latest = NOTHING_YET
        self.caught_up = asyncio.Event()

    async def claim(self, sender: object, format: Format) -> Feed:
        """A feed that has gone silent loses the match to the next, so a reconnection gets in."""
        if self.feed and self.feed.sender != sender:
            await asyncio.sleep(TICK_S)  # it may have just closed, with frames still to be read
        async with self._claiming:
            held = self.feed
            if held and (held.sender, held.translator.format) == (sender, format):
                return held
            sending = held and monotonic() - held.heard_at < LEASE_S
            await self.record.refresh()
            if sending or not await self._bus.lease(self._lease, LEASE_S):
                raise Refused("feed", "another feed is sending to this match", 409)
            metrics.FEEDS.inc(held is None)
            self.feed = Feed(sender, Translator(format, self.record.setup, self.record.match.clock))
        log.info("A feed connected", extra={"match": self.id, "format": format})
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._follow())
        return self.feed

    async def release(self, feed: Feed) -> None:
        async with self._claiming:
            if self.feed is feed:
                self.feed, self._stored_at = None, -inf
                metrics.FEEDS.dec()
                log.info("A feed left", extra={"match": self.id, "frames": feed.frames})
                await self._bus.lease(self._lease, 0)

    async def read(self, feed: Feed, text: str) -> list[Frame]:
        """A message's frames, to be pushed. `{"metadata": TEXT}` brings the vendor's metadata."""
        feed.heard_at = monotonic()
        try:
            if text[:16].replace(" ", "").startswith('{"metadata":'):
                await self.record.take_metadata(
                    read_metadata(feed.translator.format, _metadata(text))
                )
                return []
            feed.translator.setup, feed.translator.clock = (
                self.record.setup,
                self.record.match.clock,
            )
            found = feed.translator.frames(text)
        except Refused as refusal:
            feed.count("refused")
            feed.last_refusal = str(refusal)
            raise
        feed.heard += len(found)
        frames = [frame for frame in found if frame]
        if outside := len(found) - len(frames):
            feed.count("outside_play", outside)
            # Said once, and only to a feed whose frames have no time of their own.
            if feed.heard == outside and feed.translator.format in ("tracab", "cdf"):
                raise Refused("frame", _UNTIMED)
        return frames

    def push(self, feed: Feed, frame: Frame) -> None:
        now = feed.heard_at = monotonic()
        if (play := feed.plays.state_for(frame)) is None:
            return feed.count("late")
        number, scene = next(self._numbers), play.window.push(frame)
        job = Job(self._reply_to, self.id, number, frame.period, frame.seconds, scene)
        self._bus.offer(self.id, job.to_bytes())
        self._unscored.append((number, now, feed, frame, scene))
        self.caught_up.clear()
        if len(self._unscored) > MOST_UNSCORED:
            self._unscored.popleft()[2].count("skipped")
        if now - self._drawn_at >= SHORTEST_DRAW_S:
            self._drawn_at = now
            if self._bus.has_readers(self._channel):
                self._tell_dashboards({"type": "frame", **as_message(frame)})
        self.record.add(
            frame, *play.touches.push(frame), *filter(None, [play.detector.push(frame)])
        )
        return None

    def accept(self, number: int, prediction: Message) -> None:
        """Frames that were skipped go too, so a result older than the last finds no frame."""
        while self._unscored and self._unscored[0][0] <= number:
            its_number, arrived_at, feed, frame, scene = self._unscored.popleft()
            latest = Latest(prediction, None if isinstance(scene, str) else scene, arrived_at)
            if its_number < number or not latest.fresh:
                feed.count("skipped")
                continue
            if not self.latest.fresh or is_new_step(self.latest.prediction, prediction):
                self.record.add(Step(frame, scene, prediction))
            self.latest, self._showing = latest, True
            if self._bus.shared:
                latest.share(self._bus, self.id)
            feed.count("scored")
            feed.delays_s.append(monotonic() - arrived_at)
            metrics.DELAY.observe(feed.delays_s[-1])
            self._tell_dashboards(prediction)
        if not self._unscored:
            self.caught_up.set()

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task
        if self.feed:
            await self.release(self.feed)
        await self.record.store()

    async def _follow(self) -> None:
        """Runs while a feed is connected, and until all that it brought is stale and stored."""
        storing: asyncio.Task[None] | None = None
        while self.feed or self._showing or self._unscored or self.record.pending:
            await asyncio.sleep(TICK_S)
            while self._unscored and monotonic() - self._unscored[0][1] > STALE_S:
                self._unscored.popleft()[2].count("skipped")
            if self._showing and not self.latest.fresh:
                self._showing = False
                self._tell_dashboards({"type": "stale"})
            # Aside, because a database that hangs must not leave an old number on the screen.
            if monotonic() - self._stored_at >= STORE_EVERY_S and (not storing or storing.done()):
                self._stored_at, storing = monotonic(), asyncio.create_task(self.record.store())
                await self._keep_lease()

    async def _keep_lease(self) -> None:
        if not (feed := self.feed):
            return
        title = f"{self.record.match.home} v {self.record.match.away}"
        status = feed.status(self.id, title).model_dump_json()
        self._bus.post(NOTE_PREFIX + self.id, status, 2.5 * STORE_EVERY_S)
        left_s = feed.heard_at + LEASE_S - monotonic()
        lost = left_s > TICK_S and not await self._bus.lease(self._lease, left_s)
        # A sender of HTTP batches, known by its token, has no socket whose closing would tell.
        if lost or self.record.match.deleted or (left_s <= 0 and isinstance(feed.sender, str)):
            await self.release(feed)

    def _tell_dashboards(self, message: Message) -> None:
        self._bus.publish(self._channel, to_json(message).decode())


def _metadata(text: str) -> str:
    with suppress(ValueError):
        if isinstance(content := from_json(text)["metadata"], str):
            return content
    raise Refused("metadata", "it must be the text of the vendor's file, as a JSON string")
