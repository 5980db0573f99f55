"""Trains GoogLeNet to give the teacher's answers from the image alone.

A thousand shots are too few to teach it football from pixels, but the teacher scores every image.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.special import expit
from torch import Tensor

from touchline.opportunity.geometry import Floats
from touchline.opportunity.image import draw
from touchline.opportunity.network import OpportunityNet, load_network
from touchline.opportunity.training.loop import best_device, one_cycle, train
from touchline.opportunity.training.moments import Moment
from touchline.tracking.scene import Scene

BATCH = 32
TEAM_WEIGHTS = (1.0, 0.3)


def draw_odds(logits: Floats) -> NDArray[np.float64]:
    """Quiet moments are many and alike, so dangerous ones are drawn more often."""
    odds = expit(logits.astype(float)).sum(axis=1) ** 0.6
    return np.asarray(odds / odds.sum())


def distil(
    moments: Sequence[Moment], logits: Floats, steps: int, checkpoint: Path, start: Path | None
) -> OpportunityNet:
    torch.manual_seed(0)
    device, odds = best_device(), draw_odds(logits)
    network = load_network(start) if start else OpportunityNet()
    if not start:
        network.googlenet.fc.bias.data = torch.tensor(odds @ logits).float()
    network.to(memory_format=torch.channels_last).to(device)
    weights = torch.tensor(TEAM_WEIGHTS, device=device)

    def loss_at(step: int) -> Tensor:
        random = np.random.default_rng([steps, step])
        rows = random.choice(len(moments), BATCH, p=odds)
        images = np.stack([draw(_as_a_feed_might_show(moments[row], random)) for row in rows])
        answers = network(torch.tensor(images, device=device))
        targets = torch.tensor(logits[rows], device=device)
        return (torch.nn.functional.huber_loss(answers, targets, reduction="none") * weights).mean()

    schedule = one_cycle(network, steps, 6e-4 if start else 1e-3, 0.05)
    train("GoogLeNet", network, schedule, steps, loss_at, checkpoint)
    return network.to("cpu")


def _as_a_feed_might_show(moment: Moment, random: np.random.Generator) -> Scene:
    """The teacher's answer stays that for the whole scene, so the network learns what a partial
    view implies."""
    scene = moment.as_broadcast() if random.random() < 0.2 else moment.scene
    # Near the middle, either mirror image may be served, and the two must agree.
    return scene.mirrored() if scene.ball[0, 1] < 6 and random.random() < 0.4 else scene
