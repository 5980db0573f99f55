"""Takes jobs from the bus, scores them and publishes the results. Holds no state."""

import json
import logging
from dataclasses import dataclass

from touchline.bus.local import FanOut, JobSlots
from touchline.opportunity.scorer import Prediction, Scorer
from touchline.tracking.scene import Scene
from touchline.tracking.window import NoReading

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Job:
    match_id: str
    received_at: float  # on the monotonic clock of the process that holds the feed
    period: int
    seconds: float
    scene: Scene | NoReading


def results_channel(match_id: str) -> str:
    return f"results:{match_id}"


def work(jobs: JobSlots[Job], channels: FanOut, scorer: Scorer) -> None:
    """Until the slots are closed."""
    while job := jobs.take():
        try:
            prediction = scorer.predict(job.period, job.seconds, job.scene)
        except Exception:
            log.exception("The model failed on a frame")
            prediction = Prediction(job.period, job.seconds, reason="model_failed")
        channels.publish(
            results_channel(job.match_id), json.dumps([job.received_at, prediction.message()])
        )
