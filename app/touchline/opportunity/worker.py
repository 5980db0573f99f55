"""Takes jobs from the bus, scores them and publishes the results. Holds no state."""

import json
import logging
import os
import socket
import threading
from collections.abc import Sequence
from math import inf
from pathlib import Path
from secrets import token_hex
from time import monotonic
from typing import NamedTuple, Protocol

from touchline.bus.local import WorkerBus
from touchline.opportunity.scorer import Prediction, Scorer
from touchline.tracking.scene import Scene
from touchline.tracking.window import NoReading

NOTE_PREFIX = "worker:"
NOTE_EVERY_S = 1.0

log = logging.getLogger(__name__)


class Job(NamedTuple):
    reply_to: str  # the channel of the process that holds the feed
    match_id: str
    number: int
    period: int
    seconds: float
    scene: Scene | NoReading

    def to_bytes(self) -> bytes:
        *head, scene = self
        reason, body = (scene, b"") if isinstance(scene, str) else (None, scene.to_bytes())
        return json.dumps([*head, reason]).encode() + b"\n" + body

    @classmethod
    def from_bytes(cls, job: bytes) -> "Job":
        head, _, body = job.partition(b"\n")
        *fields, reason = json.loads(head)
        return cls._make([*fields, reason or Scene.from_bytes(body)])


class Model(Protocol):
    batch: int
    about: dict[str, str]

    def results(self, jobs: Sequence[bytes]) -> list[tuple[str, str]]:
        """For each job, a channel and a message."""


def result(job: Job, prediction: Prediction | None) -> tuple[str, str]:
    prediction = prediction or Prediction(job.period, job.seconds, reason="model_failed")
    return job.reply_to, json.dumps([job.match_id, job.number, prediction.message()])


class LocalModel:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer, self.batch, self.about = scorer, scorer.batch, scorer.about

    def results(self, jobs: Sequence[bytes]) -> list[tuple[str, str]]:
        read = list(map(Job.from_bytes, jobs))
        try:
            predictions = self._scorer.predict_all([(j.period, j.seconds, j.scene) for j in read])
        except Exception:
            log.exception("The model failed on a frame")
            return [result(job, None) for job in read]
        return list(map(result, read, predictions))


def work(bus: WorkerBus, model: Model, stop: threading.Event, alive: Path | None = None) -> None:
    """A batch is whatever is waiting: the worker never waits to fill one."""
    key, noted_at, scored = NOTE_PREFIX + token_hex(4), -inf, 0
    name = f"{socket.gethostname()}:{os.getpid()}"
    while not stop.is_set():
        if monotonic() - noted_at >= NOTE_EVERY_S:
            noted_at = monotonic()
            bus.post(
                key, json.dumps({"name": name, "scored": scored, **model.about}), 3 * NOTE_EVERY_S
            )
            if alive:
                alive.touch()
        if jobs := bus.take(model.batch):
            for channel, message in model.results(jobs):
                bus.publish(channel, message)
            scored += len(jobs)
