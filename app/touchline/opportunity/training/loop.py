"""The training loop of every network: it shows progress, writes checkpoints and resumes."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from rich.progress import track
from torch import Tensor, nn
from torch.optim.lr_scheduler import LRScheduler

CHECKPOINT_EVERY_S = 60


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def one_cycle(network: nn.Module, steps: int, rate: float, decay: float) -> LRScheduler:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=decay, fused=True)
    return torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.15)


def train(
    title: str,
    network: nn.Module,
    schedule: LRScheduler,
    steps: int,
    loss_at: Callable[[int], Tensor],
    checkpoint: Path | None = None,
) -> None:
    optimiser = schedule.optimizer
    parts: dict[str, Any] = {"network": network, "optimiser": optimiser, "schedule": schedule}
    if checkpoint and checkpoint.exists():
        for name, state in torch.load(checkpoint, "cpu", weights_only=True).items():
            parts[name].load_state_dict(state)
    network.train()
    saved_at = time.monotonic()
    for step in track(range(schedule.last_epoch, steps), title):
        optimiser.zero_grad()
        torch.autograd.backward(loss_at(step))
        optimiser.step()
        schedule.step()
        if checkpoint and (time.monotonic() - saved_at > CHECKPOINT_EVERY_S or step + 1 == steps):
            partial = checkpoint.with_suffix(".partial")
            torch.save({name: part.state_dict() for name, part in parts.items()}, partial)
            partial.replace(checkpoint)
            saved_at = time.monotonic()
    network.eval()
