from pathlib import Path

import numpy as np
import pytest

import aerofuse
from aerofuse.frames import Frame
from aerofuse.images import write_image
from aerofuse.rig import Origin, Rig
from aerofuse.sources import open_source
from aerofuse.warp import halve
from tests.recordings import camera_records, write_bag


def test_a_bag_and_a_nominal_rig_give_the_clock_offset(cli, tmp_path):
    sample = Path(aerofuse.__file__).with_name("sample")
    true = Rig.load(sample / "rig.yaml")
    frames = (
        Frame.of(f.stream, f.stamp + 10**18, halve(f.image)) for f in open_source(sample).frames()
    )
    write_bag(tmp_path / "bag", camera_records(frames))
    Rig(rgb=true.rgb, thermal=true.thermal, origin=Origin(method="nominal")).save(
        tmp_path / "start.yaml"
    )
    options = "--rig", tmp_path / "start.yaml", "--out", tmp_path / "rig.yaml"
    status, said = cli("calibrate", "flight", tmp_path / "bag", *options)
    assert status == 0, said
    rig = Rig.load(tmp_path / "rig.yaml")
    assert rig.clock_offset == pytest.approx(true.clock_offset, abs=0.01)
    assert rig.rgb.fx == pytest.approx(true.rgb.fx / 2, rel=0.03)


def test_real_stills_give_a_rig_and_a_page(cli, data, tmp_path):
    status, said = cli("calibrate", "flight", data / "twmm-pairs", "--out", tmp_path / "rig.yaml")
    assert (status, "confidence" in said) == (0, True)
    assert Rig.load(tmp_path / "rig.yaml").origin.method == "flight"
    page = (tmp_path / "rig.html").read_text()
    assert page.count("data:image/jpeg") >= 2
    assert "Coverage and residuals" in page


def test_refusals_leave_nothing_behind(cli, tmp_path):
    rng = np.random.default_rng(0)
    for name in ("rgb/1.png", "rgb/2.png", "thermal/1.png", "thermal/2.png"):
        write_image(tmp_path / name, rng.integers(256, size=(120, 160), dtype=np.uint8))
    rgb, thermal = ("--rgb", tmp_path / "rgb"), ("--thermal", tmp_path / "thermal")
    for arguments, cause in (
        ((*rgb, *thermal, "--out", tmp_path / "rig.yaml"), "Record"),
        ((*rgb, "--out", tmp_path / "rig.yaml"), "both"),
        ((*rgb, *thermal, "--out", tmp_path / "rgb/rig.yaml"), "inside the input"),
        ((*rgb, *thermal, "--out", tmp_path), "YAML file"),
    ):
        status, said = cli("calibrate", "flight", *arguments)
        assert (status, cause in said) == (2, True), said
    assert not list(tmp_path.rglob("rig.*"))
