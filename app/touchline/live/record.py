"""A live match's way to its stored timeline, which keeps the database off the event loop."""

import asyncio
import logging
from collections import deque
from math import inf
from time import monotonic

from touchline.football.events import Incident
from touchline.opportunity import timeline
from touchline.opportunity.danger import danger
from touchline.store.database import Database
from touchline.web.problems import DATABASE_FAILURES

MOST_UNSTORED = 10_000
SUMMARY_KEPT_S = 2.0

log = logging.getLogger(__name__)


class Record:
    def __init__(self, match_id: str, database: Database) -> None:
        self._id, self._database = match_id, database
        self._unstored: deque[timeline.Step | Incident] = deque(maxlen=MOST_UNSTORED)
        self._summing = asyncio.Lock()
        self._summary, self._summed_at, self._summed_revision = "", -inf, -1

    def add(self, item: timeline.Step | Incident) -> None:
        self._unstored.append(item)

    async def store(self) -> None:
        if batch := list(self._unstored):
            self._unstored.clear()
            try:
                await asyncio.to_thread(timeline.store, self._database, self._id, batch)
            except DATABASE_FAILURES as error:
                log.error("The timeline could not be stored, and will be tried again: %s", error)
                self._unstored.extendleft(reversed(batch))

    async def danger_json(self, revision: int) -> str:
        """However many dashboards ask, it is summed once."""
        async with self._summing:
            if revision != self._summed_revision or monotonic() - self._summed_at > SUMMARY_KEPT_S:
                self._summary = await asyncio.to_thread(self._sum)
                self._summed_at, self._summed_revision = monotonic(), revision
            return self._summary

    def _sum(self) -> str:
        with self._database.read() as connection:
            return danger(connection, self._id).model_dump_json()
