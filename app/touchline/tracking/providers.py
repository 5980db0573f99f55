"""Tracking and shots from any provider that kloppy reads."""

import inspect
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from itertools import groupby
from math import isfinite
from pathlib import Path
from statistics import fmean
from typing import Any

from touchline.errors import Refused
from touchline.football import pitch
from touchline.football.events import Incident
from touchline.football.frames import Frame, Player
from touchline.football.pitch import SIDES, Side
from touchline.tracking.messages import near_pitch

# A keeper's mean place is this far into his own half: the first if he is his team's deepest player.
DEEPEST_M, DEEP_M = 20.0, 38.0


def load(loader: str, arguments: Mapping[str, Any], folder: Path) -> Any:
    """Call a loader such as `tracab.load`. File names are taken from `folder`."""
    provider, function = loader.split(".")

    def resolved(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(resolved, value))
        return (
            str(folder / value) if isinstance(value, str) and (folder / value).is_file() else value
        )

    try:
        call = getattr(import_module(f"kloppy.{provider}"), function)
        # Dead balls are needed to know that they are dead.
        everything = (
            {"only_alive": False} if "only_alive" in inspect.signature(call).parameters else {}
        )
        return call(**everything | {name: resolved(value) for name, value in arguments.items()})
    except Exception as error:  # kloppy's readers raise whatever their parsers do
        raise Refused(loader, f"kloppy could not load {dict(arguments)}: {error!r}") from None


def as_frames(dataset: Any) -> list[Frame]:
    if dataset.dataset_type.name != "TRACKING":
        raise Refused("tracking", "that loader gives events, not tracking")
    metadata = dataset.metadata
    xs, ys = metadata.pitch_dimensions.x_dim, metadata.pitch_dimensions.y_dim
    up = 1 if metadata.coordinate_system.vertical_orientation.name == "BOTTOM_TO_TOP" else -1
    # kloppy marks a SkillCorner frame dead whenever nobody has possession.
    knows_dead = metadata.provider.name != "SKILLCORNER"

    def place(point: Any) -> tuple[float, float] | None:
        # Second Spectrum puts an unseen ball ten metres under the centre spot.
        if point is None or point.x is None or (getattr(point, "z", 0) or 0) < -5:
            return None
        x = ((point.x - xs.min) / (xs.max - xs.min) - 0.5) * pitch.LENGTH
        y = ((point.y - ys.min) / (ys.max - ys.min) - 0.5) * pitch.WIDTH * up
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
                if (team := _side(player.team)) and (point := place(data.coordinates))
            ],
            possession=_side(record.ball_owning_team),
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


def _side(team: Any) -> Side | None:
    return next((side for side in SIDES if team and team.ground.value == side), None)


def _oriented(period: list[Frame]) -> list[Frame]:
    """Not every provider says who attacks which way, or who keeps goal, but positions do."""
    places: dict[tuple[Side, str], list[float]] = defaultdict(list)
    for frame in period[::10]:
        for player in frame.players:
            places[player.team, player.id].append(player.x)
    if {team for team, _ in places} != set(SIDES):
        return []  # with a team missing there is no play to learn from
    home, away = (
        fmean(x for (team, _), xs in places.items() if team == side for x in xs) for side in SIDES
    )
    depth = {
        who: fmean(xs) * (-1 if (who[0] == "home") == (home < away) else 1)
        for who, xs in places.items()
    }
    deepest = {side: max(depth[who] for who in depth if who[0] == side) for side in SIDES}
    keepers = {who for who in depth if depth[who] >= min(max(deepest[who[0]], DEEPEST_M), DEEP_M)}
    return [
        replace(
            frame,
            home_attacks_right=home < away,
            players=[
                p._replace(keeper=True) if (p.team, p.id) in keepers else p for p in frame.players
            ],
        )
        for frame in period
    ]


def as_shots(dataset: Any) -> list[Incident]:
    """Penalties aside, and own goals, which kloppy gives as shots by the conceding team."""
    if dataset.dataset_type.name != "EVENT":
        raise Refused("events", "that loader gives tracking, not events")
    return [
        Incident(shot.period.id, shot.timestamp.total_seconds(), team)
        for shot in dataset.find_all("shot")
        if (team := _side(shot.team))
        and not {"PENALTY", "OWN_GOAL"}
        & {
            getattr(mark, "name", "")
            for mark in (shot.result, *(q.value for q in shot.qualifiers or ()))
        }
    ]
