"""What every format is read into."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from aerofuse.arrays import Array
from aerofuse.camera import Camera, Model
from aerofuse.frames import Stream

#: Pixels by which a camera may differ from its file's, where that has terms which ours lack.
TOLERANCE = 0.5


class Unusable(ValueError):
    """A file of a known format that gives no camera. Says why, and what to do."""


@dataclass(frozen=True)
class Lens:
    name: str  # what its file calls it, such as "cam1 /ir/image"
    camera: Camera
    stream: Stream | None = None  # where the file says more than the name does
    #: Lenses with the same `frame` have poses in it: point_in_camera = pose @ point_in_frame.
    frame: Hashable = None
    pose: Array = field(default_factory=lambda: np.eye(4))
    clock: float | None = None  # seconds to add to its stamps to reach the frame's clock
    note: str = ""


def numbers(value: Any, *shape: int) -> Array:
    """A list, a line of text or a matrix with `data`, as finite floats."""
    value = value["data"] if isinstance(value, dict) else value
    array = np.array(value.split() if isinstance(value, str) else value, float).reshape(shape or -1)
    if not np.isfinite(array).all():
        raise ValueError("a number is missing or not finite")
    return array


def pose_of(rotation: Array, translation: Array | float = 0.0) -> Array:
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = rotation, translation
    return pose


def camera_of(size: Any, pinhole: Any, distortion: Any = (), model: Model = "plumb_bob") -> Camera:
    """`size` is width and height, and `pinhole` is fx, fy, cx and cy."""
    (width, height), (fx, fy, cx, cy) = numbers(size, 2), numbers(pinhole, 4)
    lens = {"model": model, "distortion": numbers(distortion).tolist()}
    return Camera(width=width, height=height, fx=fx, fy=fy, cx=cx, cy=cy, **lens)


def unsupported(model: str, instead: str) -> Unusable:
    return Unusable(f"the camera model {model} has no equal in ROS. Calibrate with {instead}.")
