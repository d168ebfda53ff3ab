"""The two cameras of a seed: their rig, their sensors and the pictures that they take."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from aerofuse.arrays import Array
from aerofuse.camera import Camera
from aerofuse.frames import Stream
from aerofuse.rig import Origin, Rig
from aerofuse_offline.simulation import sensors
from aerofuse_offline.simulation.raycast import Shot
from aerofuse_offline.simulation.render import Renderer, View
from aerofuse_offline.simulation.weather import Weather

RGB_SIZE, THERMAL_SIZE = (1920, 1080), (640, 512)
#: The thermal camera's rotations and positions in the world at some times.
Motion = Callable[[Array], tuple[Array, Array]]


def draw_rig(rng: Generator, scale: float = 1.0) -> Rig:
    """A rig whose images are `scale` times the full size, with the same fields of view."""

    def camera(size: tuple[int, int], focal: float, k1: float, k2: float) -> Camera:
        cx, cy = np.array(size) * (0.5 + rng.uniform(-0.012, 0.012, 2))
        lens = {"cx": cx, "cy": cy, "distortion": (k1, k2, *rng.normal(0, 5e-4, 2), 0.0)}
        fy = focal * rng.uniform(0.999, 1.001)
        whole = Camera(width=size[0], height=size[1], fx=focal, fy=fy, **lens)
        return whole.resized(*(2 * round(side * scale / 2) for side in size))

    between = rng.uniform
    axis = rng.normal(size=3)
    turn = Rotation.from_rotvec(axis / np.linalg.norm(axis) * between(1, 2), degrees=True)
    baseline = np.array([rng.choice([-1, 1]), between(-0.4, 0.4), between(-0.1, 0.1)])
    return Rig(
        rgb=camera(RGB_SIZE, between(1250, 1400), between(-0.12, -0.04), between(0.01, 0.04)),
        thermal=camera(THERMAL_SIZE, between(740, 780), between(-0.36, -0.2), between(0.05, 0.15)),
        rotation=turn.as_matrix().tolist(),
        translation=(baseline / np.linalg.norm(baseline) * between(0.04, 0.06)).tolist(),
        clock_offset=between(-0.2, 0.2),
        rgb_readout=sensors.RGB_READOUT,
        thermal_lag=sensors.THERMAL_LAG,
        origin=Origin(method="simulation", residual_px=0.0),
    )


@dataclass(frozen=True)
class Picture:
    image: Array
    view: View


class Payload:
    def __init__(self, rng: Generator, scale: float = 1.0) -> None:
        self.rig = draw_rig(rng, scale)
        self.rgb_sensor = sensors.RgbSensor(rng)
        self.thermal_sensor = sensors.ThermalSensor(rng, self.rig.cameras[1].size)

    def shot(self, stream: Stream, path: Motion, time: float) -> Shot:
        rgb, thermal = self.rig.cameras
        if stream == "thermal":
            rotations, positions = path(np.array([time]))
            return Shot.still(thermal, rotations[0], positions[0], time)
        delays = np.linspace(-0.5, 0.5, rgb.height) * self.rig.rgb_readout
        rotations, positions = path(time + delays)
        rotations = rotations @ np.transpose(self.rig.rotation)
        return Shot(rgb, time, rotations, positions - rotations @ self.rig.translation, delays)

    def take(
        self,
        stream: Stream,
        renderer: Renderer,
        weather: Weather,
        path: Motion,
        time: float,
        rng: Generator,
    ) -> Picture:
        colour = stream == "rgb"
        view = renderer.view(self.shot(stream, path, time), weather, light=colour, heat=not colour)
        flow = renderer.flow(view.hits, self.shot(stream, path, time + 1e-3))
        return Picture(self.develop(stream, view, flow, weather, rng), view)

    def develop(
        self, stream: Stream, view: View, flow: Array, weather: Weather, rng: Generator
    ) -> Array:
        if stream == "rgb":
            light = sensors.smear(view.light, flow, weather.exposure)
            return self.rgb_sensor(light, weather.noise, rng)
        heat = sensors.smear(view.heat, flow, sensors.THERMAL_LAG, lag=True)
        return self.thermal_sensor(heat, rng)
