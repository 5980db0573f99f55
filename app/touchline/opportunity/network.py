"""GoogLeNet with two outputs: a shot by the team with the ball, and one by its opponents."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torchvision.models import GoogLeNet


class OpportunityNet(nn.Module):
    """Trail images of bytes in, logits out."""

    def __init__(self) -> None:
        super().__init__()
        self.googlenet = GoogLeNet(num_classes=2, aux_logits=False, init_weights=True, dropout=0)

    def forward(self, images: Tensor) -> Tensor:
        pixels = images.to(self.googlenet.fc.weight.dtype) / 255
        logits: Tensor = self.googlenet(pixels.contiguous(memory_format=torch.channels_last))
        return logits


def load_network(weights: Path) -> OpportunityNet:
    network = OpportunityNet()
    network.load_state_dict(load_file(weights))
    return network.eval()
