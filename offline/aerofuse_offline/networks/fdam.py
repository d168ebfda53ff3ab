"""The Feature Decoupling and Alignment Module: equations 1 to 6 of the GSCNet paper."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from aerofuse.bundle import Anchor
from aerofuse_offline.networks.layers import DeformableConv, conv_bn_relu, separable, upsample


class Decoupled(NamedTuple):
    """One camera's features at one stage: what both cameras see, and what only it sees."""

    shared: Tensor
    private: Tensor


class Decoupling(nn.Module):
    """AFD (1): one two-layer encoder for both cameras, and a one-layer encoder for each."""

    def __init__(self, channels: int, width: int) -> None:
        super().__init__()
        self.shared = nn.Sequential(conv_bn_relu(channels, width), separable(width, width))
        self.rgb = conv_bn_relu(channels, width)
        self.thermal = conv_bn_relu(channels, width)

    def forward(self, rgb: Tensor, thermal: Tensor) -> tuple[Decoupled, Decoupled]:
        if self.training:  # one batch, so that both are normalised as they will be in flight
            shared_rgb, shared_thermal = self.shared(torch.cat([rgb, thermal])).chunk(2)
        else:
            shared_rgb, shared_thermal = self.shared(rgb), self.shared(thermal)
        return Decoupled(shared_rgb, self.rgb(rgb)), Decoupled(
            shared_thermal, self.thermal(thermal)
        )


class IlluminationRouter(nn.Module):
    """The paper's lambda, (B, 1, 1, 1): near 1 where RGB is the camera to trust."""

    def __init__(self) -> None:
        super().__init__()
        self.mlp = nn.Sequential(nn.Linear(3, 16), nn.ReLU(), nn.Linear(16, 1), nn.Sigmoid())

    def forward(self, rgb: Tensor) -> Tensor:
        return self.mlp(rgb.mean((2, 3)) / 64 - 1)[..., None, None]


class Alignment(nn.Module):
    """One direction of IAA (3, 4): offsets from the shared features move both branches."""

    def __init__(self, width: int, kernel: int) -> None:
        super().__init__()
        self.taps = kernel**2
        last = nn.Conv2d(16, 3 * self.taps, 3, padding=1)
        for parameter in last.parameters():
            nn.init.zeros_(parameter)
        # Misalignment is smooth, so it is predicted at half the resolution.
        self.predict = nn.Sequential(conv_bn_relu(2 * width, 16, 3, stride=2), last)
        self.sample = DeformableConv(2 * width, kernel, groups=2)

    def forward(self, fixed: Decoupled, moving: Decoupled, gain: Tensor | float = 1.0) -> Decoupled:
        height, width = fixed.shared.shape[2:]
        field = self.predict(torch.cat([fixed.shared, moving.shared], 1))
        field = upsample(field, 2)[..., :height, :width]
        offsets, modulation = field.split([2 * self.taps, self.taps], 1)
        moved = self.sample(torch.cat(moving, 1), offsets, modulation.sigmoid() * (2 * gain))
        return Decoupled(*moved.chunk(2, 1))


class FDAM(nn.Module):
    """One stage. Its output has three times `width` channels. A kernel of 0 aligns nothing."""

    def __init__(self, channels: int, width: int, kernel: int, anchor: Anchor) -> None:
        super().__init__()
        self.decouple = Decoupling(channels, width)
        self.to_thermal = Alignment(width, kernel) if kernel else None
        self.to_rgb = Alignment(width, kernel) if kernel and anchor == "illumination" else None
        self.compress = nn.Conv2d(2 * width, width, 1)

    def forward(
        self, rgb_features: Tensor, thermal_features: Tensor, light: Tensor
    ) -> tuple[Tensor, tuple[Decoupled, Decoupled]]:
        rgb, thermal = decoupled = self.decouple(rgb_features, thermal_features)
        if self.to_thermal and self.to_rgb:
            rgb, thermal = (
                _blend(self.to_thermal(thermal, rgb), rgb, light),
                _blend(thermal, self.to_rgb(rgb, thermal), light),
            )
        elif self.to_thermal:
            # Thermal stays put, and the light sets how much of RGB is let in.
            rgb = self.to_thermal(thermal, rgb, gain=2 * light)
        shared = self.compress(torch.cat([rgb.shared, thermal.shared], 1))
        return torch.cat([shared, rgb.private, thermal.private], 1), decoupled


def _blend(dark: Decoupled, bright: Decoupled, light: Tensor) -> Decoupled:
    """Equation 5."""
    return Decoupled(*(a + light * (b - a) for a, b in zip(dark, bright, strict=True)))
