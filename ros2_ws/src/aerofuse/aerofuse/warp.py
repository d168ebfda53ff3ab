"""A smooth map from an output grid into a source image, held on a coarse lattice."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from aerofuse.arrays import Array
from aerofuse.camera import pixel_grid

STEP = 16  # output pixels between lattice nodes


def lattice(size: tuple[int, int]) -> Array:
    """The output pixels (rows, columns, 2) at which a map is computed.

    They lie where `cv2.resize` puts its samples, with one more ring so that it never clamps.
    """
    columns, rows = (-(-side // STEP) + 2 for side in size)
    return (pixel_grid(columns, rows) - 0.5) * STEP - 0.5


def halve(image: Array) -> Array:
    """Average blocks of 2x2 pixels, for which OpenCV has its fastest filter."""
    height, width = image.shape[0] // 2, image.shape[1] // 2
    even = image[: 2 * height, : 2 * width]
    return cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)


@dataclass(frozen=True, eq=False)
class Warp:
    nodes: Array  # the source pixel of each point of `lattice(size)`
    size: tuple[int, int]  # the output's width and height
    source_size: tuple[int, int]

    @cached_property
    def halvings(self) -> int:
        """How often to halve the source, so that bilinear samples skip none of its pixels."""
        row, column = self.nodes.shape[0] // 2, self.nodes.shape[1] // 2
        (a, b), (c, d) = self.nodes[[row + 1, row], [column, column + 1]] - self.nodes[row, column]
        scale = np.sqrt(abs(a * d - b * c)) / STEP
        return int(np.log2(np.clip(scale / 0.75, 1, min(self.source_size))))

    def dense(self, halvings: int = 0) -> Array:
        """The source pixel of every output pixel, as (height, width, 2) float32."""
        nodes = ((self.nodes + 0.5) / 2**halvings - 0.5).astype(np.float32)
        full = cv2.resize(nodes, None, fx=STEP, fy=STEP, interpolation=cv2.INTER_LINEAR)
        return full[STEP : STEP + self.size[1], STEP : STEP + self.size[0]]

    def apply(self, image: Array) -> Array:
        """Resample the source once, without aliasing. What it does not see is black."""
        for _ in range(self.halvings):
            image = halve(image)
        return cv2.remap(image, self.dense(self.halvings), None, cv2.INTER_LINEAR)

    def seen(self) -> Array:
        """Which output pixels the source sees."""
        width, height = self.source_size
        return cv2.inRange(self.dense(), (-0.5, -0.5), (width - 0.5, height - 0.5)) > 0
