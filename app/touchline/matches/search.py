"""What a list of matches can be narrowed by."""

from datetime import UTC, date, datetime, time
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, model_validator
from sqlalchemy import ColumnElement, func, select

from touchline.matches.teams import team_key
from touchline.store.tables import matches, teams
from touchline.web.fields import Name

Status = Literal["all", "unfinished", "finished", "practice", "deleted"]
Day = Annotated[date, Field(ge=date(1850, 1, 1), le=date(2999, 12, 31))]

HAS_STATUS: dict[Status, ColumnElement[bool]] = {
    "all": ~matches.c.deleted,
    "unfinished": ~matches.c.deleted & ~matches.c.finished,
    "finished": ~matches.c.deleted & matches.c.finished & ~matches.c.practice,
    "practice": ~matches.c.deleted & matches.c.practice,
    "deleted": matches.c.deleted.is_(True),
}


class Search(BaseModel):
    q: Name | None = Field(default=None, description="Words of the teams or the competition")
    team: Annotated[int, Field(ge=0, lt=2**31)] | None = Field(default=None, description="Its id")
    competition: Name | None = None
    status: Status = Field(default="all", description="`all` leaves out the deleted")
    first: Day | None = Field(default=None, description="The earliest day, in UTC")
    last: Day | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """A form sends its empty fields too."""
        return {name: value for name, value in fields.items() if str(value).strip()}

    def conditions(self) -> list[ColumnElement[bool]]:
        wanted = [HAS_STATUS[self.status], *map(_mentions, team_key(self.q or "").split())]
        if self.team is not None:
            wanted.append((matches.c.home_id == self.team) | (matches.c.away_id == self.team))
        if self.competition:
            wanted.append(matches.c.competition == self.competition)
        if self.first:
            wanted.append(matches.c.kickoff >= datetime.combine(self.first, time.min, UTC))
        if self.last:
            wanted.append(matches.c.kickoff <= datetime.combine(self.last, time.max, UTC))
        return wanted


class PagedSearch(Search):
    limit: int = Field(default=100, ge=1, le=500)
    offset: int = Field(default=0, ge=0, lt=2**31)


def _mentions(word: str) -> ColumnElement[bool]:
    named = select(teams.c.id).where(teams.c.key.contains(word, autoescape=True))
    in_competition = func.lower(matches.c.competition).contains(word, autoescape=True)
    return matches.c.home_id.in_(named) | matches.c.away_id.in_(named) | in_competition
