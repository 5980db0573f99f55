"""The half-time report. Every score is ours, then theirs."""

from datetime import datetime

from pydantic import BaseModel, Field

from touchline.football.pitch import Side
from touchline.halftime.advice import Recommendation
from touchline.halftime.clusters import Feature
from touchline.opportunity.danger import Danger


class Forecast(BaseModel):
    """For the end of period 2."""

    win: float
    draw: float
    loss: float


class SimilarGame(BaseModel):
    distance: float
    match_id: str | None = Field(description="Null for a game of the reference library")
    kickoff: datetime
    competition: str | None
    home: str
    away: str
    side: Side = Field(description="The side that stands for us")
    half_time: tuple[int, int]
    full_time: tuple[int, int] = Field(description="At 90 minutes")
    cluster: int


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


class Report(BaseModel):
    score: tuple[int, int]
    actions_logged: int
    library_size: int = Field(description="Games played earlier")
    forecast: Forecast
    recommendations: list[Recommendation]
    similar: list[SimilarGame]
    clusters: list[Cluster]
    dendrogram: Dendrogram
    danger: Danger | None = Field(description="This first half, if a tracking feed ran")
    ours: MeanMaps = Field(description="This first half")
    theirs: MeanMaps
