"""The class, the light and the temperature of the surface that each ray met."""

import numpy as np

from aerofuse.arrays import Array
from aerofuse_offline.simulation.ground import CANOPY, CELL, COVERS, HALF, LAMPS, SLOPE_X, SLOPE_Y
from aerofuse_offline.simulation.ground import SIDE as MAP_SIDE
from aerofuse_offline.simulation.materials import Label
from aerofuse_offline.simulation.raycast import kernel
from aerofuse_offline.simulation.textures import LEVELS, SIDE
from aerofuse_offline.simulation.weather import Weather

FINE, COARSE = 0.027, 0.21  # metres to a texel, in the texture's two uses
EDGES = np.array([edge for _, *edge in COVERS.values()])
SKIN = 34.0  # degrees Celsius
THERMAL_EXTINCTION = 0.25  # of the visible: long waves pass through fog better
SKY = int(Label.SKY)
Four = tuple[float, float, float, float]


@kernel
def shade(
    rays: Array, depth: Array, things: Array, triangles: Array, positions: Array, focal: float,
    placements: Array, drifts: Array, wears: Array, slots: Array, normals: Array, tones: Array,
    materials: Array, maps: Array, texture: Array,
    sun: Array, to_sun: Array, shadows: Array, lasting_shadows: Array, weather: Weather,
    labels: Array, light: Array, heat: Array,
) -> None:  # fmt: skip
    """Fill `labels`, `light` (linear RGB) and `heat` (Celsius). An empty one is skipped."""
    sunlight, skylight, lamplight, haze = weather[:4]
    sunny = sunlight[0] > 0

    def noise(u: float, v: float, footprint: float) -> Four:
        """The texture's channels, at the level of detail that does not alias."""
        side, scale = SIDE, 1.0
        while footprint * scale > 1.4 and side > SIDE >> (LEVELS - 1):
            side, scale = side >> 1, scale * 0.5
        u, v = u * scale + (64 * SIDE - 0.5), v * scale + (64 * SIDE - 0.5)
        j, i, wrap, top = int(u), int(v), side - 1, 2 * (SIDE - side)
        u, v = u - j, v - i
        i0, i1 = np.uint32(top + (i & wrap)), np.uint32(top + ((i + 1) & wrap))
        j0, j1 = np.uint32(j & wrap), np.uint32((j + 1) & wrap)
        a, b, c, d, t = (1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v, texture
        return (
            a * t[i0, j0, 0] + b * t[i0, j1, 0] + c * t[i1, j0, 0] + d * t[i1, j1, 0],
            a * t[i0, j0, 1] + b * t[i0, j1, 1] + c * t[i1, j0, 1] + d * t[i1, j1, 1],
            a * t[i0, j0, 2] + b * t[i0, j1, 2] + c * t[i1, j0, 2] + d * t[i1, j1, 2],
            a * t[i0, j0, 3] + b * t[i0, j1, 3] + c * t[i1, j0, 3] + d * t[i1, j1, 3],
        )

    def mapped(i: np.uint32, j: np.uint32, u: float, v: float, channel: int) -> float:
        above = maps[i, j, channel] * (1 - u) + maps[i, j + 1, channel] * u
        below = maps[i + 1, j, channel] * (1 - u) + maps[i + 1, j + 1, channel] * u
        return above + v * (below - above)

    def sunlit(nearest: Array, u: float, v: float, distance: float) -> float:
        """How much of a place in the sun's view lies in front of what the sun sees there."""
        u = min(max(u, 0.0), nearest.shape[1] - 1.001)
        v = min(max(v, 0.0), nearest.shape[0] - 1.001)
        i, j = np.uint32(v), np.uint32(u)
        u, v = u - j, v - i
        above = (nearest[i, j] > distance) * (1 - u) + (nearest[i, j + 1] > distance) * u
        below = (nearest[i + 1, j] > distance) * (1 - u) + (nearest[i + 1, j + 1] > distance) * u
        return above + v * (below - above)

    for y in range(depth.shape[0]):
        for x in range(depth.shape[1]):
            thing = things[y, x]
            if thing < 0:
                labels[y, x] = SKY
                if light.size:
                    light[y, x, 0], light[y, x, 1], light[y, x, 2] = haze[0], haze[1], haze[2]
                if heat.size:
                    heat[y, x] = weather.air - 3 * weather.cooling
                continue
            z = depth[y, x]
            px = positions[y, 0] + z * rays[0, y, x]
            py = positions[y, 1] + z * rays[1, y, x]
            pz = positions[y, 2] + z * rays[2, y, x]
            mu = min(max((px + HALF) / CELL, 0.0), MAP_SIDE - 1.001)
            mv = min(max((py + HALF) / CELL, 0.0), MAP_SIDE - 1.001)
            i, j = np.uint32(mv), np.uint32(mu)
            mu, mv = mu - j, mv - i

            # The texture is fixed to the thing, and slanted so that it covers walls too.
            rise = pz - drifts[thing, 2]
            u, v = px - drifts[thing, 0] + 0.4 * rise, py - drifts[thing, 1] + 0.3 * rise
            footprint = z / focal
            fine = noise(u / FINE, v / FINE, footprint / FINE)
            coarse = noise(
                (0.8 * u + 0.6 * v) / COARSE, (0.8 * v - 0.6 * u) / COARSE, footprint / COARSE
            )
            terrain = wears[thing] < 0
            if terrain:
                first, last, tone = 0, len(EDGES), 1.0
                nx, ny, nz = -mapped(i, j, mu, mv, SLOPE_X), -mapped(i, j, mu, mv, SLOPE_Y), 1.0
            else:
                triangle, m = triangles[y, x], placements
                first = wears[thing] + slots[triangle]
                last, tone = first + 1, tones[triangle]
                nx, ny, nz = normals[triangle, 0], normals[triangle, 1], normals[triangle, 2]
                nx, ny = (
                    m[thing, 0, 0] * nx + m[thing, 0, 1] * ny,
                    (m[thing, 1, 0] * nx + m[thing, 1, 1] * ny),
                )
                nz *= m[thing, 2, 2]
            length = 1 / np.sqrt(nx * nx + ny * ny + nz * nz + 1e-12)
            nx, ny, nz = nx * length, ny * length, nz * length

            # Blend the covers from the top down. Any other thing wears one material.
            red = green = blue = gain = inertia = cooling = own = body = 0.0
            left, label = 1.0, SKY
            for index in range(first, last):
                share, field = left, 1.0
                if terrain:
                    if maps[i, j, index] < -0.98:
                        continue
                    field = mapped(i, j, mu, mv, index)
                    ragged = EDGES[index, 0] * (1 - field * field)
                    field += ragged * (0.8 * coarse[0] + 0.5 * coarse[1])
                    edge = (field + 0.5 * ragged * (fine[0] + fine[1])) / EDGES[index, 1]
                    share *= min(max(0.5 + 0.5 * edge, 0.0), 1.0)
                material = materials[index]
                if label == SKY and field > 0:
                    label = material.label
                if share > 0:
                    wx, wy = material.wave[0], material.wave[1]
                    phase = wx * px + wy * py
                    blurred = max(0.0, 1 - 2 * footprint * (abs(wx) + abs(wy)))
                    pattern = (
                        material.grain * (fine[1] + 0.35 * coarse[1])
                        + material.cracks * (0.7 * fine[2] + 0.6 * coarse[2])
                        + material.mottle * (0.6 * fine[0] + 0.8 * coarse[0])
                        + material.stripes * blurred * (4 * abs(phase - np.floor(phase) - 0.5) - 1)
                    )
                    bright = share * tone * max(1 + 0.5 * pattern, 0.2) ** 2
                    mix = min(max(0.3 + 0.3 * coarse[3] + 0.15 * fine[3], 0.0), 1.0)
                    colour, patches = material.colour, material.patches
                    red += bright * (colour[0] + mix * (patches[0] - colour[0]))
                    green += bright * (colour[1] + mix * (patches[1] - colour[1]))
                    blue += bright * (colour[2] + mix * (patches[2] - colour[2]))
                    # Damp and depth vary in patterns of their own, which the eye does not see.
                    damp = material.mottle * (coarse[3] + 0.6 * fine[3]) + 0.35 * pattern
                    absorbed = 1 - 0.35 * (colour[0] + colour[1])
                    gain += share * material.gain * absorbed * (1 + 0.8 * damp)
                    inertia += share * (material.inertia + 0.7 * damp)
                    cooling += share * material.cooling
                    own += share * material.heat
                    body += share * material.body
                    left -= share
                if left <= 0 and label != SKY:
                    break
            labels[y, x] = label

            facing = max(nx * sun[0] + ny * sun[1] + nz * sun[2], 0.0)
            covered = max(mapped(i, j, mu, mv, CANOPY) - pz, 0.0)
            openness = (0.7 + 0.3 * nz) / (1 + 0.16 * covered)
            # Step off the surface, so that it does not shadow itself.
            qx, qy, qz, s = px + 0.14 * nx, py + 0.14 * ny, pz + 0.14 * nz, to_sun
            distance = s[2, 0] * qx + s[2, 1] * qy + s[2, 2] * qz + s[2, 3]
            su = (s[0, 0] * qx + s[0, 1] * qy + s[0, 2] * qz + s[0, 3]) / distance
            sv = (s[1, 0] * qx + s[1, 1] * qy + s[1, 2] * qz + s[1, 3]) / distance
            distance -= 0.12
            if light.size:
                direct = facing * sunlit(shadows, su, sv, distance) if sunny else 0.0
                diffuse = openness * (0.85 + 0.25 * facing)
                lamps = mapped(i, j, mu, mv, LAMPS) * openness if lamplight[0] else 0.0
                clear = _transmitted(z * weather.extinction)
                for channel, albedo in enumerate((red, green, blue)):
                    lit = direct * sunlight[channel] + diffuse * skylight[channel]
                    lit = albedo * (lit + lamps * lamplight[channel])
                    light[y, x, channel] = haze[channel] + clear * (lit - haze[channel])
            if heat.size:
                # Ground takes time to warm, so its shadows trail behind the visible ones.
                warmed = 0.0
                for step in range(4):
                    trail = step * (1.3 if terrain else 0.3)
                    warmed += 0.25 * sunlit(
                        lasting_shadows, su + trail, sv, distance - 0.03 * trail
                    )
                absorbed = 0.3 * openness + 0.8 * warmed * facing
                excess = weather.solar * gain * absorbed * (0.5 + 0.5 * tone) + own
                excess += weather.lag * inertia - weather.cooling * cooling * openness * max(nz, 0)
                excess += body * (SKIN - weather.air - 0.6 * excess)
                clear = _transmitted(z * weather.extinction * THERMAL_EXTINCTION)
                heat[y, x] = weather.air + clear * excess


@kernel
def _transmitted(optical_depth: float) -> float:
    """exp(-optical_depth), to within 1 % of full scale at a fraction of the cost."""
    t = optical_depth
    return 1 / (1 + t * (1 + t * (0.48 + t * 0.235)))
