"""Nothing leaves the machine."""

import os
import subprocess
import sys

import pytest

# An audit hook sees Python's calls before they happen, and stops them. Native telemetry shows by
# the identity files that it keeps in the home folder.
SCORE_UNDER_WATCH = """
import os, sys

def watch(event, arguments):
    if event.startswith(("socket.connect", "socket.getaddr", "socket.send", "urllib", "os.fork")):
        os.write(2, f"OUTGOING {event}".encode())
        raise OSError(event)

sys.addaudithook(watch)
import numpy as np
from touchline.opportunity import image, runtimes
from touchline.resources import MODELS

runtime = getattr(runtimes, sys.argv[1])(MODELS / "opportunity" / runtimes.INT8_FILE)
logits = runtime(np.zeros((1, 3, image.HEIGHT, image.WIDTH), np.uint8))
print(logits.shape, "openvino_telemetry" in sys.modules)
"""


@pytest.mark.parametrize("runtime", ["cpu_runtime", "onnx_runtime"])
def test_the_runtimes_report_nothing(tmp_path, runtime):
    environment = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}  # CI would quieten OpenVINO
    command = [sys.executable, "-c", SCORE_UNDER_WATCH, runtime]
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.stdout == "(1, 2) False\n", result.stderr
    assert "OUTGOING" not in result.stderr
    assert list(tmp_path.iterdir()) == []
