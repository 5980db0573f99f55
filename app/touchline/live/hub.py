"""The live matches of this process, and the embedded worker that scores them."""

import asyncio
import threading
from typing import Annotated

from touchline.bus.local import FanOut, JobSlots
from touchline.errors import Refused
from touchline.live.match import LiveMatch
from touchline.matches.fixtures import get_match
from touchline.opportunity.scorer import Scorer
from touchline.opportunity.worker import Job, work
from touchline.settings import Settings
from touchline.store.database import Database
from touchline.web.services import service


class Hub:
    def __init__(self, settings: Settings, database: Database, channels: FanOut) -> None:
        self._settings, self._database, self._channels = settings, database, channels
        self._jobs: JobSlots[Job] = JobSlots()
        self._matches: dict[str, LiveMatch] = {}
        self._starting = asyncio.Lock()
        self._worker: threading.Thread | None = None

    async def match(self, match_id: str) -> LiveMatch:
        if match_id not in self._matches:
            await asyncio.to_thread(self._check_exists, match_id)
            self._matches.setdefault(
                match_id, LiveMatch(match_id, self._database, self._jobs, self._channels)
            )
        return self._matches[match_id]

    def _check_exists(self, match_id: str) -> None:
        with self._database.read() as connection:
            get_match(connection, match_id)

    async def start_worker(self) -> None:
        """The model loads with the first feed, since most clubs have none."""
        async with self._starting:
            if self._worker is None:
                try:
                    scorer = await asyncio.to_thread(
                        Scorer, self._settings.model_dir, self._settings.device
                    )
                except (OSError, RuntimeError) as error:
                    raise Refused("model", f"it could not be loaded: {error}", 503) from error
                arguments = (self._jobs, self._channels, scorer)
                self._worker = threading.Thread(target=work, args=arguments, daemon=True)
                self._worker.start()

    async def aclose(self) -> None:
        self._jobs.close()
        if self._worker:
            await asyncio.to_thread(self._worker.join, 2)
        for match in self._matches.values():
            await match.close()


LiveHub = Annotated[Hub, service("hub")]
