"""Tracking and shots from any provider that kloppy reads."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib import import_module
from itertools import groupby
from math import isfinite
from pathlib import Path
from typing import Any

from touchline.errors import Refused
from touchline.football import pitch
from touchline.football.events import Incident
from touchline.football.frames import Frame, Player
from touchline.football.pitch import SIDES, Side
from touchline.tracking.bearings import Bearings, with_keepers
from touchline.tracking.messages import near_pitch
from touchline.tracking.vendors.secondspectrum import UNSEEN_BELOW_M


def loader(name: str) -> Any:
    """One of kloppy's, such as `tracab.load`. kloppy is slow to import, so only when needed."""
    provider, function = name.split(".")
    return getattr(import_module(f"kloppy.{provider}"), function)


def to_metres(metadata: Any) -> Callable[[Any], tuple[float, float]]:
    """A plain scaling to our pitch, with y up. kloppy's own moves some points to another zone."""
    xs, ys = metadata.pitch_dimensions.x_dim, metadata.pitch_dimensions.y_dim
    up = 1 if metadata.coordinate_system.vertical_orientation.name == "BOTTOM_TO_TOP" else -1
    return lambda point: (
        ((point.x - xs.min) / (xs.max - xs.min) - 0.5) * pitch.LENGTH,
        ((point.y - ys.min) / (ys.max - ys.min) - 0.5) * pitch.WIDTH * up,
    )


def load(name: str, arguments: Mapping[str, Any], folder: Path) -> Any:
    """Call a loader. File names are taken from `folder`."""

    def resolved(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(resolved, value))
        return (
            str(folder / value) if isinstance(value, str) and (folder / value).is_file() else value
        )

    try:
        call = loader(name)
        # Dead balls are needed to know that they are dead.
        everything = (
            {"only_alive": False} if "only_alive" in inspect.signature(call).parameters else {}
        )
        return call(**everything | {key: resolved(value) for key, value in arguments.items()})
    except Exception as error:  # kloppy's readers raise whatever their parsers do
        raise Refused(name, f"kloppy could not load {dict(arguments)}: {error!r}") from None


def as_frames(dataset: Any) -> list[Frame]:
    if dataset.dataset_type.name != "TRACKING":
        raise Refused("tracking", "that loader gives events, not tracking")
    metadata, metres = dataset.metadata, to_metres(dataset.metadata)
    # kloppy marks a SkillCorner frame dead whenever nobody has possession.
    knows_dead = metadata.provider.name != "SKILLCORNER"

    def place(point: Any) -> tuple[float, float] | None:
        if point is None or point.x is None or (getattr(point, "z", 0) or 0) < UNSEEN_BELOW_M:
            return None
        x, y = metres(point)
        return (x, y) if isfinite(x + y) and near_pitch(x, y) else None

    frames = [
        Frame(
            period=record.period.id,
            seconds=record.timestamp.total_seconds(),
            home_attacks_right=True,
            ball=place(record.ball_coordinates),
            players=[
                Player(team, str(player.player_id), *point)
                for player, data in record.players_data.items()
                if (team := side_in(player.team)) and (point := place(data.coordinates))
            ],
            possession=side_in(record.ball_owning_team),
            in_play=not (knows_dead and record.ball_state and record.ball_state.name == "DEAD"),
        )
        for record in dataset.records
        if record.period and 1 <= record.period.id <= 4
    ]
    return [
        f
        for _, period in groupby(frames, lambda frame: frame.period)
        for f in _oriented(list(period))
    ]


def side_in(team: Any) -> Side | None:
    return next((side for side in SIDES if team and team.ground.value == side), None)


def _oriented(period: list[Frame]) -> list[Frame]:
    bearings = Bearings()
    for frame in period[::10]:
        bearings.add(frame.players)
    if (right := bearings.home_attacks_right()) is None:
        return []  # with a team missing there is no play to learn from
    keepers = bearings.keepers(right)
    return [
        replace(frame, home_attacks_right=right, players=with_keepers(frame.players, keepers))
        for frame in period
    ]


def as_shots(dataset: Any) -> list[Incident]:
    """Penalties aside, and own goals, which kloppy gives as shots by the conceding team."""
    if dataset.dataset_type.name != "EVENT":
        raise Refused("events", "that loader gives tracking, not events")
    return [
        Incident(shot.period.id, shot.timestamp.total_seconds(), team)
        for shot in dataset.find_all("shot")
        if (team := side_in(shot.team))
        and not {"PENALTY", "OWN_GOAL"}
        & {
            getattr(mark, "name", "")
            for mark in (shot.result, *(q.value for q in shot.qualifiers or ()))
        }
    ]
