"""Image files as arrays, in stored pixel order: a camera model knows nothing of EXIF rotation."""

import io
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from aerofuse import files, radiometric
from aerofuse.arrays import Array
from aerofuse.errors import BadFrame, InputError
from aerofuse.palettes import to_grey

SUFFIXES = {".bmp", ".jpeg", ".jpg", ".pgm", ".png", ".ppm", ".tif", ".tiff", ".webp"}
Buffer = bytes | memoryview


def is_image(path: Path) -> bool:
    """Judged by the name alone. Hidden files, such as macOS's `._` companions, are not images."""
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def list_images(folder: Path) -> list[Path]:
    """The images that lie directly in a folder, by name."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Check the path.")
    return sorted(path for path in folder.iterdir() if is_image(path) and not path.is_dir())


def read_rgb(path: Path) -> Array:
    """(H, W, 3) bytes in RGB order."""
    return cv2.cvtColor(read_bgr(path), cv2.COLOR_BGR2RGB)


def read_bgr(path: Path) -> Array:
    return _read(path, lambda data: as_colour(decode(data)))


def read_thermal(path: Path) -> Array:
    """(H, W) uint8, uint16 or float32. A radiometric JPEG gives its raw layer, at its own size."""
    return _read(path, decode_thermal)


def write_image(path: Path, image: Array) -> None:
    """Write a grey or RGB image, atomically, in the format that the suffix names."""
    if image.ndim == 3:
        image = cv2.cvtColor(image, cv2.COLOR_RGB2BGR)
    with files.atomic(path) as scratch:
        scratch.write_bytes(cv2.imencode(path.suffix, image)[1])


def decode(data: Buffer) -> Array:
    """A file's pixels at their own depth: grey, BGR or BGRA."""
    if data[:4] in (b"II*\0", b"MM\0*") and (image := _decode_grey_tiff(data)) is not None:
        return image
    if radiometric.is_cut_short(data):  # some OpenCV releases paint the rest grey and say nothing
        raise BadFrame("the JPEG is cut short. Copy or record it again.")
    try:
        image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    except cv2.error:
        image = None
    if image is None:
        raise BadFrame("this is not an image, or it is damaged. Copy or record it again.")
    return image


def decode_thermal(data: Buffer) -> Array:
    raw = radiometric.raw_layer(data)
    return as_thermal(decode(data)) if raw is None else raw


def as_colour(image: Array) -> Array:
    """Three channels of bytes, in the order in which they came."""
    if image.dtype == np.uint16:
        image = (image >> 8).astype(np.uint8)
    if image.dtype != np.uint8:
        raise BadFrame(f"{image.dtype} pixels are not RGB. Check that the cameras are not swapped.")
    if image.ndim == 2:
        return cv2.cvtColor(image, cv2.COLOR_GRAY2BGR)
    return image if image.shape[2] == 3 else cv2.cvtColor(image, cv2.COLOR_BGRA2BGR)


def as_thermal(image: Array, bgr: bool = True) -> Array:
    """One channel that rises with temperature, provided that a grey picture is white-hot."""
    if is_stacked(image):
        return np.ascontiguousarray(image[..., 3])
    if image.ndim == 3:
        image = to_grey(image[..., 2::-1] if bgr else image[..., :3])
    return image if image.dtype in (np.uint8, np.uint16) else image.astype(np.float32, copy=False)


def is_stacked(image: Array) -> bool:
    """Whether a fourth channel holds a picture, as RGB-T datasets keep thermal, and not alpha."""
    return image.shape[2:] == (4,) and len(np.unique(image[::8, ::8, 3])) > 2


def _decode_grey_tiff(data: Buffer) -> Array | None:
    """Thermal cameras leave out TIFF tags that OpenCV insists on, and Pillow does not."""
    try:
        with Image.open(io.BytesIO(data)) as picture:
            if not picture.mode.startswith(("I", "F")):
                return None
            image = np.asarray(picture)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    return image.astype(image.dtype.newbyteorder("="))


def _read(path: Path, decoder: Callable[[bytes], Array]) -> Array:
    try:
        return decoder(path.read_bytes())
    except OSError as error:
        raise BadFrame(f"{path}: {error.strerror}. Check the path.") from error
    except BadFrame as error:
        raise BadFrame(f"{path}: {error}") from error
