"""The past games: the club's finished matches, and the reference games that they do not replace."""

import threading
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, select

from touchline.halftime.evidence import Evidence
from touchline.halftime.form import FormBook
from touchline.halftime.games import Games
from touchline.halftime.observations import Norms
from touchline.halftime.reference import load_reference
from touchline.halftime.similar import Search
from touchline.halftime.statistics import LoggerHabits
from touchline.matches.aggregates import read_counts
from touchline.matches.fixtures import find_matches
from touchline.matches.search import HAS_STATUS
from touchline.matches.teams import present_keys
from touchline.store.tables import library_revision, matches

_AT_ONCE = 2000  # within every database's limit on parameters


class Library:
    """Games in order of kickoff, and indexes of them that are made when first needed."""

    def __init__(self, games: Games) -> None:
        self.games = games[np.lexsort((games.source_key, games.kickoff))]
        self.is_reference = self.games.match_id == ""

    @cached_property
    def search(self) -> Search:
        return Search(self.games.counts, scaled=True)

    @cached_property
    def raw_search(self) -> Search:
        return Search(self.games.counts, scaled=False)

    @cached_property
    def form_book(self) -> FormBook:
        return FormBook(self.games)

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.games)

    @cached_property
    def norms(self) -> Norms:
        return Norms(self.games)

    @cached_property
    def logger_habits(self) -> LoggerHabits:
        return LoggerHabits(self.games)

    @cached_property
    def competitions(self) -> list[str]:
        return sorted(set(self.games.competition.tolist()) - {""})

    def plays(self, team_key: str, kickoff: int) -> NDArray[np.bool_]:
        """Game, side: where the team played before a time."""
        found = np.zeros((len(self.games), 2), bool)
        found.flat[self.form_book.rows_before(team_key, kickoff)] = True
        return found

    def before(self, target: Games) -> NDArray[np.bool_]:
        """Which games were played earlier than the one in `target`, and are no copy of it."""
        earlier = self.games.kickoff < target.kickoff[0]
        same_day = np.flatnonzero(
            earlier & self.is_reference & (self.games.kickoff > target.kickoff[0] - 86_400)
        )
        earlier[same_day] = ~self.games[same_day].copies_of(target)
        return np.asarray(earlier)


class LibraryCache:
    """Reads only the matches whose revision has changed, so it follows other processes too."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._revision = -1
        self._revisions: dict[str, int] = {}
        self._stored = Games.of([], {})
        self._library: Library | None = None

    def current(self, connection: Connection) -> Library:
        revision = connection.execute(select(library_revision.c.revision)).scalar_one()
        with self._lock:
            if self._library is None or revision > self._revision:
                self._update(connection)
                stored = self._stored.one_logger_a_game()
                reference = load_reference().renamed(present_keys(connection))
                self._library = Library(stored + reference[~reference.copies_of(stored)])
                self._revision = revision
            return self._library

    def _update(self, connection: Connection) -> None:
        query = select(matches.c.id, matches.c.revision).where(
            HAS_STATUS["finished"],
            matches.c.score_known.is_not(False),
        )
        revisions = dict(connection.execute(query).all())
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
