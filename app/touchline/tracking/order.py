"""Keeps frames that come out of order from harming what has been learned of the play."""

from collections.abc import Callable
from typing import Generic, TypeVar

from touchline.football.frames import Frame
from touchline.tracking.window import SPARSE_GAP_S

State = TypeVar("State")

LATE_S = 2.0  # further back than this, a frame is a jump: a corrected clock, or a replay


class InOrder(Generic[State]):
    """A jump starts a new state. The old one waits, in case the jump was one stray frame."""

    def __init__(self, new_state: Callable[[], State]) -> None:
        self._new_state = new_state
        self._threads: list[tuple[int, float, State]] = []  # the latest first

    def state_for(self, frame: Frame) -> State | None:
        """None for a late frame."""
        late = False
        for index, (period, seconds, state) in enumerate(self._threads):
            if period == frame.period and 0 <= frame.seconds - seconds <= SPARSE_GAP_S:
                del self._threads[index]
                return self._follow(frame, state)
            late |= index == 0 and period == frame.period and 0 < seconds - frame.seconds <= LATE_S
        return None if late else self._follow(frame, self._new_state())

    def _follow(self, frame: Frame, state: State) -> State:
        self._threads = [(frame.period, frame.seconds, state), *self._threads[:1]]
        return state
