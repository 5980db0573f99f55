"""The teacher: trees and a small network on geometry, whose smooth answers GoogLeNet copies.

A thousand shots are too few to teach GoogLeNet football from pixels, but they do fit models on
features, and those can score every image.
"""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import GroupKFold
from torch import nn

from touchline.opportunity.training.geometry import Floats, features
from touchline.opportunity.training.moments import HORIZON_S, Moment, outcomes

FOLDS = 8
# Shots at other horizons are extra lessons for the network; the first is the one served.
HORIZONS_S = (HORIZON_S, 3.0, 6.0, 15.0, 25.0)


def held_out_logits(moments: Sequence[Moment]) -> Floats:
    """Moment, team: each match scored by teachers that never saw it."""
    table = features([moment.scene for moment in moments])
    labels = np.concatenate([outcomes(moments, horizon) for horizon in HORIZONS_S], axis=1)
    matches = [moment.match for moment in moments]
    logits = np.zeros((len(moments), 2), np.float32)
    for fit, held in GroupKFold(min(FOLDS, len(set(matches)))).split(table, groups=matches):
        lesson = table[fit], labels[fit], table[held]
        logits[held] = (_trees(*lesson) + _network(*lesson)) / 2
    return logits


def _trees(table: Floats, labels: NDArray[np.bool_], unseen: Floats) -> Floats:
    def fit(team: int, rounds: int) -> HistGradientBoostingClassifier:
        return HistGradientBoostingClassifier(
            max_iter=rounds,
            learning_rate=0.03,
            max_leaf_nodes=12,
            min_samples_leaf=150,
            max_features=0.2,
            l2_regularization=20,
            early_stopping=False,
            random_state=0,
        ).fit(table, labels[:, team])

    return np.column_stack([fit(*job).decision_function(unseen) for job in ((0, 250), (1, 120))])


def _network(table: Floats, labels: NDArray[np.bool_], unseen: Floats) -> Floats:
    torch.manual_seed(0)
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-6
    inputs, queries = (torch.tensor((x - mean) / spread).clip(-4, 4) for x in (table, unseen))
    targets = torch.tensor(labels, dtype=torch.float32)
    head = nn.Linear(64, targets.shape[1])
    head.bias.data = targets.mean(dim=0).logit(1e-4)
    network = nn.Sequential(
        *(nn.Dropout(0.1), nn.Linear(table.shape[1], 128), nn.SiLU(), nn.Dropout(0.3)),
        *(nn.Linear(128, 64), nn.SiLU(), head),
    )
    steps = max(7 * len(inputs) // 256, 10)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    for _ in range(steps):
        rows = torch.randint(len(inputs), (256,))
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(
            network(inputs[rows]), targets[rows]
        ).backward()
        optimiser.step()
        schedule.step()
    logits: Floats = network.eval()(queries)[:, :2].detach().numpy()
    return logits
