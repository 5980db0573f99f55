"""The half-time report. Every score and pair is ours, then theirs."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from touchline.football.pitch import Side
from touchline.halftime.clusters import Feature
from touchline.halftime.goals import Strength
from touchline.opportunity.danger import Danger


class Options(BaseModel):
    k: Annotated[int, Field(ge=1, le=100, description="How many similar games")] = 8
    clusters: Annotated[
        int | None, Field(ge=1, le=100, description="Where to cut the dendrogram")
    ] = None
    pool: Annotated[
        str, Field(description="`all`, `ours`, `opponent`, or a competition's name")
    ] = "all"
    strength: Annotated[Strength | None, Field(description="We are; replaces both teams' form")] = (
        None
    )
    counts: Annotated[
        Literal["scaled", "raw"],
        Field(description="`raw` compares counts as logged, as the paper does"),
    ] = "scaled"


class Forecast(BaseModel):
    """For the end of period 2."""

    win: float
    draw: float
    loss: float


class LiveForecast(Forecast):
    side: Side = Field(description="Whose win and loss")
    period: int
    seconds: float


class Expected(BaseModel):
    """In the second half."""

    goals: tuple[float, float]
    touches: tuple[list[float], list[float]] = Field(description="By zone, logged as the first was")


class Recommendation(BaseModel):
    text: str
    kind: Literal["change", "opponent", "nothing", "too_little"]
    confident: bool = Field(default=False, description="If not, only `text` and `kind` are set")
    headline: str | None = None
    evidence: str | None = None
    sureness: str | None = None
    zones: tuple[int, ...] = Field(default=(), description="As we see the pitch")
    lever: str | None = None
    way: int | None = None
    games: int | None = None
    share: float | None = Field(default=None, description="Of the best sides, or of this opponent")
    usual: float | None = Field(default=None, description="Of those that they are set against")
    p_value: float | None = None


class SimilarGame(BaseModel):
    distance: float
    match_id: str | None = Field(description="Null for a game of the reference library")
    source_key: str | None
    kickoff: datetime
    competition: str | None
    home: str
    away: str
    side: Side = Field(description="The side that stands for us")
    half_time: tuple[int, int]
    full_time: tuple[int, int] = Field(description="At 90 minutes")
    cluster: int
    touches: tuple[list[int], list[int]] = Field(description="That side's, by zone, in each half")


class MeanMaps(BaseModel):
    bzd: list[float]
    bid: list[float]
    fd: list[float]


class Cluster(BaseModel):
    cluster: int
    members: list[int] = Field(description="Indexes into `similar`")
    wins: int
    draws: int
    losses: int
    points_per_game: float
    goals_for: int = Field(description="In the second half")
    goals_against: int
    features: list[Feature]
    ours: MeanMaps = Field(description="Second-half means")
    theirs: MeanMaps


class Dendrogram(BaseModel):
    merges: list[list[float]] = Field(description="scipy's linkage matrix over `similar`")
    cut: float | None


class Briefing(BaseModel):
    """What the coach reads. It is stored at the break, so a change here needs a migration."""

    score: tuple[int, int] | None = Field(description="Null if nobody has entered it")
    minutes_logged: int
    actions_logged: int
    forecast: Forecast
    expected: Expected
    recommendations: list[Recommendation]
    observations: list[str]


class Grouping(BaseModel):
    similar: list[SimilarGame]
    clusters: list[Cluster]
    dendrogram: Dendrogram


class Report(Briefing, Grouping):
    library_size: int = Field(description="Games played earlier")
    danger: Danger | None = Field(description="This first half, if a tracking feed ran")
    ours: MeanMaps = Field(description="This first half")
    theirs: MeanMaps


class FollowUp(BaseModel):
    headline: str
    measure: str
    first_half: float | None
    second_half: float | None


class Review(BaseModel):
    """What was said at the break, as stored then, beside what happened."""

    stored_at: datetime
    briefing: Briefing
    score: tuple[int, int] = Field(description="At 90 minutes")
    goals: tuple[int, int] = Field(description="In the second half")
    touches: tuple[list[int], list[int]]
    advice: list[FollowUp]
