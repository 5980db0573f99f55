"""Checks the GPU path against the CPU, and times it beside Pillow and eager torch.

PYTHONPATH=app python -m benchmarks.gpu [--device cpu]

It needs only numpy, torch, torchvision, safetensors and Pillow, so it covers GoogLeNet and its
drawing; the attention networks stay on the CPU. It exits with 1 if the chances differ.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable

import numpy as np
import torch

from benchmarks import stock
from touchline.football.frames import Frame, Player
from touchline.opportunity.accelerated import Accelerated
from touchline.opportunity.image import draw
from touchline.opportunity.network import load_network
from touchline.opportunity.runtimes import WEIGHTS_FILE
from touchline.opportunity.scorer import Calibration
from touchline.resources import MODELS
from touchline.tracking.window import Window

FOLDER = MODELS / "opportunity"
TOLERANCE = 0.005  # of a probability


def as_frame(message: dict) -> Frame:
    players = [Player(**player) for player in message["players"]]
    return Frame(**message | {"ball": tuple(message["ball"].values()), "players": players})


def median_ms(work: Callable[[list], object], batch: list, repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work(batch)
        times.append(1000 * (time.perf_counter() - start))
    return float(np.median(times))


@torch.inference_mode()
def main(device: str, batch: int, repeats: int) -> bool:
    messages = [json.loads(stock.frame_text(number, hz=2)) for number in range(batch)]
    scenes = list(map(Window().push, map(as_frame, messages)))
    ours, line = Accelerated(FOLDER / WEIGHTS_FILE, device), Calibration.load(FOLDER)
    on_cpu = load_network(FOLDER / WEIGHTS_FILE)(torch.tensor(np.stack(list(map(draw, scenes)))))

    def chances(logits: np.ndarray) -> np.ndarray:
        return 1 / (1 + np.exp(-(logits * line.googlenet_scale + line.googlenet_offset)))

    expected = chances(on_cpu.numpy())
    sizes = sorted({1, min(3, batch), batch})
    worst = max(np.abs(chances(ours(scenes[:n])) - expected[:n]).max() for n in sizes)
    print(f"Chances differ from the CPU's by at most {worst:.5f}; the tolerance is {TOLERANCE}")

    network = stock.network().to(device, torch.half, memory_format=torch.channels_last)

    def eager(frames: list[dict]) -> object:
        images = torch.from_numpy(np.stack(list(map(stock.picture, frames)))).to(device)
        return network(images.permute(0, 3, 1, 2).half() / 255).cpu()

    for size in (1, batch):
        ours_ms = median_ms(ours, scenes[:size], repeats)
        eager_ms = median_ms(eager, messages[:size], repeats)
        print(
            f"Batch {size}: {ours_ms:.2f} ms, {1000 * size / ours_ms:.0f} frames a second; "
            f"eager {eager_ms:.2f} ms; {eager_ms / ours_ms:.1f} times as fast"
        )
    return bool(worst <= TOLERANCE)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
    parser.add_argument("--batch", type=int, choices=range(1, 65), default=64, metavar="1..64")
    parser.add_argument("--repeats", type=int, default=100)
    options = parser.parse_args()
    if options.device == "cuda" and not torch.cuda.is_available():
        sys.exit("torch finds no CUDA device. With --device cpu, all but the CUDA calls run.")
    sys.exit(not main(**vars(options)))
