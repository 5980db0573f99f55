"""From a scene to each team's calibrated chance of a shot in the next ten seconds."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from touchline.opportunity.geometry import Floats, ball_features, player_features
from touchline.opportunity.runtimes import ATTENTION_FILE, INT8_FILE, cpu_runtime, load_googlenet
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

    @classmethod
    def load(cls, folder: Path) -> "Calibration":
        return cls(**json.loads((folder / CALIBRATION_FILE).read_bytes()))


def blend(googlenet: Floats, attention: Floats) -> Floats:
    return GOOGLENET_SHARE * googlenet + (1 - GOOGLENET_SHARE) * attention


class Scorer:
    """For one thread at a time."""

    def __init__(self, folder: Path, device: str) -> None:
        self._calibration = Calibration.load(folder)
        self.googlenet, self.batch, runs_on = load_googlenet(folder, device)
        self._attention = cpu_runtime(folder / ATTENTION_FILE)
        version = hashlib.sha256((folder / INT8_FILE).read_bytes()).hexdigest()[:8]
        self.about = {"device": runs_on, "model": f"{folder.name} {version}"}

    def all_chances(self, scenes: Sequence[Scene]) -> NDArray[np.float64]:
        """Scene; served, then GoogLeNet's own; the team with the ball, then the other."""
        line, seen = self._calibration, self.googlenet(scenes)
        features = zip(
            ball_features(scenes)[:, None], player_features(scenes)[:, None], strict=True
        )
        measured = np.concatenate([self._attention(*both) for both in features])
        logits = np.stack([blend(seen, measured), seen], axis=1)
        log_odds = logits * [line.served_scale, line.googlenet_scale]
        log_odds += [line.served_offset, line.googlenet_offset]
        scale = np.array([[[line.stoppage if scene.stopped else 1]] for scene in scenes])
        return np.asarray(scale / (1 + np.exp(-log_odds)))

    def chances(self, scene: Scene) -> NDArray[np.float64]:
        return np.asarray(self.all_chances([scene])[0])

    def predict_all(
        self, moments: Sequence[tuple[int, float, Scene | NoReading]]
    ) -> list[Prediction]:
        """Each is a period, seconds and a scene."""
        scenes = [scene for _, _, scene in moments if not isinstance(scene, str)]
        chances, predictions = iter(self.all_chances(scenes) if scenes else np.empty(0)), []
        for period, seconds, scene in moments:
            if isinstance(scene, str):
                predictions.append(Prediction(period, seconds, reason=scene))
            else:
                served, googlenet = next(chances)[:, :: 1 if scene.team == "home" else -1].tolist()
                predictions.append(Prediction(period, seconds, tuple(served), tuple(googlenet)))
        return predictions

    def predict(self, period: int, seconds: float, scene: Scene | NoReading) -> Prediction:
        return self.predict_all([(period, seconds, scene)])[0]
