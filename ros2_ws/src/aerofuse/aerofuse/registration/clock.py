"""The offset between the cameras' clocks, from the motion that both see. It needs no rig."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aerofuse.arrays import Array
from aerofuse.camera import pixel_grid
from aerofuse.frames import SECOND, Stream
from aerofuse.plane import Similarity, to_complex
from aerofuse.registration.tracking import track
from aerofuse.warp import Pyramid, grey, level_for

MEMORY = 12.0  # seconds of motion kept
REACHES = (0.35, 1.0, 3.0)  # seconds searched either way; short footage allows only the first
LEAST_STEPS = 14
SPACING = 0.004  # seconds between the offsets tried
DECISIVE = 12.0  # how much more likely, as a logarithm, the best offset must be than any other
STILL = 0.04  # image widths a second, below which a view counts as still


class Offset(NamedTuple):
    seconds: float  # to add to a thermal stamp
    sigma: float


class Trail:
    """One camera's motion from frame to frame: shift in x and y, zoom and turn. NaN if lost."""

    def __init__(self) -> None:
        self.times: deque[int] = deque()
        self.steps: deque[Array] = deque()  # each leads up to its time
        self._last: Array | None = None

    def add(self, time: int, image: Pyramid) -> None:
        if self.times and time <= self.times[-1]:
            if self.times[-1] - time < SECOND:
                return
            self.times.clear()
            self.steps.clear()
        level = level_for(image[0].shape[:2], 280)
        small, step = grey(image[level]), np.full(4, np.nan)
        last, self._last = self._last, small
        if last is not None and last.shape == small.shape and (flow := track(last, small, 0)):
            height, width = small.shape
            around = to_complex(pixel_grid(5, 5) - 2) * min(width, height) / 6
            moves = flow(around + complex(width, height) / 2, parallax=False)
            gain, shift = Similarity.fit(around / width, (around + moves) / width)
            # As logarithms, so that short steps add up to a long one.
            turn, shift = np.log(gain), 2 * shift / (1 + gain)
            step = np.array([shift.real, shift.imag, turn.real, turn.imag])
        self.times.append(time)
        self.steps.append(step)
        while time - self.times[0] > MEMORY * SECOND and len(self.times) > 4 * LEAST_STEPS:
            self.times.popleft()
            self.steps.popleft()

    def arrays(self, origin: int) -> tuple[Array, Array]:
        """Times in seconds from `origin` (N), and the steps between them (N - 1, 4)."""
        times = np.array([(time - origin) / SECOND for time in self.times])
        return times, np.reshape(list(self.steps)[1:], (-1, 4))


class ClockMatcher:
    def __init__(self) -> None:
        self._trails: dict[Stream, Trail] = {"rgb": Trail(), "thermal": Trail()}

    def add(self, stream: Stream, time: int, image: Pyramid) -> None:
        self._trails[stream].add(time, image)

    @property
    def moving(self) -> bool | None:
        """Whether the view moves enough for the offset to matter. None if RGB cannot be tracked."""
        times, steps = self._trails["rgb"].arrays(0)
        rates = np.linalg.norm(steps * (1, 1, 0.3, 0.3), axis=1) / np.diff(times)
        if np.isfinite(rates).sum() <= len(rates) / 2:
            return None
        return bool(np.nanmedian(rates) > STILL)

    def estimate(self, around: float, reaches: Sequence[float] = REACHES) -> Offset | None:
        """The offset near `around`, unless the motion is too even to single one out."""
        return next(filter(None, (self._within(around, reach) for reach in reaches)), None)

    def _within(self, around: float, reach: float) -> Offset | None:
        from scipy.interpolate import CubicSpline  # slow to import, and often not needed

        rgb, thermal = self._trails["rgb"], self._trails["thermal"]
        if min(len(rgb.times), len(thermal.times)) <= LEAST_STEPS:
            return None
        rgb_times, rgb_steps = rgb.arrays(rgb.times[0])
        times, steps = thermal.arrays(rgb.times[0] - round(around * SECOND))
        # Every offset is judged on the same steps: those with unbroken RGB all around them.
        breaks = np.concatenate([[0], np.isnan(rgb_steps[:, 0]).cumsum()])
        first, last = times[:-1] - reach, times[1:] + reach
        usable = np.isfinite(steps[:, 0]) & (first >= 0) & (last <= rgb_times[-1])
        usable &= np.interp(first, rgb_times, breaks) == np.interp(last, rgb_times, breaks)
        if usable.sum() < LEAST_STEPS:
            return None
        path = CubicSpline(rgb_times, np.vstack([np.zeros(4), np.nan_to_num(rgb_steps).cumsum(0)]))
        offsets = np.arange(-reach, reach + SPACING / 2, SPACING)
        starts, ends = (offsets[:, None] + edge[usable] for edge in (times[:-1], times[1:]))
        cost = _unlikeliness(path(ends) - path(starts), steps[usable])

        best = int(cost.argmin())
        rivals = cost[
            np.abs(offsets - offsets[best]) > max(0.03, np.median(np.diff(rgb_times)) / 2)
        ]
        if not 1 < best < len(cost) - 2 or rivals.min(initial=np.inf) - cost[best] < DECISIVE:
            return None
        before, at, after = cost[best - 1 : best + 2]
        bend = before - 2 * at + after
        seconds = around + offsets[best] + SPACING * (before - after) / (2 * bend)
        # Neighbouring steps share their errors, so the curve's own width is too hopeful.
        return Offset(float(seconds), max(2 * SPACING / float(np.sqrt(bend)), 0.0005))


def _unlikeliness(rgb: Array, thermal: Array) -> Array:
    """For each offset, how badly RGB's steps (offsets, N, 4) explain thermal's (N, 4).

    The rig is unknown, so any linear mix will do. The result is a negative log-likelihood.
    """
    rgb, thermal = rgb - rgb.mean(axis=1, keepdims=True), thermal - thermal.mean(axis=0)
    across = rgb.transpose(0, 2, 1)
    mix = np.linalg.solve(across @ rgb + 1e-10 * np.eye(4), across @ thermal)
    spread = np.abs(thermal - rgb @ mix).mean(axis=1) + 2e-5
    return (len(thermal) - 5) * np.log(spread).sum(axis=1)
