"""Fractal noise: fields that lay out a scene, and the texture that covers it."""

from functools import cache

import cv2
import numpy as np
from scipy import fft

from aerofuse.arrays import Array

SIDE = 1024
LEVELS = 8


def fractal(rng: np.random.Generator, side: int, longest: float, slope: float = 1.5) -> Array:
    """Noise that tiles, with unit variance and features of up to `longest` cells."""
    frequency = np.hypot(fft.fftfreq(side)[:, None], fft.rfftfreq(side)).astype(np.float32)
    spectrum = fft.rfft2(rng.standard_normal((side, side), np.float32))
    return _standard(fft.irfft2(spectrum * np.hypot(frequency, np.float32(1 / longest)) ** -slope))


@cache
def texture() -> Array:
    """Clouds, grain, fissures and blotches, as (rows, SIDE, 4).

    Each level of detail is half the size of the last, and lies below it.
    """
    rng = np.random.default_rng(0)
    fissures = sum(np.exp(-7 * np.abs(fractal(rng, SIDE, size, 2.1))) for size in (70, 200))
    ledges = np.floor(2.5 * fractal(rng, SIDE, 90, 1.9))
    relief = ledges - np.roll(ledges, (2, 2), axis=(0, 1))
    channels = [
        fractal(rng, SIDE, 160, 1.3),
        fractal(rng, SIDE, 14, 0.9),
        _standard(0.8 * _standard(relief) - _standard(np.asarray(fissures))),
        fractal(rng, SIDE, 110, 1.6),
    ]
    level = np.stack(channels, axis=-1).astype(np.float32)
    atlas = np.zeros((2 * SIDE, SIDE, 4), np.float32)
    for index in range(LEVELS):
        side = SIDE >> index
        atlas[2 * (SIDE - side) : 2 * SIDE - side, :side] = level
        level = cv2.resize(level, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return atlas


def _standard(field: Array) -> Array:
    return (field - field.mean()) / field.std()
