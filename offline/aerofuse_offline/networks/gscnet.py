"""GSCNet: two encoders, FDAM at each of four stages, a decoder, and SGCM."""

from typing import Annotated, Literal, NamedTuple

import timm
import torch
from pydantic import Field, PositiveInt
from timm.data import IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD
from torch import Tensor, nn

from aerofuse.bundle import Anchor
from aerofuse.files import Record
from aerofuse_offline.networks.fdam import FDAM, Decoupled, IlluminationRouter
from aerofuse_offline.networks.layers import conv_bn_relu, separable, upsample
from aerofuse_offline.networks.sgcm import HEADS, SGCM

STRIDE = 4  # of the logits
MASK_STRIDE = 2  # where classes are decided, in training and in flight
Width = Annotated[int, Field(gt=0, multiple_of=HEADS)]
Kernel = Literal[0, 1, 3]


class Architecture(Record):
    """Each group of four runs from the finest stage, at stride 4, to the coarsest, at 32."""

    #: A timm model that has features at those strides.
    encoder: str = Field(pattern=r"^[\w.-]+$")
    pretrained: bool = True
    #: How many blocks of each stage a MobileNet keeps for thermal. None keeps them all.
    thermal_depths: tuple[PositiveInt, PositiveInt, PositiveInt, PositiveInt] | None = None
    #: Channels of FDAM's shared and private branches.
    widths: tuple[Width, Width, Width, Width]
    #: The side of the deformable kernel. 0 leaves a stage unaligned.
    sampling: tuple[Kernel, Kernel, Kernel, Kernel]
    decoder: tuple[Width, Width, Width, Width]
    #: SGCM pools its nodes from features this many times coarser than the logits.
    graph_pooling: PositiveInt = 1
    anchor: Anchor = "thermal"


class Output(NamedTuple):
    logits: Tensor  # (B, K, H / 4, W / 4)
    stages: list[tuple[Decoupled, Decoupled]]  # RGB's and thermal's, for AFD's losses


class Encoder(nn.Module):
    """A timm model that takes pixels from 0 to 255."""

    mean: Tensor
    gain: Tensor

    def __init__(
        self, name: str, channels: int, pretrained: bool, depths: tuple[int, ...] | None = None
    ) -> None:
        super().__init__()
        self.body = timm.create_model(
            name, pretrained, in_chans=channels, features_only=True, out_indices=(-4, -3, -2, -1)
        )
        if name.startswith(("mobilenetv3", "mobilenetv4")):
            self.body.blocks[-1] = nn.Identity()  # it only widens the features for a classifier
            for stage, depth in enumerate(depths or (), start=-5):
                del self.body.blocks[stage][depth:]
        mean, deviation = torch.tensor([IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD]) * 255
        self.register_buffer("mean", mean[:channels, None, None], persistent=False)
        self.register_buffer("gain", 1 / deviation[:channels, None, None], persistent=False)
        with torch.no_grad():
            self.channels = [x.shape[1] for x in self.eval()(torch.zeros(1, channels, 64, 64))]
        self.train()

    def forward(self, pixels: Tensor) -> list[Tensor]:
        return self.body((pixels - self.mean) * self.gain)


class Decoder(nn.Module):
    """Adds the stages up from coarse to fine, narrowing as the pixels grow in number."""

    def __init__(self, channels: list[int], widths: tuple[int, ...]) -> None:
        super().__init__()
        self.lateral = nn.ModuleList(map(conv_bn_relu, channels, widths))
        self.refine = nn.ModuleList(
            separable(width, widths[max(stage - 1, 0)]) for stage, width in enumerate(widths)
        )

    def forward(self, stages: list[Tensor]) -> Tensor:
        x = self.refine[-1](self.lateral[-1](stages[-1]))
        for stage in reversed(range(len(stages) - 1)):
            x = self.refine[stage](self.lateral[stage](stages[stage]) + upsample(x, 2))
        return x


class GSCNet(nn.Module):
    def __init__(self, architecture: Architecture, classes: int, pretrained: bool = False) -> None:
        super().__init__()
        self.rgb = Encoder(architecture.encoder, 3, pretrained)
        self.thermal = Encoder(architecture.encoder, 1, pretrained, architecture.thermal_depths)
        self.router = IlluminationRouter()
        stages = zip(self.rgb.channels, architecture.widths, architecture.sampling, strict=True)
        self.fdam = nn.ModuleList(FDAM(*stage, architecture.anchor) for stage in stages)
        self.decoder = Decoder([3 * width for width in architecture.widths], architecture.decoder)
        self.sgcm = SGCM(architecture.decoder[0], classes, architecture.graph_pooling)

    def forward(self, rgb: Tensor, thermal: Tensor) -> Output:
        """Pixels from 0 to 255, (B, 3, H, W) and (B, 1, H, W). H and W are multiples of 32."""
        light = self.router(rgb)
        features = zip(self.fdam, self.rgb(rgb), self.thermal(thermal), strict=True)
        fused, stages = zip(*(fdam(a, b, light) for fdam, a, b in features), strict=True)
        return Output(self.sgcm(self.decoder(list(fused))), list(stages))
