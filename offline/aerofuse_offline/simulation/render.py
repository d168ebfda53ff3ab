"""A scene with its sun's shadows, and the views that cameras take of it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from aerofuse.arrays import Array
from aerofuse.camera import Camera
from aerofuse_offline.simulation.ground import HALF
from aerofuse_offline.simulation.meshes import unit
from aerofuse_offline.simulation.raycast import Hits, Shot, cast, cast_into
from aerofuse_offline.simulation.scene import Scene
from aerofuse_offline.simulation.shading import shade
from aerofuse_offline.simulation.textures import texture
from aerofuse_offline.simulation.weather import Weather

SUN_DISTANCE = 5000.0
SUN_CAMERA = Camera.ideal(2400, 2400, 2400 * SUN_DISTANCE / (2.3 * HALF))
FLOW_STRIDE = 8


@dataclass(frozen=True)
class View:
    hits: Hits
    labels: Array  # (H, W) class ids
    light: Array  # (H, W, 3) linear RGB, empty unless it was asked for
    heat: Array  # (H, W) degrees Celsius, likewise


class Renderer:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def view(self, shot: Shot, weather: Weather, light: bool = False, heat: bool = False) -> View:
        scene, sun = self.scene, self._sun
        hits = cast(scene, shot)
        shadows = sun.depth
        if light and weather.sunlight.any():
            # What moves throws a shadow, but is gone before the ground cools.
            shadows = shadows.copy()
            cast_into(replace(sun, depth=shadows), scene, shot.time, scene.moving)
        rotation, position = sun.shot.rotations[0], sun.shot.positions[0]
        to_sun = SUN_CAMERA.matrix @ np.column_stack([rotation.T, -rotation.T @ position])
        placements = scene.placements(shot.time)
        height, width = hits.depth.shape
        view = View(
            hits,
            np.empty((height, width), np.uint8),
            np.empty((height * light, width, 3), np.float32),
            np.empty((height * heat, width), np.float32),
        )
        # Each scene reads the texture from another place.
        drifts = placements[..., 3] * scene.moving[:, None] + 200 * scene.sun * (1, 1, 0)
        shade(
            hits.rays, hits.depth, hits.thing, hits.triangle, shot.positions, shot.camera.fx,
            placements, drifts, scene.wears, scene.slots, scene.normals, scene.tones,
            scene.materials, scene.maps, texture(), scene.sun, to_sun, shadows, sun.depth, weather,
            view.labels, view.light, view.heat,
        )  # fmt: skip
        return view

    def flow(self, hits: Hits, later: Shot) -> Array:
        """How fast each pixel's point moves on the way to a later shot, in pixels a second."""
        shot, grid = hits.shot, np.s_[::FLOW_STRIDE, ::FLOW_STRIDE]
        seconds = later.time - shot.time
        points = hits.points(FLOW_STRIDE)
        moved = points + seconds * self.scene.velocities(shot.time)[hits.thing[grid]]
        start, end = (
            shot.camera.project(
                (at - s.positions[::FLOW_STRIDE, None]) @ s.rotations[::FLOW_STRIDE]
            )
            for at, s in ((points, shot), (moved, later))
        )
        return cv2.resize(((end - start) / seconds).astype(np.float32), shot.camera.size)

    @cached_property
    def _sun(self) -> Hits:
        """What the sun sees of the things that stand still."""
        forward = -self.scene.sun
        right = unit(np.cross((0, 1, 0), forward))
        rotation = np.column_stack([right, np.cross(forward, right), forward])
        shot = Shot.still(SUN_CAMERA, rotation, SUN_DISTANCE * self.scene.sun)
        return cast(self.scene, shot, ~self.scene.moving)
