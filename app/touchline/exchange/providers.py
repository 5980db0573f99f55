"""Reads the other providers' events through kloppy."""

import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from touchline.errors import Refused
from touchline.exchange.collector import Action, Collector
from touchline.exchange.draft import Draft, official_score
from touchline.football import pitch
from touchline.football.clock import KICKOFF_S, PERIODS
from touchline.football.pitch import Side
from touchline.tracking.providers import loader, side_in, to_metres
from touchline.tracking.xml import parse_xml

# A period whose first action is later than this is timed from somewhere else than its kick-off.
LATEST_START_S = 2400


class Provider(NamedTuple):
    loader: str
    argument: str
    companions: dict[str, str]  # from a format to kloppy's argument; only the first is needed
    coordinates: str


PROVIDERS = {
    "opta": Provider("opta.load", "f24_data", {"opta f7": "f7_data"}, "opta"),
    "statsperform": Provider(
        "statsperform.load_event", "ma3_data", {"statsperform ma1": "ma1_data"}, "opta"
    ),
    "sportec": Provider(
        "sportec.load_event", "event_data", {"sportec metadata": "meta_data"}, "sportec"
    ),
    "datafactory": Provider("datafactory.load", "event_data", {}, "datafactory"),
    "impect": Provider(
        "impect.load",
        "event_data",
        {"impect lineups": "lineup_data", "impect squads": "squads_data"},
        "impect",
    ),
    "metrica": Provider(
        "metrica.load_event", "event_data", {"metrica metadata": "meta_data"}, "metrica"
    ),
}


def read_match(kind: str, path: Path, beside: Mapping[str, Path]) -> Draft:
    provider = PROVIDERS[kind]
    needed = next(iter(provider.companions), None)
    if needed and needed not in beside:
        raise Refused(
            "file",
            f"it needs its {needed} file too; among several matches, put the match's number in "
            "both files' names, or give each match a folder",
        )
    files = {provider.argument: path} | {
        argument: beside[other]
        for other, argument in provider.companions.items()
        if other in beside
    }
    streams = {argument: _stream(file) for argument, file in files.items()}
    try:
        with warnings.catch_warnings(action="ignore"):
            dataset = loader(provider.loader)(**streams, coordinates=provider.coordinates)
        return _draft(kind, dataset)
    except Refused:
        raise
    except Exception as error:  # kloppy's readers raise whatever their parsers do
        raise Refused("file", f"kloppy could not read it as {kind}: {error!r}"[:300]) from None


def _stream(path: Path) -> BytesIO:
    """kloppy would take a string for a URL, and let XML declare entities."""
    content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    if not content.lstrip().startswith((b"{", b"[")):
        parse_xml(content)
    return BytesIO(content)


def _draft(kind: str, dataset: Any) -> Draft:
    metadata = dataset.metadata
    home, away = (team.name or f"Team {team.team_id}" for team in metadata.teams)
    draft = Draft(
        kind, _events(dataset).events, home, away, metadata.game_id and str(metadata.game_id)
    )
    started = metadata.periods[0].start_timestamp
    draft.kickoff = started if isinstance(started, datetime) else metadata.date
    if metadata.score and isinstance(metadata.score.home, int):
        draft.official = official_score((metadata.score.home, metadata.score.away), draft.events)
    return draft


def _events(dataset: Any) -> Collector:
    metres = to_metres(dataset.metadata)
    raws = [raw for raw in dataset.events if raw.period.id <= PERIODS]
    signs = _signs(dataset, raws)
    starts: dict[int, float] = {}
    # A foul with no position took place where play next restarted, so go backwards.
    backwards, ball = [], None
    for raw in reversed(raws):
        period, team = raw.period.id, side_in(raw.team)
        starts[period] = _seconds(raw)
        if team and raw.coordinates and raw.coordinates.x is not None:
            ball = [signs[period, team] * value for value in metres(raw.coordinates)], team
        if team and (actions := list(_actions(raw))):
            backwards.append((raw, team, actions, ball))
    found = Collector()
    for raw, team, actions, ball in reversed(backwards):
        period = raw.period.id
        start = starts[period] if starts[period] > LATEST_START_S else 0
        seconds = max(round(_seconds(raw) - start, 3), 0)
        if ball:
            (x, y), sign = ball[0], 1 if ball[1] == team else -1
            found.add(raw.event_id, (period, seconds), team, actions, (sign * x, sign * y))
        else:
            placeless = [action for action in actions if action[0] != "foul"]
            found.add(raw.event_id, (period, seconds), team, placeless, None)
    return found


def _seconds(raw: Any) -> float:
    """For Opta, kloppy goes by the time of day at which an event was entered, which for one that
    was added after the match can be days later."""
    if hasattr(raw.raw_event, "time_min"):
        shown = 60 * raw.raw_event.time_min + raw.raw_event.time_sec
        return float(shown - KICKOFF_S[raw.period.id])
    return float(raw.timestamp.total_seconds())


def _signs(dataset: Any, raws: list[Any]) -> dict[tuple[int, Side], int]:
    """What turns each team's positions in each period into its own view. Where they are in the
    stadium's axes, kloppy only guesses the direction, but shots show it."""
    orientation, metres = dataset.metadata.orientation.name, to_metres(dataset.metadata)
    lean: Counter[int] = Counter()
    for raw in raws:
        if raw.event_type.name == "SHOT" and raw.coordinates and _result(raw) != "OWN_GOAL":
            lean[raw.period.id] += (
                1 if (metres(raw.coordinates)[0] > 0) == (side_in(raw.team) == "home") else -1
            )
    signs = {}
    for period in range(1, PERIODS + 1):
        guess = (orientation == "HOME_AWAY") == (period % 2 == 1)
        home_right = lean[period] > 0 if lean[period] else guess
        for side in pitch.SIDES:
            own_view = orientation == "ACTION_EXECUTING_TEAM" or home_right == (side == "home")
            signs[period, side] = 1 if own_view else -1
    return signs


def _result(raw: Any) -> str | None:
    # kloppy gives Datafactory's own goal as a goal by the team that conceded it.
    if raw.dataset.metadata.provider.name == "DATAFACTORY" and raw.raw_event["type"] == 10:
        return "OWN_GOAL"
    return getattr(raw.result, "name", None)


def _actions(raw: Any) -> Iterator[Action]:
    result = _result(raw)
    marks = {getattr(qualifier.value, "name", None) for qualifier in raw.qualifiers or ()}
    match raw.event_type.name:
        case "PASS":
            success = None if "GOAL_KICK" in marks or not result else result == "COMPLETE"
            yield "cross" if marks & {"CROSS", "CORNER_KICK"} else "pass", success
        case "SHOT" if result == "OWN_GOAL":
            yield "own_goal", None
        case "SHOT":
            yield "shot", result in ("GOAL", "SAVED")
            if result == "GOAL":
                yield "goal", None
        case "CLEARANCE" | "MISCONTROL":
            yield "touch", None
        case "INTERCEPTION":
            yield "interception", None
        # These providers have no interception of their own.
        case "RECOVERY" if raw.dataset.metadata.provider.name in (
            "DATAFACTORY",
            "METRICA",
            "SPORTEC",
        ):
            yield "interception", None
        case "DUEL" if "GROUND" in marks and "LOOSE_BALL" not in marks:
            yield "tackle", result == "WON"
        case "TAKE_ON":
            yield "take_on", result == "COMPLETE"
        case "FOUL_COMMITTED":
            yield "foul", None
        case "CARD" if getattr(raw.card_type, "name", None) in ("RED", "SECOND_YELLOW"):
            yield "red_card", None
