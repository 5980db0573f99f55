"""What importing a file would do."""

from collections.abc import Sequence
from datetime import datetime
from difflib import SequenceMatcher

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from touchline.errors import Refused
from touchline.exchange.draft import Details, Draft
from touchline.exchange.saving import Outcome, outcome_of
from touchline.football.events import goals_in
from touchline.football.pitch import Side
from touchline.matches.teams import find_team, get_team, team_key

ALIKE = 0.75


class FileTeam(BaseModel):
    name: str | None
    known_as: str | None = Field(description="The stored team that the name belongs to")
    suggestions: list[str] = Field(description="Known teams with a name like it")


class Preview(BaseModel):
    label: str = Field(description="The key for its details")
    format: str
    home: FileTeam
    away: FileTeam
    kickoff: datetime | None
    competition: str | None
    our_side: Side
    score: tuple[int, int] | None
    events: int
    lacks: list[str] = Field(description="Details without which it cannot be saved")
    notes: list[str]
    outcome: Outcome | None = Field(description="Of saving it as it is")


def preview(
    connection: Connection, draft: Draft, details: Details, names: Sequence[str]
) -> Preview:
    """`names` are those of the teams that can be suggested."""

    def team(name: str | None) -> FileTeam:
        known = name and name.isprintable() and find_team(connection, name)
        if not name or known:
            known_as = get_team(connection, known).name if known else None
            return FileTeam(name=name, known_as=known_as, suggestions=[])
        return FileTeam(name=name, known_as=None, suggestions=_alike(name, names))

    lacks, notes, outcome = draft.lacks(details), list(draft.notes), None
    shown = {"competition": None, "our_side": "home", **draft.fixture}
    shown |= {"home": draft.home, "away": draft.away, "kickoff": details.kickoff or draft.kickoff}
    logged = goals_in(draft.events) if draft.goals_known else None
    score = draft.official["final"] if draft.official else logged
    if not lacks:
        try:
            whole = draft.complete(details)
            shown, score = dict(whole.fixture), whole.score()
            notes += filter(None, [whole.score_mismatch()])
            outcome = outcome_of(connection, whole)
        except Refused as refusal:
            notes.append(refusal.cause)
    return Preview.model_validate(
        shown
        | {"home": team(shown["home"]), "away": team(shown["away"]), "score": score}
        | {"label": draft.label, "format": draft.source, "events": len(draft.events)}
        | {"lacks": lacks, "notes": notes, "outcome": outcome}
    )


def _alike(name: str, names: Sequence[str]) -> list[str]:
    """One name's words all in the other, as in "Juventus FC", or nearly the same letters."""
    key = team_key(name[:100])
    words, letters = set(key.split()), SequenceMatcher(b=key)

    def likeness(other: str) -> float:
        letters.set_seq1(theirs := team_key(other))
        within = words <= set(theirs.split()) or words >= set(theirs.split())
        return within + (letters.ratio() if within or letters.quick_ratio() >= ALIKE else 0)

    ranked = sorted(((likeness(other), other) for other in names if other != name), reverse=True)
    return [other for score, other in ranked[:3] if score >= ALIKE]
