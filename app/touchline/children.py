"""A process that does slow or risky work for the server, and can be killed and replaced.

The standard process pools cannot stop one call, and their workers outlive a killed server.
"""

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from touchline.errors import Refused

NICENESS = 5

Result = TypeVar("Result")


class Lost(Exception):
    """The process crashed, or took too long. The next call starts another."""


class Child:
    """For one thread at a time. It starts with its first call."""

    def __init__(self) -> None:
        self._running: tuple[BaseProcess, Connection] | None = None

    def call(self, within_s: float, function: Callable[..., Result], *arguments: Any) -> Result:
        """The function must be one at the top of a module. It may raise `Refused`."""
        process, pipe = self._running = self._running or _start()
        with suppress(EOFError, OSError):
            pipe.send((function, arguments))
            if pipe.poll(within_s):
                answer: Result | Refused = pipe.recv()
                if isinstance(answer, Refused):
                    raise answer
                return answer
        process.kill()
        process.join()
        self._running = None
        raise Lost

    def close(self) -> None:
        """From any thread."""
        if running := self._running:
            running[0].kill()


def _start() -> tuple[BaseProcess, Connection]:
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(pipe: Connection) -> None:
    """Until the server dies, which closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)  # tagging comes first
    with suppress(EOFError, ConnectionError):
        while True:
            function, arguments = pipe.recv()
            try:
                pipe.send(function(*arguments))
            except Refused as refusal:
                pipe.send(refusal)
