"""Adjusts lenses, the transform between them and the board's poses to the points that were seen.

OpenCV's stereo calibration needs one lens model for both cameras, both to see every view, and
nothing to move between their exposures.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from aerofuse.arrays import Array
from aerofuse.camera import Camera, Model

#: Lens models and their free coefficients, plainest first.
LENSES: tuple[tuple[Model, int], ...] = (("plumb_bob", 4), ("plumb_bob", 5), ("equidistant", 3))
BETTER = 0.9  # a later model must bring the residual down to this share
#: Loose priors, one sigma, that only matter where the views leave a term free.
ASPECT_SIGMA, CENTRE_SIGMA = 0.05, 0.05
DISTORTION_SIGMAS = {"plumb_bob": (1.0, 0.5, 0.003, 0.003, 1.0), "equidistant": (0.5, 0.2, 0.1)}


@dataclass(frozen=True)
class Setup:
    """One camera, or the thermal and the RGB camera. A pose is a rotation vector and a shift."""

    cameras: tuple[Camera, ...]
    between: Array  # (0,), or the pose (6,) that takes points from the first camera to the second
    #: (V, 6) from the board to the first camera. (V, 12) adds how the rig moved before the second
    #: camera fired, and `sway` then holds the sigma of each of those six terms.
    poses: Array
    sway: Array = field(default_factory=lambda: np.zeros(0))

    @property
    def shared(self) -> Array:
        """All the parameters but the poses."""
        lenses = [(c.fx, c.fy, c.cx, c.cy, *c.distortion) for c in self.cameras]
        return np.concatenate([*lenses, self.between])

    def with_shared(self, values: Array) -> Setup:
        cameras = []
        for camera in self.cameras:
            (fx, fy, cx, cy, *lens), values = np.split(values, [4 + len(camera.distortion)])
            update = {"fx": fx, "fy": fy, "cx": cx, "cy": cy, "distortion": tuple(lens)}
            cameras.append(camera.model_copy(update=update))
        return replace(self, cameras=tuple(cameras), between=values)

    def project(self, points: Array) -> Array:
        """The board's points in each view and camera, as (V, cameras, N, 2)."""
        seen = [move(self.poses[:, :6], points)]
        if self.between.size:
            later = move(self.poses[:, 6:], seen[0]) if self.sway.size else seen[0]
            seen.append(move(self.between, later))
        return np.stack([c.project(p) for c, p in zip(self.cameras, seen, strict=True)], axis=1)


def move(poses: Array, points: Array) -> Array:
    rotations = Rotation.from_rotvec(poses[..., :3]).as_matrix()
    return points @ np.swapaxes(rotations, -1, -2) + poses[..., None, 3:]


def invert(poses: Array) -> Array:
    back = Rotation.from_rotvec(poses[..., :3]).inv()
    return np.concatenate([back.as_rotvec(), -back.apply(poses[..., 3:])], axis=-1)


def compose(outer: Array, inner: Array) -> Array:
    turn = Rotation.from_rotvec(outer[..., :3])
    rotation = (turn * Rotation.from_rotvec(inner[..., :3])).as_rotvec()
    return np.concatenate([rotation, turn.apply(inner[..., 3:]) + outer[..., 3:]], axis=-1)


def locate(camera: Camera, points: Array, views: Array) -> Array:
    """The board's pose (V, 6) in each of one camera's views (V, N, 2)."""
    poses = []
    for rays in camera.unproject(views):
        plane = np.ascontiguousarray(rays[:, :2])
        poses.append(np.ravel(cv2.solvePnP(points, plane, np.eye(3), None)[1:]))
    return np.array(poses)


def fit_lens(size: tuple[int, int], points: Array, views: Array) -> tuple[Camera, float]:
    """One camera from its views (V, N, 2), and the noise of its points in pixels."""
    camera = Camera.ideal(*size, max(size))
    poses, best, least = locate(camera, points, views), camera, np.inf
    for model, count in LENSES:
        start = camera.model_copy(update={"model": model, "distortion": (0.0,) * count})
        setup, _ = adjust(Setup((start,), np.zeros(0), poses), points, views[:, None], [0.3])
        noise = float(np.sqrt(np.mean((setup.project(points)[:, 0] - views) ** 2)))
        camera, poses = setup.cameras[0], setup.poses
        if noise < BETTER * least:
            best, least = camera, noise
    return best, max(least, 0.02)


def adjust(start: Setup, points: Array, seen: Array, noise: Sequence[float]) -> tuple[Setup, Array]:
    """The best setup for pixels (V, cameras, N, 2), and the covariance of its `shared`.

    A camera that did not find the board in a view has NaN there. This is Levenberg-Marquardt on
    the normal equations: SciPy's would take an SVD of the whole Jacobian at each step.
    """
    count, (views, own) = start.shared.size, start.poses.shape
    weights = np.isfinite(seen) / np.reshape(noise, (-1, 1, 1))
    seen = np.nan_to_num(seen)

    def unpack(values: Array) -> Setup:
        return replace(start.with_shared(values[:count]), poses=values[count:].reshape(views, own))

    def misses(values: Array) -> Array:
        """One row for each view, in sigmas. The rows share out the lenses' priors."""
        setup = unpack(values)
        pixels = ((setup.project(points) - seen) * weights).reshape(views, -1)
        robust = pixels / (1 + (pixels / 4) ** 2) ** 0.25
        priors = np.concatenate([_priors(camera) for camera in setup.cameras]) / np.sqrt(views)
        return np.hstack([robust, setup.poses[:, 6:] / setup.sway, np.tile(priors, (views, 1))])

    def normal_equations(values: Array, here: Array) -> tuple[Array, Array]:
        # No two views share a pose, so one step moves the same term of all of them.
        steps = 1e-7 * np.eye(count + own)
        steps = np.hstack([steps[:, :count], np.tile(steps[:, count:], views)])
        slopes = np.stack([(misses(values + step) - here) / 1e-7 for step in steps], axis=-1)
        matrix, gradient = np.zeros((values.size, values.size)), np.zeros(values.size)
        for view, block in enumerate(slopes):
            terms = np.r_[:count, count + own * view : count + own * (view + 1)]
            matrix[np.ix_(terms, terms)] += block.T @ block
            gradient[terms] += block.T @ here[view]
        return matrix, gradient

    values, damping = np.concatenate([start.shared, start.poses.ravel()]), 1e-4
    here = misses(values)
    for _ in range(60):
        matrix, gradient = normal_equations(values, here)
        diagonal, cost = np.diag(np.diag(matrix) + 1e-9), np.sum(here**2)
        while damping < 1e6:
            moved = values - np.linalg.solve(matrix + damping * diagonal, gradient)
            if np.sum((there := misses(moved)) ** 2) < cost:
                values, here, damping = moved, there, max(damping / 10, 1e-10)
                break
            damping *= 10
        if cost - np.sum(here**2) < 0.02:
            break
    return unpack(values), np.linalg.inv(matrix + 1e-13 * diagonal)[:count, :count]


def _priors(camera: Camera) -> Array:
    centre = np.array([camera.cx / camera.width, camera.cy / camera.height]) - 0.5
    sigmas = DISTORTION_SIGMAS[camera.model][: len(camera.distortion)]
    aspect = (camera.fx / camera.fy - 1) / ASPECT_SIGMA
    return np.array([aspect, *centre / CENTRE_SIGMA, *np.divide(camera.distortion, sigmas)])
