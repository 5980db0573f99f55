"""The matches to train and test on: a folder of snapshots, or a TOML list of tracking files."""

import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from touchline.errors import Refused
from touchline.football.events import Incident
from touchline.football.frames import Frame
from touchline.matches.events import counted_events
from touchline.matches.fixtures import get_match
from touchline.opportunity.training.moments import Recording, Sample
from touchline.opportunity.training.snapshots import read_snapshots, snapshot_files, with_flights
from touchline.settings import load_settings
from touchline.store.database import open_database
from touchline.tracking.opportunities import find_opportunities
from touchline.tracking.providers import as_frames, as_shots, load
from touchline.tracking.recording import recorded_frames
from touchline.tracking.resample import HZ, resample
from touchline.tracking.rules import PRESETS, Preset
from touchline.tracking.window import CONTINUOUS_GAP_S

FEWEST_MATCHES = 3
TEST_SHARE = 0.2

Reader = Callable[[], Recording]


@dataclass(frozen=True)
class Source:
    """Matches are read one at a time, since a match of tracking is large."""

    train: list[Reader]
    test: list[Reader]


class _Call(BaseModel):
    """One of kloppy's loaders, and beside it the arguments."""

    model_config = ConfigDict(extra="allow")

    loader: str = Field(pattern=r"^[a-z]\w*\.load\w*$")


class _Match(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tracking: _Call | None = None
    recorded: str | None = None  # the id of a match whose feed this server recorded
    events: _Call | None = None
    detector: Preset = "broadcast"

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.tracking is None) == (self.recorded is None):
            raise ValueError("give either tracking or recorded")
        return self


class _List(BaseModel):
    match: list[_Match] = Field(min_length=FEWEST_MATCHES)


def open_source(path: Path) -> Source:
    if path.is_dir():
        return Source(
            [partial(_snapshots_with_flights, file) for file in snapshot_files(path, "train")],
            [partial(read_snapshots, file) for file in snapshot_files(path, "test")],
        )
    try:
        matches = _List.model_validate(tomllib.loads(path.read_text("utf-8-sig"))).match
    except ValidationError as error:
        raise Refused(str(path), str(Refused.invalid(error.errors(), "file"))) from None
    except ValueError as error:
        raise Refused(str(path), f"not TOML: {error}") from None
    readers: list[Reader] = [
        partial(_read_tracking, f"match {number}", match, path.parent)
        for number, match in enumerate(matches, start=1)
    ]
    held = max(round(TEST_SHARE * len(readers)), 1)
    return Source(readers[:-held], readers[-held:])


def _snapshots_with_flights(file: Path) -> Recording:
    return with_flights(read_snapshots(file))


def _read_tracking(name: str, match: _Match, folder: Path) -> Recording:
    def call(what: _Call) -> Any:
        return load(what.loader, what.model_extra or {}, folder)

    frames, shots = (
        (as_frames(call(match.tracking)), []) if match.tracking else _recorded(match.recorded or "")
    )
    if match.events:
        shots = as_shots(call(match.events))
    elif not shots:
        shots = find_opportunities(frames, PRESETS[match.detector])
    return Recording(name, _one_a_second(resample(frames, CONTINUOUS_GAP_S)), shots)


def _recorded(match_id: str) -> tuple[list[Frame], list[Incident]]:
    """With the shots that were logged."""
    with open_database(load_settings()) as database:
        with database.read() as connection:
            events = counted_events(connection, get_match(connection, match_id))
        frames = list(chain.from_iterable(recorded_frames(database, match_id)))
    return frames, [Incident(e.period, e.seconds, e.team) for e in events if e.type == "shot"]


def _one_a_second(frames: Iterable[Frame]) -> list[Sample]:
    return [Sample(frame, use=index % HZ == 0) for index, frame in enumerate(frames)]
