"""The schema. `migrations/` builds it, and a test holds the two together."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
)


class Utc(TypeDecorator[datetime]):
    """An aware time, stored as UTC without a zone, since SQLite keeps none."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

teams = Table(
    "teams",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("key", Text, nullable=False, unique=True),  # the name without case or spacing
)

# Names that a team had before it was renamed or merged, so that files that use them still find it.
former_names = Table(
    "former_names",
    metadata,
    Column("key", Text, primary_key=True),
    Column("team_id", ForeignKey("teams.id"), nullable=False),
)

matches = Table(
    "matches",
    metadata,
    # Random, so that entries queued for one server can never land in another's match.
    Column("id", Text, primary_key=True),
    Column("home_id", ForeignKey("teams.id"), nullable=False),
    Column("away_id", ForeignKey("teams.id"), nullable=False),
    Column("kickoff", Utc, nullable=False),
    Column("our_side", Text, nullable=False),
    Column("competition", Text),
    Column("home_colour", Text),
    Column("away_colour", Text),
    Column("practice", Boolean, nullable=False),
    Column("deleted", Boolean, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("revision", Integer, nullable=False),  # raised by every write
    Column("clock", JSON, nullable=False),
    Column("home_goals", Integer, nullable=False),  # as the events have them
    Column("away_goals", Integer, nullable=False),
    Column("score_known", Boolean),  # null until anything happens
    Column("sources", JSON, nullable=False),  # a list of `matches.schemas.Source`
    Column("official", JSON(none_as_null=True)),  # {"ninety": [home, away], "final": [home, away]}
    Column("source_key", Text, unique=True),  # provider and its id for the match
    Column("source_digest", Text),
    Index(None, "kickoff"),
    Index(None, "home_id"),
    Index(None, "away_id"),
)

# The log: appended to, and never changed.
entries = Table(
    "entries",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),  # made by the client; an `add` shares its event's
    Column("kind", Text, nullable=False),
    Column("body", JSON, nullable=False),  # the entry as it was accepted
    Column("replaced", JSON(none_as_null=True)),  # what undoing it puts back
    Column("author", Text),  # a token's id; null on the command line
    Column("received_at", Utc, nullable=False),
    UniqueConstraint("match_id", "id"),
    Index(None, "match_id", "kind"),
)

# The state that the log has led to.
events = Table(
    "events",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("position", Integer, nullable=False),  # orders events of the same instant
    Column("revision", Integer, nullable=False),  # the match's, when this last changed
    Column("period", SmallInteger, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("team", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("zone", SmallInteger),
    Column("x", Double),
    Column("y", Double),
    Column("success", Boolean),
    Column("source", Text, nullable=False),
    Column("clocked", Boolean, nullable=False),  # timed by the match clock, so corrections move it
    Column("deleted", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

aggregates = Table(
    "aggregates",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("block", SmallInteger, primary_key=True, autoincrement=False),
    # Home's row of `football.counts`, then away's, as little-endian 32-bit integers.
    Column("counts", LargeBinary, nullable=False),
)

# One row, raised by every write to a match that is or was finished.
library_revision = Table(
    "library_revision", metadata, Column("revision", BigInteger, nullable=False)
)

briefings = Table(
    "briefings",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("revision", Integer, nullable=False),  # the match's, when this was made
    Column("stored_at", Utc, nullable=False),
    Column("body", JSON, nullable=False),  # `halftime.schemas.Briefing`
)

predictions = Table(
    "predictions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("match_id", ForeignKey("matches.id"), nullable=False),
    Column("period", SmallInteger, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("home", Double),
    Column("away", Double),
    Column("googlenet_home", Double),
    Column("googlenet_away", Double),
    Column("reason", Text),
    Column("home_zone", SmallInteger),  # the ball's, as the home team sees the pitch
    Column("scene", LargeBinary),  # `Scene.to_bytes`
    Index(None, "match_id", "id"),
)

feed_setups = Table(
    "feed_setups",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("given_by", Text, primary_key=True),  # `vendor` or `user`
    Column("body", JSON, nullable=False),  # `tracking.setup.Setup`
)

# Every frame of a feed, about a second of them to a row.
recordings = Table(
    "recordings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("match_id", ForeignKey("matches.id"), nullable=False),
    Column("period", SmallInteger, nullable=False),
    Column("first_s", Double, nullable=False),
    Column("last_s", Double, nullable=False),
    Column("frames", LargeBinary, nullable=False),  # `tracking.packing.pack`
    Index(None, "match_id", "period", "first_s"),
)

opportunities = Table(
    "opportunities",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("period", SmallInteger, primary_key=True, autoincrement=False),
    Column("seconds", Double, primary_key=True),
    Column("team", Text, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("id", Text, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("created_at", Utc, nullable=False),
    Column("revoked_at", Utc),
)
