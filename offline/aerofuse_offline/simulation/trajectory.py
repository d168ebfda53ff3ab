"""Where the body that carries the cameras is, and how it is turned.

The world is east, north, up. The body is x forward, y left, z up.
"""

import numpy as np
from numpy.random import Generator
from scipy.interpolate import CubicSpline
from scipy.spatial.transform import Rotation

from aerofuse.arrays import Array

TURN_RATE = np.radians(30)
VIBRATION = np.radians(0.05)  # RMS about each axis
VIBRATION_BAND = (1.0, 10.0)  # Hz
BANK = 0.5  # the share of a coordinated turn's bank that reaches the cameras
ROAM = 55.0  # metres from the centre, beyond which the drone turns back
STEP = 0.02  # seconds
LEAD_IN = 1.0  # seconds flown before time zero and after the end


def camera_mount(tilt: float) -> Array:
    """point_in_body = mount @ point_in_camera, for a camera `tilt` degrees forward of nadir."""
    nadir = np.array([[0.0, -1, 0], [-1, 0, 0], [0, 0, -1]])
    return Rotation.from_euler("y", -tilt, degrees=True).as_matrix() @ nadir


class Waves:
    """Three smooth random signals, each with this RMS, in a band of frequencies."""

    def __init__(self, rng: Generator, rms: float, band: tuple[float, float], count: int) -> None:
        self._rates = 2 * np.pi * rng.uniform(*band, (3, count))
        self._phases = rng.uniform(0, 2 * np.pi, (3, count))
        self._amplitude = rms * np.sqrt(2 / count)

    def __call__(self, time: Array | float) -> Array:
        return self._amplitude * np.sin(np.multiply.outer(time, self._rates) + self._phases).sum(-1)


def vibration(rng: Generator) -> Waves:
    """The mount's shaking, as a rotation vector."""
    return Waves(rng, VIBRATION, VIBRATION_BAND, 16)


class Trajectory:
    """Straights and banked turns at a steady speed, with gusts and a vibrating mount."""

    def __init__(self, rng: Generator, seconds: float, altitude: float, speed: float) -> None:
        self.vibration = vibration(rng)
        self._gusts = Waves(rng, np.radians(1.0), (0.1, 0.7), 4)
        self._heave = Waves(rng, 0.15, (0.05, 0.3), 3)
        heading = rng.uniform(0, 2 * np.pi)
        x, y = rng.uniform(-15, 15, 2) - 25 * np.array([np.cos(heading), np.sin(heading)])
        times = np.arange(-LEAD_IN, seconds + LEAD_IN, STEP)
        wanted = eased = rate = 0.0
        until, leg, states = rng.uniform(-0.5, 0.5), 0, []
        for time in times:
            if time >= until:
                # The first turn, and every third leg after it, is at the full rate.
                side = rng.choice([-1, 1])
                wanted = side * TURN_RATE * (1.0, 0.0, rng.uniform(0.3, 1))[leg % 3]
                outwards = x * np.cos(heading) + y * np.sin(heading) > 0
                if np.hypot(x, y) > ROAM and outwards:
                    wanted = np.copysign(TURN_RATE, x * np.sin(heading) - y * np.cos(heading))
                until, leg = time + rng.uniform(1.8, 3.0), leg + 1
            eased += (wanted - eased) * STEP / 0.3
            rate += (eased - rate) * STEP / 0.3
            heading += rate * STEP
            x, y = x + speed * STEP * np.cos(heading), y + speed * STEP * np.sin(heading)
            roll = -BANK * np.arctan(speed * rate / 9.81)
            states.append((x, y, altitude, roll, 0.0, heading))
        self._states = CubicSpline(times, states)

    def pose(self, time: Array | float) -> tuple[Array, Array]:
        """Rotations (..., 3, 3) and positions: point_in_world = rotation @ point + position."""
        state = self._states(time)
        attitude = Rotation.from_euler("xyz", state[..., 3:] + self._gusts(time))
        rotation = attitude * Rotation.from_rotvec(self.vibration(time))
        return rotation.as_matrix(), state[..., :3] + self._heave(time)

    def angular_velocity(self, time: float) -> Array:
        """Radians a second about the body's own axes, as a gyroscope on the mount reads."""
        before, after = self.pose(time + np.array([-1e-4, 1e-4]))[0]
        return Rotation.from_matrix(before.T @ after).as_rotvec() / 2e-4
