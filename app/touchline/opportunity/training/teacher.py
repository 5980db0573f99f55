"""Fits the committee of attention networks, which is served and also teaches GoogLeNet.

Each member leaves out some matches. Its answers on those are honest forecasts, so they serve both
as GoogLeNet's targets and for calibration.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from touchline.opportunity.geometry import Floats, ball_features, player_features
from touchline.opportunity.training.attention import AttentionNet, BallNet, Committee
from touchline.opportunity.training.lessons import lessons
from touchline.opportunity.training.loop import one_cycle, train
from touchline.opportunity.training.moments import Moment
from touchline.tracking.scene import Scene

FOLDS = 5
MEMBERS_A_FOLD = 2
BATCH = 256
EPOCHS = 8
BROADCAST_SHARE = 0.15
_AT_ONCE = 4096


def _players(scenes: Sequence[Scene]) -> Tensor:
    parts = (scenes[start : start + _AT_ONCE] for start in range(0, len(scenes), _AT_ONCE))
    return torch.cat([torch.from_numpy(player_features(part)) for part in parts])


class _Course:
    """The inputs and targets that every member trains on."""

    def __init__(self, moments: Sequence[Moment], ball_net: BallNet) -> None:
        scenes = [moment.scene for moment in moments]
        self.ball = torch.from_numpy(ball_features(scenes))
        self.views = torch.stack([_players(scenes), _players([m.as_broadcast() for m in moments])])
        self.known = ball_net(self.ball).detach()
        plan = lessons(moments, self.known.numpy())
        self.targets = torch.tensor(np.column_stack([lesson.target for lesson in plan])).float()
        self.weights = torch.tensor([lesson.weight for lesson in plan])
        self.base = torch.zeros_like(self.targets)
        for column, lesson in enumerate(plan):
            if lesson.builds_on is not None:
                self.base[:, column] = self.known[:, lesson.builds_on]

    def fit(self, rows: Tensor, title: str, checkpoint: Path) -> AttentionNet:
        member = AttentionNet(self.known.shape[1], self.views.shape[-1], len(self.weights))
        usual = torch.stack([self.targets[rows], self.base[rows].sigmoid()]).mean(dim=1).logit(1e-3)
        member.head.bias.data = usual[0] - usual[1]

        def loss_at(_step: int) -> Tensor:
            batch = rows[torch.randint(len(rows), (BATCH,))]
            view = (torch.rand(BATCH) < BROADCAST_SHARE).long()
            logits = self.base[batch] + member(self.known[batch], self.views[view, batch])
            return binary_cross_entropy_with_logits(logits, self.targets[batch], self.weights)

        steps = EPOCHS * len(rows) // BATCH + 20
        train(title, member, one_cycle(member, steps, 6e-3, 0.15), steps, loss_at, checkpoint)
        return member


def teach(
    moments: Sequence[Moment], ball_net: BallNet, checkpoints: Path
) -> tuple[Committee, Floats]:
    """The committee, and logits by moment and team from the members that left its match out."""
    course = _Course(moments, ball_net)
    folds = np.unique([moment.match for moment in moments], return_inverse=True)[1] % FOLDS
    members: list[AttentionNet] = []
    held_out = torch.zeros(len(moments), 2)
    for fold in np.unique(folds):
        fit, held = (torch.tensor(np.flatnonzero(side)) for side in (folds != fold, folds == fold))
        for number in range(len(members) + 1, len(members) + 1 + MEMBERS_A_FOLD):
            torch.manual_seed(number)
            checkpoint = checkpoints / f"attention-{number}.pt"
            members.append(course.fit(fit, f"Attention network {number}", checkpoint))
        judges = Committee(ball_net, members[-MEMBERS_A_FOLD:])
        for rows in torch.split(held, _AT_ONCE):
            held_out[rows] = judges(course.ball[rows], course.views[0, rows]).detach()
    return Committee(ball_net, members).eval(), held_out.numpy()
