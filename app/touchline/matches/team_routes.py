"""Teams over REST."""

from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import BaseModel, Field

from touchline.access.gate import Writer, needs
from touchline.matches import teams
from touchline.web.fields import Name, example
from touchline.web.problems import API
from touchline.web.services import Db

router = APIRouter(prefix=f"{API}/teams", tags=["teams"], dependencies=[needs("read")])

TeamId = Annotated[int, Path(ge=0, lt=2**31)]


class NewName(BaseModel):
    model_config = example(name="Reds United")

    name: Name


class Merge(BaseModel):
    model_config = example(into=2)

    into: int = Field(ge=0, lt=2**31, description="The id of the team that stays")


@router.get("")
def list_teams(database: Db) -> list[teams.Team]:
    with database.read() as connection:
        return teams.list_teams(connection)


@router.patch("/{team_id}", status_code=204)
def rename_team(_: Writer, team_id: TeamId, change: NewName, database: Db) -> None:
    """The old name still finds the team."""
    with database.write() as connection:
        teams.rename_team(connection, team_id, change.name)


@router.post("/{team_id}/merge", status_code=204)
def merge_team(_: Writer, team_id: TeamId, merge: Merge, database: Db) -> None:
    """Its matches and its name go to the other team."""
    with database.write() as connection:
        teams.merge_team(connection, team_id, merge.into)
