"""What the aircraft's own sensors say about the distance to the scene and the camera's motion."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from aerofuse.arrays import Array
from aerofuse.frames import SECOND
from aerofuse.rig import Rig

STALE = 0.5  # seconds after which a range or a height no longer counts
MAX_STEP = 0.12  # the longest gap between samples that motion is interpolated across
NEAREST = 0.3  # metres; anything closer is a fault, or the ground before take-off


class Series:
    """Recent samples of one sensor."""

    def __init__(self) -> None:
        self._samples: deque[tuple[int, tuple[float, ...]]] = deque(maxlen=2048)

    def add(self, stamp: int, values: Sequence[float]) -> None:
        if self._samples and stamp < self._samples[-1][0] - SECOND:
            self._samples.clear()
        if np.isfinite(values).all() and (not self._samples or stamp > self._samples[-1][0]):
            self._samples.append((stamp, tuple(values)))

    def around(self, stamp: int, reach: float) -> tuple[Array, Array]:
        """The samples within `reach` seconds: their times from `stamp`, and their values."""
        first, last = stamp - reach * SECOND, stamp + reach * SECOND
        near = [sample for sample in tuple(self._samples) if first <= sample[0] <= last]
        times = np.array([(time - stamp) / SECOND for time, _ in near])
        return times, np.array([values for _, values in near])

    def nearest(self, stamp: int) -> Array | None:
        times, values = self.around(stamp, STALE)
        return values[np.abs(times).argmin()] if times.size else None


class Navigation:
    """Stamps are on the RGB camera's clock. Axes follow REP 103, with the ground at z = 0."""

    def __init__(self) -> None:
        self._ranges, self._rates, self._poses = Series(), Series(), Series()

    def add_range(self, stamp: int, metres: float) -> None:
        """The distance to the scene along the cameras' axis."""
        if metres >= NEAREST:
            self._ranges.add(stamp, [metres])

    def add_imu(self, stamp: int, angular_velocity: Sequence[float]) -> None:
        self._rates.add(stamp, angular_velocity)

    def add_odometry(
        self, stamp: int, position: Sequence[float], quaternion: Sequence[float]
    ) -> None:
        if np.linalg.norm(quaternion) > 0.5:
            self._poses.add(stamp, [*position, *quaternion])

    def inverse_depth(self, rig: Rig, rays: Array, stamp: int) -> Array | None:
        """One over the depth at which each thermal ray meets the ground, if anything says."""
        distance = self._ranges.nearest(stamp)
        pose = self._poses.nearest(stamp) if rig.mount else None
        if pose is not None:
            down = -(_matrix(pose[3:]) @ np.array(rig.mount))[2]
            # A range finder knows the height over this ground; odometry, over the take-off point.
            height = pose[2] if distance is None else distance[0] * down[2]
            if height >= NEAREST:
                return np.maximum(rays @ down, 0) / height
        return None if distance is None else np.full(rays.shape[:-1], 1 / distance[0])

    def carry(self, rig: Rig, rays: Array, stamp: int, seconds: Array) -> Array | None:
        """Where the scene on each ray lies, the given seconds after `stamp`, as points.

        None unless the rig is rigid on the body and the samples cover that time.
        """
        if rig.mount is None:
            return None
        mount, moments = np.array(rig.mount), np.append(seconds, 0)
        reach = np.abs(moments).max() + MAX_STEP
        turn = shift = None
        times, poses = self._poses.around(stamp, reach)
        if _covers(times, moments):
            attitude = _matrix(poses[np.abs(times).argmin(), 3:])
            turns = [cv2.Rodrigues(attitude.T @ _matrix(pose[3:]))[0].ravel() for pose in poses]
            turn = _change(times, np.array(turns), seconds)
            shift = _change(times, poses[:, :3], seconds) @ attitude
        times, rates = self._rates.around(stamp, reach)
        if _covers(times, moments):
            steps = (rates[1:] + rates[:-1]) / 2 * np.diff(times)[:, None]
            turn = _change(times, np.vstack([np.zeros(3), steps.cumsum(axis=0)]), seconds)
        if turn is None:
            return None
        points = rays - np.cross(turn @ mount, rays)
        if shift is not None and (nearness := self.inverse_depth(rig, rays, stamp)) is not None:
            points -= shift @ mount * nearness[..., None]
        return points


def _covers(times: Array, moments: Array) -> bool:
    if times.size < 2 or np.diff(times).max() > MAX_STEP:
        return False
    step = np.diff(times).max()
    return bool(times[0] - step <= moments.min() and moments.max() <= times[-1] + step)


def _change(times: Array, values: Array, seconds: Array) -> Array:
    """How much the values (N, 3) change from time 0 to each of `seconds`. Ends are extended."""
    times = np.concatenate([[2 * times[0] - times[1]], times, [2 * times[-1] - times[-2]]])
    values = np.vstack([2 * values[0] - values[1], values, 2 * values[-1] - values[-2]])
    changes = [np.interp(seconds, times, v) - np.interp(0, times, v) for v in values.T]
    return np.stack(changes, axis=-1)


def _matrix(quaternion: Array) -> Array:
    x, y, z, w = quaternion / np.linalg.norm(quaternion)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross
