"""Writes a trained network as the files that are served: weights, int8 ONNX and calibration."""

import json
import logging
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from rich.progress import track
from safetensors.torch import save
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from touchline.opportunity.image import draw
from touchline.opportunity.network import OpportunityNet, load_network
from touchline.opportunity.runtimes import INT8_FILE, WEIGHTS_FILE, load_runtime, silence_telemetry
from touchline.opportunity.scorer import CALIBRATION_FILE
from touchline.opportunity.training.moments import Moment, outcomes

RANGE_IMAGES = 256


def export(
    network: OpportunityNet, moments: Sequence[Moment], teacher: NDArray[np.float32], folder: Path
) -> None:
    weights = {
        name: (value.half() if value.is_floating_point() else value).contiguous()
        for name, value in network.state_dict().items()
    }
    (folder / WEIGHTS_FILE).write_bytes(save(weights))
    # The int8 ranges must cover the rare dangerous moments as well as the many quiet ones.
    odds = np.sqrt(expit(teacher.astype(float)).sum(axis=1))
    rows = np.random.default_rng(0).choice(len(moments), RANGE_IMAGES, p=odds / odds.sum())
    images = [draw(moments[row].scene)[None] for row in rows]
    _quantise(load_network(folder / WEIGHTS_FILE), images, folder / INT8_FILE)


def _quantise(network: OpportunityNet, images: list[NDArray[np.uint8]], target: Path) -> None:
    silence_telemetry()
    from onnxruntime import quantization

    class Images:
        feeds = iter([{"images": image} for image in images])

        def get_next(self) -> dict[str, Any] | None:
            return next(self.feeds, None)

    logging.getLogger().setLevel(logging.ERROR)  # the quantiser's advice does not apply here
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        full = Path(scratch, "full.onnx")
        torch.onnx.export(
            network, (torch.tensor(images[0]),), full, input_names=["images"], dynamo=False
        )
        quantization.quantize_static(
            full,
            target,
            Images(),
            # The last layer stays in floating point, or the chances would move in steps.
            op_types_to_quantize=["Conv", "Relu", "MaxPool", "Concat"],
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
            reduce_range=True,  # 8-bit weights overflow on x86 CPUs without VNNI
        )


def calibrate(moments: Sequence[Moment], folder: Path) -> None:
    """Fit a line from the int8 network's logits to what happened."""
    runtime = load_runtime(folder, "cpu")
    logits = np.array([runtime(draw(moment.scene)) for moment in track(moments, "Calibrating")])
    fits = [
        LogisticRegression().fit(logits[:, [team]], happened)
        for team, happened in enumerate(outcomes(moments).T)
    ]
    line = {
        "scale": [float(fit.coef_[0, 0]) for fit in fits],
        "offset": [float(fit.intercept_[0]) for fit in fits],
    }
    (folder / CALIBRATION_FILE).write_text(json.dumps(line, indent=2) + "\n")
