"""The ready-made way to score a frame: a Pillow picture, and torchvision's GoogLeNet at 256×256."""

import json
import warnings
from math import cos, sin
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

SIZE = 256


def frame_text(number: int, hz: float = 25) -> str:
    """Of a made-up match in which 22 players and the ball never stop moving."""
    seconds = number / hz
    ball = {"x": round(40 * sin(seconds / 9), 2), "y": round(25 * sin(seconds / 4), 2)}
    players = [
        {
            "team": team,
            "id": str(shirt),
            "x": round(end * (45 - 5.5 * shirt) + 0.12 * ball["x"] * shirt**0.5, 2),
            "y": round(28 * sin(2.4 * shirt + end) + 4 * cos(seconds / 2 + shirt), 2),
            "keeper": shirt == 0,
        }
        for team, end in (("home", -1), ("away", 1))
        for shirt in range(11)
    ]
    possession = "home" if seconds // 14 % 2 else "away"
    when = {"period": 1 + int(seconds // 2700), "seconds": round(seconds % 2700, 3)}
    rest = {"home_attacks_right": True, "possession": possession, "ball": ball, "players": players}
    return json.dumps(when | rest)


def picture(frame: dict) -> np.ndarray:
    """Row, column, channel. It has no trails, which would only make it slower."""
    image = Image.new("RGB", (SIZE, SIZE))
    pen = ImageDraw.Draw(image)
    for thing in (frame["ball"], *frame["players"]):
        x, y = SIZE / 2 + 2.4 * thing["x"], SIZE / 2 - 3.7 * thing["y"]
        colour = {"home": "red", "away": "blue"}.get(thing.get("team"), "green")
        pen.rectangle((x - 3, y - 3, x + 3, y + 3), colour)
    return np.asarray(image)


def as_input(frame: dict) -> np.ndarray:
    return picture(frame).transpose(2, 0, 1)[None].astype(np.float32) / 255


def network():
    """With an output for each team, so that it too needs only one pass."""
    from torchvision.models import GoogLeNet

    return GoogLeNet(num_classes=2, aux_logits=False, init_weights=True).eval()


def export(file: Path) -> Path:
    import torch

    with warnings.catch_warnings(action="ignore"):
        example = (torch.zeros(1, 3, SIZE, SIZE),)
        torch.onnx.export(network(), example, file, input_names=["images"], dynamo=False)
    return file
