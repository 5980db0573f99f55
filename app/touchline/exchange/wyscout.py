"""Reads a Wyscout v2 match: its events file, with date, sides and score from a matches file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from touchline.errors import Refused
from touchline.exchange.saving import ImportedMatch
from touchline.exchange.wyscout_events import RawEvent, convert
from touchline.football.pitch import SIDES, Side
from touchline.matches.schemas import Kickoff, NewMatch
from touchline.matches.teams import team_key

Goals = Annotated[int, Field(ge=0, le=200)]


class _Team(BaseModel):
    name: str


class _TeamEntry(BaseModel):
    team: _Team


class _EventsFile(BaseModel):
    events: list[RawEvent] = Field(min_length=1, fail_fast=True)
    teams: dict[int, _TeamEntry] = {}


class _Result(BaseModel):
    side: Literal["home", "away"]
    score: Goals
    scoreET: Goals = 0


class Listing(BaseModel):
    """One match of a matches file."""

    wyId: int
    dateutc: Kickoff
    label: str = ""
    teamsData: dict[int, _Result] = Field(min_length=2, max_length=2)
    competition: str | None = None


@dataclass(frozen=True)
class Supplied:
    """What the user says of a match that no matches file lists."""

    kickoff: str
    home: str


_LISTINGS = TypeAdapter(list[Listing])


def is_matches_file(path: Path) -> bool:
    return path.name.lower().startswith("matches") and path.suffix.lower() == ".json"


def read_listings(path: Path, text: str) -> dict[int, Listing]:
    """The competition is the rest of the file's name, as in `matches_World_Cup.json`."""
    listings = _LISTINGS.validate_json(text)
    for listing in listings:
        listing.competition = path.stem[len("matches") :].replace("_", " ").strip(" -") or None
    return {listing.wyId: listing for listing in listings}


def read_match(
    text: str, listings: Mapping[int, Listing], supplied: Supplied | None
) -> ImportedMatch:
    bare_list = text.lstrip().startswith("[")
    file = _EventsFile.model_validate_json(f'{{"events": {text}}}' if bare_list else text)
    match_id, *others = {event["matchId"] for event in file.events}
    if others:
        raise Refused("events", f"they belong to {len(others) + 1} matches; give one file a match")
    names = {team: _unescape(entry.team.name) for team, entry in file.teams.items()}
    if listing := listings.get(match_id):
        sides = {team: result.side for team, result in listing.teamsData.items()}
        named = _label_names(listing) | {
            sides[team]: names[team] for team in sides if team in names
        }
        details: dict[str, Any] = {"kickoff": listing.dateutc, "competition": listing.competition}
    elif supplied:
        sides = _sides(names, supplied.home)
        named = {side: names[team] for team, side in sides.items()}
        details = {"kickoff": supplied.kickoff}
    else:
        raise Refused(
            f"match {match_id}",
            "an events file has no date or sides, and no matches*.json beside it or one folder up "
            "lists this match; add that file, or give --kickoff and --home",
        )
    if set(sides.values()) != set(SIDES):
        raise Refused(f"match {match_id}", "it needs one home team and one away team")
    events = convert(file.events, sides)
    if not events:
        raise Refused("events", "none is an action in normal or extra time")
    fixture = NewMatch.model_validate({**named, **details})
    return ImportedMatch(
        "wyscout", str(match_id), fixture, events, _official(listing) if listing else None
    )


def _unescape(name: str) -> str:
    r"""Names hold literal escapes: `Atl\u00e9tico`."""
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), name)


def _label_names(listing: Listing) -> dict[Side, str]:
    """From a label such as "Croatia - England, 2 - 1 (E)"."""
    names = _unescape(listing.label).rpartition(",")[0].split(" - ")
    return dict(zip(SIDES, names, strict=True)) if len(names) == len(SIDES) else {}


def _sides(names: Mapping[int, str], home: str) -> dict[int, Side]:
    if team_key(home) not in map(team_key, names.values()):
        raise Refused("--home", f"the file's teams are: {', '.join(names.values()) or 'not named'}")
    return {
        team: "home" if team_key(name) == team_key(home) else "away" for team, name in names.items()
    }


def _official(listing: Listing) -> dict[str, tuple[int, int]]:
    """`score` stops at 90 minutes, and `scoreET` is the total if there was extra time."""
    home, away = sorted(listing.teamsData.values(), key=lambda result: SIDES.index(result.side))
    return {
        "ninety": (home.score, away.score),
        "final": (max(home.score, home.scoreET), max(away.score, away.scoreET)),
    }
