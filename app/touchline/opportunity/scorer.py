"""From a scene to each team's calibrated chance of a shot in the next ten seconds."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from touchline.opportunity.image import draw
from touchline.opportunity.runtimes import load_runtime
from touchline.tracking.scene import Scene
from touchline.tracking.window import NoReading

CALIBRATION_FILE = "calibration.json"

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


class Scorer:
    """For one thread at a time."""

    def __init__(self, folder: Path, device: str) -> None:
        calibration = json.loads((folder / CALIBRATION_FILE).read_bytes())
        self._scale, self._offset = np.array(calibration["scale"]), np.array(calibration["offset"])
        self._network = load_runtime(folder, device)

    def predict(self, period: int, seconds: float, scene: Scene | NoReading) -> Prediction:
        if isinstance(scene, str):
            return Prediction(period, seconds, reason=scene)
        logits = self._scale * self._network(draw(scene)) + self._offset
        with_ball, without = (1 / (1 + np.exp(-logits))).tolist()
        chances = (with_ball, without) if scene.team == "home" else (without, with_ball)
        return Prediction(period, seconds, served=chances, googlenet=chances)
