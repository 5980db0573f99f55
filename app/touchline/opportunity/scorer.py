"""From a scene to each team's calibrated chance of a shot in the next ten seconds."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from touchline.opportunity.geometry import Floats, ball_features, player_features
from touchline.opportunity.image import draw
from touchline.opportunity.runtimes import ATTENTION_FILE, cpu_runtime, load_googlenet
from touchline.tracking.scene import Scene
from touchline.tracking.window import NoReading

HORIZON_S = 10.0
STALE_S = 2.0  # how long a prediction stands with no frame after it

CALIBRATION_FILE = "calibration.json"
GOOGLENET_SHARE = 0.25

Chances = tuple[float, float] | tuple[None, None]  # home, away


@dataclass(frozen=True, slots=True)
class Prediction:
    period: int | None
    seconds: float | None
    served: Chances = (None, None)
    googlenet: Chances = (None, None)
    reason: str | None = None

    def message(self) -> dict[str, Any]:
        return {
            "type": "prediction",
            "period": self.period,
            "seconds": self.seconds,
            "home": self.served[0],
            "away": self.served[1],
            "googlenet": {"home": self.googlenet[0], "away": self.googlenet[1]},
            "reason": self.reason,
        }


@dataclass(frozen=True)
class Calibration:
    """Lines from logits to log odds. Each pair is for the team with the ball, then the other."""

    googlenet_scale: Sequence[float]
    googlenet_offset: Sequence[float]
    served_scale: Sequence[float]
    served_offset: Sequence[float]
    stoppage: float  # the chance while waiting for a restart, as a share of that when it is taken


def blend(googlenet: Floats, attention: Floats) -> Floats:
    return GOOGLENET_SHARE * googlenet + (1 - GOOGLENET_SHARE) * attention


class Scorer:
    """For one thread at a time."""

    def __init__(self, folder: Path, device: str) -> None:
        self._calibration = Calibration(**json.loads((folder / CALIBRATION_FILE).read_bytes()))
        self.googlenet = load_googlenet(folder, device)
        self._attention = cpu_runtime(folder / ATTENTION_FILE)

    def chances(self, scene: Scene) -> NDArray[np.float64]:
        """Served, then GoogLeNet's own; each for the team with the ball, then the other."""
        line = self._calibration
        seen = self.googlenet(draw(scene)[None])[0]
        measured = self._attention(ball_features([scene]), player_features([scene]))[0]
        log_odds = np.multiply(
            [blend(seen, measured), seen], [line.served_scale, line.googlenet_scale]
        )
        log_odds += [line.served_offset, line.googlenet_offset]
        return np.asarray((line.stoppage if scene.stopped else 1) / (1 + np.exp(-log_odds)))

    def predict(self, period: int, seconds: float, scene: Scene | NoReading) -> Prediction:
        if isinstance(scene, str):
            return Prediction(period, seconds, reason=scene)
        served, googlenet = self.chances(scene)[:, :: 1 if scene.team == "home" else -1].tolist()
        return Prediction(period, seconds, tuple(served), tuple(googlenet))
