"""Rebuilds the paper's Table 1. Each finished run is kept as a file, so the work resumes."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.error import URLError

import numpy as np
import torch

from touchline.errors import Refused
from touchline.opportunity.training.paper.dataset import Example, examples
from touchline.opportunity.training.paper.experiments import (
    EXPERIMENTS,
    accuracy,
    fit_neighbours,
    fit_network,
)
from touchline.opportunity.training.snapshots import read_snapshots, snapshot_files

VALIDATION_SHARE = 1400 / 6300


@dataclass(frozen=True)
class Table:
    snapshots: Path
    folder: Path
    images: int
    most_epochs: int

    def rows(self, names: Sequence[str], solvers: Sequence[str], runs: int) -> Iterator[str]:
        """As Markdown."""
        if unknown := set(names) - set(EXPERIMENTS):
            raise Refused("--only", f"{unknown.pop()} is none of {', '.join(EXPERIMENTS)}")
        self.folder.mkdir(parents=True, exist_ok=True)
        yield "| Experiment | Solver | Paper (%) | Here (%) | Runs |\n|---|---|---|---|---|"
        for name in names or EXPERIMENTS:
            for solver, published in EXPERIMENTS[name].published.items():
                if solver in (*solvers, "none"):
                    ours = self._summary(name, solver, runs)
                    yield f"| {name}: {EXPERIMENTS[name].title} | {solver} | {published} | {ours} |"

    def _summary(self, name: str, solver: str, runs: int) -> str:
        try:
            percents = [100 * self._run(name, solver, run) for run in range(runs)]
        except URLError:
            return "not run: the ImageNet weights could not be downloaded | 0"
        spread = f" ± {np.std(percents, ddof=1):.1f}" if runs > 1 else ""
        return f"{np.mean(percents):.1f}{spread} | {runs}"

    def _run(self, name: str, solver: str, run: int) -> float:
        experiment = EXPERIMENTS[name]
        epochs = min(experiment.epochs, self.most_epochs)
        result = self.folder / f"{name}-{solver}-{self.images}x{epochs}-{run}.json"
        checkpoint = result.with_suffix(".pt")
        if not result.exists():
            torch.manual_seed(run)
            network = experiment.network() if experiment.network else None
            train, validation, test = splits(self.snapshots, self.images, run)
            if network:
                classify = fit_network(experiment, network, train, solver, epochs, checkpoint)
            else:
                classify = fit_neighbours(train)
            scores = {
                "validation": accuracy(classify, validation),
                "test": accuracy(classify, test),
            }
            result.write_text(json.dumps(scores))
            checkpoint.unlink(missing_ok=True)
        return float(json.loads(result.read_text())["test"])


@lru_cache(maxsize=1)
def splits(snapshots: Path, images: int, run: int) -> tuple[list[Example], ...]:
    """Training, validation and test examples. No match, and so no event, is in two."""
    random = np.random.default_rng(run)
    files = snapshot_files(snapshots, "train")
    files = [files[index] for index in random.permutation(len(files))]
    held = max(len(files) // 5, 1)
    parts = (files[held:], files[:held], snapshot_files(snapshots, "test"))
    sizes = (images, 2 * round(images * VALIDATION_SHARE / 2), images)
    return tuple(
        examples(map(read_snapshots, part), size, random)
        for part, size in zip(parts, sizes, strict=True)
    )
