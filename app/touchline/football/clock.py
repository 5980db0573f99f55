"""Match time: a period, and seconds since that period's kick-off."""

import re
from dataclasses import dataclass
from math import inf
from typing import Literal

PERIODS = 4
BLOCKS = 8
BLOCK_S = 900
BLOCKS_A_HALF = 3
NORMAL_BLOCKS = 2 * BLOCKS_A_HALF
KICKOFF_S = {1: 0, 2: 2700, 3: 5400, 4: 6300}  # what a stadium's clock shows as a period starts
# Far past any real period, so that a clock left running does not cost an entry.
LONGEST_PERIOD_S = 86_400

# `ready` is before a period, `ended` after one, and `finished` after the last.
ClockState = Literal["ready", "running", "paused", "ended", "finished"]


@dataclass(frozen=True)
class Clock:
    """It showed `seconds` at server time `at`, in seconds since 1970.

    `revision` is the id of the latest entry that set the clock or swapped sides. `by_feed` says
    that a tracking feed set it, and not a person.
    """

    period: int = 1
    state: ClockState = "ready"
    seconds: float = 0.0
    at: float = 0.0
    revision: str = ""
    by_feed: bool = False

    def time_at(self, now: float) -> tuple[int, float]:
        """Period and seconds."""
        return self.period, self.seconds + (max(now - self.at, 0) if self.state == "running" else 0)


def block_of(period: int, seconds: float) -> int:
    """Stoppage time belongs to its half's last block, and each period of extra time is one."""
    if period > 2:
        return NORMAL_BLOCKS + period - 2
    return BLOCKS_A_HALF * (period - 1) + min(int(seconds // BLOCK_S), BLOCKS_A_HALF - 1) + 1


def block_span(block: int) -> tuple[int, float, float]:
    """A block's period, its first second, and the second that opens the next."""
    if block > NORMAL_BLOCKS:
        return block - NORMAL_BLOCKS + 2, 0, inf
    half, index = divmod(block - 1, BLOCKS_A_HALF)
    return half + 1, index * BLOCK_S, inf if index == BLOCKS_A_HALF - 1 else (index + 1) * BLOCK_S


def clock_seconds(text: str) -> float:
    """From `s`, `m:ss` or `h:mm:ss`, with any fraction."""
    if not re.fullmatch(r"\d{1,6}(:[0-5]?\d){0,2}([.,]\d+)?", text.strip()):
        raise ValueError(f"{text[:40]!r} is not a time such as 48:30")
    parts = reversed(text.replace(",", ".").split(":"))
    return float(sum(float(part) * 60**power for power, part in enumerate(parts)))


def block_label(block: int) -> str:
    return f"{15 * (block - 1)}–{15 * block} min"
