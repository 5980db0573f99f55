"""Reads a Wyscout v2 match: its events file, with date, sides and score from a matches file."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, TypeAdapter

from touchline.errors import Refused
from touchline.exchange.draft import Draft, Goals
from touchline.exchange.saving import Official
from touchline.exchange.wyscout_events import RawEvent, convert
from touchline.football.events import Event
from touchline.football.pitch import SIDES, Side
from touchline.matches.schemas import Kickoff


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


_LISTINGS = TypeAdapter(list[Listing])


def read_listings(path: Path) -> dict[int, Listing]:
    """The competition is the rest of the file's name, as in `matches_World_Cup.json`."""
    listings = _LISTINGS.validate_json(path.read_text("utf-8-sig"))
    named = re.fullmatch(r"matches[_ -]+(.+)", path.stem, re.IGNORECASE)
    for listing in listings:
        listing.competition = named[1].replace("_", " ") if named else None
    return {listing.wyId: listing for listing in listings}


def read_match(path: Path, listings: Mapping[int, Listing]) -> Draft:
    text = path.read_text("utf-8-sig")
    bare_list = text.lstrip().startswith("[")
    file = _EventsFile.model_validate_json(f'{{"events": {text}}}' if bare_list else text)
    match_id = only_match({event["matchId"] for event in file.events})
    listing = listings.get(match_id)
    sides = sides_of(listing, [*file.teams, *(event["teamId"] for event in file.events)])
    names = {team: entry.team.name for team, entry in file.teams.items()}
    return as_draft(match_id, convert(file.events, sides), listing, sides, names)


def only_match(ids: set[int]) -> int:
    if len(ids) > 1:
        raise Refused("events", f"they belong to {len(ids)} matches; give one file a match")
    return ids.pop()


def sides_of(listing: Listing | None, teams: list[int]) -> dict[int, Side]:
    """Without a listing, home is merely the first team."""
    if listing is None:
        return dict(zip(dict.fromkeys(teams), SIDES, strict=False))
    sides = {team: result.side for team, result in listing.teamsData.items()}
    if set(sides.values()) != set(SIDES):
        raise Refused(f"match {listing.wyId}", "it needs one home team and one away team")
    return sides


def as_draft(
    match_id: int,
    events: list[Event],
    listing: Listing | None,
    sides: Mapping[int, Side],
    names: Mapping[int, str],
) -> Draft:
    labelled = _label_names(listing) if listing else {}
    named = {
        side: _unescape(names.get(team) or labelled.get(side) or f"Team {team}")
        for team, side in sides.items()
    }
    draft = Draft("wyscout", events, named.get("home"), named.get("away"), str(match_id))
    if listing:
        draft.kickoff, draft.official = listing.dateutc, _official(listing)
        draft.fixture = {"competition": listing.competition}
    else:
        draft.sides_known = False
        draft.notes = ["no matches*.json with this file, or one folder up, lists this match"]
    return draft


def _unescape(name: str) -> str:
    r"""Names hold literal escapes: `Atl\u00e9tico`."""
    return re.sub(r"(?i)\\u(?!d[89a-f])([0-9a-f]{4})", lambda escape: chr(int(escape[1], 16)), name)


def _label_names(listing: Listing) -> dict[Side, str]:
    """From a label such as "Croatia - England, 2 - 1 (E)"."""
    names = listing.label.rpartition(",")[0].split(" - ")
    return dict(zip(SIDES, names, strict=True)) if len(names) == len(SIDES) else {}


def _official(listing: Listing) -> Official:
    """`score` stops at 90 minutes, and `scoreET` is the total if there was extra time."""
    home, away = sorted(listing.teamsData.values(), key=lambda result: SIDES.index(result.side))
    return {
        "ninety": (home.score, away.score),
        "final": (max(home.score, home.scoreET), max(away.score, away.scoreET)),
    }
