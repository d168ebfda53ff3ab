"""How the view moves between two images of one camera."""

from __future__ import annotations

import cv2
import numpy as np

from aerofuse.arrays import Array
from aerofuse.camera import pixel_grid
from aerofuse.plane import enlarge, to_complex, to_pixels

COLUMNS, ROWS = 8, 6
CRITERIA = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)


class Flow:
    """One homography for the whole view, and what it leaves over, such as the parallax of trees.

    Points are complex pixels of the full-size image.
    """

    def __init__(self, homography: Array, rest: Array, cell: Array, level: int) -> None:
        self._homography, self._rest, self._cell, self._level = homography, rest, cell, level

    def __call__(self, points: Array, parallax: bool = True) -> Array:
        """How far the scene at each of the points (rows, columns) moves."""
        small = to_pixels(enlarge(points, -self._level))
        moves = cv2.perspectiveTransform(small, self._homography) - small
        if parallax:
            cells = ((small + 0.5) / self._cell - 0.5).astype(np.float32)
            moves += cv2.remap(
                self._rest, cells, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
            )
        return to_complex(moves) * 2**self._level


def track(before: Array, after: Array, level: int, seen: Array | None = None) -> Flow | None:
    """Track between grey images that were halved `level` times. None if too little holds still.

    That is so in the dark, over blank ground, and when the images lie too far apart.
    """
    height, width = before.shape
    cell = np.array([width / COLUMNS, height / ROWS])
    window = (max(round(0.8 * cell[0]), 9),) * 2
    points = ((pixel_grid(COLUMNS, ROWS) + 0.5) * cell - 0.5).astype(np.float32).reshape(-1, 2)
    moved, status, mismatch = cv2.calcOpticalFlowPyrLK(
        before, after, points, None, winSize=window, maxLevel=3, criteria=CRITERIA
    )
    # Noise matches itself no better than it matches a blur, and texture matches far better.
    detail = _cells(cv2.absdiff(before, cv2.blur(before, (7, 7))))
    good = (status.ravel() > 0) & (mismatch.ravel() < 0.8 * detail) & (detail > 0.4)
    usable = len(points)
    if seen is not None and not seen.all():
        inside = _cells(seen) > 0.999
        good, usable = good & inside, int(inside.sum())
    if good.sum() < (least := max(8, usable // 4)):
        return None
    homography, agree = cv2.findHomography(points[good], moved[good], cv2.RHO, 1.5, maxIters=50)
    if homography is None or agree.sum() < least:
        return None
    planar = cv2.perspectiveTransform(points[None], homography)[0]
    rest = moved - planar
    # Parallax is a share of the motion. More than that is a bad track, or a car.
    good &= np.hypot(*rest.T) < 0.3 + 0.7 * np.hypot(*(planar - points).T)
    return Flow(homography, (rest * good[:, None]).reshape(ROWS, COLUMNS, 2), cell, level)


def _cells(image: Array) -> Array:
    means = cv2.resize(image.astype(np.float32), (COLUMNS, ROWS), interpolation=cv2.INTER_AREA)
    return means.ravel()
