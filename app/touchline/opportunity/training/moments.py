"""Training examples: scenes from the live window, labelled by the shots that followed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from touchline.football.frames import Frame
from touchline.football.pitch import Side
from touchline.tracking.scene import Scene
from touchline.tracking.window import Window

HORIZON_S = 10.0


@dataclass(frozen=True)
class Incident:
    """A shot, or a loss of the ball."""

    period: int
    seconds: float
    team: Side


@dataclass(frozen=True)
class Sample:
    """A frame, whether to learn from it, and which of its players a camera saw."""

    frame: Frame
    use: bool
    seen: NDArray[np.bool_]


@dataclass(frozen=True)
class Recording:
    name: str
    samples: Sequence[Sample]
    shots: Sequence[Incident]
    losses: Sequence[Incident] = ()  # in the attacking half, with no shot near in time


@dataclass(frozen=True)
class Moment:
    match: str
    scene: Scene
    seen: NDArray[np.bool_]
    until_shot_s: tuple[float, float]  # by the team with the ball, and by its opponents


def label(recording: Recording) -> list[Moment]:
    window, moments = Window(), []
    for sample in recording.samples:
        frame = sample.frame
        scene = window.push(frame)
        if not sample.use or isinstance(scene, str):
            continue
        waits = [np.inf, np.inf]
        for shot in recording.shots:
            if shot.period == frame.period and shot.seconds > frame.seconds:
                which = shot.team != scene.team
                waits[which] = min(waits[which], shot.seconds - frame.seconds)
        moments.append(Moment(recording.name, scene, sample.seen, (waits[0], waits[1])))
    return moments


def outcomes(moments: Sequence[Moment], horizon_s: float = HORIZON_S) -> NDArray[np.bool_]:
    """Moment, team: whether it shoots within the horizon."""
    return np.array([moment.until_shot_s for moment in moments]) <= horizon_s
