"""What surfaces are made of: a class, a colour, a texture and a response to heat.

The palettes overlap on purpose. Roofs, cars and water come in the greens of grass and the greys
of roads, and grass in the browns of soil, so that colour alone does not give the class away.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from aerofuse.arrays import Array


class Label(IntEnum):
    """The ids of models/taxonomies/starter.yaml."""

    PAVED = 0
    BARE_GROUND = 1
    LOW_VEGETATION = 2
    TREE = 3
    BUILDING = 4
    WATER = 5
    VEHICLE = 6
    PERSON = 7
    OBSTACLE = 8
    SKY = 255


#: One drawn material, as the shader reads it. `Substance` explains the fields.
MATERIAL = np.dtype(
    [("colour", "f4", 3), ("patches", "f4", 3), ("wave", "f4", 2), ("label", "u1")]
    + [(name, "f4") for name in ("grain", "cracks", "mottle", "stripes")]
    + [(name, "f4") for name in ("gain", "inertia", "cooling", "heat", "body")],
    align=True,
)

GREENS = "5c7a35 6f8f3e 486b38 7d9645 3f5f3a 8a9a50 55804f 66783f"
DRY = "a39a62 8f8655 b0a274 7d7448"
SOILS = "8a7358 6b5a48 a8957a 9a7a5e 57493d b8aa94 8c857c 7a7560"
GREYS = "58595c 6e6f72 85858a 9c9aa0 b0aeb0 4c4e52 8d8880 96949a"
PAINTS = "e8e8e8 dcdde0 1c1d20 25282e a02424 26468a 8fb0cf 3f6040 d0b030 70402c"


@dataclass(frozen=True)
class Substance:
    label: Label
    palette: str  # sRGB colours to draw from
    patches: str = ""  # colours that it fades into here and there; by default its own
    grain: float = 0.05  # contrast of the centimetre texture
    cracks: float = 0.0  # contrast of fissures and relief
    mottle: float = 0.08  # contrast of the metre texture
    stripes: float = 0.0  # greatest contrast of rows, tiles and mowing lines
    spacing: float = 1.0  # metres between them
    gain: float = 20.0  # kelvin that full sun would add if it were black
    inertia: float = 0.3  # how far it lags the air: cool at noon, warm at night
    cooling: float = 1.0  # how strongly it shows, or loses heat to, the cold sky
    heat: float = 0.0  # most kelvin that an engine or a room adds
    body: float = 0.0  # how far it is held at skin temperature

    def draw(self, rng: np.random.Generator, heading: float | None = None) -> Array:
        """One material of this substance, with its stripes across `heading`."""
        colour = _pick(rng, self.palette)
        patches = _pick(rng, self.patches) if self.patches else colour * rng.uniform(0.65, 1.1)
        heading = rng.uniform(0, np.pi) if heading is None else heading
        wave = np.array([np.cos(heading), np.sin(heading)]) / self.spacing / rng.uniform(0.6, 1.6)
        stripes = self.stripes * max(0.0, rng.uniform(-0.6, 1))
        varied = self.grain, self.cracks, self.mottle, self.gain, self.inertia, self.cooling
        grain, cracks, mottle, *thermal = varied * rng.uniform(0.55, 1.4, 6)
        own = self.heat * rng.random() ** 2, self.body * rng.uniform(0.7, 1.2)
        row = colour, patches, wave, self.label, grain, cracks, mottle, stripes, *thermal, *own
        return np.array(row, MATERIAL)


def _pick(rng: np.random.Generator, palette: str) -> Array:
    colours = palette.split()
    srgb = np.frombuffer(bytes.fromhex(colours[rng.integers(len(colours))]), np.uint8) / 255
    srgb += rng.uniform(0, 0.3) * (srgb.mean() - srgb)
    return np.minimum(srgb**2.2 * np.exp(rng.normal(0, 0.15) + rng.normal(0, 0.035, 3)), 0.9)


# fmt: off
ASPHALT = Substance(Label.PAVED, GREYS, grain=0.05, cracks=0.04, mottle=0.07, gain=24, inertia=1.2)
CONCRETE = Substance(Label.PAVED, f"{GREYS} bdb7ab c8c6c2 a07f70 a89c88 5f7a62", cracks=0.04,
                     stripes=0.08, gain=21, inertia=1.1)
MARKING = Substance(Label.PAVED, "e0e0dc d8d8d8 d8c060", grain=0.15, gain=26, inertia=1.1)
WATER = Substance(Label.WATER, "2f4a48 46553a 5f5a40 34506a 1f2c2c 625e4c 4d6f7a 4c5860",
                  grain=0.025, mottle=0.03, stripes=0.04, gain=1, inertia=1.7, cooling=0.2)
TRACK = Substance(Label.BARE_GROUND, SOILS, SOILS, 0.13, 0.05, 0.13, gain=19, inertia=0.6)
ROCK = Substance(Label.BARE_GROUND, f"{GREYS} 8f8478", f"{SOILS} 6a7050", 0.17, 0.5, 0.2,
                 gain=17, inertia=1.2)
SOIL = Substance(Label.BARE_GROUND, SOILS, SOILS, 0.17, 0.12, 0.15, gain=19, inertia=0.5)
PLOUGHED = Substance(Label.BARE_GROUND, SOILS, "", 0.2, 0.08, 0.1, 0.3, 0.7, gain=18)
LITTER = Substance(Label.BARE_GROUND, "57493d 4a4238 6b5a48 6e5c50", SOILS, 0.24, 0.2, 0.2, gain=16)
CROP = Substance(Label.LOW_VEGETATION, f"{GREENS} {DRY}", "", 0.24, 0, 0.1, 0.45, 0.7,
                 gain=6, inertia=0)
MEADOW = Substance(Label.LOW_VEGETATION, f"{GREENS} {DRY}", f"{GREENS} {DRY}", 0.2, 0.06, 0.15,
                   gain=9, inertia=0, cooling=1.3)
LAWN = Substance(Label.LOW_VEGETATION, f"{GREENS} {GREENS} {DRY}", f"{GREENS} {DRY}", 0.1, 0, 0.07,
                 0.12, 1.4, gain=11, inertia=0.1, cooling=1.3)
SHRUB = Substance(Label.LOW_VEGETATION, f"{GREENS} 7d7448", GREENS, 0.3, gain=6, cooling=0.7)
LEAVES = Substance(Label.TREE, f"{GREENS} {GREENS} 9aa858 a5b068 7fa060 9a7a38", GREENS, 0.3,
                   gain=5, cooling=0.3)
NEEDLES = Substance(Label.TREE, "3f5f3a 48603a 5a6e3c 4a6650 76844a", "", 0.3, gain=5, cooling=0.3)
BARK = Substance(Label.TREE, "5a4c40 7a7068 a8a29c b8b4b4", grain=0.2, gain=10, inertia=0.6)
ROOF = Substance(Label.BUILDING, f"{GREYS} 9a5540 7f4535 b07055 55704f 6a7f48 4a6080 d5d5d5 8a7358",
                 grain=0.07, cracks=0.02, stripes=0.3, spacing=0.5, gain=30, inertia=0.2,
                 cooling=1.6, heat=4)
WALL = Substance(Label.BUILDING, f"{GREYS} d8d2c4 e0dcd8 9a6450 c8b48c", gain=16, inertia=1, heat=3)
WINDOW = Substance(Label.BUILDING, "28323c 3c4c60 1c2438", grain=0.02, gain=10, heat=6)
BODYWORK = Substance(Label.VEHICLE, f"{PAINTS} {GREYS}", grain=0.01, mottle=0.03, gain=25,
                     inertia=0, cooling=1.6, heat=4)
GLASS = Substance(Label.VEHICLE, "1c242c 2c3844 405060", grain=0.02, gain=12, inertia=0, heat=3)
TYRE = Substance(Label.VEHICLE, "1c1c1e", gain=14, heat=14)
CLOTHES = Substance(Label.PERSON, f"{PAINTS} 58595c 5c7a35 8a7358 e06a30 30a0c8 d080a0 303c58",
                    grain=0.12, gain=16, body=0.62)
SKIN = Substance(Label.PERSON, "d8a888 a87858 6a4834 30241c 8a7050", gain=8, body=0.82)
STONE = Substance(Label.OBSTACLE, f"{GREYS} {SOILS}", "", 0.15, 0.2, 0.15, gain=17, inertia=1.2)
TIMBER = Substance(Label.OBSTACLE, f"{SOILS} a8a29c", grain=0.2, gain=18)
METAL = Substance(Label.OBSTACLE, f"{GREYS} {PAINTS}", stripes=0.2, spacing=0.3, gain=22,
                  inertia=0.1, cooling=1.5, heat=5)
# fmt: on
