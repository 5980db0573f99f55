"""Runs the shipped networks: a batch of each input in, two logits for each row out."""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from touchline.errors import Refused
from touchline.opportunity.image import draw
from touchline.tracking.scene import Scene

Runtime = Callable[..., NDArray[np.float32]]

INT8_FILE = "googlenet.int8.onnx"
WEIGHTS_FILE = "googlenet.safetensors"
ATTENTION_FILE = "attention.onnx"
CPU_BATCH = 4  # saves trips to the bus under load, and adds little delay


class Viewer(NamedTuple):
    """GoogLeNet with its drawing: scenes in, two logits for each out."""

    look: Callable[[Sequence[Scene]], NDArray[np.float32]]
    batch: int  # the most scenes that it should be given at once
    device: str


def load_googlenet(folder: Path, device: str) -> Viewer:
    # Importing torch takes seconds, so `auto` first looks for the driver's own tool.
    if (device == "cuda" or (device == "auto" and shutil.which("nvidia-smi"))) and _has_cuda():
        import torch

        from touchline.opportunity.accelerated import BATCHES, Accelerated

        network = Accelerated(folder / WEIGHTS_FILE, "cuda")
        return Viewer(network, BATCHES[-1], f"{torch.cuda.get_device_name()}, half precision")
    if device == "cuda":
        raise Refused("device", "CUDA needs an NVIDIA GPU and Touchline's `gpu` extra")
    run = cpu_runtime(folder / INT8_FILE)
    return Viewer(
        lambda scenes: np.concatenate([run(draw(scene)[None]) for scene in scenes]),
        CPU_BATCH,
        "CPU, int8",
    )


def cpu_runtime(file: Path) -> Runtime:
    # Only x86-64 installs OpenVINO: on Arm it would run int8 as floating point.
    return openvino_runtime(file) if find_spec("openvino") else onnx_runtime(file)


def _has_cuda() -> bool:
    if not find_spec("torchvision"):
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
    # Filling its own buffers skips the wrapper's conversions of the inputs.
    slots, output = [tensor.data for tensor in request.input_tensors], request.get_output_tensor(0)

    def run(*inputs: NDArray[np.generic]) -> NDArray[np.float32]:
        for slot, given in zip(slots, inputs, strict=True):
            slot[...] = given
        request.infer()
        return np.array(output.data)

    return run


def onnx_runtime(file: Path) -> Runtime:
    silence_telemetry()
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
    names = [given.name for given in session.get_inputs()]
    return lambda *inputs: session.run(None, dict(zip(names, inputs, strict=True)))[0]
