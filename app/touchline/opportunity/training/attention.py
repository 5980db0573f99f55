"""The networks that read geometry: one for the ball alone, and attention over the players."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import silu

# The ball network's outputs: a shot within each of these times, by each team.
BALL_HORIZONS_S = (10.0, 3.0, 6.0, 20.0)
WIDTH = 40
HEADS_A_TEAM = 2


class BallNet(nn.Module):
    """Learns from event data, which has no players but thirty times as many shots."""

    mean: Tensor
    spread: Tensor

    def __init__(self, features: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(features))
        self.register_buffer("spread", torch.ones(features))
        self.head = nn.Linear(48, 2 * len(BALL_HORIZONS_S))
        self.body = nn.Sequential(nn.Linear(features, 96), nn.SiLU(), nn.Linear(96, 48), nn.SiLU())

    def forward(self, ball: Tensor) -> Tensor:
        """Its logits, and then the standardised features."""
        standard = ((ball - self.mean) / self.spread).clip(-5, 5)
        return torch.cat([self.head(self.body(standard)), standard], dim=1)


class AttentionNet(nn.Module):
    """Pools each team's players by learned weights, and corrects the ball network's logits."""

    def __init__(self, ball_features: int, player_features: int, outputs: int) -> None:
        super().__init__()
        self.player, self.ball = nn.Linear(player_features, WIDTH), nn.Linear(ball_features, WIDTH)
        self.mix, self.weigh = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, 2 * HEADS_A_TEAM)
        self.body = nn.Sequential(
            nn.Dropout(0.1),
            *(nn.Linear(2 * HEADS_A_TEAM * WIDTH + ball_features, 96), nn.SiLU(), nn.Dropout(0.15)),
            *(nn.Linear(96, 64), nn.SiLU()),
        )
        self.head = nn.Linear(64, outputs)

    def forward(self, ball: Tensor, players: Tensor) -> Tensor:
        """`ball` is the ball network's output."""
        logits = 2 * len(BALL_HORIZONS_S)
        context = torch.cat([ball[:, :logits] / 2 + 2, ball[:, logits:]], dim=1)
        each = silu(self.mix(silu(self.player(players) + self.ball(context)[:, None])))
        side = players[:, None, :, 0]
        member = torch.cat([side, -side] * HEADS_A_TEAM, dim=1).relu()
        weights = (2 * self.weigh(each).transpose(1, 2) + 30 * member).softmax(dim=2) * member
        outputs: Tensor = self.head(
            self.body(torch.cat([(weights @ each).flatten(1), context], dim=1))
        )
        return outputs


class Committee(nn.Module):
    """What is served: the mean of several attention networks, as a logit for each team."""

    def __init__(self, ball_net: BallNet, members: Sequence[AttentionNet]) -> None:
        super().__init__()
        self.ball_net, self.members = ball_net, nn.ModuleList(members)

    def forward(self, ball: Tensor, players: Tensor) -> Tensor:
        known: Tensor = self.ball_net(ball)
        corrections = torch.stack([member(known, players) for member in self.members]).mean(dim=0)
        return known[:, :2] + corrections[:, :2]
