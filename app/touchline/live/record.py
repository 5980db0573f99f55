"""A live match's way to and from the database, which it keeps off the event loop."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from math import inf
from time import monotonic

from touchline.bus.local import Bus
from touchline.errors import Refused
from touchline.football.events import Event, Incident
from touchline.football.frames import Frame
from touchline.live.feed_clock import WHISTLE_SILENCE_S, follow_feed
from touchline.matches.fixtures import get_match
from touchline.matches.log import append
from touchline.matches.schemas import Add, Entry, Match
from touchline.matches.updates import announce, match_update
from touchline.opportunity import timeline
from touchline.opportunity.danger import danger
from touchline.store.database import DATABASE_FAILURES, Database
from touchline.tracking.recording import packed_rows, store_rows
from touchline.tracking.setup import Setup, in_force, read_setups, store_setup

MOST_UNSTORED = 10_000  # some six minutes of a feed
SUMMARY_KEPT_S = 2.0

Item = Frame | Event | Incident | timeline.Step

log = logging.getLogger(__name__)


class Record:
    def __init__(
        self, match: Match, database: Database, bus: Bus, after_write: Callable[[Match], None]
    ) -> None:
        self.match, self.setup = match, Setup()
        self._database, self._bus, self._after_write = database, bus, after_write
        self._unstored: deque[Item] = deque(maxlen=MOST_UNSTORED)
        self._last: tuple[Frame, float] | None = None  # until the clock has been stopped on it
        self._storing, self._summing = asyncio.Lock(), asyncio.Lock()
        self._summary, self._summed_at, self._summed_revision = "", -inf, -1
        self._failing = False

    @property
    def pending(self) -> bool:
        return bool(self._unstored or self._last)

    def add(self, *items: Item) -> None:
        self._unstored.extend(items)
        if isinstance(items[0], Frame):
            self._last = items[0], monotonic()

    async def refresh(self) -> None:
        await asyncio.to_thread(self._read)
        if self.match.deleted:
            raise Refused("id", "this match was deleted", 404)

    async def take_metadata(self, setup: Setup) -> None:
        arguments = self._database, self.match.id, "vendor", setup
        try:
            self.setup = await asyncio.to_thread(store_setup, *arguments)  # type: ignore[arg-type]
        except DATABASE_FAILURES:
            raise Refused(
                "database", "the metadata could not be stored; send it again", 503
            ) from None

    async def store(self) -> None:
        """Also picks up changes to the clock and the setup, from whichever process."""
        async with self._storing:
            batch, last = list(self._unstored), self._last
            self._unstored.clear()
            silent_s = monotonic() - last[1] if last else 0
            try:
                await asyncio.to_thread(self.write, batch, last and last[0], silent_s)
            except DATABASE_FAILURES as error:
                if not self._failing:
                    log.error(
                        "A feed cannot be stored; trying again", extra={"cause": str(error)[:200]}
                    )
                self._unstored = deque([*batch, *self._unstored], MOST_UNSTORED)
                self._failing = True
                return
            self._failing = False
            if self._last is last and silent_s >= WHISTLE_SILENCE_S:
                self._last = None

    def write(self, batch: Sequence[Item], last: Frame | None = None, silent_s: float = 0) -> None:
        match, update = self._read(), None
        entries: list[Entry] = [
            Add(kind="add", source="tracking", **item._asdict())
            for item in batch
            if isinstance(item, Event) and not match.source_key  # a provider has logged it all
        ]
        if last and (clock := follow_feed(match.clock, last.period, last.seconds, silent_s)):
            entries.append(clock)
        if match.deleted or not (batch or entries):
            return
        rows = packed_rows(match.id, (item for item in batch if isinstance(item, Frame)))
        with self._database.write() as connection:
            store_rows(connection, rows)
            timeline.store(connection, match.id, batch)
            if entries and append(connection, match.id, entries, None):
                update = match_update(connection, match.id)
        if update:
            self.match = update.match
            announce(self._bus, update)
            self._after_write(update.match)

    def _read(self) -> Match:
        with self._database.read() as connection:
            self.match = get_match(connection, self.match.id, even_deleted=True)
            self.setup = in_force(read_setups(connection, self.match.id))
        return self.match

    async def danger_json(self, revision: int) -> str:
        """However many dashboards ask, it is summed once."""
        async with self._summing:
            if revision != self._summed_revision or monotonic() - self._summed_at > SUMMARY_KEPT_S:
                self._summary = await asyncio.to_thread(self._sum)
                self._summed_at, self._summed_revision = monotonic(), revision
            return self._summary

    def _sum(self) -> str:
        with self._database.read() as connection:
            return danger(connection, self.match.id).model_dump_json()
