"""Trains a whole model, from matches to a folder that the server can be pointed at."""

import hashlib
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from rich.progress import track

from touchline.errors import Refused
from touchline.football.events import Event
from touchline.opportunity.runtimes import WEIGHTS_FILE
from touchline.opportunity.scorer import Scorer
from touchline.opportunity.training.calibrate import calibrate
from touchline.opportunity.training.distil import distil
from touchline.opportunity.training.evaluate import BASELINE, ball_baseline, score_table
from touchline.opportunity.training.export import export_committee, export_googlenet, save_weights
from touchline.opportunity.training.moments import Moment, label, outcomes
from touchline.opportunity.training.pretrain import BALL_FILE, load_ball_net, pretrain
from touchline.opportunity.training.reliability import reliability_svg
from touchline.opportunity.training.sources import Reader, Source
from touchline.opportunity.training.teacher import teach


def read_moments(readers: Sequence[Reader], purpose: str) -> list[Moment]:
    moments = [
        m for read in track(readers, f"Reading matches to {purpose} on") for m in label(read())
    ]
    if not moments or not outcomes(moments)[:, 0].any():
        raise Refused(
            "data", f"the matches to {purpose} on hold no shot with play in view before it"
        )
    return moments


def train_model(
    source: Source,
    events: Iterable[Sequence[Event]] | None,
    out: Path,
    steps: int,
    in_use: Path,
    fresh: bool,
) -> str:
    """Gives the report. Without `events`, the ball network stays the one in use."""
    if out.resolve() == in_use.resolve():
        raise Refused("--out", "it holds the model in use; choose another folder")
    training, test = read_moments(source.train, "train"), read_moments(source.test, "test")
    out.mkdir(parents=True, exist_ok=True)
    ball_net = pretrain(events) if events else load_ball_net(in_use)
    save_weights(ball_net, out / BALL_FILE, torch.float32)

    # Only a run on the same data, with the same options, may resume from these.
    work = hashlib.sha256((out / BALL_FILE).read_bytes() + repr((steps, fresh)).encode())
    work.update(np.array([(m.seconds, *m.until_shot_s, *m.scene.ball[0]) for m in training]).data)
    checkpoints = out / "checkpoints" / work.hexdigest()[:12]
    checkpoints.mkdir(parents=True, exist_ok=True)

    committee, held_out = teach(training, ball_net, checkpoints)
    export_committee(committee, training[0], out)
    start = None if fresh else in_use / WEIGHTS_FILE
    network = distil(training, held_out, steps, checkpoints / "googlenet.pt", start)
    export_googlenet(network, training, held_out, out)
    calibrate(training, held_out, out)
    table = report(training, test, out, in_use)
    shutil.rmtree(checkpoints.parent)
    return table


def report(
    training: Sequence[Moment], test: Sequence[Moment], out: Path, in_use: Path | None
) -> str:
    def scored(folder: Path, title: str) -> np.ndarray:
        scorer = Scorer(folder, "cpu")
        return np.array([scorer.chances(moment.scene)[:, 0] for moment in track(test, title)]).T

    forecasts = {BASELINE: ball_baseline([m for m in training if m.observed], test)}
    if in_use:
        forecasts["Model in use"] = scored(in_use, "Testing the model in use")[0]
    served, forecasts["GoogLeNet alone"] = scored(out, "Testing the new model")
    table = score_table(test, forecasts | {"Served": served})
    (out / "report.md").write_text(table, "utf-8")
    (out / "reliability.svg").write_text(reliability_svg(outcomes(test)[:, 0], served))
    return table
