"""Training examples: scenes from the live window, labelled by the shots that followed."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

import numpy as np
from numpy.typing import NDArray

from touchline.football.events import Incident
from touchline.football.frames import Frame
from touchline.football.pitch import Side, opponent
from touchline.opportunity.scorer import HORIZON_S
from touchline.tracking.scene import Scene
from touchline.tracking.window import Window


@dataclass(frozen=True, slots=True)
class Sample:
    frame: Frame
    use: bool  # to learn from; otherwise it is only history
    seen: NDArray[np.bool_] | None = None  # which players a camera saw, if some are estimates
    observed: bool = True  # and not interpolated


@dataclass(frozen=True)
class Recording:
    name: str
    samples: Sequence[Sample]
    shots: Sequence[Incident]
    losses: Sequence[Incident] = ()  # in the attacking half, with no shot near in time


@dataclass(frozen=True, slots=True)
class Moment:
    match: str
    period: int
    seconds: float
    scene: Scene
    seen: NDArray[np.bool_] | None
    observed: bool
    until_shot_s: tuple[float, float]  # by the team with the ball, and by its opponents

    def as_broadcast(self) -> Scene:
        """With only the players that a camera saw, or would have."""
        scene = self.scene
        in_view = np.abs(scene.players[:, 0, 0] - scene.ball[0, 0]) < 22
        seen = in_view if self.seen is None else self.seen
        players, attacking, keeper = scene.players[seen], scene.attacking[seen], scene.keeper[seen]
        return replace(scene, players=players, attacking=attacking, keeper=keeper)


def label(recording: Recording) -> list[Moment]:
    shots = sorted((shot.team, shot.period, shot.seconds) for shot in recording.shots)

    def until_shot(team: Side, frame: Frame) -> float:
        index = bisect_right(shots, (team, frame.period, frame.seconds))
        follows = index < len(shots) and shots[index][:2] == (team, frame.period)
        return shots[index][2] - frame.seconds if follows else inf

    window, moments = Window(), []
    for sample in recording.samples:
        frame, scene = sample.frame, window.push(sample.frame)
        if sample.use and not isinstance(scene, str) and not scene.stopped:
            waits = until_shot(scene.team, frame), until_shot(opponent(scene.team), frame)
            when = recording.name, frame.period, frame.seconds
            moments.append(Moment(*when, scene, sample.seen, sample.observed, waits))
    return moments


def outcomes(moments: Sequence[Moment], horizon_s: float = HORIZON_S) -> NDArray[np.bool_]:
    """Moment, team: whether it shoots within the horizon."""
    return np.array([moment.until_shot_s for moment in moments]) <= horizon_s


def thinned(moments: Sequence[Moment], one_in: int) -> tuple[NDArray[np.intp], NDArray[np.int_]]:
    """Rows and weights that stand for the observed moments: all before a shot, some of the rest."""
    observed = np.flatnonzero([moment.observed for moment in moments])
    weights = np.where(outcomes(moments)[observed].any(axis=1), 1, one_in)
    kept = np.arange(len(observed)) % weights == 0
    return observed[kept], weights[kept]
