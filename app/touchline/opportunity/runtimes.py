"""Runs the shipped networks: a batch of each input in, two logits for each row out."""

import os
import shutil
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from touchline.errors import Refused

Runtime = Callable[..., NDArray[np.float32]]

INT8_FILE = "googlenet.int8.onnx"
WEIGHTS_FILE = "googlenet.safetensors"
ATTENTION_FILE = "attention.onnx"


def load_googlenet(folder: Path, device: str) -> Runtime:
    if device != "cpu" and _has_cuda():
        return torch_runtime(folder / WEIGHTS_FILE, "cuda")
    if device == "cuda":
        raise Refused("device", "CUDA needs an NVIDIA GPU and Touchline's `gpu` extra")
    return cpu_runtime(folder / INT8_FILE)


def cpu_runtime(file: Path) -> Runtime:
    # Only x86-64 installs OpenVINO: on Arm it would run int8 as floating point.
    return openvino_runtime(file) if find_spec("openvino") else onnx_runtime(file)


def _has_cuda() -> bool:
    # Importing torch takes seconds, so first look for the driver's own tool.
    if not (shutil.which("nvidia-smi") and find_spec("torchvision")):
        return False
    import torch

    return torch.cuda.is_available()


def silence_telemetry() -> None:
    """Call before importing OpenVINO or ONNX Runtime, which would both report their use."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    sys.modules.setdefault("openvino.tools.ovc", None)  # type: ignore[arg-type]


def openvino_runtime(file: Path) -> Runtime:
    silence_telemetry()
    import openvino

    # One thread leaves the other cores to tagging, and f32 gives every CPU the same answers.
    options = {
        "INFERENCE_NUM_THREADS": 1,
        "INFERENCE_PRECISION_HINT": "f32",
        "ENABLE_CPU_PINNING": False,
    }
    request = openvino.Core().compile_model(file, "CPU", options).create_infer_request()
    return lambda *inputs: request.infer(inputs)[0]


def onnx_runtime(file: Path) -> Runtime:
    silence_telemetry()
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
    names = [given.name for given in session.get_inputs()]
    return lambda *inputs: session.run(None, dict(zip(names, inputs, strict=True)))[0]


def torch_runtime(weights: Path, device: str) -> Runtime:
    import torch

    from touchline.opportunity.network import load_network

    network = load_network(weights).to(device)

    def run(images: NDArray[np.uint8]) -> Any:
        with torch.inference_mode():
            return network(torch.tensor(images, device=device)).cpu().numpy()

    return run
