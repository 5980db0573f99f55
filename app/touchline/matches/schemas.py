"""What clients send about matches, and what they get back."""

from datetime import UTC, datetime
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    model_validator,
)

from touchline.football import pitch
from touchline.football.clock import LONGEST_PERIOD_S, PERIODS, Clock, ClockState
from touchline.football.events import NEEDS_NO_ZONE, Event, EventType
from touchline.football.pitch import Side
from touchline.matches.teams import team_key
from touchline.web.fields import Name, example

MAX_BATCH = 5000
OFF_PITCH_M = 5.0

Item = TypeVar("Item")


def _not_a_number(value: Any) -> Any:
    # pydantic would read 20270102 as seconds since 1970.
    if isinstance(value, int | float) or str(value).replace(".", "").lstrip("-").isdecimal():
        raise ValueError("must be an ISO date and time, such as 2027-01-02T15:00:00Z")
    return value


def _not_true_or_false(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


def _in_utc(time: datetime) -> datetime:
    if not 1850 <= time.year < 3000:
        raise ValueError(f"no match is played in the year {time.year}")
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


Kickoff = Annotated[datetime, BeforeValidator(_not_a_number), AfterValidator(_in_utc)]
Id = Annotated[str, Field(min_length=1, max_length=100, pattern=r"^[^\x00-\x1f]*$")]
# Data frames write whole numbers as 1.0, so these are not strict.
Period = Annotated[int, Field(ge=1, le=PERIODS), BeforeValidator(_not_true_or_false)]
Zone = Annotated[int, Field(ge=1, le=pitch.ZONES), BeforeValidator(_not_true_or_false)]
Number = Annotated[float, Field(allow_inf_nan=False)]
Seconds = Annotated[Number, Field(ge=0, le=LONGEST_PERIOD_S)]
Colour = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$", examples=["#c8102e"])]
_X, _Y = pitch.LENGTH / 2 + OFF_PITCH_M, pitch.WIDTH / 2 + OFF_PITCH_M


class NewMatch(BaseModel):
    model_config = example(home="Reds", away="Blues", kickoff="2027-01-02T15:00:00Z")

    home: Name
    away: Name
    kickoff: Kickoff = Field(description="Taken as UTC if it has no offset")
    our_side: Side = "home"
    competition: Name | None = None
    practice: bool = Field(default=False, description="Never counts as a past game")
    home_colour: Colour | None = Field(default=None, description="By default, the last one used")
    away_colour: Colour | None = None

    @model_validator(mode="after")
    def _two_teams(self) -> Self:
        if team_key(self.home) == team_key(self.away):
            raise ValueError("home and away must be different teams")
        return self


class MatchChanges(BaseModel):
    """Only the fields that are given change."""

    model_config = ConfigDict(extra="forbid") | example(our_side="away", competition="Cup")

    home: Name | None = None
    away: Name | None = None
    kickoff: Kickoff | None = None
    our_side: Side | None = None
    competition: Name | None = None
    practice: bool | None = None
    home_colour: Colour | None = None
    away_colour: Colour | None = None


class Score(BaseModel):
    """Null if nobody has entered it."""

    home: int | None
    away: int | None


Tracked = Literal["touches", "ball_wins"]


class Source(BaseModel):
    """Whose events count, where a feed and people could both supply them."""

    period: int
    what: Tracked
    source: Literal["logged", "tracking"]
    chosen: bool = Field(description="By a user; otherwise it follows who covers the period")


class Match(BaseModel):
    id: str
    home: str
    away: str
    home_id: int
    away_id: int
    home_colour: str | None
    away_colour: str | None
    kickoff: datetime
    our_side: Side
    competition: str | None
    practice: bool
    finished: bool
    deleted: bool
    sources: list[Source]
    score_known: bool | None = Field(description="Null while nothing has happened")
    score: Score = Field(description="With extra time; the official score where there is one")
    score_at_ninety: Score | None = Field(description="Official, for an imported match")
    score_mismatch: Score | None = Field(description="What the events add up to, if not `score`")
    source_key: str | None
    revision: int
    clock: Clock


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    total: int


class NewEvent(BaseModel):
    model_config = example(
        id="6f1c2a9e", period=1, seconds=754.2, team="home", type="pass", zone=14, success=True
    )

    id: Id
    period: Period
    seconds: Seconds
    team: Side
    type: EventType
    zone: Zone | None = None
    x: Annotated[Number, Field(ge=-_X, le=_X)] | None = None
    y: Annotated[Number, Field(ge=-_Y, le=_Y)] | None = None
    success: StrictBool | None = None

    @model_validator(mode="after")
    def _place(self) -> Self:
        if self.x is not None and self.y is not None:
            zone = pitch.zone_at(self.x, self.y)
            if self.zone not in (None, zone):
                raise ValueError(f"zone is {self.zone}, but x and y lie in zone {zone}")
            self.zone = zone
        elif self.x is not None or self.y is not None:
            raise ValueError("x and y must come together")
        elif self.zone is None and self.type not in NEEDS_NO_ZONE:
            raise ValueError(f"a zone, or x and y, is needed for the type {self.type}")
        return self

    def event(self) -> Event:
        return Event(*(getattr(self, name) for name in Event._fields))


class StoredEvent(NewEvent):
    source: str


class ChangedEvent(StoredEvent):
    deleted: bool


class Changes(BaseModel):
    match: Match
    events: list[ChangedEvent]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra=None)

    id: Id
    clock_revision: Annotated[str, Field(max_length=100)] | None = Field(
        default=None,
        description="The clock's `revision` when this was made; later corrections then move it",
    )


class Add(_Entry, NewEvent):
    model_config = _Entry.model_config

    kind: Literal["add"]
    source: Literal["click", "api", "tracking"] = "api"


class Edit(_Entry):
    kind: Literal["edit"]
    event: NewEvent = Field(description="The whole event as it should be, under its own id")


class Delete(_Entry):
    kind: Literal["delete"]
    event_id: Id


class Undo(_Entry):
    kind: Literal["undo"]
    entry_id: Id = Field(description="An add, edit or delete; undoing an undo is a redo")


class SetClock(_Entry):
    kind: Literal["clock"]
    period: Period
    state: ClockState
    seconds: Seconds
    at: Number | None = Field(default=None, description="When it showed `seconds`; now by default")
    shift_s: Annotated[Number, Field(ge=-LONGEST_PERIOD_S, le=LONGEST_PERIOD_S)] = Field(
        default=0, description="A correction: moves the period's clocked events by this much"
    )
    by_feed: StrictBool = Field(default=False, description="It then yields to any person's clock")

    @model_validator(mode="after")
    def _finish_after_two_halves(self) -> Self:
        if self.state == "finished" and self.period == 1:
            raise ValueError("state cannot be finished in period 1")
        return self


class Swap(_Entry):
    kind: Literal["swap"]
    period: Period
    what: Literal["ends", "teams"] = Field(description="What was logged the wrong way round")
    team: Side | None = Field(default=None, description="Only the events logged for this team")


class ConfirmScore(_Entry):
    """The goals logged so far are the score."""

    kind: Literal["score"]


class ChooseSource(_Entry):
    kind: Literal["source"]
    period: Period
    what: Tracked
    source: Literal["logged", "tracking", "auto"]


Entry = Annotated[
    Add | Edit | Delete | Undo | SetClock | Swap | ConfirmScore | ChooseSource,
    Field(discriminator="kind"),
]


class ZoneCounts(BaseModel):
    bzd: list[int]
    bid: list[int]
    fd: list[int]


class Block(BaseModel):
    block: int
    home: ZoneCounts
    away: ZoneCounts


class Aggregates(BaseModel):
    blocks: list[Block]


class MatchUpdate(Aggregates):
    """What dashboards are sent after every write."""

    type: Literal["match"] = "match"
    match: Match


class Receipt(BaseModel):
    stored: int = Field(description="How many were new; known ids are ignored")
    match: Match
    server_time: float
