"""Where each period kicks off in a video."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from touchline.football.clock import KICKOFF_S, PERIODS, clock_seconds
from touchline.matches.schemas import Seconds


def _typed(offsets: Any) -> Any:
    if not isinstance(offsets, list):
        return offsets
    while offsets and offsets[-1] == "":  # a form sends its empty fields too
        offsets = offsets[:-1]
    return [clock_seconds(one or "0") if isinstance(one, str) else one for one in offsets]


def _rising(offsets: list[float]) -> list[float]:
    if any(first >= second for first, second in pairwise(offsets)):
        raise ValueError("each period must start after the one before")
    return offsets


Offsets = Annotated[
    list[Seconds],
    Field(max_length=PERIODS, description="Each period's kick-off in the video: seconds, or m:ss"),
    BeforeValidator(_typed),
    AfterValidator(_rising),
]


def every_offset(given: Sequence[float], times: Sequence[tuple[int, float]]) -> list[float]:
    """A period with no offset follows straight on from the one before."""
    offsets = list(given) or [0.0]
    for period in range(len(offsets), PERIODS):
        played = (seconds for when, seconds in times if when == period)
        offsets.append(offsets[-1] + max([KICKOFF_S[period + 1] - KICKOFF_S[period], *played]))
    return offsets
