"""Touches and ball wins can come from a feed or from people. In each period, only one counts.

The choice is by period so that nothing in the second half can change the half-time report.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Connection, false, func, or_, select

from touchline.matches.schemas import ChooseSource, Source, Tracked
from touchline.store.tables import events

TRACKING = "tracking"
# People see the game better, so the feed takes over only if it covers this many times the minutes.
FEED_MARGIN = 2

_IS_TRACKING = events.c.source == TRACKING
_EVENTS_OF: dict[Tracked, ColumnElement[bool]] = {
    "touches": events.c.type.in_(["touch", "pass", "cross"]),
    "ball_wins": (events.c.type == "interception")
    | ((events.c.type == "tackle") & events.c.success.is_(True)),
}


def set_aside(sources: Sequence[Source]) -> ColumnElement[bool]:
    """The events that do not count, because the other source's do."""
    return or_(
        false(),
        *(
            (events.c.period == one.period)
            & _EVENTS_OF[one.what]
            & (~_IS_TRACKING if one.source == TRACKING else _IS_TRACKING)
            for one in sources
        ),
    )


class Sources:
    """A match's sources during one write. A period with no tracking needs none."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._before = {(one.period, one.what): one.source for one in sources}
        self._now = {(one.period, one.what): one.model_copy() for one in sources}
        self._unsettled: set[int] = set()

    def note_tracking(self, period: int) -> None:
        for what in _EVENTS_OF:
            logged = Source(period=period, what=what, source="logged", chosen=False)
            self._now.setdefault((period, what), logged)

    def choose(self, entry: ChooseSource) -> None:
        self.note_tracking(entry.period)
        self._unsettled.add(entry.period)
        one = self._now[entry.period, entry.what]
        one.chosen = entry.source != "auto"
        if entry.source != "auto":
            one.source = entry.source

    def settle(self, connection: Connection, match_id: str, periods: Collection[int]) -> set[int]:
        """Decide those that no user chose, and give the periods whose source has changed."""
        for one in self._now.values():
            if not one.chosen and (one.period in periods or one.period in self._unsettled):
                tracked, logged = _minutes_covered(connection, match_id, one)
                one.source = "tracking" if tracked > FEED_MARGIN * logged else "logged"
        return {key[0] for key, one in self._now.items() if self._before.get(key) != one.source}

    def as_list(self) -> list[Source]:
        return sorted(self._now.values(), key=lambda one: one.period)


def _minutes_covered(connection: Connection, match_id: str, of: Source) -> tuple[int, int]:
    minutes = func.count(func.round(events.c.seconds / 60).distinct())
    query = select(minutes.filter(_IS_TRACKING), minutes.filter(~_IS_TRACKING)).where(
        events.c.match_id == match_id,
        events.c.period == of.period,
        ~events.c.deleted,
        _EVENTS_OF[of.what],
    )
    tracked, logged = connection.execute(query).one()
    return tracked, logged
