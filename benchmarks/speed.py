"""Times Touchline beside the ready-made alternatives, in one run. Needs `train` and `dev`.

python benchmarks/speed.py WYSCOUT_FOLDER
"""

import json
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from kloppy import wyscout
from PIL import Image, ImageDraw
from torchvision.models import GoogLeNet

from touchline.opportunity.runtimes import onnx_runtime
from touchline.opportunity.scorer import Scorer
from touchline.settings import load_settings
from touchline.tracking.messages import parse_frame
from touchline.tracking.window import Window

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.samples import attack, event, random_events
from tests.support.server import TOUCHLINE, Server, receive

FRAMES = [json.dumps(frame) for frame in attack(seconds=8, hz=25)]


def median_ms(title: str, work: Callable[[Any], object], inputs: Iterable[Any]) -> float:
    times = []
    for given in inputs:
        start = time.perf_counter()
        work(given)
        times.append(1000 * (time.perf_counter() - start))
    print(f"{title}: {np.median(times):.1f} ms")
    return float(np.median(times))


def frames(folder: Path) -> None:
    """From a frame's text to both teams' chances, on one core."""
    scorer, window = Scorer(load_settings().model_dir, "cpu"), Window()
    ours = median_ms(
        "Frame, Touchline",
        lambda text: scorer.predict(1, 0, window.push(parse_frame(text))),
        FRAMES,
    )
    stock = GoogLeNet(num_classes=2, aux_logits=False, init_weights=True).eval()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            stock, (torch.zeros(1, 3, 256, 256),), folder / "stock.onnx", dynamo=False
        )
    network = onnx_runtime(folder / "stock.onnx")

    def ready_made(text: str) -> None:
        frame, image = json.loads(text), Image.new("RGB", (256, 256))
        pen = ImageDraw.Draw(image)
        for thing in (frame["ball"], *frame["players"]):
            x, y = 128 + 2.4 * thing["x"], 128 - 3.7 * thing["y"]
            colour = {"home": "red", "away": "blue"}.get(thing.get("team"), "green")
            pen.rectangle((x - 3, y - 3, x + 3, y + 3), colour)
        network(np.asarray(image, np.float32).transpose(2, 0, 1)[None] / 255)

    theirs = median_ms("Frame, Pillow and stock GoogLeNet on ONNX Runtime", ready_made, FRAMES)
    print(f"  {theirs / ours:.1f} times as fast")


def imports(season: Path, server: Server) -> None:
    def touchline(_: object) -> None:
        subprocess.run(
            [*TOUCHLINE, "import", season], env=server.settings, check=True, capture_output=True
        )

    def kloppy(_: object) -> None:
        for file in season.rglob("events/*.json"):
            wyscout.load(event_data=file, data_version="V2")

    ours = median_ms("Season, Touchline's import", touchline, [0])
    print(
        f"  {median_ms('Season, kloppy merely loading it', kloppy, [0]) / ours:.1f} times as fast"
    )


def routes(server: Server) -> None:
    for size in (2000, 20_000):
        match, events = server.new_match(), random_events(size, size)
        batches = [events[start : start + 2000] for start in range(0, size, 2000)]
        print(f"A match of {size} events:")
        median_ms("  Post 2,000 events", lambda batch, match=match: match.add(*batch), batches)
        median_ms("  Post one event", match.add, (event() for _ in range(100)))
        for path in ("/aggregates", "/events", "/halftime", "/prediction"):
            median_ms(f"  Get {path}", match.get, [path] * 20)
    with match.socket("live") as live, match.socket("feed") as feed:
        median_ms(
            "Feed socket to dashboard socket",
            lambda text: feed.send(text) or receive(live, "prediction"),
            FRAMES,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as running:
        frames(Path(scratch))
        imports(Path(sys.argv[1]), running)
        routes(running)
