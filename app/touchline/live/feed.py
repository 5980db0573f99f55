"""One sender's stream: its format, what it has shown of the play, and how it is doing."""

from collections import Counter, deque
from dataclasses import dataclass, field
from time import monotonic

from pydantic import BaseModel, Field

from touchline.live import metrics
from touchline.live.metrics import Fate
from touchline.tracking.opportunities import Detector
from touchline.tracking.order import InOrder
from touchline.tracking.touches import Touches
from touchline.tracking.translator import Format, Translator
from touchline.tracking.window import Window

RATE_OVER_S = 5.0


@dataclass
class Play:
    window: Window = field(default_factory=Window)
    detector: Detector = field(default_factory=Detector)
    touches: Touches = field(default_factory=Touches)


class FeedStatus(BaseModel):
    match_id: str
    title: str
    format: Format
    frames_a_second: float
    delay_ms: float | None = Field(description="From a frame's arrival to its prediction: median")
    worst_delay_ms: float | None = Field(description="Both are of the last 250 predictions")
    frames: dict[Fate, int] = Field(description="`skipped` gave way to a newer frame")
    last_refusal: str | None


class Feed:
    def __init__(self, sender: object, translator: Translator) -> None:
        self.sender, self.translator = sender, translator
        self.plays = InOrder(Play)
        self.frames: Counter[Fate] = Counter()
        self.delays_s: deque[float] = deque(maxlen=250)
        self.last_refusal: str | None = None
        self.heard_at, self.heard = monotonic(), 0
        self._counted = deque([(self.heard_at, 0)], maxlen=round(RATE_OVER_S))

    def count(self, fate: Fate, frames: int = 1) -> None:
        self.frames[fate] += frames
        metrics.FRAMES[fate].inc(frames)

    def status(self, match_id: str, title: str) -> FeedStatus:
        """Call once a second."""
        (then, heard), now, delays = self._counted[0], monotonic(), sorted(self.delays_s)
        self._counted.append((now, self.heard))
        return FeedStatus(
            match_id=match_id,
            title=title,
            format=self.translator.format,
            frames_a_second=(self.heard - heard) / max(now - then, 1e-3),
            delay_ms=1000 * delays[len(delays) // 2] if delays else None,
            worst_delay_ms=1000 * delays[-1] if delays else None,
            frames={fate: self.frames[fate] for fate in metrics.FRAMES},
            last_refusal=self.last_refusal,
        )
