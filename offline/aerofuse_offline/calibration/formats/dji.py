"""What a DJI photo's XMP says about its lens, or else what its EXIF does."""

import re
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image

from aerofuse import radiometric
from aerofuse.arrays import Array
from aerofuse.camera import Camera
from aerofuse.frames import Stream
from aerofuse.sources.folders import stream_of
from aerofuse_offline.calibration.formats.lens import Lens, Unusable, camera_of, numbers

TAG = re.compile(rb"""drone-dji:(\w+)\s*(?:=\s*["']|>)([^"'<]+)""")
FILM_DIAGONAL = 43.27  # millimetres


def read(path: Path) -> list[Lens]:
    data = path.read_bytes()
    found = [(name.decode(), value.decode("latin-1").strip()) for name, value in TAG.findall(data)]
    tags = {name: value for name, value in found if value}
    # The XMP is for the camera's full size, whatever size the photo has been given since.
    centre = [tags.get(f"CalibratedOpticalCenter{axis}") for axis in "XY"]
    full = np.rint(2 * numbers(centre)) if all(centre) else None
    if path.suffix.lower() == ".xmp":
        if full is None:
            raise Unusable("it gives no image size. Import the photo itself.")
        size, equivalent = (int(full[0]), int(full[1])), 0
    else:
        with Image.open(path) as photo:
            exif = photo.getexif().get_ifd(ExifTags.IFD.Exif)
            size, equivalent = photo.size, exif.get(ExifTags.Base.FocalLengthIn35mmFilm, 0)
    stream: Stream | None = stream_of(path.stem)
    if (raw := radiometric.raw_layer(data)) is not None:
        size, stream = (raw.shape[1], raw.shape[0]), "thermal"
    elif source := tags.get("ImageSource"):
        stream = "thermal" if "infrared" in source.lower() else "rgb"

    full = np.array(size) if full is None or not full.all() else full
    if abs(full[0] * size[1] / (full[1] * size[0]) - 1) > 0.01:
        raise Unusable("it is a crop of the image that its XMP describes. Import a full photo.")
    if dewarp := tags.get("DewarpDataK6") or tags.get("DewarpData"):
        camera, note = _dewarp(dewarp, full, float(tags.get("DewarpFlag", 0)) == 0), ""
    elif focal := float(tags.get("CalibratedFocalLength", 0)):
        camera = Camera.ideal(int(full[0]), int(full[1]), focal)
        note = "The lens's design focal length, without distortion."
    elif equivalent:
        camera = Camera.ideal(*size, equivalent / FILM_DIAGONAL * np.hypot(*size))
        note = "A guess from EXIF's 35 mm equivalent focal length, without distortion."
    else:
        raise Unusable(
            "it holds no DewarpData, CalibratedFocalLength or 35 mm equivalent focal length. "
            "Use `aerofuse calibrate flight` or `board`."
        )
    return [Lens("", camera.resized(*size), stream, note=note)]


def _dewarp(text: str, size: Array, distorted: bool) -> Camera:
    """From "date;fx,fy,cx,cy,k1,k2,p1,p2,k3", whose cx and cy count from the image's middle."""
    values = numbers(text.rpartition(";")[2].split(","))
    if len(values) not in (9, 12):
        raise Unusable(f"its DewarpData has {len(values)} numbers, not 9 or 12. Use a board.")
    pinhole = *values[:2], *(values[2:4] + (size - 1) / 2)
    if not distorted:
        return camera_of(size, pinhole)
    return camera_of(
        size, pinhole, values[4:], "plumb_bob" if len(values) == 9 else "rational_polynomial"
    )
