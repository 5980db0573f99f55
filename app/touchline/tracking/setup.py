"""What a vendor's frames leave out, from its metadata or from the user."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator
from sqlalchemy import Connection, delete, insert, select

from touchline.football import pitch
from touchline.football.pitch import Side
from touchline.matches.fixtures import get_match
from touchline.matches.schemas import Id, Number, Period
from touchline.store.database import Database
from touchline.store.tables import feed_setups
from touchline.tracking.vendors.reading import Counter
from touchline.web.fields import checked, example

Giver = Literal["vendor", "user"]


class PeriodSetup(BaseModel):
    model_config = ConfigDict(extra="forbid")

    start_frame: Counter | None = Field(default=None, description="The counter at kick-off")
    end_frame: Counter | None = None
    start_utc: Number | None = Field(default=None, description="Seconds since 1970 at kick-off")
    home_attacks_right: bool | None = None


class Setup(BaseModel):
    """Every field may be left out."""

    model_config = ConfigDict(extra="forbid") | example(
        pitch_length=104, pitch_width=67, keepers={"home": ["1"]}
    )

    pitch_length: Number | None = None
    pitch_width: Number | None = None
    frame_rate: Annotated[Number, Field(ge=1, le=200)] | None = None
    periods: dict[Period, PeriodSetup] = {}
    keepers: dict[Side, Annotated[list[Id], Field(max_length=10)]] = Field(
        default={}, description="Shirt numbers"
    )
    squad: dict[Id, tuple[Side, Id]] = Field(
        default={}, max_length=400, description="From a vendor's id to a team and a shirt number"
    )
    ball_id: Id | None = None

    @model_validator(mode="after")
    def _a_real_pitch(self) -> Self:
        pitch.check_size(self.pitch_length or pitch.LENGTH, self.pitch_width or pitch.WIDTH)
        return self

    def given(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


def read_setups(connection: Connection, match_id: str) -> dict[Giver, Setup]:
    query = select(feed_setups.c.given_by, feed_setups.c.body).filter_by(match_id=match_id)
    found = {giver: Setup.model_validate(body) for giver, body in connection.execute(query)}
    return {giver: found.get(giver, Setup()) for giver in get_args(Giver)}


def in_force(setups: dict[Giver, Setup]) -> Setup:
    """The user overrules the vendor, field by field."""
    return checked(Setup, _over(setups["vendor"].given(), setups["user"].given()), "setup")


def store_setup(database: Database, match_id: str, giver: Giver, setup: Setup) -> Setup:
    """Replaces what that giver said before, and gives the setup in force."""
    place = {"match_id": match_id, "given_by": giver}
    with database.write() as connection:
        get_match(connection, match_id, lock=True)
        connection.execute(delete(feed_setups).filter_by(**place))
        connection.execute(insert(feed_setups), place | {"body": setup.given()})
        return in_force(read_setups(connection, match_id))


def _over(below: Any, above: Any) -> Any:
    if not (isinstance(below, dict) and isinstance(above, dict)):
        return above
    return below | {name: _over(below.get(name), value) for name, value in above.items()}
