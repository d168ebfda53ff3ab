"""Triangle soups, and the few solids that everything in a scene is made of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.spatial import ConvexHull

from aerofuse.arrays import Array

#: The caster bounds a triangle by its corners, which holds through a lens only if it is small.
LONGEST_EDGE = 4.0
BOX_FACES = np.array(
    [(4, 5, 6, 7), (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7)]  # the top comes first
)
Point = Sequence[float] | Array


@dataclass(frozen=True)
class Mesh:
    triangles: Array  # (N, 3, 3) metres, z up
    normals: Array  # (N, 3), for shading
    slots: Array  # (N,) which of its owner's materials each triangle wears
    tones: Array  # (N,) brightness, below 1 deep in a crown

    @classmethod
    def of(cls, triangles: Array, slots: Array | int = 0) -> Mesh:
        """Triangles whose corners run anticlockwise when seen from outside."""
        normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
        count = len(triangles)
        return cls(triangles, unit(normals), np.broadcast_to(slots, count), np.ones(count))

    @classmethod
    def join(cls, meshes: Sequence[Mesh]) -> Mesh:
        return cls(*map(np.concatenate, zip(*(vars(m).values() for m in meshes), strict=True)))

    def refined(self) -> Mesh:
        """The same surface, with long triangles halved until none is left."""
        edges = np.linalg.norm(self.triangles - np.roll(self.triangles, -1, axis=1), axis=2)
        long = edges.max(axis=1) > LONGEST_EDGE
        if not long.any():
            return self
        order = (edges[long].argmax(axis=1)[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(self.triangles[long], order[..., None], 1).swapaxes(0, 1)
        halves = [np.stack(half, axis=1) for half in ((a, (a + b) / 2, c), ((a + b) / 2, b, c))]
        source = np.concatenate([np.flatnonzero(~long), *[np.flatnonzero(long)] * 2])
        triangles = np.concatenate([self.triangles[~long], *halves])
        rest = self.normals[source], self.slots[source], self.tones[source]
        return Mesh(triangles, *rest).refined()


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def quads(corners: Array, slots: Array | int = 0) -> Mesh:
    """Quadrilaterals (N, 4, 3)."""
    triangles = corners[:, [[0, 1, 2], [0, 2, 3]]].reshape(-1, 3, 3)
    return Mesh.of(triangles, np.repeat(np.broadcast_to(slots, len(corners)), 2))


def box(
    base: Point, size: Point, slot: int = 0, top: int | None = None, taper: Point = (1, 1)
) -> Mesh:
    """A box standing on `base`. Its top may wear another slot, and shrink to a ridge or a point."""
    ring = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
    corners = np.block([[ring, np.zeros((4, 1))], [ring * taper, np.ones((4, 1))]]) * size + base
    return quads(corners[BOX_FACES], np.array([slot if top is None else top] + [slot] * 4))


def rods(starts: Point, ends: Point, radii: Array | float, slot: int = 0) -> Mesh:
    """Four-sided sticks that thin towards their ends."""
    start, end = np.broadcast_arrays(np.atleast_2d(starts), np.atleast_2d(ends))
    along = unit(end - start)
    across = unit(np.cross(along, (0.31, 0.53, 0.07)))
    around = np.cross(along, across)
    ring = np.stack([across, around, -across, -around], axis=1) * np.reshape(radii, (-1, 1, 1))
    corners = np.concatenate([start[:, None] + ring, end[:, None] + 0.7 * ring], axis=1)
    return quads(corners[:, BOX_FACES].reshape(-1, 4, 3), slot)


def blobs(centres: Point, radii: Point, slot: int = 0, corners: int = 14) -> Mesh:
    """Faceted ellipsoids. `radii` broadcasts against `centres` (N, 3)."""
    centre, radius = np.broadcast_arrays(np.atleast_2d(centres), np.atleast_2d(radii))
    triangles = _ball(corners) * radius[:, None, None] + centre[:, None, None]
    return Mesh.of(triangles.reshape(-1, 3, 3), slot)


def hull(points: Array) -> Array:
    """The outward triangles of the convex hull of `points`."""
    solid = ConvexHull(points)
    triangles = points[solid.simplices]
    inward = np.sum(Mesh.of(triangles).normals * solid.equations[:, :3], axis=1) < 0
    triangles[inward] = triangles[inward, ::-1]
    return triangles


@cache
def _ball(corners: int) -> Array:
    z, angle = np.linspace(-0.95, 0.95, corners), np.arange(corners) * 2.4
    ring = np.sqrt(1 - z * z)
    return hull(np.stack([ring * np.cos(angle), ring * np.sin(angle), z], axis=1))
