"""The things that stand in a scene. Each is built round the origin, facing +x.

A docstring lists the material slots in order.
"""

import numpy as np
from numpy.random import Generator

from aerofuse.arrays import Array
from aerofuse_offline.simulation.meshes import Mesh, blobs, box, hull, rods, unit

CROWN_RADIUS = 4.0  # metres, before a tree is scaled


def broadleaf(rng: Generator) -> Mesh:
    """Leaves, bark."""
    directions = unit(rng.normal(size=(60, 3)) + np.array([0, 0, 0.5]))
    tips = directions * rng.uniform(0.45, 1.0, (60, 1)) * (3.7, 3.7, 4.0) + (0, 0, 8.3)
    radii = rng.uniform(0.5, 1.15, (60, 1)) * (1, 1, 0.7)
    limbs = rods((0, 0, 5), tips[:14], 0.07, 1)
    crown = _foliage(rng, tips, radii, 130, rng.uniform(0.11, 0.15))
    return Mesh.join([crown, limbs, rods((0, 0, -1), (0, 0, 6), 0.28, 1)]).refined()


def conifer(rng: Generator) -> Mesh:
    """Needles, bark."""
    level = rng.random(36) ** 1.3
    angle = np.arange(36) * 2.4 + rng.normal(0, 0.3, 36)
    along = np.array([[0.3], [0.6], [0.85], [1.05]])
    reach = along * (3.2 * (1 - level) + 0.2) * rng.uniform(0.7, 1.15, 36)
    z = 3.5 + 9.5 * level - 0.25 * reach
    tips = np.stack([reach * np.cos(angle), reach * np.sin(angle), z], axis=-1).reshape(-1, 3)
    radii = ((0.85 - 0.5 * along) * (1.15 - 0.6 * level)).reshape(-1, 1) * (1, 1, 0.6)
    trunk = rods((0, 0, -1), (0, 0, 12), 0.2, 1)
    return Mesh.join([_foliage(rng, tips, radii, 36, 0.11), trunk]).refined()


def snag(rng: Generator) -> Mesh:
    """A dead or leafless tree. Unused, bark."""
    parts = [rods((0, 0, -1), (0, 0, 11), 0.24, 1)]
    starts = np.outer(rng.uniform(4, 11, 22), (0, 0, 1))
    heading = unit(rng.normal(size=(22, 3)) * (1, 1, 0.3) + (0, 0, 0.3))
    for length, radius in ((2.2, 0.08), (1.3, 0.045), (0.8, 0.028)):
        ends = starts + heading * length * rng.uniform(0.5, 1.2, (len(starts), 1))
        parts.append(rods(starts, ends, radius, 1))
        share = rng.uniform(0.4, 1, (3, len(starts), 1))
        starts = (starts + share * (ends - starts)).reshape(-1, 3)
        heading = unit(np.tile(heading, (3, 1)) + rng.normal(0, 0.5, starts.shape))
    return Mesh.join(parts).refined()


def shrub(rng: Generator) -> Mesh:
    """Leaves."""
    tips = rng.normal(0, (0.5, 0.5, 0.12), (7, 3)) + np.array([0, 0, 0.35])
    return _foliage(rng, tips, rng.uniform(0.3, 0.55, (7, 1)) * (1, 1, 0.8), 60, 0.08)


def _foliage(rng: Generator, tips: Array, radii: Array, leaves: int, size: float) -> Mesh:
    """Loose sprays of leaves round a dark core at each tip."""
    outward = unit(rng.normal(size=(len(tips), leaves, 3)) + np.array([0, 0, 0.5]))
    reach = rng.uniform(0.65, 1.3, (len(tips), leaves, 1))
    centres = (tips[:, None] + outward * reach * radii[:, None]).reshape(-1, 3)
    count = len(centres)
    spin = rng.uniform(0, 6.3, (count, 1)) + np.array([0, 2.1, 4.2])
    corners = np.stack([np.cos(spin), np.sin(spin), rng.normal(0, 0.45, (count, 3))], axis=-1)
    triangles = centres[:, None] + size * corners * rng.uniform(0.6, 1.5, (count, 3, 1))
    normals = unit(outward.reshape(-1, 3) + rng.normal((0, 0, 0.7), 0.4, (count, 3)))
    tones = reach[..., 0] * np.exp(rng.normal(0, 0.14, (len(tips), 1)))
    sprays = Mesh(
        triangles, normals, np.zeros(count, int), tones.ravel() * rng.lognormal(0, 0.2, count)
    )
    cores = blobs(tips, 0.8 * radii, corners=8)
    return Mesh.join([sprays, Mesh(cores.triangles, cores.normals, cores.slots, cores.tones * 0.5)])


def building(rng: Generator, length: float, width: float) -> Mesh:
    """Wall, roof, window, roof fittings."""
    storeys = int(rng.integers(1, 3 if length < 16 else 5))
    eaves = 3.0 * storeys
    flat = rng.random() < (0.2 if length < 16 else 0.6)
    wings = [((0.0, 0.0), (length, width), eaves)]
    if rng.random() < 0.5:
        corner = rng.choice([-1, 1], 2) * (0.28 * length, 0.4 * width)
        wings.append((tuple(corner), (0.4 * length, 0.75 * width), eaves - rng.uniform(0.1, 0.8)))
    parts = []
    for (x, y), (dx, dy), top in wings:
        parts.append(box((x, y, -3), (dx, dy, top + 3), 0, top=1))
        if flat:
            for side in (-0.5, 0.5):
                parts.append(box((x + side * dx, y, top), (0.3, dy + 0.3, 0.4), 3))
                parts.append(box((x, y + side * dy, top), (dx + 0.3, 0.3, 0.41), 3))
        else:
            ridge = 1 - rng.choice([0.02, 0.9]) * min(dx, dy) / max(dx, dy)
            size = dx + 0.9, dy + 0.9, min(dx, dy) * rng.uniform(0.12, 0.4)
            parts.append(box((x, y, top), size, 1, taper=(ridge, 0) if dx > dy else (0, ridge)))
    for _ in range(rng.integers(1, 8 if flat else 3)):
        x, y = rng.uniform(-0.38, 0.38, 2) * (length, width)
        fitting = rng.uniform(0.5, (3, 2, 1.2)) if flat else (0.6, 0.6, 0.35 * width)
        parts.append(box((x, y, eaves), fitting, 3, top=int(rng.integers(2, 4))))
    for z in np.arange(storeys) * 3 + 1.0:
        for x in np.arange(1.8, length - 1, 3) - length / 2:
            parts.append(box((x, 0, z), (1.2, width + 0.08, 1.2), 2))
        parts.append(box((0, 0, z), (length + 0.08, 1.6, 1.2), 2))
    return Mesh.join(parts).refined()


def vehicle(rng: Generator, lorry: bool) -> Mesh:
    """Bodywork, glass, tyre, bonnet, load."""
    length, width = rng.uniform(3.9, 5.0), rng.uniform(1.7, 1.95)
    if lorry:
        length, width = rng.uniform(5.5, 8.5), rng.uniform(2.0, 2.4)
        parts = [
            box((-0.9, 0, 0.6), (length - 1.8, width, rng.uniform(0.8, 2.4)), 4),
            box((length / 2 - 0.85, 0, 0.4), (1.7, width - 0.1, 1.0), 3),
            box((length / 2 - 0.95, 0, 1.4), (1.5, width - 0.15, 0.7), 1, 0, (0.6, 0.88)),
        ]
    else:
        outline = np.array([(0.5, 0.27), (0.46, 0.43), (0.33, 0.5)])
        ring = np.concatenate([outline * sign for sign in ((1, 1), (1, -1), (-1, 1), (-1, -1))])
        levels = [(1.0, 0.25), (1.0, 0.72), (0.9, 0.92)]
        shell = hull(np.array([(*(p * s * (length, width)), z) for s, z in levels for p in ring]))
        cabin = rng.uniform(0.55, 0.7) * length
        parts = [
            Mesh.of(shell),
            box((0.34 * length, 0, 0.9), (0.2 * length, 0.7 * width, 0.05), 3, taper=(0.9, 0.8)),
            box((0.24 * length - cabin / 2, 0, 0.9), (cabin, 0.9 * width, 0.55), 1, 0, (0.6, 0.8)),
        ]
    wheels = [(x * length, y * width, 0.33) for x in (-0.31, 0.31) for y in (-0.46, 0.46)]
    return Mesh.join([*parts, blobs(np.array(wheels), (0.36, 0.15, 0.36), 2)]).refined()


def person(rng: Generator, posture: str) -> Mesh:
    """Coat, trousers, skin. Postures are upright, sitting and lying."""
    sides = np.array([[0, -1, 0], [0, 1, 0]])
    swing = rng.uniform(-0.35, 0.35) * np.array([[1, 0, 0], [-1, 0, 0]])
    hip, neck, foot = {
        "upright": np.array([(0, 0, 0.9), (0.05, 0, 1.48), (0, 0, 0)]),
        "sitting": np.array([(0, 0, 0.2), (0.12, 0, 0.75), (0.75, 0, 0.12)]),
        "lying": np.array([(0, 0, 0.2), (-0.58, 0, 0.2), (0.88, 0, 0.15)]),
    }[posture]
    spine = neck - hip
    hands = hip + sides * rng.uniform(0.28, 0.45) - swing + rng.uniform(0, 0.25, (2, 3)) * (1, 0, 1)
    return Mesh.join(
        [
            blobs(hip + np.outer([0.15, 0.5, 0.8], spine), (0.19, 0.26, 0.22), 0, 24),
            rods(neck + sides * 0.23 - 0.1 * spine, hands, 0.075, 0),
            rods(hip + sides * 0.1, foot + sides * rng.uniform(0.1, 0.25) + swing, 0.11, 1),
            blobs(neck + 0.28 * spine, (0.115, 0.105, 0.125), 2, 24),
            blobs(hands, (0.06, 0.06, 0.06), 2),
        ]
    )


def boulder(rng: Generator) -> Mesh:
    """Stone."""
    return Mesh.of(hull(unit(rng.normal(size=(26, 3))) * rng.uniform(0.5, 1, 3) * (1, 1, 0.8)))


def pole(rng: Generator) -> Mesh:
    """Metal."""
    top = rng.uniform(5, 9)
    mast = rods(np.array([(0, 0, -1), (0, 0, top)]), np.array([(0, 0, top), (1.6, 0, top)]), 0.11)
    return Mesh.join([mast, box((1.6, 0, top), (0.7, 0.3, 0.15))]).refined()


def clutter(rng: Generator) -> Mesh:
    """A fence, a log, a table or a crate. Any one material."""
    length = rng.uniform(4, 12)
    posts = np.outer(np.arange(-length / 2, length / 2, 1.5), (1, 0, 0))
    fence = [rods(posts - (0, 0, 1), posts + np.array([0, 0, 1.3]), 0.08)]
    choices = [
        [*fence, box((0, 0, 0.4), (length, 0.1, 0.7))],
        [rods((-length / 3, 0, 0.15), (length / 3, 0, 0.25), rng.uniform(0.15, 0.35))],
        [box((0, y, 0), (1.9, *size)) for y, *size in ((0, 0.8, 0.8), (-0.7, 0.3, 0.5))],
        [box((0, 0, -0.3), rng.uniform((0.6, 0.6, 0.9), (3, 1.6, 1.9)))],
    ]
    return Mesh.join(choices[rng.integers(len(choices))]).refined()
