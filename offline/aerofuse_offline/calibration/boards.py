"""Finds a board's points in an image, and puts two cameras' points in the same order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal

import cv2
import numpy as np
from scipy.spatial import KDTree

from aerofuse.arrays import Array
from aerofuse.errors import Unaligned
from aerofuse.warp import grey

Pattern = Literal["checker", "circles", "staggered"]
#: Sizes of the longer side at which to look. A small image hides grass and noise from the search.
SEARCH_SIZES = (320, 640, 1280)
#: The eight ways in which a square can be laid on itself.
SYMMETRIES = [
    np.diag(signs)[::step] for step in (1, -1) for signs in product((1.0, -1.0), repeat=2)
]


@dataclass(frozen=True)
class Board:
    pattern: Pattern
    columns: int
    rows: int
    spacing: float  # metres between neighbours in a row

    @cached_property
    def points(self) -> Array:
        """(N, 3) metres from the board's middle, row by row."""
        y, x = np.mgrid[: self.rows, : self.columns].reshape(2, -1)
        if self.pattern == "staggered":
            x, y = x + y % 2 / 2, y / 2
        points = np.stack([x, y, 0 * x], axis=1) * self.spacing
        return points - points.mean(axis=0)

    @cached_property
    def orders(self) -> list[Array]:
        """Each order of the points that a detector cannot tell from the first."""
        flat = self.points[:, :2]
        found = [KDTree(flat).query(flat @ symmetry) for symmetry in SYMMETRIES]
        return [order for distances, order in found if distances.max() < 1e-6 * self.spacing]

    def find(self, image: Array) -> Array | None:
        """The pixels (N, 2) of the points, dark on bright or bright on dark."""
        image = np.nan_to_num(grey(image).astype(np.float32), posinf=0, neginf=0)
        # A corner is refined afterwards. A circle's centre is only as good as the image it is in.
        sizes = SEARCH_SIZES if self.pattern == "checker" else SEARCH_SIZES[::-1]
        for small in _renderings(image, sizes):
            points = self._detect(small)
            if points is None:
                continue
            points = (points + 0.5) * np.divide(image.shape, small.shape)[::-1] - 0.5
            if self.pattern == "checker":
                points = _refine(image, points)
            if self._is_regular(points):
                return points
        return None

    def _detect(self, image: Array) -> Array | None:
        size = self.columns, self.rows
        if self.pattern == "checker":
            # Without LARGER it would settle for a part of a board whose size was misstated.
            flags = cv2.CALIB_CB_EXHAUSTIVE | cv2.CALIB_CB_LARGER
            found, points, grid = cv2.findChessboardCornersSBWithMeta(image, size, flags)
            if not found or sorted(grid.shape) != sorted(size):
                return None
            points = points.reshape(*grid.shape, 2)
            return (points if grid.shape[0] == self.rows else points.swapaxes(0, 1)).reshape(-1, 2)
        blobs = cv2.SimpleBlobDetector_Params()
        blobs.minThreshold, blobs.maxThreshold, blobs.thresholdStep = 20, 240, 15
        blobs.minArea, blobs.maxArea = 12, image.size / len(self.points)
        blobs.minDistBetweenBlobs, blobs.minConvexity = 4, 0.85
        staggered = self.pattern == "staggered"
        flags = cv2.CALIB_CB_ASYMMETRIC_GRID if staggered else cv2.CALIB_CB_SYMMETRIC_GRID
        detector = cv2.SimpleBlobDetector_create(blobs)
        for picture in (image, 255 - image):
            found, points = cv2.findCirclesGrid(picture, size, flags=flags, blobDetector=detector)
            if found:
                return points.reshape(-1, 2)
        return None

    def _is_regular(self, pixels: Array) -> bool:
        """Whether the points lie on a smooth grid, as they do not if one has slipped."""
        x, y = (self.points[:, :2] / np.abs(self.points).max()).T
        terms = np.stack([x**i * y**j for i in range(4) for j in range(4 - i)], axis=1)
        misses = terms @ np.linalg.lstsq(terms, pixels, rcond=None)[0] - pixels
        return bool(np.abs(misses).max() < 0.15 * _spacing(pixels))


def agree(board: Board, rgb: Array, thermal: Array) -> Array:
    """The thermal points (V, N, 2), each view's in the order of its RGB points.

    One view cannot show that a camera is mounted on its side or upside down. Several do, because
    only the right order lets one homography come near them all.
    """
    centred = rgb - rgb.mean(axis=1, keepdims=True)
    choices = thermal[:, board.orders]
    results = []
    for symmetry in SYMMETRIES:
        likeness = np.einsum("vonx,vnx->vo", choices @ symmetry, centred)
        ordered = choices[np.arange(len(choices)), likeness.argmax(axis=1)]
        source, target = ordered.reshape(-1, 1, 2), rgb.reshape(-1, 1, 2)
        homography = cv2.findHomography(source, target)[0]
        if homography is not None:
            miss = np.median(np.abs(cv2.perspectiveTransform(source, homography) - target))
            # Upright wins unless another way is clearly better.
            results.append((miss * (1 if np.trace(symmetry) == 2 else 1.5), ordered, homography))
    _, ordered, homography = min(results, key=lambda result: result[0])
    if np.linalg.det(homography) * (homography[2] @ (*ordered.mean(axis=(0, 1)), 1)) < 0:
        raise Unaligned(
            "One camera's image is a mirror image of the other's, or the pairs do not belong "
            "together. Switch off the flip in its driver, and record the board again."
        )
    return ordered


def _renderings(image: Array, sizes: tuple[int, ...]) -> Iterator[Array]:
    """The image as bytes at several sizes: stretched, then equalised for a faint board."""
    longest = max(image.shape)
    for equalise, size in product((False, True), sizes):
        if size > max(longest, 640):
            continue
        method = cv2.INTER_AREA if size < longest else cv2.INTER_CUBIC
        small = cv2.resize(image, None, fx=size / longest, fy=size / longest, interpolation=method)
        low, high = np.percentile(small, (0.2, 99.8))
        small = np.clip((small - low) * 255 / max(high - low, 1e-6), 0, 255).astype(np.uint8)
        yield cv2.equalizeHist(small) if equalise else small


def _refine(image: Array, corners: Array) -> Array:
    # Thermal corners are soft, so the window is as wide as the squares allow.
    half = int(np.clip(0.4 * _spacing(corners), 2, 40))
    smooth = cv2.GaussianBlur(image, None, max(0.7, half / 12))
    stop = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 50, 1e-3
    start = np.ascontiguousarray(corners, np.float32).reshape(-1, 1, 2)
    return (
        cv2.cornerSubPix(smooth, start, (half, half), (-1, -1), stop).reshape(-1, 2).astype(float)
    )


def _spacing(pixels: Array) -> float:
    return float(KDTree(pixels).query(pixels, 2)[0][:, 1].min())
