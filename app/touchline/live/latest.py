"""A match's latest prediction, as pollers get it."""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass
from time import monotonic

from touchline.bus.local import Bus
from touchline.opportunity.scorer import STALE_S, Prediction
from touchline.opportunity.timeline import Message
from touchline.tracking.scene import Scene

KEPT_S = 86_400.0
_NO_FEED = Prediction(None, None, reason="no_feed").message()


@dataclass(frozen=True, slots=True)
class Latest:
    """Age runs from the frame's arrival, so a stuck worker shows as a silent feed does."""

    prediction: Message
    scene: Scene | None
    arrived_at: float | None

    @property
    def fresh(self) -> bool:
        return self.arrived_at is not None and monotonic() - self.arrived_at <= STALE_S

    def message(self) -> Message:
        age_ms = self.arrived_at and round(1000 * (monotonic() - self.arrived_at))
        fresh = self.fresh
        return {**(self.prediction if fresh else _NO_FEED), "age_ms": age_ms, "stale": not fresh}

    def share(self, bus: Bus, match_id: str) -> None:
        """Its age travels as the note's time to live, so machines' clocks need not agree."""
        scene = self.scene and b64encode(self.scene.to_bytes()).decode()
        age_s = monotonic() - (self.arrived_at or 0)
        bus.post(f"latest:{match_id}", json.dumps([self.prediction, scene]), KEPT_S - age_s)

    @classmethod
    async def shared(cls, bus: Bus, match_id: str) -> "Latest | None":
        if not (found := await bus.note(f"latest:{match_id}")):
            return None
        prediction, scene = json.loads(found[0])
        arrived_at = monotonic() - (KEPT_S - found[1])
        return cls(prediction, scene and Scene.from_bytes(b64decode(scene)), arrived_at)


NOTHING_YET = Latest(_NO_FEED, None, None)
