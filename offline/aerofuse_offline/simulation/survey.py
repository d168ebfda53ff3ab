"""A simulated survey: lawn-mower lines at three heights, with both cameras fired together."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, partial

import numpy as np
from PIL import ExifTags, Image
from scipy.spatial.transform import Rotation

from aerofuse.arrays import Array
from aerofuse.frames import Stream
from aerofuse_offline.simulation import trajectory
from aerofuse_offline.simulation.layout import build_scene
from aerofuse_offline.simulation.payload import Payload, Picture
from aerofuse_offline.simulation.render import Renderer
from aerofuse_offline.simulation.weather import CONDITIONS, Condition, draw_weather

HEIGHTS = (30, 40, 50)
OVERLAP = (0.8, 0.7)  # along and across the lines, of the thermal camera, which sees less
SPEED = 5.0
GPS_ERROR = (0.7, 0.7, 1.2)  # metres east, north and up: once for a flight, and again for a photo
#: Latitude, longitude and altitude of the world's origin, and metres to a degree there on WGS 84.
ORIGIN = (45.0, 10.0, 100.0)
DEGREE = (111_131.78, 78_846.84)
START = datetime(2025, 6, 1, 11)
SENSOR_WIDTH: dict[Stream, float] = {"rgb": 6.4, "thermal": 7.68}  # millimetres


@dataclass(frozen=True)
class Photo:
    name: str
    time: float
    position: Array
    attitude: Rotation
    gps: Array  # where the receiver says that it is, in the world's metres


class Survey:
    """Covers a square of `side` metres round the origin. Each height crosses the last."""

    def __init__(
        self, seed: int, condition: Condition = "day", side: float = 60.0, scale: float = 1.0
    ) -> None:
        self.seed = seed
        self.weather = draw_weather(self._random(1, CONDITIONS.index(condition)), condition)
        self.payload = Payload(self._random(2), scale)
        self.rig = self.payload.rig.replace(clock_offset=0.0, stills=True)
        rng, thermal = self._random(7), self.rig.cameras[1]
        self._vibration = trajectory.vibration(rng)
        footprint = np.array([thermal.height / thermal.fy, thermal.width / thermal.fx])
        self.photos: list[Photo] = []
        time = 0.0
        for flight, height in enumerate(HEIGHTS):
            steps = height * footprint * (1 - np.array(OVERLAP))
            counts = np.ceil(side / steps).astype(int) + 1
            along, across = (
                s * (np.arange(n) - (n - 1) / 2) for s, n in zip(steps, counts, strict=True)
            )
            grid = Rotation.from_euler("z", flight * np.pi / 2)
            bias = rng.normal(0, GPS_ERROR)
            for line, y in enumerate(across):
                for x in along[:: (-1) ** line]:
                    time += steps[0] / SPEED
                    position = grid.apply((x, y, height)) + rng.normal(0, 0.25, 3)
                    angles = rng.normal((0, 0, 180 * line), (1, 1, 2))
                    attitude = grid * Rotation.from_euler("xyz", angles, degrees=True)
                    gps = position + bias + rng.normal(0, GPS_ERROR)
                    name = f"{height}m_{len(self.photos):04}"
                    self.photos.append(Photo(name, time, position, attitude, gps))
                time += 4
            time += 60

    @cached_property
    def renderer(self) -> Renderer:
        return Renderer(build_scene(self.seed))

    def picture(self, stream: Stream, photo: Photo) -> Picture:
        noise = self._random(8, round(1000 * photo.time), stream == "rgb")
        motion = partial(self.motion, photo)
        return self.payload.take(stream, self.renderer, self.weather, motion, photo.time, noise)

    def motion(self, photo: Photo, times: Array) -> tuple[Array, Array]:
        """The thermal camera's poses round the instant of a photo."""
        shaken = photo.attitude * Rotation.from_rotvec(self._vibration(times))
        flown = np.outer(times - photo.time, photo.attitude.apply((SPEED, 0, 0)))
        return shaken.as_matrix() @ trajectory.camera_mount(0), photo.position + flown

    def exif(self, stream: Stream, photo: Photo) -> Image.Exif:
        """What a camera knows: a noisy fix, and the focal length on its data sheet."""
        camera, width = self.rig.cameras[stream == "thermal"], SENSOR_WIDTH[stream]
        tag, gps = ExifTags.Base, ExifTags.GPS
        focal = round(camera.fx / camera.width * width, 1)
        east, north, up = photo.gps
        taken = START + timedelta(seconds=photo.time)
        diagonal = width * np.hypot(1, camera.height / camera.width)
        exif = Image.Exif()
        exif.update({tag.Make: "aerofuse", tag.Model: f"simulated {stream}"})
        exif[ExifTags.IFD.Exif] = {
            tag.DateTimeOriginal: f"{taken:%Y:%m:%d %H:%M:%S}",
            tag.SubsecTimeOriginal: f"{taken.microsecond // 1000:03}",
            tag.FocalLength: focal,
            tag.FocalLengthIn35mmFilm: round(focal * 43.27 / diagonal),
            tag.FocalPlaneXResolution: camera.width / width * 10,
            tag.FocalPlaneResolutionUnit: 3,  # centimetres
        }
        exif[ExifTags.IFD.GPSInfo] = {
            gps.GPSLatitudeRef: "N",
            gps.GPSLatitude: _sexagesimal(ORIGIN[0] + north / DEGREE[0]),
            gps.GPSLongitudeRef: "E",
            gps.GPSLongitude: _sexagesimal(ORIGIN[1] + east / DEGREE[1]),
            gps.GPSAltitudeRef: b"\0",
            gps.GPSAltitude: round(ORIGIN[2] + up, 3),
        }
        return exif

    def _random(self, *purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, *purpose])


def _sexagesimal(angle: float) -> tuple[float, float, float]:
    minutes, seconds = divmod(3600 * float(angle), 60)
    return *divmod(minutes, 60), round(seconds, 4)
