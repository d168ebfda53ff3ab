"""Lays out a scene from a seed: roads, then plots, then plants, then people."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from aerofuse.arrays import Array
from aerofuse_offline.simulation import materials as m
from aerofuse_offline.simulation import meshes, props
from aerofuse_offline.simulation.ground import COVERS, HALF, Ground
from aerofuse_offline.simulation.scene import Route, Scene, Thing

WILD_SHARE = 0.4  # of scenes are rock and forest, with few roads and buildings
CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def build_scene(seed: int) -> Scene:
    return _Layout(np.random.default_rng([seed, 0])).scene()


class _Layout:
    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.wild = rng.random() < WILD_SHARE
        self.ground = Ground(rng, self.wild)
        self.things: list[Thing] = []
        self.vehicles = [props.vehicle(rng, lorry=index < 2) for index in range(12)]
        self.poles = [props.pole(rng) for _ in range(2)]
        self.markings: list[Array] = []  # quadrilaterals (N, 4, 2)
        self.bays: list[tuple[Array, float]] = []  # where a vehicle is parked, and its heading
        self.haunts: list[Array] = []  # places where people gather

    def scene(self) -> Scene:
        rng, ground = self.rng, self.ground
        roads = [self._road(index) for index in range(1 if self.wild else rng.integers(3, 6))]
        for _ in range(rng.integers(3, 7)):
            cover = "track" if self.wild or rng.random() < 0.5 else "concrete"
            path = self._curve(rng.uniform(-100, 100, 2), rng.uniform(0, np.pi), bend=0.6)
            ground.paint(cover, _outline(path, rng.uniform(1.2, 3.5)))
            self.haunts += list(path[::40])
        for _ in range(14 if self.wild else rng.integers(70, 260)):
            self._plot(*roads[rng.integers(len(roads))])
        for _ in range(0 if self.wild else rng.integers(0, 40)):
            field = _rectangle(self._anywhere(), rng.uniform(0, np.pi), rng.uniform(20, 70, 2))
            if self._vacant(field):
                ground.paint(rng.choice(["crop", "crop", "ploughed"]), field)
        ground.settle()

        self.things += [Thing(tile, [], np.zeros(3)) for tile in ground.tiles()]
        paint = [m.MARKING.draw(rng)]
        for marking in self.markings:
            draped = np.dstack([marking, ground.height(marking) + 0.04])
            self.things.append(Thing(meshes.quads(draped), paint, np.zeros(3)))
        for road, width in roads:
            self._traffic(road, width)
        for place, heading in self.bays:
            self._vehicle(place, heading + rng.normal(0, 0.04))
        self._plants()
        self._obstacles()
        self._people()
        azimuth, elevation = rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(22, 70))
        sun = np.array([*np.cos(elevation) * _towards(azimuth), np.sin(elevation)])
        covers = [substance.draw(rng) for substance, *_ in COVERS.values()]
        return Scene(ground, covers, self.things, sun)

    def _road(self, index: int) -> tuple[Array, float]:
        rng = self.rng
        through = rng.uniform(-1, 1, 2) * (20 if index == 0 else 90)
        road = self._curve(through, index * 1.4 + rng.uniform(0, 0.8), rng.uniform(0.02, 0.35))
        width = rng.uniform(4, 9)
        if rng.random() < 0.7:
            verge = "track" if self.wild or rng.random() < 0.4 else "concrete"
            self.ground.paint(verge, _outline(road, width + rng.uniform(1, 4)))
        self.ground.paint("asphalt", _outline(road, width))
        if width > 5.5:
            lines = [(0.0, np.arange(len(road) - 1) % 8 < 3)]
            if rng.random() < 0.5:
                lines += [(s * (width / 2 - 0.3), np.ones(len(road) - 1, bool)) for s in (-1, 1)]
            for offset, painted in lines:
                right, left = _beside(road, offset - 0.07), _beside(road, offset + 0.07)
                strip = np.stack([right[:-1], right[1:], left[1:], left[:-1]], axis=1)
                self.markings.append(strip[painted])
        self.haunts += list(_beside(road, width / 2 + 1)[::30])
        return road, width

    def _curve(self, through: Array, heading: float, bend: float) -> Array:
        """Places a metre apart on a winding line across the world."""
        along = np.arange(-300, 301)[:, None]
        waves = np.sin(along / self.rng.uniform(15, 60, 3) + self.rng.uniform(0, 7, 3))
        line = np.cumsum(_towards(heading + bend * waves.sum(axis=1)), axis=0)
        line += through - line[300]
        outside = np.flatnonzero(np.abs(line).max(axis=1) > HALF)
        return line[outside[outside < 300].max(initial=0) : outside[outside > 300].min(initial=600)]

    def _plot(self, road: Array, width: float) -> None:
        """A building or a car park beside the road, if there is room."""
        rng, ground = self.rng, self.ground
        index = rng.integers(len(road) - 1)
        step = (road[index + 1] - road[index]) * rng.choice([-1, 1])
        heading = float(np.arctan2(step[1], step[0]))
        along, away = _towards(heading), _towards(heading + np.pi / 2)
        parking, large = rng.random() < 0.16, rng.random() < 0.25
        size = rng.uniform((16, 11), (36, 20)) if parking or large else rng.uniform((8, 6), (15, 9))
        centre = road[index] + away * (width / 2 + size[1] * 0.8 + rng.uniform(2, 12))
        plot = _rectangle(centre, heading, size * (1.1, 1.1 if parking else 1.5))
        if not self._vacant(plot):
            return
        cover = rng.choice(["asphalt", "concrete", "concrete", "track"])
        gate = along * (0 if parking else size[0] / 2 + 2.2)
        ground.paint(cover, _outline(np.array([road[index], centre]) + gate, 3.2))
        self.haunts.append(centre - away * size[1] * 0.85)
        if parking:
            ground.paint(cover, plot)
            for side in (-1, 1) if size[1] > 14 else (1,):
                steps = np.arange(1.5 - size[0] / 2, size[0] / 2 - 1, 2.7)
                row = centre + np.outer(steps, along) + side * away * (size[1] / 2 - 2.4)
                self.bays += [(bay, heading + np.pi / 2) for bay in row if rng.random() < 0.55]
                if cover != "track":
                    lines = [_rectangle(bay + 1.35 * along, heading, (0.12, 3.8)) for bay in row]
                    self.markings.append(np.array(lines))
            return
        if large or rng.random() < 0.3:
            ground.paint(cover, _rectangle(centre, heading, size + rng.uniform(3, 9)))
        if rng.random() < 0.7:
            self.bays.append((centre + gate - away * rng.uniform(0, 4), heading + np.pi / 2))
        ground.take(plot)
        ground.take(_rectangle(centre, heading, size), height=3.0)
        wears = [s.draw(rng, heading) for s in (m.WALL, m.ROOF, m.WINDOW, m.ROOF)]
        self._put(props.building(rng, *size), wears, centre, heading)

    def _traffic(self, road: Array, width: float) -> None:
        for way in (1, -1):
            lane = self._draped(_beside(road[::way], -width / 4))
            speed = self.rng.uniform(4, 13)
            for start in np.arange(0, len(lane) - 12, 12)[self.rng.random() < 0.9 :]:
                if self.rng.random() < 0.14:
                    self._vehicle(lane[0, :2], 0.0, Route(lane, speed, start))
        paint = [m.METAL.draw(self.rng)]
        spacing = self.rng.integers(22, 45)
        posts = _beside(road, width / 2 + 0.8)[::spacing]
        for place, arm in zip(posts, road[::spacing] - posts, strict=True):
            self._put(self.poles[spacing % 2], paint, place, np.arctan2(arm[1], arm[0]))
            self.ground.light(place + 0.4 * arm)

    def _vehicle(self, place: Array, heading: float, route: Route | None = None) -> None:
        substances = m.BODYWORK, m.GLASS, m.TYRE, m.BODYWORK
        paint, glass, tyre, load = (substance.draw(self.rng) for substance in substances)
        bonnet = paint.copy()
        if route or self.rng.random() < 0.3:
            bonnet["heat"] += self.rng.uniform(5, 18)
        mesh = self.vehicles[self.rng.integers(len(self.vehicles))]
        self._put(mesh, [paint, glass, tyre, bonnet, load], place, heading, route=route)

    def _plants(self) -> None:
        rng, ground = self.rng, self.ground
        kinds = [(props.broadleaf, m.LEAVES), (props.conifer, m.NEEDLES), (props.snag, m.BARK)]
        shapes = [[make(rng) for _ in range(4)] for make, _ in kinds]
        species = [[substance.draw(rng) for _ in range(3)] for _, substance in kinds]
        shares = 0.85 * rng.dirichlet((3, 2 if self.wild else 0.8, 0.4)) + (0.11, 0.03, 0.01)
        axis = np.arange(-HALF, HALF, rng.uniform(4.0, 5.8))
        places = np.dstack(np.meshgrid(axis, axis)).reshape(-1, 2)
        places += rng.normal(0, 1.6, places.shape)
        wooded = ground.at(ground.forest, places) > 0
        chance = np.where(wooded, 0.9, rng.uniform(0.015, 0.06))
        for place in places[(rng.random(len(places)) < chance) & ground.free(places)]:
            kind = rng.choice(3, p=shares)
            spread = rng.uniform(0.5, 1.3)
            scale = spread, spread, spread * rng.uniform(0.8, 1.25)
            leaves = _tinted(rng, species[kind][rng.integers(3)])
            wears = [leaves, species[2][rng.integers(3)]]
            self._put(shapes[kind][rng.integers(4)], wears, place, scale=scale)
            if kind < 2:
                ground.shelter(place, 0.75 * props.CROWN_RADIUS * spread, 9 * scale[2])
        shrubs, greens = [props.shrub(rng) for _ in range(5)], [m.SHRUB.draw(rng) for _ in range(3)]
        for place in self._clusters(int(rng.integers(30, 160)), 8, 3.0):
            scale = (rng.uniform(0.5, 1.7),) * 3
            wears = [_tinted(rng, greens[rng.integers(3)])]
            self._put(shrubs[rng.integers(5)], wears, place, scale=scale)

    def _obstacles(self) -> None:
        rng = self.rng
        stones, stone = [props.boulder(rng) for _ in range(6)], m.STONE.draw(rng)
        for place in self._clusters(120 if self.wild else 25, 5, 3.0):
            scale = (min(rng.lognormal(-0.5, 0.5), 2.0),) * 3
            self._put(stones[rng.integers(6)], [_tinted(rng, stone)], place, scale=scale)
        shapes = [props.clutter(rng) for _ in range(16)]
        for place in self._clusters(130, 2, 4.0):
            substance = m.TIMBER if self.wild or rng.random() < 0.4 else m.METAL
            self._put(shapes[rng.integers(16)], [substance.draw(rng)], place)

    def _people(self) -> None:
        rng, ground = self.rng, self.ground
        postures = ["upright"] * 6 + ["sitting"] * 3 + ["lying"] * 2
        shapes = [props.person(rng, posture) for posture in postures]
        haunts = np.concatenate([rng.permutation(self.haunts)[:45], self._clusters(50, 1, 0)])
        circle = _towards(np.arange(26) * np.pi / 12)
        for haunt in haunts:
            for place in haunt + rng.normal(0, 2.0, (rng.integers(1, 6), 2)):
                if ground.at(ground.covers["water"], place) > 0 or np.abs(place).max() > HALF - 9:
                    continue
                index, route = rng.integers(len(shapes)), None
                if postures[index] == "upright" and rng.random() < 0.4:
                    radius = rng.uniform(2, 6)
                    rate = rng.uniform(0.8, 1.8) / (radius * np.pi / 12)
                    route = Route(self._draped(place + radius * circle), rate, rng.uniform(0, 24))
                wears = [substance.draw(rng) for substance in (m.CLOTHES, m.CLOTHES, m.SKIN)]
                scale = (rng.uniform(0.88, 1.12),) * 3
                self._put(shapes[index], wears, place, scale=scale, route=route)

    def _put(
        self,
        mesh: meshes.Mesh,
        wears: Sequence[Array],
        place: Array,
        heading: float | None = None,
        scale: tuple[float, float, float] = (1.0, 1.0, 1.0),
        route: Route | None = None,
    ) -> None:
        heading = self.rng.uniform(0, 2 * np.pi) if heading is None else heading
        self.things.append(Thing(mesh, wears, self._draped(place), heading, scale, route))

    def _draped(self, places: Array) -> Array:
        return np.concatenate([places, self.ground.height(places)[..., None]], axis=-1)

    def _anywhere(self) -> Array:
        return self.rng.uniform(-HALF, HALF, 2)

    def _clusters(self, count: int, members: int, spread: float) -> Array:
        centres = self.rng.uniform(-HALF, HALF, (count, 1, 2))
        places = (centres + self.rng.normal(0, spread, (count, members, 2))).reshape(-1, 2)
        return places[self.ground.free(places)]

    def _vacant(self, corners: Array) -> bool:
        u, v = np.meshgrid(*[np.linspace(0, 1, 16)] * 2)
        a, b, _, d = corners
        return bool(self.ground.free(a + u[..., None] * (b - a) + v[..., None] * (d - a)).all())


def _tinted(rng: Generator, material: Array) -> Array:
    own = material.copy()
    own["colour"] *= np.exp(rng.normal(0, 0.15) + rng.normal(0, 0.06, 3))
    own["gain"] *= rng.uniform(0.8, 1.25)
    return own


def _towards(heading: Array | float) -> Array:
    return np.stack([np.cos(heading), np.sin(heading)], axis=-1)


def _beside(line: Array, offset: float) -> Array:
    """The line moved to its left."""
    return line + offset * meshes.unit(np.gradient(line, axis=0))[:, ::-1] * (-1, 1)


def _outline(line: Array, width: float) -> Array:
    return np.concatenate([_beside(line, -width / 2), _beside(line, width / 2)[::-1]])


def _rectangle(centre: Array, heading: float, size: meshes.Point) -> Array:
    return centre + (CORNERS * size) @ _towards(heading + np.array([0, np.pi / 2]))
