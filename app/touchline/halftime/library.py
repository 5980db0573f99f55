"""The past games: the club's finished matches, and the reference games that they do not replace."""

import threading
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, select

from touchline.halftime.games import Floats, Games
from touchline.halftime.reference import load_reference
from touchline.halftime.similar import first_halves
from touchline.halftime.statistics import logger_offsets, second_half_statistics
from touchline.matches.aggregates import read_counts
from touchline.matches.fixtures import find_matches
from touchline.store.tables import matches

_AT_ONCE = 2000  # within every database's limit on parameters


class Library:
    """Never changed once made, so any thread may use it."""

    def __init__(self, games: Games) -> None:
        self.games = games
        self._fixtures = games.fixtures()

    @cached_property
    def scaled_halves(self) -> Floats:
        return first_halves(self.games.counts, scaled=True)

    @cached_property
    def raw_halves(self) -> Floats:
        return first_halves(self.games.counts, scaled=False)

    @cached_property
    def logger_offsets(self) -> Floats:
        return logger_offsets(second_half_statistics(self.games.counts), self.games.source_key)

    def before(self, target: Games) -> NDArray[np.bool_]:
        """Which games were played earlier than the one in `target`, and are no copy of it."""
        earlier = self.games.kickoff < target.kickoff[0]
        return np.asarray(
            earlier & ~((self._fixtures == target.fixtures()[0]) & (self.games.match_id == ""))
        )


class LibraryCache:
    """Reads only the matches whose revision has changed, so it follows other processes too."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._revisions: dict[str, int] = {}
        self._stored = Games.of([], {})
        self._library: Library | None = None

    def current(self, connection: Connection) -> Library:
        query = select(matches.c.id, matches.c.revision).where(
            matches.c.finished, ~matches.c.practice
        )
        revisions = dict(connection.execute(query).all())
        with self._lock:
            if self._library is None or revisions != self._revisions:
                self._update(connection, revisions)
                reference = load_reference()
                games = self._stored + reference[~reference.copies_of(self._stored)]
                self._library = Library(games[np.lexsort((games.source_key, games.kickoff))])
            return self._library

    def _update(self, connection: Connection, revisions: dict[str, int]) -> None:
        same = {key for key, revision in revisions.items() if self._revisions.get(key) == revision}
        stored = self._stored[np.array([key in same for key in self._stored.match_id], bool)]
        changed = iter(sorted(revisions.keys() - same))
        while ids := list(islice(changed, _AT_ONCE)):
            games = Games.of(
                find_matches(connection, matches.c.id.in_(ids)), read_counts(connection, ids)
            )
            # A match whose clock ran but which nobody logged says nothing.
            stored += games[games.counts.sum(axis=(1, 2, 3)) > 0]
        self._stored, self._revisions = stored, revisions
