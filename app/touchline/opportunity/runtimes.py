"""Runs the shipped GoogLeNet: bytes of one image in, two logits out."""

import os
import shutil
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from touchline.errors import Refused

Runtime = Callable[[NDArray[np.uint8]], NDArray[np.float32]]

INT8_FILE = "googlenet.int8.onnx"
WEIGHTS_FILE = "googlenet.safetensors"


def load_runtime(folder: Path, device: str) -> Runtime:
    if device != "cpu" and _has_cuda():
        return torch_runtime(folder, "cuda")
    if device == "cuda":
        raise Refused("device", "CUDA needs an NVIDIA GPU and Touchline's `gpu` extra")
    # Only x86-64 installs OpenVINO: on Arm it would run int8 as floating point.
    return openvino_runtime(folder) if find_spec("openvino") else onnx_runtime(folder)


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


def openvino_runtime(folder: Path) -> Runtime:
    silence_telemetry()
    import openvino

    # One thread leaves the other cores to tagging, and f32 gives every CPU the same answers.
    options = {
        "INFERENCE_NUM_THREADS": 1,
        "INFERENCE_PRECISION_HINT": "f32",
        "ENABLE_CPU_PINNING": False,
    }
    model = openvino.Core().compile_model(folder / INT8_FILE, "CPU", options)
    request = model.create_infer_request()
    return lambda image: request.infer(image[None], share_inputs=True)[0][0]


def onnx_runtime(folder: Path) -> Runtime:
    silence_telemetry()
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / INT8_FILE, options, ["CPUExecutionProvider"])
    return lambda image: session.run(None, {"images": image[None]})[0][0]


def torch_runtime(folder: Path, device: str) -> Runtime:
    import torch

    from touchline.opportunity.network import load_network

    network = load_network(folder / WEIGHTS_FILE).to(device)

    def run(image: NDArray[np.uint8]) -> NDArray[np.float32]:
        with torch.inference_mode():
            logits: NDArray[np.float32] = (
                network(torch.tensor(image[None], device=device))[0].cpu().numpy()
            )
        return logits

    return run
