"""A scene as the renderer sees it: meshes, placed many times over, some of them moving."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aerofuse.arrays import Array
from aerofuse_offline.simulation.ground import Ground
from aerofuse_offline.simulation.meshes import Mesh


@dataclass(frozen=True)
class Route:
    """A closed or wrapping path of evenly spaced places (N, 3), followed at a steady speed."""

    places: Array
    rate: float  # places a second
    start: float

    def pose(self, time: float) -> tuple[Array, Array]:
        """The position, and the direction of travel."""
        index, share = divmod((self.start + self.rate * time) % (len(self.places) - 2), 1)
        a, b, c = self.places[int(index) : int(index) + 3]
        return a + share * (b - a), (1 - share) * (b - a) + share * (c - b)


@dataclass(frozen=True)
class Thing:
    mesh: Mesh
    materials: Sequence[Array]  # one for each slot. The terrain has none: it wears the covers.
    position: Array
    heading: float = 0.0
    scale: tuple[float, float, float] = (1.0, 1.0, 1.0)
    route: Route | None = None


class Scene:
    """The things, packed into arrays with one row for each thing or each triangle."""

    def __init__(self, ground: Ground, covers: list[Array], things: list[Thing], sun: Array):
        self.ground = ground
        self.maps = ground.maps()
        self.sun = sun  # a unit vector towards it
        shapes = list({id(thing.mesh): thing.mesh for thing in things}.values())
        number = {id(mesh): index for index, mesh in enumerate(shapes)}
        shape = np.array([number[id(thing.mesh)] for thing in things])
        whole = Mesh.join(shapes)
        self.triangles = whole.triangles.astype(np.float32)
        self.normals = whole.normals.astype(np.float32)
        self.slots = whole.slots.astype(np.int32)
        self.tones = whole.tones.astype(np.float32)
        ends = np.cumsum([0] + [len(mesh.slots) for mesh in shapes])
        self.spans = np.stack([ends[shape], ends[shape + 1]], axis=1)

        self.materials = np.array(covers + [m for thing in things for m in thing.materials])
        counts = np.array([len(thing.materials) for thing in things])
        #: The row of each thing's first material, or -1 for terrain.
        self.wears = np.where(counts > 0, len(covers) + np.cumsum(counts) - counts, -1)

        self._scales = np.array([thing.scale for thing in things])
        self._positions = np.array([thing.position for thing in things], float)
        self._headings = np.array([thing.heading for thing in things])
        self._routes = {index: thing.route for index, thing in enumerate(things) if thing.route}
        self.moving = np.isin(np.arange(len(things)), list(self._routes))
        low, high = (
            np.array([extreme(mesh.triangles, axis=(0, 1)) for mesh in shapes])[shape]
            for extreme in (np.min, np.max)
        )
        #: Bounding spheres: the centre before placing, and the radius after.
        self.centres = (low + high) / 2
        self.radii = np.linalg.norm((high - low) / 2 * self._scales, axis=1)

    @property
    def labels(self) -> Array:
        """The class of each thing that is not terrain, else -1."""
        return np.where(self.wears < 0, -1, self.materials["label"][self.wears].astype(int))

    def placements(self, time: float) -> Array:
        """The matrix (N, 3, 4) that puts each thing's mesh into the world."""
        positions, headings = self._positions.copy(), self._headings.copy()
        for index, route in self._routes.items():
            positions[index], forward = route.pose(time)
            headings[index] = np.arctan2(forward[1], forward[0])
        matrices = np.zeros((len(positions), 3, 4))
        matrices[:, 0, 0] = matrices[:, 1, 1] = np.cos(headings)
        matrices[:, 1, 0], matrices[:, 0, 1] = np.sin(headings), -np.sin(headings)
        matrices[:, 2, 2] = 1
        matrices[..., :3] *= self._scales[:, None]
        matrices[..., 3] = positions
        return matrices

    def velocities(self, time: float) -> Array:
        velocities = np.zeros_like(self._positions)
        for index, route in self._routes.items():
            velocities[index] = route.pose(time)[1] * route.rate
        return velocities
