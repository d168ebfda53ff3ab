import numpy as np

from aerofuse.images import write_image
from aerofuse.rig import Rig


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
