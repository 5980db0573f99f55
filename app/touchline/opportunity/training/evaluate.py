"""Judges forecasts on matches that they never saw, with intervals from resampling whole matches."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score

from touchline.football.pitch import GOAL_X
from touchline.opportunity.training.moments import Moment, outcomes

Chances = NDArray[np.float64]
Happened = NDArray[np.bool_]

BASELINE = "Ball position alone"
RESAMPLES = 300
BINS = 20


def auc(happened: Happened, chances: Chances) -> float:
    return float(roc_auc_score(happened, chances)) if 0 < happened.mean() < 1 else np.nan


def log_loss(happened: Happened, chances: Chances) -> float:
    return float(-np.log(np.where(happened, chances, 1 - chances).clip(1e-4)).mean())


def calibration_error(happened: Happened, chances: Chances) -> float:
    excess = np.bincount((chances * BINS).astype(int), chances - happened)
    return float(np.abs(excess).sum() / len(chances))


def ball_baseline(training: Sequence[Moment], test: Sequence[Moment]) -> Chances:
    def place(moments: Sequence[Moment]) -> Chances:
        x, y = np.array([moment.scene.ball[0] for moment in moments], float).T
        return np.column_stack([x, y, np.hypot(GOAL_X - x, y)])

    trees = HistGradientBoostingClassifier(
        max_iter=250,
        learning_rate=0.04,
        max_leaf_nodes=15,
        min_samples_leaf=80,
        early_stopping=False,
    )
    trees.fit(place(training), outcomes(training)[:, 0])
    return np.asarray(trees.predict_proba(place(test))[:, 1])


def score_table(test: Sequence[Moment], forecasts: Mapping[str, Chances]) -> str:
    """As Markdown, for the team with the ball. `forecasts` includes the baseline."""
    happened, matches = outcomes(test)[:, 0], np.array([moment.match for moment in test])
    by_match = [np.flatnonzero(matches == match) for match in np.unique(matches)]
    draws = np.random.default_rng(0).integers(len(by_match), size=(RESAMPLES, len(by_match)))
    samples = [
        np.arange(len(test)),
        *(np.concatenate([by_match[i] for i in draw]) for draw in draws),
    ]

    def measure(metric: Callable[[Happened, Chances], float], chances: Chances) -> Chances:
        return np.array([metric(happened[rows], chances[rows]) for rows in samples])

    def cell(values: Chances) -> str:
        low, high = np.nanpercentile(values[1:], [2.5, 97.5])
        return f"{values[0]:.4f}" + (f" ({low:.3f} to {high:.3f})" if low < high else "")

    base_auc, base_loss = (measure(metric, forecasts[BASELINE]) for metric in (auc, log_loss))
    lines = [
        "| | AUC | AUC over the ball's | Log loss ÷ the ball's | Calibration error |",
        "|---" * 5 + "|",
    ]
    for name, chances in forecasts.items():
        ranking, loss, error = (measure(m, chances) for m in (auc, log_loss, calibration_error))
        cells = map(cell, (ranking, ranking - base_auc, loss / base_loss, error))
        lines.append(f"| {name} | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"
