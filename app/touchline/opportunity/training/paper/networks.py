"""The paper's two networks. Each takes pixels from 0 to 255, and gives two logits."""

import warnings

from torch import Tensor, nn
from torchvision import models

AUXILIARY_WEIGHT = 0.3


class PaperGoogLeNet(nn.Module):
    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # that the auxiliary heads are not pre-trained
            start = {"weights": "IMAGENET1K_V1"} if pretrained else {"init_weights": True}
            self.body = models.googlenet(aux_logits=True, **start)
        self.body.transform_input = False
        self.body.fc = nn.Linear(1024, 2)
        self.body.aux1.fc2, self.body.aux2.fc2 = nn.Linear(1024, 2), nn.Linear(1024, 2)

    def forward(self, pixels: Tensor) -> tuple[Tensor, ...]:
        """In training, the two auxiliary heads' logits follow the main ones."""
        outputs = self.body(pixels / 127.5 - 1)  # the range that the ImageNet weights expect
        return tuple(outputs) if self.training else (outputs,)


class ThreeLayerNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        for before, after, kernel, stride in ((3, 48, 7, 2), (48, 128, 5, 1), (128, 192, 3, 1)):
            convolution = nn.Conv2d(before, after, kernel, stride, kernel // 2)
            layers += [convolution, nn.ReLU(inplace=True), nn.MaxPool2d(3, 2)]
        self.body = nn.Sequential(
            *layers,
            *(nn.Flatten(), nn.Linear(192 * 15 * 15, 1000), nn.ReLU()),
            *(nn.Linear(1000, 1000), nn.ReLU(), nn.Linear(1000, 2)),
        )

    def forward(self, pixels: Tensor) -> tuple[Tensor, ...]:
        return (self.body(pixels),)


def loss(outputs: tuple[Tensor, ...], labels: Tensor) -> Tensor:
    main, *auxiliary = (nn.functional.cross_entropy(logits, labels) for logits in outputs)
    return main + AUXILIARY_WEIGHT * sum(auxiliary)
