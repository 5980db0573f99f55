"""The model in a process of its own, where it can crash or hang without taking the server along."""

import logging
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from touchline.children import Child, Lost
from touchline.errors import Refused
from touchline.opportunity.scorer import Scorer
from touchline.opportunity.worker import Job, LocalModel, result

LOAD_S = 120.0
HUNG_S = 3.0

log = logging.getLogger(__name__)


class IsolatedModel:
    def __init__(self, folder: Path, device: str) -> None:
        self._child, self._which, self._closed = Child(), (folder, device), False
        self._load()

    def _load(self) -> None:
        try:
            self.batch, self.about = self._child.call(LOAD_S, _describe, *self._which)
        except (Lost, Refused) as error:
            self._child.close()
            cause = error.cause if isinstance(error, Refused) else "it crashed"
            raise Refused("model", f"it could not be loaded: {cause}", 503) from None
        self._loaded = True

    def results(self, jobs: Sequence[bytes]) -> list[tuple[str, str]]:
        try:
            if not self._loaded:
                self._load()
            return self._child.call(HUNG_S, _results, *self._which, jobs)
        except (Lost, Refused) as error:
            self._loaded = False
            if not self._closed:
                log.error(
                    "The model failed, and will be started again", extra={"cause": str(error)}
                )
            return [result(Job.from_bytes(job), None) for job in jobs]

    def close(self) -> None:
        self._closed = True
        self._child.close()


# These run in the child.


@cache
def _model(folder: Path, device: str) -> LocalModel:
    try:
        return LocalModel(Scorer(folder, device))
    except (OSError, RuntimeError, ValueError) as error:
        raise Refused("model", str(error)) from None


def _describe(folder: Path, device: str) -> tuple[int, dict[str, str]]:
    model = _model(folder, device)
    return model.batch, model.about


def _results(folder: Path, device: str, jobs: Sequence[bytes]) -> list[tuple[str, str]]:
    return _model(folder, device).results(jobs)
