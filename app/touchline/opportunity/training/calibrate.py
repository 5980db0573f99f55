"""Fits the lines that turn the served networks' logits into honest chances."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path

import numpy as np
from rich.progress import track
from sklearn.linear_model import LogisticRegression

from touchline.opportunity.geometry import Floats
from touchline.opportunity.runtimes import load_googlenet
from touchline.opportunity.scorer import CALIBRATION_FILE, HORIZON_S, Calibration, blend
from touchline.opportunity.training.moments import Moment, outcomes, thinned

STOPPAGE_S = (5.0, 90.0)


def calibrate(moments: Sequence[Moment], held_out: Floats, folder: Path) -> None:
    """`held_out` has the logits of attention networks that never saw the moment's match, which
    are also all that GoogLeNet was told of that moment."""
    rows, weights = thinned(moments, 10)
    happened, network = outcomes(moments)[rows], load_googlenet(folder, "cpu").look
    seen = np.vstack([network([moments[row].scene]) for row in track(rows, "Calibrating")])

    def line(logits: Floats) -> tuple[list[float], list[float]]:
        fits = [
            LogisticRegression().fit(logits[:, [t]], happened[:, t], weights)
            if happened[:, t].any()
            else None
            for t in (0, 1)
        ]
        # A team that never shot leaves nothing to fit.
        scales = [float(fit.coef_[0, 0]) if fit else 1.0 for fit in fits]
        return scales, [float(fit.intercept_[0]) if fit else 0.0 for fit in fits]

    calibration = Calibration(*line(seen), *line(blend(seen, held_out[rows])), _stoppage(moments))
    (folder / CALIBRATION_FILE).write_text(json.dumps(asdict(calibration), indent=2) + "\n")


def _stoppage(moments: Sequence[Moment]) -> float:
    """Of the waits for restarts that brought a shot, the share within ten seconds of it."""
    within_s, waited_s = 1.0, 5.0  # a start that a few real stoppages outweigh
    for before, restart in pairwise(moments):
        wait_s, spare_s = restart.seconds - before.seconds, HORIZON_S - restart.until_shot_s[0]
        if STOPPAGE_S[0] < wait_s < STOPPAGE_S[1] and spare_s >= 0:
            within_s, waited_s = within_s + min(wait_s, spare_s), waited_s + wait_s
    return within_s / waited_s
