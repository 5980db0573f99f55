"""Runs one experiment of the paper's Table 1, once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from pathlib import Path

import numpy as np
import torch
from sklearn.neighbors import KNeighborsClassifier
from torch import Tensor, nn

from touchline.opportunity.training.loop import best_device, train
from touchline.opportunity.training.paper import networks
from touchline.opportunity.training.paper.dataset import Example

BATCH = 8
NEIGHBOURS = 25


@dataclass(frozen=True)
class Experiment:
    title: str
    published: dict[str, str]  # the paper's accuracy in percent, by solver
    network: Callable[[], nn.Module] | None = None
    enhanced: bool = False
    rate: float = 0.001
    epochs: int = 8


def _googlenet(pretrained: bool, enhanced: bool, nesterov: str, sgd: str) -> Experiment:
    start, images = (
        "pre-trained" if pretrained else "scratch",
        "enhanced" if enhanced else "original",
    )
    network = partial(networks.PaperGoogLeNet, pretrained)
    return Experiment(
        f"GoogLeNet {start}, {images}", {"nesterov": nesterov, "sgd": sgd}, network, enhanced
    )


def _three_layers(enhanced: bool, nesterov: str) -> Experiment:
    title = f"3-layer net, {'enhanced' if enhanced else 'original'}"
    return Experiment(title, {"nesterov": nesterov}, networks.ThreeLayerNet, enhanced, 0.00005, 2)


EXPERIMENTS = {
    "1a": _googlenet(False, False, "64.8 ± 2.4", "64.5 ± 2.8"),
    "1b": _googlenet(True, False, "63.3 ± 3.0", "62.6 ± 2.3"),
    "1c": _googlenet(False, True, "67.1 ± 2.7", "67.0 ± 3.0"),
    "1d": _googlenet(True, True, "65.4 ± 2.3", "66.0 ± 2.6"),
    "2a": _three_layers(False, "62.4 ± 2.1"),
    "2b": _three_layers(True, "62.8 ± 1.7"),
    "3": Experiment("k-nearest neighbours", {"none": "57.3 ± 1.2"}),
}

Classifier = Callable[[Sequence[Example]], list[bool]]


def accuracy(classify: Classifier, examples: Sequence[Example]) -> float:
    return float(np.mean(np.equal(classify(examples), [e.opportunity for e in examples])))


def fit_neighbours(examples: Sequence[Example]) -> Classifier:
    model = KNeighborsClassifier(NEIGHBOURS)
    model.fit([e.ball() for e in examples], [e.opportunity for e in examples])
    return lambda unseen: model.predict([e.ball() for e in unseen]).tolist()


def fit_network(
    experiment: Experiment,
    network: nn.Module,
    examples: Sequence[Example],
    solver: str,
    epochs: int,
    checkpoint: Path,
) -> Classifier:
    device = best_device()
    network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    per_epoch = ceil(len(examples) / BATCH)
    steps = epochs * per_epoch
    optimiser = torch.optim.SGD(
        network.parameters(),
        experiment.rate,
        0.9,
        weight_decay=0.0005,
        nesterov=solver == "nesterov",
        fused=True,
    )

    def pixels(batch: Sequence[Example]) -> Tensor:
        images = torch.tensor(
            np.stack([e.image(experiment.enhanced) for e in batch]), device=device
        )
        return images.float().contiguous(memory_format=torch.channels_last)

    def loss_at(step: int) -> Tensor:
        epoch, index = divmod(step, per_epoch)
        rows = np.random.default_rng(epoch).permutation(len(examples))[index * BATCH :][:BATCH]
        batch = [examples[row] for row in rows]
        labels = torch.tensor([int(e.opportunity) for e in batch], device=device)
        return networks.loss(network(pixels(batch)), labels)

    def classify(unseen: Sequence[Example]) -> list[bool]:
        with torch.inference_mode():
            batches = (unseen[start : start + BATCH] for start in range(0, len(unseen), BATCH))
            return torch.cat([network(pixels(b))[0].argmax(dim=1) for b in batches]).bool().tolist()

    schedule = torch.optim.lr_scheduler.StepLR(optimiser, ceil(steps / 3), gamma=0.1)
    train(experiment.title, network, schedule, steps, loss_at, checkpoint)
    return classify
