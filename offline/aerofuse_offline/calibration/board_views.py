"""Searches a recording for pairs of images that show the board."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from aerofuse.arrays import Array
from aerofuse.errors import BadFrame, InputError
from aerofuse.frames import SECOND, Frame, Stream
from aerofuse.thermal import scale_thermal
from aerofuse_offline.calibration.boards import Board

log = logging.getLogger(__name__)

STREAMS: tuple[Stream, Stream] = ("thermal", "rgb")
LONGEST_GAP = SECOND // 15  # between the two frames of a pair
SHORTEST_STEP = SECOND // 2  # between two pairs of a video
PREVIEW = 1280  # pixels, the widest RGB image that is kept for the report


@dataclass
class Views:
    """Thermal comes first along the cameras' axis."""

    sizes: dict[Stream, tuple[int, int]] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)
    pixels: list[Array] = field(default_factory=list)  # (2, N, 2), NaN where there was no board
    previews: dict[int, tuple[Array, Array]] = field(default_factory=dict)  # RGB, thermal bytes


def pair_up(frames: Iterable[Frame]) -> Iterator[tuple[Frame, Frame]]:
    """Thermal and RGB frames of one moment, and of a video only two pairs a second."""
    latest: dict[Stream, Frame] = {}
    taken = None
    for frame in frames:
        latest[frame.stream] = frame
        if len(latest) == 2:
            thermal, rgb = latest["thermal"], latest["rgb"]
            due = taken is None or abs(thermal.stamp - taken) >= SHORTEST_STEP
            if due and abs(thermal.stamp - rgb.stamp) <= LONGEST_GAP:
                taken = thermal.stamp
                yield thermal, rgb


def search(board: Board, pairs: Iterable[tuple[Frame, Frame]]) -> Views:
    views = Views()
    for thermal, rgb in pairs:
        name = thermal.name or str(thermal.stamp)
        try:
            images = thermal.image, rgb.image
        except BadFrame as error:
            log.warning("Skipping a pair: %s", error)
            continue
        for frame in (thermal, rgb):
            if (size := views.sizes.setdefault(frame.stream, frame.size)) != frame.size:
                raise InputError(
                    f"The {frame.stream} image of {name} is {frame.size[0]}x{frame.size[1]}, and "
                    f"those before it are {size[0]}x{size[1]}. Calibrate each size by itself."
                )
        found = [board.find(image) for image in images]
        if all(points is not None for points in found) and len(views.previews) < 40:
            shrink = min(1, PREVIEW / rgb.size[0])
            small = cv2.resize(rgb.image, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
            colour = cv2.cvtColor(small, cv2.COLOR_BGR2RGB) if rgb.bgr else small
            views.previews[len(views.names)] = colour, scale_thermal(thermal.image)
        missing = np.full((len(board.points), 2), np.nan)
        views.names.append(name)
        views.pixels.append(np.array([missing if points is None else points for points in found]))
    return views
