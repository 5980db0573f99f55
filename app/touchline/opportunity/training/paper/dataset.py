"""The paper's data set: the ten seconds before each opportunity, and before a matched loss."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import inf

import numpy as np
from numpy.typing import NDArray

from touchline.errors import Refused
from touchline.football.events import Incident
from touchline.opportunity.training.moments import Recording
from touchline.opportunity.training.paper.images import draw_paper_image, leftward
from touchline.tracking.resample import HZ, Interpolated

LEADS_S = range(1, 11)
TRAIL_S = 2


@dataclass(frozen=True)
class Example:
    match: str
    play: Interpolated
    incident: Incident
    opportunity: bool
    lead_s: int
    mirrored: bool

    def image(self, enhanced: bool) -> NDArray[np.uint8]:
        now = self.incident.seconds - self.lead_s
        ages = range(TRAIL_S * HZ if enhanced else 0, -1, -1)
        image = draw_paper_image([self.play.at(now - age / HZ) for age in ages], self.incident.team)
        return image[:, ::-1] if self.mirrored else image

    def ball(self) -> tuple[float, float]:
        frame = self.play.at(self.incident.seconds - self.lead_s)
        x, y = np.multiply(frame.ball or (0, 0), leftward(frame, self.incident.team))
        return x, -y if self.mirrored else y


def examples(
    recordings: Iterable[Recording], size: int, random: np.random.Generator
) -> list[Example]:
    """Half of each class, from pairs of incidents drawn at random."""
    pairs = [pair for recording in recordings for pair in _pairs(recording, random)]
    chosen = list(
        islice((e for index in random.permutation(len(pairs)) for e in pairs[index]), size)
    )
    if len(chosen) < size:
        raise Refused("--images", f"the matches of one split give only {len(chosen)}, not {size}")
    return chosen


def _pairs(recording: Recording, random: np.random.Generator) -> Iterator[list[Example]]:
    """Each shot with a loss of the ball by the same team in the same period, used once."""
    frames = [sample.frame for sample in recording.samples]
    plays = {
        period: Interpolated([frame for frame in frames if frame.period == period], inf)
        for period in {shot.period for shot in recording.shots}
    }

    def in_view(incident: Incident) -> bool:
        play = plays.get(incident.period)
        return bool(play and play.at(incident.seconds - LEADS_S[-1] - TRAIL_S).ball)

    losses = list(filter(in_view, recording.losses))
    for shot in filter(in_view, recording.shots):
        alike = [loss for loss in losses if (loss.period, loss.team) == (shot.period, shot.team)]
        if alike:
            loss = alike[random.integers(len(alike))]
            losses.remove(loss)
            yield [
                Example(
                    recording.name, plays[shot.period], incident, incident is shot, lead_s, mirrored
                )
                for lead_s in LEADS_S
                for mirrored in (False, True)
                for incident in (shot, loss)
            ]
