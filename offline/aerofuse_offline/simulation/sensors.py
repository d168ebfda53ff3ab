"""From light and heat to what the two cameras put out: blur, noise and tone."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from aerofuse.arrays import Array
from aerofuse_offline.simulation.raycast import kernel

RGB_READOUT = 0.015  # seconds from the first row to the last
THERMAL_LAG = 0.010  # seconds, the time constant of the bolometers
COUNTS_PER_KELVIN = 40.0
COUNTS_AT_ZERO = 7200.0
MID_GREY = 0.15
MOST_TAPS = 12
TONES = 512  # steps of the tone curve from black to full scale


def smear(image: Array, flow: Array, seconds: float, lag: bool = False) -> Array:
    """Average the image along its flow (H, W, 2), in pixels a second.

    The weights are an open shutter's, or a first-order lag's. Either way the image stays
    centred on its own instant.
    """
    delays = np.zeros((MOST_TAPS + 1, MOST_TAPS), np.float32)
    for taps in range(2, MOST_TAPS + 1):
        quantiles = (np.arange(taps) + 0.5) / taps
        times = np.log(quantiles) if lag else quantiles
        spread = seconds if lag else seconds / np.sqrt(12)
        delays[taps, :taps] = (times - times.mean()) / times.std() * spread
    planes = image.reshape(*image.shape[:2], -1)
    return _smear(planes, flow, delays, seconds * (3 if lag else 1)).reshape(image.shape)


@kernel
def _smear(image: Array, flow: Array, delays: Array, span: float) -> Array:
    height, width, channels = image.shape
    result = np.zeros_like(image)
    for y in range(height):
        for x in range(width):
            dx, dy = flow[y, x, 0], flow[y, x, 1]
            taps = min(2 + int(0.6 * span * np.sqrt(dx * dx + dy * dy)), MOST_TAPS)
            for tap in range(taps):
                u = min(max(x - dx * delays[taps, tap], 0.0), width - 1.001)
                v = min(max(y - dy * delays[taps, tap], 0.0), height - 1.001)
                i, j = np.uint32(v), np.uint32(u)
                u, v = u - j, v - i
                for c in range(channels):
                    above = image[i, j, c] + u * (image[i, j + 1, c] - image[i, j, c])
                    below = image[i + 1, j, c] + u * (image[i + 1, j + 1, c] - image[i + 1, j, c])
                    result[y, x, c] += (above + v * (below - above)) / taps
    return result


class RgbSensor:
    def __init__(self, rng: Generator) -> None:
        self._blur = rng.uniform(0.5, 0.65)
        self._vignette = rng.uniform(0.05, 0.25)
        linear = (np.arange(2 * TONES) / TONES) ** 2
        tone = np.tanh(1.15 * linear) ** (1 / 2.2)
        contrast = rng.uniform(0.1, 0.6)
        tone += contrast * (tone * tone * (3 - 2 * tone) - tone)
        self._curve = np.rint(255 * tone).astype(np.uint8)

    def __call__(self, light: Array, noise: float, rng: Generator) -> Array:
        """Bytes (H, W, 3) from linear light."""
        light = cv2.GaussianBlur(light, (3, 3), self._blur)
        metered = max(float(light[::8, ::8].mean()), 1e-6)
        light *= np.clip((MID_GREY / metered) ** 0.7, 0.6, 2.0)  # automatic gain
        starts = rng.integers(len(_normals()) - light[0].size, size=len(light))
        return _develop(light, self._vignette, noise, _normals(), starts, self._curve)


@cache
def _normals() -> Array:
    """A stock of noise. Each row of an image reads it from a random place."""
    return np.random.default_rng(1).standard_normal(1 << 20, np.float32)


@kernel
def _develop(
    light: Array, vignette: float, noise: float, normals: Array, starts: Array, curve: Array
) -> Array:
    height, width, _ = light.shape
    image = np.empty(light.shape, np.uint8)
    falloff = 4 * vignette / (width * width + height * height)
    for y in range(height):
        for x in range(width):
            gain = 1 - falloff * ((x - width / 2) ** 2 + (y - height / 2) ** 2)
            for c in range(3):
                # Photon noise is the same at every brightness once the square root is taken.
                level = np.sqrt(np.float32(max(gain * light[y, x, c], 0.0)))
                level += noise * normals[np.uint32(starts[y] + 3 * x + c)]
                image[y, x, c] = curve[np.uint32(min(max(level * TONES, 0.0), 2 * TONES - 1.0))]
    return image


class ThermalSensor:
    """An uncooled core, whose columns, pixels and warm housing each leave a fixed pattern."""

    def __init__(self, rng: Generator, size: tuple[int, int]) -> None:
        width, height = size
        self._blur = rng.uniform(0.7, 1.2)
        self._noise = rng.uniform(0.035, 0.06)  # kelvin
        y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
        pattern = rng.uniform(-0.4, 0.4) * (x * x + y * y) + rng.normal(0, 0.03, (height, width))
        self._pattern = (pattern + rng.normal(0, 0.025, width)).astype(np.float32)

    def __call__(self, heat: Array, rng: Generator) -> Array:
        """16-bit counts (H, W) from degrees Celsius."""
        heat = cv2.GaussianBlur(heat, None, self._blur) + self._pattern
        heat += self._noise * rng.standard_normal(heat.shape, np.float32)
        heat += 0.3 * self._noise * rng.standard_normal((len(heat), 1), np.float32)
        return np.rint(COUNTS_AT_ZERO + COUNTS_PER_KELVIN * heat).astype(np.uint16)
