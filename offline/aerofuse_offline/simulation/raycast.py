"""Casts each pixel's own ray, through the lens and the rolling shutter, into a scene.

It walks the triangles and tests only the rays that can reach each. That needs no search tree, so
things move and repeat for free, and it is several times faster than tracing ray by ray.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numba import njit

from aerofuse.arrays import Array
from aerofuse.camera import Camera, pixel_grid
from aerofuse_offline.simulation.scene import Scene

kernel = njit(cache=True, fastmath={"contract", "reassoc", "arcp", "afn", "nsz"}, nogil=True,
              error_model="numpy")  # fmt: skip
NEAR = 0.5  # metres. Triangles that come nearer are not seen.
TABLE = 256  # samples along each side of a lens's table


@dataclass(frozen=True)
class Shot:
    """A camera's pose for each of its rows: point_in_world = rotation @ point + position."""

    camera: Camera
    time: float  # of the middle row
    rotations: Array  # (H, 3, 3)
    positions: Array  # (H, 3)
    delays: Array  # (H,) seconds after `time`

    @classmethod
    def still(cls, camera: Camera, rotation: Array, position: Array, time: float = 0.0) -> Shot:
        rotations, positions = (np.repeat([x], camera.height, 0) for x in (rotation, position))
        return cls(camera, time, rotations, positions, np.zeros(camera.height))

    def project(self, points: Array, velocities: Array | float = 0.0) -> tuple[Array, Array]:
        """The pixels and depths at which points (..., 3), given at `time`, are read out."""
        last = self.camera.height - 1
        rows = np.full(points.shape[:-1], last // 2)
        for _ in range(3 if self.delays.any() else 1):
            moved = points + velocities * self.delays[rows, None] - self.positions[rows]
            local = np.einsum("...i,...ij->...j", moved, self.rotations[rows])
            pixels = self.camera.project(local)
            rows = np.rint(np.clip(pixels[..., 1], 0, last)).astype(int)
        return pixels, local[..., 2]


@dataclass(frozen=True)
class Hits:
    shot: Shot
    rays: Array  # (3, H, W) in the world, of unit length along the optical axis
    depth: Array  # (H, W) metres along the optical axis, infinite for the sky
    thing: Array  # (H, W), -1 for the sky
    triangle: Array

    def points(self, stride: int = 1) -> Array:
        """Where the rays end, as (H, W, 3). The sky is put 10 km away."""
        depth = np.minimum(self.depth[::stride, ::stride, None], 1e4)
        rays = np.moveaxis(self.rays[:, ::stride, ::stride], 0, -1)
        return self.shot.positions[::stride, None] + depth * rays


def cast(scene: Scene, shot: Shot, among: Array | bool = True) -> Hits:
    """What each pixel sees, of all things or of those that the mask `among` picks."""
    plane = _lens(shot.camera)[0]
    rays = _turn(plane, shot.rotations.astype(np.float32))
    depth = np.full(plane.shape[1:], np.inf, np.float32)
    thing, triangle = np.full(depth.shape, -1, np.int32), np.empty(depth.shape, np.int32)
    hits = Hits(shot, rays, depth, thing, triangle)
    cast_into(hits, scene, shot.time, among)
    return hits


def cast_into(hits: Hits, scene: Scene, time: float, among: Array | bool) -> None:
    """Add things, as they stand at `time`, to what has been cast already."""
    shot = hits.shot
    _, table, reach = _lens(shot.camera)
    placements = scene.placements(time)
    centres = np.einsum("nij,nj->ni", placements[..., :3], scene.centres) + placements[..., 3]
    middle = shot.camera.height // 2
    local = (centres - shot.positions[middle]) @ shot.rotations[middle]
    outside = (np.abs(local[:, :2]) - reach * local[:, 2:]) / np.hypot(1, reach)
    near = np.flatnonzero((outside.max(axis=1) < scene.radii + 0.5) & among)
    _intersect(
        near[np.argsort(local[near, 2])], scene.spans, scene.triangles,
        placements, scene.velocities(time), shot.rotations, shot.positions, shot.delays,
        table, 2 * reach, hits.rays, hits.depth, hits.thing, hits.triangle,
    )  # fmt: skip


@lru_cache(maxsize=4)
def _lens(camera: Camera) -> tuple[Array, Array, Array]:
    """Each pixel's ray (2, H, W), a table of the way back, and how far the rays reach in x and y.

    The table reaches twice as far, for triangles that lie partly outside the image.
    """
    rays = camera.unproject(pixel_grid(*camera.size))
    plane = np.ascontiguousarray(np.moveaxis(rays[..., :2], -1, 0), np.float32)
    reach = 1.05 * np.abs(plane).max(axis=(1, 2)).astype(float)
    samples = (pixel_grid(TABLE, TABLE) / (TABLE - 1) * 2 - 1) * 2 * reach
    return plane, camera.project(np.dstack([samples, np.ones((TABLE, TABLE))])), reach


@kernel
def _turn(plane: Array, rotations: Array) -> Array:
    rays = np.empty((3, *plane.shape[1:]), np.float32)
    for axis in range(3):
        for y in range(plane.shape[1]):
            a, b, c = rotations[y, axis]
            for x in range(plane.shape[2]):
                rays[axis, y, x] = a * plane[0, y, x] + b * plane[1, y, x] + c
    return rays


Triple = tuple[float, float, float]


@kernel
def _cross(a: Triple, b: Triple) -> Triple:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel
def _minus(a: Triple, b: Triple) -> Triple:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@kernel
def _dot(a: Triple, b: Triple) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def _intersect(
    things: Array, spans: Array, triangles: Array, placements: Array, velocities: Array,
    rotations: Array, positions: Array, delays: Array, table: Array, reach: Array,
    rays: Array, depth: Array, hit_thing: Array, hit_triangle: Array,
) -> None:  # fmt: skip
    height, width = depth.shape
    passes = 2 if delays[0] else 1
    to_u, to_v = 0.5 * (TABLE - 1) / reach[0], 0.5 * (TABLE - 1) / reach[1]

    def place(thing: int, triangle: int, corner: int) -> Triple:
        m, t = placements, triangles
        x, y, z = t[triangle, corner, 0], t[triangle, corner, 1], t[triangle, corner, 2]
        return (
            m[thing, 0, 0] * x + m[thing, 0, 1] * y + m[thing, 0, 3],
            m[thing, 1, 0] * x + m[thing, 1, 1] * y + m[thing, 1, 3],
            m[thing, 2, 2] * z + m[thing, 2, 3],
        )

    def eye(thing: int, row: int) -> Triple:
        """Where a row's rays start, in a frame that moves with the thing."""
        return (
            positions[row, 0] - velocities[thing, 0] * delays[row],
            positions[row, 1] - velocities[thing, 1] * delays[row],
            positions[row, 2] - velocities[thing, 2] * delays[row],
        )

    def pixel(thing: int, point: Triple, row: int) -> Triple:
        p, r = _minus(point, eye(thing, row)), rotations
        z = _dot(p, (r[row, 0, 2], r[row, 1, 2], r[row, 2, 2]))
        inverse = 1 / max(z, NEAR)
        u = _dot(p, (r[row, 0, 0], r[row, 1, 0], r[row, 2, 0])) * inverse * to_u
        v = _dot(p, (r[row, 0, 1], r[row, 1, 1], r[row, 2, 1])) * inverse * to_v
        u = min(max(u + 0.5 * (TABLE - 1), 0.0), TABLE - 1.001)
        v = min(max(v + 0.5 * (TABLE - 1), 0.0), TABLE - 1.001)
        i, j = np.uint32(v), np.uint32(u)
        u, v = u - j, v - i
        x, y = table[i, j, 0], table[i, j, 1]
        x += u * (table[i, j + 1, 0] - x) + v * (table[i + 1, j, 0] - x)
        y += u * (table[i, j + 1, 1] - y) + v * (table[i + 1, j, 1] - y)
        return x, y, z

    def read_out(thing: int, point: Triple) -> Triple:
        seen = pixel(thing, point, height // 2)
        if passes > 1:
            seen = pixel(thing, point, int(min(max(seen[1], 0.0), height - 1.0)))
        return seen

    for thing in things:
        for triangle in range(spans[thing, 0], spans[thing, 1]):
            a, b, c = (
                place(thing, triangle, 0),
                place(thing, triangle, 1),
                place(thing, triangle, 2),
            )
            p, q, r = read_out(thing, a), read_out(thing, b), read_out(thing, c)
            left, right = min(p[0], q[0], r[0]), max(p[0], q[0], r[0])
            top, bottom = min(p[1], q[1], r[1]), max(p[1], q[1], r[1])
            # The lens bends a triangle's edges out of the box of its corners.
            margin = 0.25 * passes**2 + 0.02 * (right - left + bottom - top)
            x0, x1 = max(int(left - margin + 1), 0), min(int(right + margin + 1), width)
            y0, y1 = max(int(top - margin + 1), 0), min(int(bottom + margin + 1), height)
            if x0 >= x1 or min(p[2], q[2], r[2]) < NEAR:
                continue
            for y in range(y0, y1):
                origin = eye(thing, y)
                u, v, w = _minus(a, origin), _minus(b, origin), _minus(c, origin)
                uv, vw, wu = _cross(u, v), _cross(v, w), _cross(w, u)
                volume = _dot(uv, w)
                for x in range(np.uint32(x0), np.uint32(x1)):
                    ray = rays[0, y, x] * volume, rays[1, y, x] * volume, rays[2, y, x] * volume
                    e0, e1, e2 = _dot(uv, ray), _dot(vw, ray), _dot(wu, ray)
                    if min(e0, e1, e2) > 0:
                        distance = volume * volume / (e0 + e1 + e2)
                        if distance < depth[y, x]:
                            depth[y, x] = distance
                            hit_thing[y, x], hit_triangle[y, x] = thing, triangle
