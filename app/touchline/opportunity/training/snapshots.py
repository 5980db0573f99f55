"""Reads a folder of snapshots: `index.csv`, and one Parquet file of on-ball actions a match."""

from dataclasses import replace
from itertools import pairwise
from math import inf, isnan
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from touchline.football.events import Incident
from touchline.football.frames import Frame, Player
from touchline.football.pitch import SIDES
from touchline.opportunity.scorer import HORIZON_S
from touchline.opportunity.training.moments import Recording, Sample
from touchline.tracking.resample import Interpolated

FLIGHT_S = (0.7, 4.0)
_CONTROLLED = ["pass", "receive", "cross", "carry", "shot"]


def snapshot_files(folder: Path, split: str) -> list[Path]:
    """The matches that the index marks `train`, or `test`."""
    index = pd.read_csv(folder / "index.csv")
    return [folder / f"{name}.parquet" for name in index.match[index.split == split]]


def read_snapshots(path: Path) -> Recording:
    table = pd.read_parquet(path)
    shots = _incidents(table[(table.action == "shot") & (table.restart != "penalty")])
    instants = table.drop_duplicates(["period", "time_s"], keep="last")
    samples = [_sample(row) for row in instants.to_dict("records")]
    return Recording(path.stem, samples, shots, _losses(table, shots))


def with_flights(recording: Recording) -> Recording:
    """Adds a frame part of the way between close actions. Snapshots never show the ball in flight,
    and a live feed mostly does."""
    random, samples = np.random.default_rng(0), []
    for sample, following in pairwise(recording.samples):
        samples.append(sample)
        start, end = sample.frame, following.frame
        wait_s = end.seconds - start.seconds
        if sample.use and end.possession and FLIGHT_S[0] < wait_s < FLIGHT_S[1]:
            between = Interpolated([start, end], inf).at(
                start.seconds + random.uniform(0.2, 0.8) * wait_s
            )
            samples.append(Sample(between, use=True, observed=False))
    return replace(recording, samples=[*samples, *recording.samples[-1:]])


def _incidents(rows: pd.DataFrame) -> list[Incident]:
    return [Incident(*row) for row in zip(rows.period, rows.time_s, rows.team, strict=True)]


def _losses(table: pd.DataFrame, shots: list[Incident]) -> list[Incident]:
    rows = table[table.action.isin(_CONTROLLED)]
    forward = np.where((rows.team == "home") == rows.home_attacks_right, 1, -1) * rows.ball_x
    lost = (rows.team != rows.team.shift(-1)) & (rows.period == rows.period.shift(-1))
    return [
        loss
        for loss in _incidents(rows[lost & (forward > 0)])
        if not any(
            (shot.period, shot.team) == (loss.period, loss.team)
            and abs(shot.seconds - loss.seconds) <= HORIZON_S
            for shot in shots
        )
    ]


def _sample(row: dict[Any, Any]) -> Sample:
    players = [
        Player(side, str(number), x, y, number == row[f"{side}_keeper"])
        for side in SIDES
        for number, x, y in zip(
            *(row[f"{side}_{name}"].tolist() for name in ("number", "x", "y")), strict=True
        )
    ]
    team = row["team"] if row["team"] in SIDES else None
    ball = None if isnan(row["ball_x"]) else (row["ball_x"], row["ball_y"])
    frame = Frame(row["period"], row["time_s"], row["home_attacks_right"], ball, players, team)
    seen = np.concatenate([row["home_seen"], row["away_seen"]])
    return Sample(frame, use=team is not None and row["action"] != "shot", seen=seen)
