"""What the attention network is asked to predict.

Shots are rare, so alone they teach little about players. Where the ball goes next, and how
dangerous the ball network finds those places, is known at every moment and teaches much more.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from touchline.opportunity.geometry import Floats
from touchline.opportunity.scorer import HORIZON_S
from touchline.opportunity.training.attention import BALL_HORIZONS_S
from touchline.opportunity.training.moments import Moment, outcomes


class Lesson(NamedTuple):
    target: NDArray[np.floating] | NDArray[np.bool_]
    weight: float
    builds_on: int | None = None  # the ball network's logit that it corrects


class _Future:
    """Looks ahead from each moment, within its period. Moments come in order of time."""

    def __init__(self, moments: Sequence[Moment]) -> None:
        parts = [(moment.match, moment.period) for moment in moments]
        number = {part: index for index, part in enumerate(dict.fromkeys(parts))}
        self.time = np.array(
            [1e6 * number[p] + m.seconds for p, m in zip(parts, moments, strict=True)]
        )
        self.home = np.array([moment.scene.team == "home" for moment in moments])
        self.x = np.array([moment.scene.ball[0, 0] for moment in moments])

    def _steps(self, horizon_s: float) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
        now = np.arange(len(self.time))
        count = np.searchsorted(self.time, self.time + horizon_s, "right") - now
        for step in range(1, count.max()):
            yield now[count > step], now[count > step] + step

    def chances(self, by_team: Floats, horizon_s: float) -> tuple[Floats, Floats]:
        """The highest and the last chance ahead, for the team that has the ball now."""
        highest, last = np.zeros((2, len(self.time)), np.float32)
        for now, later in self._steps(horizon_s):
            last[now] = by_team[later, (self.home[later] != self.home[now]).astype(int)]
            highest[now] = np.maximum(highest[now], last[now])
        return highest, last

    def share_of_ball(self, horizon_s: float) -> Floats:
        kept, moments = np.zeros((2, len(self.time)), np.float32)
        for now, later in self._steps(horizon_s):
            kept[now] += self.home[later] == self.home[now]
            moments[now] += 1
        return np.asarray(kept / np.maximum(moments, 1))

    def ball_x(self, wait_s: float) -> Floats:
        later = np.minimum(np.searchsorted(self.time, self.time + wait_s), len(self.time) - 1)
        x = np.where(self.home[later] == self.home, 1, -1) * self.x[later]
        return np.where(np.abs(self.time[later] - self.time) < wait_s + 4, x, self.x)


def lessons(moments: Sequence[Moment], ball_logits: Floats) -> list[Lesson]:
    """The first two are what is served: a shot by the team with the ball, and by the other."""
    future = _Future(moments)
    chance = {h: expit(ball_logits[:, 2 * i : 2 * i + 2]) for i, h in enumerate(BALL_HORIZONS_S)}
    shot, soon, late = (outcomes(moments, horizon) for horizon in (HORIZON_S, 3, 15))
    # What happened for some seconds, and the ball network's word for the rest of the ten.
    (peak_4, last_4), (peak_7, last_7) = (
        np.maximum(
            future.chances(chance[rest], HORIZON_S - rest),
            outcomes(moments, HORIZON_S - rest)[:, 0],
        )
        for rest in (6.0, 3.0)
    )
    return [
        Lesson((shot[:, 0] + last_4 + last_7) / 3, 2, 0),
        Lesson(shot[:, 1], 0.7, 1),
        Lesson(soon[:, 0], 0.5, 2),
        Lesson(late[:, 0], 0.5, 0),
        Lesson(peak_4, 4, 0),
        Lesson(peak_7, 4, 0),
        Lesson(future.chances(chance[HORIZON_S], HORIZON_S)[0], 4, 0),
        Lesson(future.chances(chance[HORIZON_S], 3)[1], 4, 0),
        Lesson(future.chances(chance[HORIZON_S][:, ::-1], 5)[0], 2, 1),
        Lesson(expit((future.ball_x(2) - future.x) / 6), 3),
        Lesson(expit((future.ball_x(5) - future.x) / 10), 3),
        Lesson(expit((future.ball_x(8) - 30) / 6), 3),
        *(Lesson(future.share_of_ball(horizon), 1) for horizon in (2.5, 5, 10)),
    ]
