"""Trains GoogLeNet to give the teacher's answers from the image alone."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from rich.progress import track
from scipy.special import expit

from touchline.opportunity.image import draw
from touchline.opportunity.network import OpportunityNet
from touchline.opportunity.training.moments import Moment
from touchline.tracking.scene import Scene

BATCH = 32
CHECKPOINT_STEPS = 50
TEAM_WEIGHTS = (1.0, 0.3)


def distil(
    moments: Sequence[Moment], logits: NDArray[np.float32], steps: int, checkpoint: Path
) -> OpportunityNet:
    """Resumes from `checkpoint` if it exists. Uses CUDA if there is any."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(0)
    network = OpportunityNet().to(device, memory_format=torch.channels_last)
    # Quiet moments are many and alike, so dangerous ones are drawn more often.
    odds = expit(logits.astype(float)).sum(axis=1) ** 0.6
    odds /= odds.sum()
    network.googlenet.fc.bias.data = torch.tensor(odds @ logits, dtype=torch.float32, device=device)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-3, steps, pct_start=0.1)
    parts = {"network": network, "optimiser": optimiser, "schedule": schedule}
    if checkpoint.exists():
        for name, state in torch.load(checkpoint, device, weights_only=True).items():
            parts[name].load_state_dict(state)
    weights = torch.tensor(TEAM_WEIGHTS, device=device)
    for step in track(range(schedule.last_epoch, steps), "Training GoogLeNet"):
        random = np.random.default_rng(step)
        rows = random.choice(len(moments), BATCH, p=odds)
        images = np.stack([draw(_as_a_feed_might_show(moments[row], random)) for row in rows])
        answers = network(torch.tensor(images, device=device))
        targets = torch.tensor(logits[rows], device=device)
        loss = torch.nn.functional.huber_loss(answers, targets, reduction="none")
        optimiser.zero_grad()
        (loss * weights).mean().backward()
        optimiser.step()
        schedule.step()
        if (step + 1) % CHECKPOINT_STEPS == 0 or step + 1 == steps:
            partial = checkpoint.with_suffix(".partial")
            torch.save({name: part.state_dict() for name, part in parts.items()}, partial)
            partial.replace(checkpoint)
    return network.cpu().eval()


def _as_a_feed_might_show(moment: Moment, random: np.random.Generator) -> Scene:
    """The teacher's answer stays that for the whole scene, so the network learns what a partial
    view implies."""
    scene = moment.scene
    if random.random() < 0.2:
        seen = moment.seen
        scene = replace(
            scene,
            players=scene.players[seen],
            attacking=scene.attacking[seen],
            keeper=scene.keeper[seen],
        )
    # Near the middle, either mirror image may be served, and the two must agree.
    if scene.ball[0, 1] < 6 and random.random() < 0.4:
        scene = scene.mirrored()
    return scene
