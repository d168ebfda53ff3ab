"""Thermal counts of any depth to bytes, in the same way for training and flight."""

import cv2
import numpy as np

from aerofuse.arrays import Array

PERCENTILES = (0.01, 0.99)
#: The bytes that they land on. The room above keeps people and engines from saturating, and
#: an all-black image is left to mean a missing camera.
LEVELS = (16, 192)
#: The least span of whole counts. Without it a blank view would be stretched into its noise.
LEAST_COUNTS = 24
SMOOTHING = 0.15
CUT = 0.15  # the share of the span by which half of the view must change to start afresh


class ThermalScaler:
    """Scales by percentiles that follow the stream slowly, so one hot object shifts nothing.

    It counts frames and not seconds: a folder and a bag of the same frames give the same bytes.
    """

    def __init__(self) -> None:
        self._window: Array | None = None
        self._layout = np.zeros(1)

    def __call__(self, image: Array) -> Array:
        stride = max(1, round((image.size / 5000) ** 0.5))
        sample = image[::stride, ::stride].astype(np.float32)
        window = _window(sample, 1e-3 if image.dtype.kind == "f" else LEAST_COUNTS)
        layout = cv2.resize(np.nan_to_num(sample), (8, 6), interpolation=cv2.INTER_AREA)
        if self._window is not None:
            span = np.ptp(self._window)
            # Another photo, a new gain or a shutter correction changes most of the view at once.
            if np.median(np.abs(layout - self._layout)) < CUT * min(span, np.ptp(window)):
                window = self._window + SMOOTHING * (window - self._window).clip(-span, span)
        self._window, self._layout = window, layout
        gain = (LEVELS[1] - LEVELS[0]) / np.ptp(window)
        offset = LEVELS[0] - gain * window[0]
        return cv2.addWeighted(image, gain, image, 0, offset, dtype=cv2.CV_8U)


def scale_thermal(image: Array) -> Array:
    """Scale an image that belongs to no stream."""
    return ThermalScaler()(image)


def _window(sample: Array, least: float) -> Array:
    sample = np.sort(sample[np.isfinite(sample)])
    if not sample.size:
        return np.array([0.0, 1.0])
    low, high = (float(sample[round(share * (sample.size - 1))]) for share in PERCENTILES)
    spare = max(0.0, least - (high - low)) / 2
    return np.array([low - spare, high + spare])
