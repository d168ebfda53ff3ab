"""Match RGB against thermal by the direction of their edges, which both see alike.

Brightness, and even the sign of an edge, differ between the two. An image becomes a complex
field whose angle is twice the edge's, so that opposite gradients agree, and matching is
correlation.
"""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

from aerofuse.arrays import Array
from aerofuse.plane import enlarge, to_pixels
from aerofuse.warp import Pyramid, Warp, grey

PATCH, REACH = 48, 8  # a patch's side, and how far it is looked for, in the field's pixels
WINDOW = PATCH + 2 * REACH
TONE = 22 * np.sqrt(np.arange(256, dtype=np.float32) + 2)  # lifts the shadows of a night scene
CHANCE = 0.1  # what 99 in 100 patches of unrelated images stay below
QUORUM = 4
NOISE = 0.25  # the squared gradient of rounding to bytes


def edge_field(image: Array, seen: Array | None = None) -> Array:
    """Edges count by their contrast with what is around them. Outside `seen` there are none."""
    smooth = cv2.GaussianBlur(cv2.LUT(grey(image), TONE), (5, 5), 0.7)
    dx, dy = cv2.Sobel(smooth, -1, 1, 0, ksize=1), cv2.Sobel(smooth, -1, 0, 1, ksize=1)
    xx, yy = dx * dx, dy * dy
    energy = xx + yy
    energy += 0.5 * cv2.blur(energy, (15, 15)) + NOISE
    if seen is not None and not seen.all():
        energy[cv2.erode(seen.astype(np.uint8), np.ones((7, 7), np.uint8)) == 0] = np.inf
    field = cv2.merge([(xx - yy) / energy, 2 * dx * dy / energy])
    # A road or a furrow turns a whole area one way, which would match anywhere along it.
    field -= cv2.blur(field, (9, 9))
    return field.view(np.complex64)[..., 0]


class Matches(NamedTuple):
    """Places on the thermal grid, in its full-size pixels, as complex numbers."""

    points: Array  # centres of thermal patches
    found: Array  # where registered RGB shows the same edges
    strength: Array  # the correlation there, up to 1
    tried: int  # patches that had edges in both images
    level: int
    independence: float  # below 1 as patches overlap

    @property
    def weights(self) -> Array:
        return np.minimum(self.strength, 0.35) ** 2

    def agreeing(self) -> Array:
        """Which matches one small similarity explains. None, unless they are beyond chance."""
        agree = np.zeros(self.points.size, bool)
        if agree.size >= QUORUM:
            matrix, inliers = cv2.estimateAffinePartial2D(
                to_pixels(self.points),
                to_pixels(self.found),
                ransacReprojThreshold=1.5 * 2**self.level,
                maxIters=200,
                refineIters=0,
            )
            if matrix is not None and abs(complex(matrix[0, 0] - 1, matrix[1, 0])) < 0.08:
                agree = inliers.ravel() > 0
        return (
            agree
            if agree.sum() >= max(QUORUM / self.independence**0.25, 0.12 * self.tried)
            else np.zeros_like(agree)
        )


def match(thermal: Pyramid, rgb: Pyramid, warp: Warp, level: int, dense: bool = False) -> Matches:
    """Look for patches of thermal nearby in registered RGB, both halved `level` times."""
    fixed = edge_field(thermal[level])
    moving = edge_field(warp.apply(rgb, level), warp.seen(level))
    if (short := PATCH - min(fixed.shape)) > 0:
        fixed, moving = np.pad(fixed, (0, short)), np.pad(moving, (0, short))
    # Patches overlap by half if `dense`, and as much as it takes for a small image to hold some 25.
    stride = min(PATCH // 2 if dense else PATCH, max((max(fixed.shape) - PATCH) // 5, 8))
    starts = [
        np.linspace(0, side - PATCH, (side - PATCH) // stride + 1).round().astype(int)
        for side in fixed.shape
    ]
    top, left = (axis.ravel() for axis in np.meshgrid(*starts, indexing="ij"))
    patches = sliding_window_view(fixed, (PATCH, PATCH))[top, left]
    windows = sliding_window_view(np.pad(moving, REACH), (WINDOW, WINDOW))[top, left]
    power = _power(patches), _power(windows[:, REACH:-REACH, REACH:-REACH])
    tried = np.minimum(*power) > 0.01 * PATCH**2

    spectrum = fft.fft2(windows, overwrite_x=True) * fft.fft2(patches, (WINDOW, WINDOW)).conj()
    scores = fft.ifft(fft.ifft(spectrum, overwrite_x=True)[..., : 2 * REACH + 1], axis=1)
    peaks, heights = _peaks(scores[:, : 2 * REACH + 1].real)
    strength = heights / np.sqrt(power[0] * power[1] + 1e-6)
    good = tried & (strength > CHANCE)
    points = (left + 1j * top)[good] + (PATCH - 1) / 2 * (1 + 1j)
    found = points + peaks[good] - REACH * (1 + 1j)
    points, found = enlarge(points, level), enlarge(found, level)
    return Matches(points, found, strength[good], int(tried.sum()), level, (stride / PATCH) ** 2)


def _power(fields: Array) -> Array:
    parts = np.ascontiguousarray(fields).view(np.float32)
    return np.einsum("nij,nij->n", parts, parts)


def _peaks(scores: Array) -> tuple[Array, Array]:
    """The highest point of each map, between its pixels, and its height. On a rim that is 0."""
    count, height, width = scores.shape
    row, column = np.divmod(scores.reshape(count, -1).argmax(axis=1), width)
    y, x, n = row.clip(1, height - 2), column.clip(1, width - 2), np.arange(count)
    top = scores[n, y, x]

    def between(before: Array, after: Array) -> Array:
        return (0.5 * (after - before) / np.maximum(2 * top - before - after, 1e-9)).clip(-1, 1)

    dx = between(scores[n, y, x - 1], scores[n, y, x + 1])
    dy = between(scores[n, y - 1, x], scores[n, y + 1, x])
    return x + dx + 1j * (y + dy), np.where((y == row) & (x == column), top, 0)
