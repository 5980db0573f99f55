"""The live matches of this process, and the way back to them from the workers."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from secrets import token_hex
from typing import Annotated

from touchline.bus.local import Bus
from touchline.bus.subscription import Subscription
from touchline.live.feed import Feed
from touchline.live.latest import Latest
from touchline.live.match import LiveMatch
from touchline.live.record import Record
from touchline.matches.fixtures import get_match
from touchline.matches.schemas import Match
from touchline.opportunity.isolation import IsolatedModel
from touchline.opportunity.worker import work
from touchline.settings import Settings
from touchline.store.database import Database
from touchline.tracking.translator import Format
from touchline.web.services import service


class Hub:
    def __init__(
        self, settings: Settings, database: Database, bus: Bus, after_write: Callable[[Match], None]
    ) -> None:
        self._settings, self._database, self._bus = settings, database, bus
        self._after_write, self._results = after_write, f"results:{token_hex(8)}"
        self._matches: dict[str, LiveMatch] = {}
        self._starting, self._stop = asyncio.Lock(), threading.Event()
        self._models: list[IsolatedModel] = []
        self.sockets = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._bus.subscribe(self._results) as results:
            results.shortcut = self._accept
            taking = asyncio.create_task(self._take(results))
            try:
                yield
            finally:
                taking.cancel()
                self._stop.set()
                for model in self._models:
                    model.close()
                for match in list(self._matches.values()):
                    await match.close()

    async def _take(self, results: Subscription) -> None:
        while True:
            if result := await results.receive():
                self._accept(result)

    def _accept(self, result: str) -> bool:
        match_id, number, prediction = json.loads(result)
        self._matches[match_id].accept(number, prediction)
        return True

    async def match(self, match_id: str) -> LiveMatch:
        if match_id not in self._matches:
            stored = await asyncio.to_thread(self._read, match_id)
            record = Record(stored, self._database, self._bus, self._after_write)
            self._matches.setdefault(
                match_id, LiveMatch(match_id, record, self._bus, self._results)
            )
        return self._matches[match_id]

    def _read(self, match_id: str) -> Match:
        with self._database.read() as connection:
            return get_match(connection, match_id)

    async def latest(self, match_id: str) -> Latest:
        """From whichever process holds the feed."""
        own = (await self.match(match_id)).latest
        return (
            own
            if own.fresh or not self._bus.shared
            else await Latest.shared(self._bus, match_id) or own
        )

    async def claim(self, match_id: str, sender: object, format: Format) -> tuple[LiveMatch, Feed]:
        match = await self.match(match_id)
        await self._start_workers()
        return match, await match.claim(sender, format)

    async def _start_workers(self) -> None:
        """The model loads with the first feed, since most clubs have none. With Redis, workers are
        processes of their own."""
        settings = self._settings
        async with self._starting:
            while not self._bus.shared and len(self._models) < settings.workers:
                model = await asyncio.to_thread(IsolatedModel, settings.model_dir, settings.device)
                self._models.append(model)
                threading.Thread(
                    target=work, args=(self._bus, model, self._stop), daemon=True
                ).start()


LiveHub = Annotated[Hub, service("hub")]
