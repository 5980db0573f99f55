"""Gathers our events as a reader goes through a provider's."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

from touchline.errors import Refused
from touchline.football import pitch
from touchline.football.clock import LONGEST_PERIOD_S
from touchline.football.events import NEEDS_NO_ZONE, Event, EventType
from touchline.football.pitch import Side
from touchline.matches.schemas import OFF_PITCH_M

Action = tuple[EventType | Literal["own_goal"], bool | None]  # and whether it succeeded
Team = TypeVar("Team")


def side_of(team: Team, sides: Mapping[Team, Side], event_id: object) -> Side:
    if team not in sides:
        raise Refused(f"event {event_id}", f"team {team} did not play in this match")
    return sides[team]


class Collector:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self._uses: Counter[object] = Counter()

    def add(
        self,
        raw_id: object,
        when: tuple[int, float],
        team: Side,
        actions: Iterable[Action],
        place: tuple[float, float] | None,
    ) -> None:
        """`place` is in metres from the view of `team`, which an own goal counts against."""
        if not 0 <= when[1] <= LONGEST_PERIOD_S:
            raise Refused(f"event {raw_id}", f"it is {when[1]:.0f} s into period {when[0]}")
        # A provider's ids can repeat, and one of its events can be several of ours.
        self._uses[raw_id] += 1
        stem = f"{raw_id}.{self._uses[raw_id]}."[-80:]
        for kind, success in actions:
            if kind == "own_goal":
                self.events.append(Event(stem + kind, *when, pitch.opponent(team), "goal"))
            elif kind in NEEDS_NO_ZONE:
                self.events.append(Event(stem + kind, *when, team, kind))
            elif place is None or not pitch.metres_outside(*place) <= OFF_PITCH_M:
                raise Refused(f"event {raw_id}", "it has no position on the pitch")
            else:
                zone = pitch.zone_at(*place)
                self.events.append(Event(stem + kind, *when, team, kind, zone, *place, success))
