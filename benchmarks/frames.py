"""From a frame's text to both teams' chances on one core, beside the ready-made pipelines.

python -m benchmarks.frames
"""

import json
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks import stock
from touchline.opportunity.runtimes import onnx_runtime, openvino_runtime
from touchline.opportunity.scorer import Scorer
from touchline.opportunity.training.export import quantise
from touchline.settings import load_settings
from touchline.tracking.messages import parse_frame
from touchline.tracking.window import Window

ROUNDS, FRAMES_A_ROUND = 10, 30


def main(folder: Path) -> None:
    texts = [stock.frame_text(number) for number in range(ROUNDS * FRAMES_A_ROUND)]
    full, int8 = stock.export(folder / "stock.onnx"), folder / "int8.onnx"
    quantise(full, int8, (stock.as_input(json.loads(text)) for text in texts[::20]))
    scorer, window = Scorer(load_settings().model_dir, "cpu"), Window()
    on_onnx, on_openvino = onnx_runtime(full), openvino_runtime(int8)
    ways = {
        "Touchline": lambda text: scorer.predict(1, 0, window.push(parse_frame(text))),
        "ONNX Runtime fp32": lambda text: on_onnx(stock.as_input(json.loads(text))),
        "OpenVINO int8": lambda text: on_openvino(stock.as_input(json.loads(text))),
    }
    times = {name: [] for name in ways}
    # They take turns, so that a busy spell of the machine falls on all of them.
    for first in range(0, len(texts), FRAMES_A_ROUND):
        for name, way in ways.items():
            for text in texts[first : first + FRAMES_A_ROUND]:
                start = time.perf_counter()
                way(text)
                times[name].append(1000 * (time.perf_counter() - start))
    for name, taken in times.items():
        ratio = np.median(taken) / np.median(times["Touchline"])
        print(f"{name}: {np.median(taken):.1f} ms, {ratio:.1f} times Touchline's")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
