"""The model in a process of its own, where it can crash or hang without taking the server along."""

import logging
import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from touchline.errors import Refused
from touchline.opportunity.scorer import Scorer
from touchline.opportunity.worker import Job, LocalModel, result

LOAD_S = 120.0
HUNG_S = 3.0
NICENESS = 5

log = logging.getLogger(__name__)


class IsolatedModel:
    def __init__(self, folder: Path, device: str) -> None:
        self._arguments, self._closed = (folder, device), False
        self._start()

    def _start(self) -> None:
        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, *self._arguments), daemon=True)
        self._process.start()
        theirs.close()
        answer = self._answer(LOAD_S)
        if not isinstance(answer, tuple):
            self._stop()
            raise Refused("model", f"it could not be loaded: {answer or 'it crashed'}", 503)
        self.batch: int = answer[0]
        self.about: dict[str, str] = answer[1]

    def _answer(self, seconds: float) -> Any:
        with suppress(EOFError, OSError):
            return self._pipe.recv() if self._pipe.poll(seconds) else None

    def results(self, jobs: Sequence[bytes]) -> list[tuple[str, str]]:
        if self._pipe.closed and not self._closed:
            try:
                self._start()
            except Refused as refusal:
                log.error("The model could not be started again", extra={"cause": refusal.cause})
        with suppress(OSError):
            self._pipe.send(jobs)
        if answer := self._answer(HUNG_S):
            return list(answer)
        if not self._closed:
            log.error("The model crashed or hung, and will be started again")
            self._stop()
        return [result(Job.from_bytes(job), None) for job in jobs]

    def _stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def close(self) -> None:
        self._closed = True
        self._process.kill()


def _serve(pipe: Connection, folder: Path, device: str) -> None:
    """Until the server closes the pipe, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)  # tagging comes first
    try:
        model = LocalModel(Scorer(folder, device))
    except (OSError, RuntimeError, ValueError, Refused) as error:
        return pipe.send(str(error))
    with suppress(EOFError, OSError):
        pipe.send((model.batch, model.about))
        while True:
            pipe.send(model.results(pipe.recv()))
