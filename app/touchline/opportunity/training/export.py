"""Writes trained networks as the files that are served."""

import logging
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import save
from torch import Tensor, nn

from touchline.opportunity.geometry import Floats, ball_features, player_features
from touchline.opportunity.image import draw
from touchline.opportunity.network import OpportunityNet, load_network
from touchline.opportunity.runtimes import (
    ATTENTION_FILE,
    INT8_FILE,
    WEIGHTS_FILE,
    silence_telemetry,
)
from touchline.opportunity.training.attention import Committee
from touchline.opportunity.training.distil import draw_odds
from touchline.opportunity.training.moments import Moment

RANGE_IMAGES = 256


def save_weights(network: nn.Module, file: Path, precision: torch.dtype) -> None:
    weights = {
        name: (value.to(precision) if value.is_floating_point() else value).contiguous()
        for name, value in network.state_dict().items()
    }
    file.write_bytes(save(weights))


class _RowLinear(nn.Module):
    """Several linear layers, each for its own row of the batch."""

    def __init__(self, layers: Sequence[Any]) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.stack([layer.weight.T for layer in layers]))
        self.bias = nn.Parameter(torch.stack([layer.bias[None] for layer in layers]))

    def forward(self, rows: Tensor) -> Tensor:
        if rows.dim() == 2:
            return (rows[:, None] @ self.weight + self.bias)[:, 0]
        return rows @ self.weight + self.bias


class _Stacked(nn.Module):
    """A committee for one scene, with its members as the batch: a tenth of the operations."""

    def __init__(self, committee: Committee) -> None:
        super().__init__()
        members = list(committee.members)
        self.ball_net, self.all, self.size = committee.ball_net, deepcopy(members[0]), len(members)
        for name, layer in members[0].named_modules():
            if isinstance(layer, nn.Linear):
                layers = [member.get_submodule(name) for member in members]
                self.all.set_submodule(name, _RowLinear(layers))

    def forward(self, ball: Tensor, players: Tensor) -> Tensor:
        known: Tensor = self.ball_net(ball)
        corrections: Tensor = self.all(known.repeat(self.size, 1), players.repeat(self.size, 1, 1))
        return known[:, :2] + corrections.mean(dim=0, keepdim=True)[:, :2]


def export_committee(committee: Committee, example: Moment, folder: Path) -> None:
    scenes = [example.scene]
    _to_onnx(
        _Stacked(committee),
        folder / ATTENTION_FILE,
        ball=ball_features(scenes),
        players=player_features(scenes),
    )


def export_googlenet(
    network: OpportunityNet, moments: Sequence[Moment], logits: Floats, folder: Path
) -> None:
    save_weights(network, folder / WEIGHTS_FILE, torch.half)
    # The int8 ranges must cover the rare dangerous moments as well as the many quiet ones.
    rows = np.random.default_rng(0).choice(len(moments), RANGE_IMAGES, p=draw_odds(logits))
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch, "full.onnx")
        _to_onnx(load_network(folder / WEIGHTS_FILE), full, images=draw(moments[0].scene)[None])
        quantise(full, folder / INT8_FILE, (draw(moments[row].scene)[None] for row in rows))


def quantise(full: Path, int8: Path, images: Iterator[NDArray[Any]]) -> None:
    silence_telemetry()
    from onnxruntime import quantization

    class Images:
        def get_next(self) -> dict[str, Any] | None:
            return next(({"images": image} for image in images), None)

    logging.getLogger().setLevel(logging.ERROR)  # the quantiser's advice does not apply here
    quantization.quantize_static(
        full,
        int8,
        Images(),
        # The last layer stays in floating point, or the chances would move in steps.
        op_types_to_quantize=["Conv", "Relu", "MaxPool", "Concat"],
        activation_type=quantization.QuantType.QUInt8,
        per_channel=True,
        reduce_range=True,  # 8-bit weights overflow on x86 CPUs without VNNI
    )


def _to_onnx(network: nn.Module, file: Path, **inputs: NDArray[Any]) -> None:
    # The older exporter needs no further package.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        examples = tuple(map(torch.tensor, inputs.values()))
        torch.onnx.export(network, examples, file, input_names=list(inputs), dynamo=False)
