"""Entries that move a whole period's events: a corrected clock, and swapped ends or teams."""

from collections.abc import Iterable

from touchline.football import pitch
from touchline.football.clock import LONGEST_PERIOD_S
from touchline.football.events import Event
from touchline.matches.schemas import SetClock, Swap

Correction = SetClock | Swap


def corrected(event: Event, corrections: Iterable[Correction], clocked: bool) -> Event:
    """Only an event that the match clock timed moves with it."""
    for correction in corrections:
        if correction.period != event.period:
            continue
        if isinstance(correction, Swap):
            if correction.team in (None, event.team):
                event = _swap_ends(event) if correction.what == "ends" else _swap_teams(event)
        elif clocked:
            seconds = min(max(event.seconds + correction.shift_s, 0), LONGEST_PERIOD_S)
            event = event._replace(seconds=seconds)
    return event


def _swap_teams(event: Event) -> Event:
    return event._replace(team=pitch.opponent(event.team))


def _swap_ends(event: Event) -> Event:
    if event.x is not None and event.y is not None:
        return event._replace(x=-event.x, y=-event.y, zone=pitch.zone_at(-event.x, -event.y))
    return event._replace(zone=event.zone and pitch.opposite_zone(event.zone))
