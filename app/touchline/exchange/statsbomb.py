"""Reads a StatsBomb events file. Unlike kloppy, this needs no line-up file."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime, time
from pathlib import Path
from typing import Annotated, NotRequired

from pydantic import AliasPath, BaseModel, Field, TypeAdapter
from typing_extensions import TypedDict

from touchline.exchange.collector import Action, Collector, side_of
from touchline.exchange.draft import Draft, Goals, official_score
from touchline.football import pitch
from touchline.football.clock import PERIODS
from touchline.matches.schemas import Number

_LENGTH, _WIDTH = 120, 80  # from the acting team's view, with y running from its left
_ON_TARGET = {"Goal", "Saved", "Saved to Post", "Saved To Post"}
_WON = {"Won", "Success", "Success In Play", "Success Out"}


class _Named(TypedDict):
    name: str


class _Detail(TypedDict, total=False):
    type: _Named
    outcome: _Named
    card: _Named
    cross: bool


_Event = TypedDict(
    "_Event",
    {
        "id": str,
        "period": Annotated[int, Field(ge=1)],
        "timestamp": time,
        "type": _Named,
        "team": _Named,
        "location": NotRequired[Annotated[list[Number], Field(min_length=2)] | None],
        "pass": NotRequired[_Detail],
        "shot": NotRequired[_Detail],
        "duel": NotRequired[_Detail],
        "dribble": NotRequired[_Detail],
        "foul_committed": NotRequired[_Detail],
        "bad_behaviour": NotRequired[_Detail],
    },
)
_EVENTS: TypeAdapter[list[_Event]] = TypeAdapter(
    Annotated[list[_Event], Field(min_length=1, fail_fast=True)]
)


class Listing(BaseModel):
    """One match of a matches file."""

    match_id: int
    match_date: date
    kick_off: time | None = None
    home: str = Field(validation_alias=AliasPath("home_team", "home_team_name"))
    competition: str | None = Field(
        default=None, validation_alias=AliasPath("competition", "competition_name")
    )
    home_score: Goals | None = None
    away_score: Goals | None = None


def read_listings(path: Path) -> dict[int, Listing]:
    listings = TypeAdapter(list[Listing]).validate_json(path.read_text("utf-8-sig"))
    return {listing.match_id: listing for listing in listings}


def read_match(path: Path, listings: Mapping[int, Listing]) -> Draft:
    """The events do not hold the match's id; StatsBomb names the file by it."""
    raws = _EVENTS.validate_json(path.read_text("utf-8-sig"))
    listing = listings.get(int(path.stem)) if path.stem.isdecimal() else None
    names = list(dict.fromkeys(raw["team"]["name"] for raw in raws))
    if listing and listing.home in names[1:]:
        names.reverse()
    sides, found = dict(zip(names, pitch.SIDES, strict=False)), Collector()
    for raw in raws:
        if raw["period"] <= PERIODS and (actions := list(_actions(raw))):
            at, team = raw["timestamp"], side_of(raw["team"]["name"], sides, raw["id"])
            seconds = 3600 * at.hour + 60 * at.minute + at.second + at.microsecond / 1e6
            found.add(raw["id"], (raw["period"], seconds), team, actions, _place(raw))
    draft = Draft("statsbomb", found.events, names[0], names[1] if names[1:] else None)
    draft.source_id = raws[0]["id"][:80]
    if listing:
        draft.kickoff = datetime.combine(listing.match_date, listing.kick_off or time())
        draft.fixture = {"competition": listing.competition}
        if listing.home_score is not None and listing.away_score is not None:
            draft.official = official_score((listing.home_score, listing.away_score), found.events)
    else:
        draft.notes = [f"{names[0]} comes first in the file, which usually means at home"]
    return draft


def _place(raw: _Event) -> tuple[float, float] | None:
    if not (at := raw.get("location")):
        return None
    return (at[0] / _LENGTH - 0.5) * pitch.LENGTH, (0.5 - at[1] / _WIDTH) * pitch.WIDTH


def _name(named: _Named | None) -> str | None:
    return named["name"] if named else None


def _actions(raw: _Event) -> Iterator[Action]:
    match raw["type"]["name"]:
        case "Pass":
            sent = raw.get("pass", {})
            how = _name(sent.get("type"))
            if how == "Interception":
                yield "interception", None
            success = None if how == "Goal Kick" else "outcome" not in sent
            yield "cross" if sent.get("cross") or how == "Corner" else "pass", success
        case "Shot":
            outcome = _name(raw.get("shot", {}).get("outcome"))
            yield "shot", outcome in _ON_TARGET
            if outcome == "Goal":
                yield "goal", None
        case "Own Goal Against":
            yield "own_goal", None
        case "Clearance" | "Miscontrol":
            yield "touch", None
        case "Interception":
            yield "interception", None
        case "Duel" if _name(raw.get("duel", {}).get("type")) == "Tackle":
            yield "tackle", _name(raw["duel"].get("outcome")) in _WON
        case "Dribble":
            yield "take_on", _name(raw.get("dribble", {}).get("outcome")) == "Complete"
        case "Foul Committed":
            yield "foul", None
    offence = raw.get("foul_committed") or raw.get("bad_behaviour") or {}
    if _name(offence.get("card")) in ("Red Card", "Second Yellow"):
        yield "red_card", None
