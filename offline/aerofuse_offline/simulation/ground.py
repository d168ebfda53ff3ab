"""The terrain, and maps of what covers it. The world is a square round the origin, z up."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator
from scipy import ndimage, special

from aerofuse.arrays import Array
from aerofuse_offline.simulation import materials, meshes
from aerofuse_offline.simulation.textures import fractal

HALF = 160.0  # metres from the centre to the edge
CELL = 0.5  # metres between the maps' samples
SIDE = int(2 * HALF / CELL) + 1
MESH_STEP = 4  # map cells to a terrain triangle's side

#: From the top down: each cover, how ragged its edge is and how softly it fades.
COVERS = {
    "asphalt": (materials.ASPHALT, 0.04, 0.03),
    "concrete": (materials.CONCRETE, 0.03, 0.03),
    "water": (materials.WATER, 0.05, 0.12),
    "track": (materials.TRACK, 0.25, 0.25),
    "crop": (materials.CROP, 0.15, 0.1),
    "ploughed": (materials.PLOUGHED, 0.15, 0.1),
    "rock": (materials.ROCK, 0.6, 0.15),
    "soil": (materials.SOIL, 0.45, 0.35),
    "litter": (materials.LITTER, 0.5, 0.35),
    "meadow": (materials.MEADOW, 0.4, 0.4),
    "lawn": (materials.LAWN, 0.0, 0.1),
}
#: The channels of `Ground.maps` that follow the covers.
SLOPE_X, SLOPE_Y, CANOPY, LAMPS = range(len(COVERS), len(COVERS) + 4)


class Ground:
    """A cover lies where its field is above zero and no cover above it does."""

    def __init__(self, rng: Generator, wild: bool) -> None:
        self._rng = rng
        relief = rng.uniform(1.5, 3.5) if wild else rng.uniform(0.5, 1.8)
        self.heights = relief * cv2.GaussianBlur(self._noise(220, 2.6), None, 8)
        wet = self._patches(rng.uniform(0.02, 0.14), 200, 2.8, sharpness=1)
        level = float(np.median(self.heights[wet > 0])) - 0.5
        self.heights += (level - self.heights) * np.clip(1 + wet, 0, 1) ** 2
        self.forest = self._patches(rng.uniform(*(0.25, 0.65) if wild else (0.04, 0.3)), 110, 2.2)
        self.covers = {name: np.full((SIDE, SIDE), -1, np.float32) for name in COVERS} | {
            "water": np.clip(12 * wet, -1, 1),
            "rock": self._patches(rng.uniform(0.05, 0.5) if wild else 0.01, 60, 1.7),
            "soil": self._patches(rng.uniform(0.03, 0.3), 70, 1.8),
            "litter": np.clip(self.forest - rng.uniform(0, 1.2), -1, 1),
            "meadow": self._patches(rng.uniform(0.3, 0.9) if wild else rng.uniform(0.1, 0.5), 120),
            "lawn": np.ones((SIDE, SIDE), np.float32),
        }
        shore = np.clip(8 * wet + rng.uniform(0.3, 1.5), -1, 1)
        self.covers["soil"] = np.maximum(self.covers["soil"], shore)
        crags = cv2.GaussianBlur(self.covers["rock"] + 1, None, 3) * np.clip(-3 * wet, 0, 1)
        self._crags = 0.3 * crags * self._noise(24, 2.0)
        self._drawn: dict[str, Array] = {}
        self._taken = (wet > -0.08).astype(np.uint8)
        self._canopy = np.zeros((SIDE, SIDE), np.float32)
        self._lamps = np.zeros((SIDE, SIDE), np.float32)

    def paint(self, cover: str, outline: Array) -> None:
        """Lay a cover on the polygon `outline` (N, 2)."""
        canvas = self._drawn.setdefault(cover, np.zeros((4 * SIDE, 4 * SIDE), np.uint8))
        cv2.fillPoly(canvas, [_fixed(outline) + 6], 255, shift=2)  # at four times the detail
        self.take(outline)

    def take(self, outline: Array, height: float = 0.0) -> None:
        """Keep other things off a polygon, where something of this height hides the sky."""
        cv2.fillPoly(self._taken, [_fixed(outline)], 1, shift=4)
        if height:
            cv2.fillPoly(self._canopy, [_fixed(outline)], height, shift=4)

    def shelter(self, place: Array, radius: float, height: float) -> None:
        cv2.circle(
            self._canopy, _fixed(place).tolist(), int(16 * radius / CELL), height, -1, shift=4
        )

    def light(self, place: Array) -> None:
        self._lamps[_index(place)] += 700

    def free(self, places: Array) -> Array:
        return (self._taken[_index(places)] == 0) & (np.abs(places).max(axis=-1) < HALF - 2)

    def at(self, field: Array, places: Array) -> Array:
        return field[_index(places)]

    def height(self, places: Array) -> Array:
        """The terrain's z under places (..., 2)."""
        cells = np.moveaxis(np.atleast_2d(places)[..., ::-1] + HALF, -1, 0) / CELL
        heights = ndimage.map_coordinates(self.heights, cells, order=1, mode="nearest")
        return heights.reshape(places.shape[:-1])

    def settle(self) -> None:
        """Finish the covers and the relief. Nothing is painted after this."""
        for cover, canvas in self._drawn.items():
            share = cv2.resize(canvas, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
            self.covers[cover] = cv2.GaussianBlur(share / np.float32(127.5) - 1, None, 0.8)
        levelled = cv2.GaussianBlur(self._taken.astype(np.float32), None, 4)
        self.heights += self._crags * np.clip(1 - 3 * levelled, 0, 1)

    def maps(self) -> Array:
        """All that the shader reads about the ground, as (SIDE, SIDE, channels)."""
        slope_y, slope_x = np.gradient(self.heights, CELL)
        canopy = self.heights + cv2.GaussianBlur(self._canopy, None, 3)
        lamps = cv2.GaussianBlur(self._lamps, None, 9)
        return np.stack([*self.covers.values(), slope_x, slope_y, canopy, lamps], -1, dtype="f4")

    def tiles(self, cells: int = 10) -> Iterator[meshes.Mesh]:
        axis = np.linspace(-HALF, HALF, SIDE)[::MESH_STEP]
        grid = np.dstack([*np.meshgrid(axis, axis), self.heights[::MESH_STEP, ::MESH_STEP]])
        faces = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)
        for y in range(0, len(faces), cells):
            for x in range(0, len(faces), cells):
                yield meshes.quads(faces[y : y + cells, x : x + cells].reshape(-1, 4, 3))

    def _noise(self, longest: float, slope: float) -> Array:
        coarse = fractal(self._rng, SIDE // 2, longest / 2, slope)
        return cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)

    def _patches(
        self, share: float, longest: float, slope: float = 2.0, sharpness: float = 2.0
    ) -> Array:
        """A field between -1 and 1 that is positive on about this share of the ground."""
        noise = self._noise(longest, slope) + float(special.ndtri(share))
        return np.clip(sharpness * (noise + max(0.0, 0.2 - noise.max())), -1, 1)


def _fixed(places: Array) -> Array:
    """Map coordinates in sixteenths of a cell, as OpenCV draws with."""
    return np.rint((places + HALF) / CELL * 16).astype(np.int32)


def _index(places: Array) -> tuple[Array, Array]:
    cells = np.clip(np.rint((places + HALF) / CELL).astype(int), 0, SIDE - 1)
    return cells[..., 1], cells[..., 0]
