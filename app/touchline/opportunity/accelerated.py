"""GoogLeNet on a GPU: drawn on the device, in half precision, replayed as CUDA graphs.

It runs on the CPU too, without the graphs, which is how all the rest is tested.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.fusion import fuse_conv_bn_eval
from torchvision.models.googlenet import BasicConv2d

from touchline.opportunity.image import BACKGROUND, CROP, ink
from touchline.opportunity.network import OpportunityNet, load_network
from touchline.tracking.scene import Scene

# A graph has one batch size, so a batch is padded to the next of these.
BATCHES = (1, 2, 4, 8, 16, 32, 64)
WARM_UPS = 3


class Accelerated:
    def __init__(self, weights: Path, device: str, precision: torch.dtype = torch.half) -> None:
        network = _fused(load_network(weights)).to(device, precision).requires_grad_(False)
        self._network = network.to(memory_format=torch.channels_last)
        self._background = torch.tensor(BACKGROUND, device=device)
        self._canvas = torch.zeros((BATCHES[-1], *BACKGROUND.shape), device=device)
        prepare = self._captured if device == "cuda" else lambda size: lambda: self._run(size)
        self._runs = {size: prepare(size) for size in reversed(BATCHES)}

    def __call__(self, scenes: Sequence[Scene]) -> NDArray[np.float32]:
        """Up to 64 at a time."""
        size = next(size for size in BATCHES if size >= len(scenes))
        self.stamp(scenes, size)
        return self._runs[size]()[: len(scenes)].cpu().numpy()

    def stamp(self, scenes: Sequence[Scene], size: int) -> None:
        places, shades = (torch.from_numpy(part).to(self._canvas.device) for part in ink(scenes))
        self._canvas[:size].zero_().view(-1).scatter_reduce_(0, places, shades, "amax")

    def images(self, size: int) -> Tensor:
        return (self._canvas[:size] + self._background)[CROP].to(torch.uint8)

    def _run(self, size: int) -> Tensor:
        logits: Tensor = self._network(self.images(size))
        return logits.float()

    def _captured(self, size: int) -> Callable[[], Tensor]:
        """One launch in place of some hundreds, which at these sizes take longer than the work."""
        torch.backends.cudnn.benchmark = True
        aside = torch.cuda.Stream()  # type: ignore[no-untyped-call]
        aside.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(aside):
            for _ in range(WARM_UPS):
                self._run(size)
        torch.cuda.current_stream().wait_stream(aside)
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            logits = self._run(size)

        def replay() -> Tensor:
            graph.replay()
            return logits

        return replay


def _fused(network: OpportunityNet) -> OpportunityNet:
    """Batch norm goes into the convolutions while the weights are still in full precision."""
    for block in network.modules():
        if isinstance(block, BasicConv2d):
            block.conv, block.bn = fuse_conv_bn_eval(block.conv, block.bn), torch.nn.Identity()
    return network
