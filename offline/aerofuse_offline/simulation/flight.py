"""A simulated flight: two streams that share no clock, and the truth about them.

    flight = Flight(seed=3, condition="dusk", seconds=8)
    for frame in flight.frames(): ...            # rendered only when decoded
    pixels, seen = flight.correspondence(thermal_stamp, rgb_stamp)

A *time* is true seconds since the start. A *stamp* is nanoseconds on one camera's clock, with
jitter. An RGB frame's time is the middle of its middle row's exposure. A thermal frame's is the
mean instant of its lag. Other sensors share the RGB clock: see `Flight.stamp`.
"""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from aerofuse.arrays import Array
from aerofuse.frames import SECOND, Frame, Stream
from aerofuse_offline.simulation.layout import build_scene
from aerofuse_offline.simulation.payload import Payload, Picture
from aerofuse_offline.simulation.raycast import Hits, Shot, cast
from aerofuse_offline.simulation.render import Renderer
from aerofuse_offline.simulation.trajectory import Trajectory, camera_mount
from aerofuse_offline.simulation.weather import CONDITIONS, Condition, draw_weather

RATES: dict[Stream, float] = {"rgb": 30.0, "thermal": 9.0}
JITTER = 0.002  # seconds, one sigma
EPOCH = 1_700_000_000 * SECOND  # the RGB clock at time zero


class Flight:
    """The seed sets the scene, the rig and the path. A longer flight starts as a shorter one does.

    `height` is in metres above the mean ground. `tilt` turns the cameras forward from nadir, in
    degrees. `scale` shrinks both images. `rigid` puts the mount into the rig, which tells the
    pipeline that it may use the body's gyroscope.
    """

    def __init__(
        self,
        seed: int,
        condition: Condition = "day",
        seconds: float = 10.0,
        height: float = 40.0,
        speed: float = 10.0,
        tilt: float = 0.0,
        scale: float = 1.0,
        rigid: bool = False,
    ) -> None:
        self.seed = seed
        self.weather = draw_weather(self._random(1, CONDITIONS.index(condition)), condition)
        self.payload = Payload(self._random(2), scale)
        self.mount = camera_mount(tilt)
        self.rig = self.payload.rig.replace(mount=self.mount.tolist() if rigid else None)
        self.trajectory = Trajectory(self._random(3), seconds, height, speed)
        #: For each stream, the true time of each stamp, in order.
        self.times: dict[Stream, dict[int, float]] = {}
        for index, (stream, rate) in enumerate(RATES.items()):
            rng = self._random(4, index)
            times = np.arange(index * rng.random() / rate, seconds, 1 / rate)
            clock = times + rng.normal(0, JITTER, len(times)) - index * (self.rig.clock_offset or 0)
            self.times[stream] = dict(zip(map(self.stamp, clock), times.tolist(), strict=True))

    @cached_property
    def renderer(self) -> Renderer:
        return Renderer(build_scene(self.seed))

    @staticmethod
    def stamp(time: float) -> int:
        """What the RGB clock reads at a time."""
        return EPOCH + round(time * SECOND)

    def frames(self) -> Iterator[Frame]:
        """Both streams in the order of their stamps. Nothing is rendered until it is decoded."""
        for stamp, stream in sorted((at, name) for name in RATES for at in self.times[name]):
            yield Frame(stream, stamp, partial(self.image, stream, stamp), str(stamp), stream)

    def image(self, stream: Stream, stamp: int) -> Array:
        return self.picture(stream, stamp).image

    def picture(self, stream: Stream, stamp: int) -> Picture:
        """The image with its truth: `.view.labels` and `.view.hits.depth`."""
        time, noise = self.times[stream][stamp], self._random(5, stamp)
        return self.payload.take(stream, self.renderer, self.weather, self.motion, time, noise)

    def labels(self, stream: Stream, stamp: int) -> Array:
        return self.renderer.view(self.shot(stream, stamp), self.weather).labels

    def depth(self, stream: Stream, stamp: int) -> Array:
        """Metres along the optical axis, infinite for the sky."""
        return self._hits(stream, stamp).depth

    def shot(self, stream: Stream, stamp: int) -> Shot:
        """The camera's pose for each row of a frame."""
        return self.payload.shot(stream, self.motion, self.times[stream][stamp])

    def pose(self, time: float) -> tuple[Array, Array]:
        """The body's rotation matrix and position. Its origin is the thermal camera."""
        return self.trajectory.pose(time)

    def angular_velocity(self, time: float) -> Array:
        return self.trajectory.angular_velocity(time)

    def range(self, time: float) -> float:
        """Metres to the scene along the thermal camera's axis."""
        rotations, positions = self.motion(np.array([time]))
        beam = self.rig.cameras[1].ideal(3, 3, 20.0)
        shot = Shot.still(beam, rotations[0], positions[0], time)
        return float(cast(self.renderer.scene, shot).depth[1, 1])

    def correspondence(
        self, thermal_stamp: int, rgb_stamp: int, stride: int = 1
    ) -> tuple[Array, Array]:
        """Where one RGB frame shows what each pixel [::stride, ::stride] of a thermal frame does.

        Gives the RGB pixels (H, W, 2), and the mask of those that both cameras see. Points on
        moving things are followed.
        """
        scene = self.renderer.scene
        thermal, rgb = self._hits("thermal", thermal_stamp), self._hits("rgb", rgb_stamp)
        points, things = thermal.points(stride), thermal.thing[::stride, ::stride]
        moving = scene.moving[things] & (things >= 0)
        before, after = (
            scene.placements(hits.shot.time)[things[moving]] for hits in (thermal, rgb)
        )
        local = np.linalg.solve(before[..., :3], (points[moving] - before[..., 3])[..., None])
        points[moving] = (after[..., :3] @ local)[..., 0] + after[..., 3]
        pixels, depth = rgb.shot.project(points, scene.velocities(rgb.shot.time)[things])

        # A point is hidden if all four RGB rays round it stop short of it.
        camera = rgb.shot.camera
        x, y = np.moveaxis(np.clip(pixels, 0, np.array(camera.size) - 2).astype(int), -1, 0)
        farthest = np.max([rgb.depth[y + dy, x + dx] for dy in (0, 1) for dx in (0, 1)], axis=0)
        return pixels, (things >= 0) & camera.contains(pixels) & (farthest > 0.995 * depth)

    def _hits(self, stream: Stream, stamp: int) -> Hits:
        return cast(self.renderer.scene, self.shot(stream, stamp))

    def motion(self, times: Array) -> tuple[Array, Array]:
        """The thermal camera's rotations and positions."""
        rotations, positions = self.trajectory.pose(times)
        return rotations @ self.mount, positions

    def _random(self, *purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, *purpose])
