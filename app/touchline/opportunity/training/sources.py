"""The matches to train and test on: a folder of snapshots, or a TOML list of tracking files."""

import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from touchline.errors import Refused
from touchline.football.frames import Frame
from touchline.opportunity.training.moments import Recording, Sample
from touchline.opportunity.training.snapshots import read_snapshots, snapshot_files, with_flights
from touchline.tracking.opportunities import find_opportunities
from touchline.tracking.providers import as_frames, as_shots, load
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

    tracking: _Call
    events: _Call | None = None
    detector: Preset = "broadcast"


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

    frames = as_frames(call(match.tracking))
    shots = (
        as_shots(call(match.events))
        if match.events
        else find_opportunities(frames, PRESETS[match.detector])
    )
    return Recording(name, _one_a_second(resample(frames, CONTINUOUS_GAP_S)), shots)


def _one_a_second(frames: Iterable[Frame]) -> list[Sample]:
    return [Sample(frame, use=index % HZ == 0) for index, frame in enumerate(frames)]
