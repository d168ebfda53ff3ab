import numpy as np
import pytest

from aerofuse.camera import Camera, pixel_grid
from aerofuse.plane import Similarity, to_complex
from aerofuse.registration.geometry import Geometry
from aerofuse.rig import Rig
from aerofuse.thermal import LEVELS, ThermalScaler, scale_thermal
from aerofuse.warp import Warp, lattice

RGB = Camera(width=1920, height=1080, fx=1250, fy=1250, cx=950, cy=545, distortion=(-0.1, 0.05))
THERMAL = Camera(width=630, height=500, fx=760, fy=760, cx=317, cy=248, distortion=(-0.35, 0.15))


@pytest.mark.parametrize("distance", [None, 8.0])
def test_the_lattice_gives_every_pixel_its_exact_place(distance):
    rig = Rig(rgb=RGB, thermal=THERMAL, translation=(0.05, 0.01, 0), range=distance)
    grid = pixel_grid(*THERMAL.size)
    exact = RGB.project(THERMAL.unproject(grid) * (distance or 1e9) + rig.translation)
    warp = Geometry(rig).warp(Similarity(), 0)
    assert np.abs(warp.dense() - exact).max() < 0.2
    assert np.abs(warp.at(to_complex(grid)) - to_complex(exact)).max() < 0.2


@pytest.mark.parametrize("scale", [1.0, 1.7, 2.9, 6.3])
def test_resampling_puts_a_ramp_where_it_belongs(scale):
    warp = Warp(lattice((100, 80)) * scale + 20, (100, 80), (901, 701))
    ramp = pixel_grid(901, 701).astype(np.float32)
    np.testing.assert_allclose(warp.apply(ramp), pixel_grid(100, 80) * scale + 20, atol=0.15)


@pytest.mark.parametrize("scale", [1.7, 2.9, 6.3])
def test_detail_finer_than_the_grid_does_not_alias(scale):
    stripes = np.tile(np.array([0, 255], np.uint8), (700, 450))
    assert Warp(lattice((100, 80)) * scale + 20, (100, 80), (900, 700)).apply(stripes).std() < 2


@pytest.fixture
def counts():
    return np.random.default_rng(0).integers(7000, 7400, (120, 160)).astype(np.uint16)


def test_scaling_does_not_depend_on_units(counts):
    scaled = scale_thermal(counts).astype(int)
    assert np.percentile(scaled, [1, 99]) == pytest.approx(LEVELS, abs=2)
    for other in (counts * 4 + 9, (counts * 0.04 - 273).astype(np.float32)):
        assert np.abs(scale_thermal(other) - scaled).max() <= 1


def test_one_hot_object_leaves_the_rest_alone(counts):
    scale, hot = ThermalScaler(), counts.copy()
    hot[:8, :8] = 60000
    before, after = scale(counts).astype(int), scale(hot)
    assert np.abs(after - before)[8:].max() <= 1
    assert after[0, 0] == 255


def test_a_large_hot_object_changes_the_scale_only_slowly(counts):
    scale, hot = ThermalScaler(), counts.copy()
    hot[:30, :30] = 20000
    before, after = scale(counts).astype(int), scale(hot)
    assert np.abs(after - before)[30:].max() < 35


def test_a_jump_of_all_counts_is_followed_at_once(counts):
    scale = ThermalScaler()
    assert np.array_equal(scale(counts), scale(counts + 3000))


def test_a_duller_photo_after_a_lively_one_keeps_its_contrast(counts):
    scale, dull = ThermalScaler(), 7180 + counts % 40
    scale(np.tile(np.linspace(6000, 9000, 160).astype(np.uint16), (120, 1)))
    assert np.array_equal(scale(dull), scale_thermal(dull))


def test_a_blank_view_stays_blank():
    noise = np.random.default_rng(0).integers(100, 103, (60, 80)).astype(np.uint8)
    assert 60 < scale_thermal(noise).min() <= scale_thermal(noise).max() < 130
