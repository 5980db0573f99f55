"""Fits the ball network on event data, through the same window as a feed."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from touchline.football.events import Event, Incident
from touchline.football.frames import Frame
from touchline.opportunity.geometry import ball_features
from touchline.opportunity.training.attention import BALL_HORIZONS_S, BallNet
from touchline.opportunity.training.loop import one_cycle, train
from touchline.opportunity.training.moments import Recording, Sample, label, outcomes

BALL_FILE = "ball.safetensors"
BATCH = 1024
EPOCHS = 5

_ON_THE_BALL = ("touch", "pass", "cross", "take_on", "shot")


def pretrain(matches: Iterable[Sequence[Event]]) -> BallNet:
    tables, labels = [], []
    for events in matches:
        if moments := label(_as_recording(events)):
            tables.append(ball_features([moment.scene for moment in moments]))
            labels.append(np.hstack([outcomes(moments, horizon) for horizon in BALL_HORIZONS_S]))
    inputs, targets = (torch.tensor(np.vstack(parts)).float() for parts in (tables, labels))
    torch.manual_seed(0)
    network = BallNet(inputs.shape[1])
    network.mean, network.spread = inputs.mean(dim=0), inputs.std(dim=0) + 1e-6
    network.head.bias.data = targets.mean(dim=0).logit(1e-4)

    def loss_at(_step: int) -> Tensor:
        rows = torch.randint(len(inputs), (BATCH,))
        logits = network(inputs[rows])[:, : targets.shape[1]]
        return binary_cross_entropy_with_logits(logits, targets[rows])

    steps = EPOCHS * len(inputs) // BATCH + 20
    train("The ball network", network, one_cycle(network, steps, 5e-3, 0.02), steps, loss_at)
    return network


def load_ball_net(folder: Path) -> BallNet:
    weights = load_file(folder / BALL_FILE)
    network = BallNet(len(weights["mean"]))
    network.load_state_dict(weights)
    return network.eval()


def _as_recording(events: Sequence[Event]) -> Recording:
    samples, shots = [], []
    for _, period, seconds, team, kind, _, x, y, _ in events:
        if kind in _ON_THE_BALL and x is not None and y is not None:
            ball = (x, y) if team == "home" else (-x, -y)
            samples.append(Sample(Frame(period, seconds, True, ball, (), team), use=kind != "shot"))
        if kind == "shot":
            shots.append(Incident(period, seconds, team))
    return Recording("events", samples, shots)
